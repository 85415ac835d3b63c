#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace clgauge {

/// Which launch of a recorded program is to be saved.
struct CaptureRequest {
    std::string kernel;
    std::uint64_t launch = 1; ///< Among that kernel's launches in all of the program's processes, from 1.

    bool operator==(const CaptureRequest&) const = default;
};

/// Takes "blur" or "blur:3". Throws InputError.
CaptureRequest parseCaptureRequest(std::string_view text);

/// The variables that make the layer capture into this folder, and that make programs show their sources
/// instead of loading cached binaries. `program` is the command's first word.
std::map<std::string, std::string> captureVariables(const CaptureRequest& request,
                                                    const std::filesystem::path& folder,
                                                    std::string_view program);

} // namespace clgauge
