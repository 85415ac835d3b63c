#pragma once

#include "recording/capture/capture_request.h"
#include "recording/capture/captured_launch.h"

#include <filesystem>
#include <string>

namespace clgauge {

/// What the layer has left of a launch. Everything here throws InputError.
class CaptureFolder {
public:
    /// Says why there is no launch, or why it cannot be replayed.
    CaptureFolder(const std::filesystem::path& folder, CaptureRequest request);

    const captured::Launch& launch() const { return launch_; }
    /// Whether the launch came to its end, so that there is an after().
    bool finished() const { return finished_; }

    std::string before(std::size_t memory) const;
    std::string after(std::size_t memory) const;

    /// "Launch 3 of blur".
    std::string title() const;
    /// With a clause that says why it cannot be replayed.
    [[noreturn]] void refuse(std::string_view cause) const;

private:
    std::string read(const std::string& file) const;
    std::string readMemory(const std::string& file, std::size_t memory) const;

    std::filesystem::path folder_;
    CaptureRequest request_;
    captured::Launch launch_;
    bool finished_ = false;
};

} // namespace clgauge
