#include "analysis/plot/drawing.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace clgauge {
namespace {

constexpr auto allLookStyles = std::to_array<LookStyle>({
    {"grid", Ink::Grid},
    {"axis", Ink::Rule},
    {"guide", Ink::None, Ink::Muted, 1, 0.85},
    {"line", Ink::None, Ink::Own, 1.7},
    {"band", Ink::Own, Ink::None, 0, 0.18},
    {"mark", Ink::Own},
    {"hollow", Ink::Paper, Ink::Own, 1.5},
    {"target", Ink::Own, Ink::None, 0, 0},
    {"error", Ink::None, Ink::Text, 1},
    {"hatch", Ink::None, Ink::Own, 1, 0.6},
    {"best", Ink::None, Ink::Own, 2.5},
    {"queued", Ink::Rule, Ink::None, 0, 0.7},
    {"submitted", Ink::Muted},
    {"frame", Ink::None, Ink::Text, 1.5},
    {"inscription", Ink::Paper},
    {.name = "reading", .fill = Ink::Text, .bold = true},
    {"tick", Ink::Muted},
    {.name = "note", .fill = Ink::Muted, .haloed = true},
    {.name = "label", .fill = Ink::Text, .haloed = true},
    {.name = "heading", .fill = Ink::Text, .haloed = true, .bold = true},
});
static_assert(allLookStyles.size() == static_cast<std::size_t>(Look::Heading) + 1);

double distanceTo(const Shape& shape, Spot at) {
    const auto from = [at](Spot spot) { return std::hypot(at.x - spot.x, at.y - spot.y); };
    if (const auto* box = std::get_if<Box>(&shape.form))
        return from({std::max(box->left, std::min(at.x, box->right)),
                     std::max(box->top, std::min(at.y, box->bottom))});
    if (const auto* disc = std::get_if<Disc>(&shape.form))
        return from(disc->centre);
    double nearest = HUGE_VAL;
    if (const auto* corners = std::get_if<Corners>(&shape.form)) {
        for (const Spot corner : *corners)
            nearest = std::min(nearest, from(corner));
    }
    return nearest;
}

Spot middleOf(const Shape& shape) {
    if (const auto* box = std::get_if<Box>(&shape.form))
        return box->centre();
    if (const auto* disc = std::get_if<Disc>(&shape.form))
        return disc->centre;
    Spot middle;
    if (const auto* corners = std::get_if<Corners>(&shape.form)) {
        const auto count = static_cast<double>(corners->size());
        for (const Spot corner : *corners)
            middle = {middle.x + corner.x / count, middle.y + corner.y / count};
    }
    return middle;
}

} // namespace

double sharedArea(const Box& one, const Box& other) {
    return std::max(0.0, std::min(one.right, other.right) - std::max(one.left, other.left)) *
           std::max(0.0, std::min(one.bottom, other.bottom) - std::max(one.top, other.top));
}

std::string cutToFit(std::string words, double room, const TextMeasure& text) {
    double width = text.width(words);
    if (width <= room)
        return words;
    constexpr std::size_t fewest = 3;
    while (width > room) {
        auto kept = static_cast<std::size_t>(static_cast<double>(words.size()) * std::max(room, 0.0) / width);
        while (kept > 0 && (static_cast<unsigned char>(words[kept]) & 0xc0U) == 0x80)
            --kept;
        if (kept < fewest)
            return {};
        words.resize(kept);
        width = text.width(words + "…");
    }
    return words + "…";
}

std::span<const LookStyle> lookStyles() {
    return allLookStyles;
}

const LookStyle& styleOf(Look look) {
    return allLookStyles.at(static_cast<std::size_t>(look));
}

std::vector<double> dashesOf(std::size_t dash) {
    static const std::array<std::vector<double>, 4> patterns{{{}, {6, 3}, {2, 3}, {8, 3, 2, 3}}};
    return patterns.at(dash % patterns.size());
}

std::vector<TippedSpot> tippedSpots(const Drawing& drawing) {
    std::vector<TippedSpot> spots;
    for (const std::vector<Shape>* shapes : {&drawing.clipped, &drawing.front}) {
        for (const Shape& shape : *shapes) {
            if (!shape.tip.empty() && drawing.clip.contains(middleOf(shape)))
                spots.push_back({middleOf(shape), shape.tip});
        }
    }
    std::stable_sort(spots.begin(), spots.end(), [](const TippedSpot& one, const TippedSpot& other) {
        return std::pair(std::round(one.at.x), other.at.y) < std::pair(std::round(other.at.x), one.at.y);
    });
    return spots;
}

std::string tipAt(const Drawing& drawing, Spot at) {
    if (!drawing.clip.contains(at))
        return {};
    double nearest = 24;
    std::string tip;
    for (const std::vector<Shape>* shapes : {&drawing.clipped, &drawing.front}) {
        for (const Shape& shape : *shapes) {
            const double distance = shape.tip.empty() ? HUGE_VAL : distanceTo(shape, at);
            if (distance < nearest) {
                nearest = distance;
                tip = shape.tip;
            }
        }
    }
    return tip;
}

} // namespace clgauge
