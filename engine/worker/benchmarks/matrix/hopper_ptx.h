#pragma once

#include <string>
#include <string_view>

// NVIDIA's driver builds sources for sm_90, while wgmma needs sm_90a. It does load PTX for that target.
namespace clgauge::benchmarks {

/// Starts a line of inline PTX that must pass through the driver's build as a comment.
inline constexpr std::string_view hopperOnly = "//sm_90a ";

/// What the driver made of such a source, for sm_90a and with those lines as instructions.
std::string withWarpGroupInstructions(std::string ptx);

} // namespace clgauge::benchmarks
