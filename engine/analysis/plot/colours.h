#pragma once

#include <cstddef>
#include <cstdint>

namespace clgauge {

enum class Theme { Light, Dark };

struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
};

/// After so many, the hues return, paler and then deeper.
inline constexpr std::size_t hueCount = 8;
/// After so many, the colours repeat.
inline constexpr std::size_t colourCount = 3 * hueCount;

/// From a colour-blind-safe set. A device's colour is that of its index in Run::devices.
Colour colourOf(std::size_t index, Theme theme);

/// For a heat map's cell, from 0 (worst) to 1 (best). Reads the same in both themes.
Colour heatColour(double share);

} // namespace clgauge
