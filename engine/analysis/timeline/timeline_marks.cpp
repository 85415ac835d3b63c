#include "analysis/timeline/timeline_marks.h"

#include "analysis/timeline/timeline_phases.h"

#include <algorithm>
#include <cmath>
#include <string>

namespace clgauge {
namespace {

/// A Bézier curve that leaves and arrives level.
void addDependencyArrow(std::vector<Shape>& shapes, const Box& from, const Box& to, const Box& area) {
    if (std::max(from.right, to.left) < area.left || std::min(from.right, to.left) > area.right)
        return;
    const Spot start{std::clamp(from.right, area.left, area.right), from.centre().y};
    const Spot end{std::clamp(to.left, area.left, area.right), to.centre().y};
    const double bend = std::min(std::abs(end.y - start.y), 22.0);
    constexpr int steps = 16;
    Corners curve;
    for (int step = 0; step <= steps; ++step) {
        const double gone = static_cast<double>(step) / steps;
        const double eased = gone * gone * (3 - 2 * gone);
        curve.push_back({std::lerp(start.x, end.x, eased) + 3 * bend * gone * (1 - gone) * (1 - 2 * gone),
                         std::lerp(start.y, end.y, eased)});
    }
    shapes.push_back({Look::Frame, std::move(curve)});
    shapes.push_back({Look::Frame, Corners{{end.x - 5, end.y - 3.5}, end, {end.x - 5, end.y + 3.5}}});
}

void addSelectedCommand(std::vector<Shape>& shapes, const TimelineLayout& layout, CommandRef selected,
                        const std::vector<std::uint32_t>& dependants) {
    const Track& track = layout.timeline().tracks.at(selected.track);
    const TracedCommand& command = track.trace.commands.at(selected.event);
    const Box box = layout.boxOf(selected);

    // The row's own line merges the waits of many commands, so this one's are drawn over it.
    const auto inView = [&](double x) { return std::clamp(x, layout.area().left, layout.area().right); };
    const double submitted = inView(layout.xOf(command.submitted.value_or(command.started)));
    const double queued = command.queued ? inView(layout.xOf(*command.queued)) : submitted;
    const double y = box.bottom + 2;
    shapes.push_back({.look = Look::Frame, .form = Corners{{queued, y}, {submitted, y}}, .dash = 2});
    shapes.push_back({Look::Frame, Corners{{submitted, y}, {inView(box.left), y}}});
    if (box.right >= layout.area().left && box.left <= layout.area().right)
        shapes.push_back({Look::Frame, Box{inView(box.left), box.top, inView(box.right), box.bottom}});

    constexpr std::size_t mostArrows = 64;
    const std::vector<std::uint32_t> earlier = prerequisitesOf(track, selected.event);
    for (std::size_t index = 0; index < std::min(earlier.size(), mostArrows); ++index)
        addDependencyArrow(shapes, layout.boxOf({selected.track, earlier[index]}), box, layout.area());
    for (std::size_t index = 0; index < std::min(dependants.size(), mostArrows); ++index)
        addDependencyArrow(shapes, box, layout.boxOf({selected.track, dependants[index]}), layout.area());
}

void addRuler(Drawing& drawing, const TimelineLayout& layout, const TimelineRuler& ruler) {
    const Box& area = layout.area();
    const double left = std::round(layout.xOf(ruler.from));
    const double right = std::round(layout.xOf(ruler.to));
    if (right < area.left || left > area.right)
        return;
    const Box span{std::max(left, area.left), area.top, std::min(right, area.right), area.bottom};
    drawing.back.push_back({Look::Band, span, greyHue});
    for (const double x : {left, right}) {
        if (x >= area.left && x <= area.right)
            drawing.clipped.push_back({Look::Error, Corners{{x + 0.5, area.top}, {x + 0.5, area.bottom}}});
    }

    const std::vector<Track>& tracks = layout.timeline().tracks;
    std::string reading = describeRange(tracks.at(ruler.track), ruler.from, ruler.to);
    if (tracks.size() > 1 && ruler.to > ruler.from)
        reading += " (" + tracks[ruler.track].trace.title + ')';
    // Over the axis's ticks, where it hides no command.
    const double half = 0.53 * layout.text().width(reading) + 6;
    const double middle = std::max(std::min(span.centre().x, area.right - half), half);
    const double y = area.bottom + 5 + layout.text().lineHeight / 2;
    const Box plate{middle - half, area.bottom + 3, middle + half, y + layout.text().lineHeight / 2 + 1};
    std::erase_if(drawing.back, [&](const Shape& shape) {
        const auto* tick = std::get_if<Lettering>(&shape.form);
        return tick != nullptr &&
               std::abs(tick->at.x - middle) < half + layout.text().width(tick->text) / 2 + 2;
    });
    drawing.front.push_back({Look::Grid, plate});
    drawing.front.push_back({Look::Reading, Lettering{std::move(reading), {middle, y}}});
}

} // namespace

Drawing drawMarked(const TimelineLayout& layout, std::size_t colour, const TimelineMarks& marks,
                   TimelineLayout::Tips tips) {
    Drawing drawing = layout.draw(colour, tips);
    if (marks.selected)
        addSelectedCommand(drawing.clipped, layout, *marks.selected, marks.dependants);
    if (marks.ruler)
        addRuler(drawing, layout, *marks.ruler);
    return drawing;
}

} // namespace clgauge
