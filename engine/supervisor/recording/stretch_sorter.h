#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

namespace clgauge {

/// A stretch of time in ns, with a number that says what happened in it.
struct Stretch {
    static constexpr std::int64_t longest = (std::int64_t{1} << 48) - 1;

    std::int64_t from;
    std::uint64_t length : 48;
    std::uint64_t tag : 16;
};

/// Sorts more stretches than memory should hold. They come in no dependable order: a thread's long wait is
/// logged when it ends, and a queue may be millions of commands deep.
class StretchSorter {
public:
    /// The file is made only for more than `mostInMemory` stretches, and is the caller's to remove.
    /// What cannot be written, as on a disk that the log has filled, stays in memory.
    explicit StretchSorter(std::filesystem::path file, std::size_t mostInMemory = std::size_t{1} << 20U);

    void add(Stretch stretch);
    /// By rising start. Call it once, after the last add(). Throws InputError if the file cannot be read
    /// back.
    void visitInOrder(const std::function<void(const Stretch&)>& visit);

private:
    void spill();

    std::filesystem::path path_;
    std::size_t mostInMemory_;
    std::vector<Stretch> held_;
    bool writable_ = true;
    std::size_t spilled_ = 0; ///< In sorted batches of mostInMemory_.
};

} // namespace clgauge
