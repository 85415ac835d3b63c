#include "analysis/plot/colours.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace clgauge {
namespace {

constexpr Colour fromHex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb)};
}

// The hues of Okabe and Ito's palette, darkened for white backgrounds and lightened for dark ones.
constexpr std::array<std::uint32_t, hueCount> onLight{0x0072b2, 0xd55e00, 0x009e73, 0xc2649a,
                                                      0xc98a00, 0x3d9fd8, 0x7a5cc0, 0x66707a};
constexpr std::array<std::uint32_t, hueCount> onDark{0x56b4e9, 0xf58a3c, 0x2fc79b, 0xe195c0,
                                                     0xf0d442, 0x5c8ff0, 0xb39cf0, 0xaab3bd};

// Along viridis, whose lightness rises evenly, so that it also reads in grey.
constexpr std::array<std::uint32_t, 5> heat{0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725};

Colour blended(Colour from, Colour to, double share) {
    const auto mix = [&](double one, double other) {
        return static_cast<std::uint8_t>(std::lround(std::lerp(one, other, share)));
    };
    return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

} // namespace

Colour colourOf(std::size_t index, Theme theme) {
    const Colour hue = fromHex((theme == Theme::Light ? onLight : onDark).at(index % hueCount));
    const std::size_t round = index % colourCount / hueCount;
    return round == 0 ? hue : blended(hue, fromHex(round == 1 ? 0xffffff : 0x000000), round == 1 ? 0.5 : 0.4);
}

Colour heatColour(double share) {
    const double position = (share > 0 ? std::min(share, 1.0) : 0) * (heat.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(position), heat.size() - 2);
    return blended(fromHex(heat.at(below)), fromHex(heat.at(below + 1)),
                   position - static_cast<double>(below));
}

} // namespace clgauge
