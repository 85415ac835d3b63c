#pragma once

#include "rules/hues.h"

#include <cstddef>
#include <cstdint>

namespace clgauge {

enum class Theme { Light, Dark };

struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
};

/// The hues return, paler and then deeper. After so many, the colours repeat.
inline constexpr std::size_t colourCount = 3 * hueCount;

/// From a colour-blind-safe set. deviceColour() gives a device's index.
Colour colourOf(std::size_t index, Theme theme);

/// For a heat map's cell, from 0 (worst) to 1 (best). Reads the same in both themes.
Colour heatColour(double share);

} // namespace clgauge
