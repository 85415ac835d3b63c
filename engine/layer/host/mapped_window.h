#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace clgauge::layer {

/// A part of a file in memory. What is stored there reaches the file however the process ends. It holds no
/// descriptor, which the program could see or close.
class MappedWindow {
public:
    static constexpr std::size_t size = std::size_t{256} * 1024;

    MappedWindow() = default;
    ~MappedWindow() { close(); }
    MappedWindow(const MappedWindow&) = delete;
    MappedWindow& operator=(const MappedWindow&) = delete;

    /// Adds the window to the end of the file, which is made for offset 0. The disk's space is taken now,
    /// because a store that found none would crash the program. Null where that fails.
    std::uint8_t* append(const std::filesystem::path& file, std::uint64_t offset);

private:
    void close();

    void* view_ = nullptr;
};

} // namespace clgauge::layer
