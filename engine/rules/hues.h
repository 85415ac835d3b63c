#pragma once

#include <cstddef>

// The first indices for colourOf(), which gives each its shade in the reader's theme.
namespace clgauge {

inline constexpr std::size_t blueHue = 0;
inline constexpr std::size_t orangeHue = 1;
inline constexpr std::size_t greenHue = 2;
inline constexpr std::size_t pinkHue = 3;
inline constexpr std::size_t amberHue = 4;
inline constexpr std::size_t skyHue = 5;
inline constexpr std::size_t purpleHue = 6;
inline constexpr std::size_t greyHue = 7;
inline constexpr std::size_t hueCount = 8;

} // namespace clgauge
