#include "recording/capture/capture_request.h"

#include "recording/capture/captured_launch.h"
#include "system/files/utf8_path.h"
#include "system/system_text.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

// They have no switch for their caches of binaries. Other programs keep theirs, since a cache may also hold
// what takes hours to fetch.
constexpr auto needingEmptyCache =
    std::to_array<std::string_view>({"hashcat", "hashcat.bin", "darktable", "darktable-cli"});

std::string usualPoclCache() {
    if (std::string own = systemVariable("POCL_CACHE_DIR"); !own.empty())
        return own;
    const std::string caches = systemVariable("XDG_CACHE_HOME");
    return (caches.empty() ? systemVariable("HOME") + "/.cache" : caches) + "/pocl/kcache";
}

} // namespace

CaptureRequest parseCaptureRequest(std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::string_view kernel = text.substr(0, colon);
    const std::size_t launch =
        colon == std::string_view::npos ? 1 : parseCount(text.substr(colon + 1)).value_or(0);
    const auto suitsName = [](char sign) { return isAlphanumericOr(sign, "_$") || (sign & 0x80) != 0; };
    if (kernel.empty() || launch == 0 || !std::ranges::all_of(kernel, suitsName))
        throw InputError(
            fmt::format("--capture takes a kernel's name, and may take the number of its launch from "
                        "1 on, as in blur or blur:3, but got \"{}\".",
                        text));
    return {std::string(kernel), launch};
}

std::map<std::string, std::string> captureVariables(const CaptureRequest& request,
                                                    const std::filesystem::path& folder,
                                                    std::string_view program) {
    std::map<std::string, std::string> variables{{captured::kernelVariable, request.kernel},
                                                 {captured::launchVariable, std::to_string(request.launch)},
                                                 {captured::folderVariable, toUtf8(folder)},
                                                 {"PYOPENCL_NO_CACHE", "1"},
                                                 {"OPENCV_OPENCL_CACHE_ENABLE", "0"}};
    if (contains(needingEmptyCache, fileNameIn(program))) {
        variables["XDG_CACHE_HOME"] = toUtf8(folder / "cache");
        variables["POCL_CACHE_DIR"] = usualPoclCache();
    }
    return variables;
}

} // namespace clgauge
