#pragma once

#include <compare>
#include <optional>
#include <string_view>

namespace clgauge {

/// The default is the lowest version, which is what an unreadable version string counts as.
struct OpenClVersion {
    int majorNumber = 1;
    int minorNumber = 0;

    auto operator<=>(const OpenClVersion&) const = default;
};

/// Reads "OpenCL 3.0 ..." and "OpenCL C 1.2 ...". Anything off that form gives nothing.
std::optional<OpenClVersion> parseOpenClVersion(std::string_view text);

} // namespace clgauge
