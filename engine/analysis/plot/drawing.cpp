#include "analysis/plot/drawing.h"

#include <algorithm>
#include <array>
#include <cmath>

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

} // namespace

double sharedArea(const Box& one, const Box& other) {
    return std::max(0.0, std::min(one.right, other.right) - std::max(one.left, other.left)) *
           std::max(0.0, std::min(one.bottom, other.bottom) - std::max(one.top, other.top));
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
