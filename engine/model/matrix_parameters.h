#pragma once

#include <string_view>

// The parameters of a result of the matrix units.
namespace clgauge {

inline constexpr std::string_view instructionParameter = "instruction";
inline constexpr std::string_view operandsParameter = "operands";

/// Tells the rate of a few launches from that which is left once a limit of power has taken hold.
inline constexpr std::string_view loadParameter = "load";
inline constexpr std::string_view burstLoad = "burst";
inline constexpr std::string_view sustainedLoad = "sustained";

} // namespace clgauge
