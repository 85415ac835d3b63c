#include "analysis/plot/label_placer.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace clgauge {

LabelPlacer::LabelPlacer(Box room, TextMeasure text) : room_(room), text_(std::move(text)) {}

void LabelPlacer::avoid(Box box) {
    if (sharedArea(box, room_) > 0)
        drawn_.push_back(box);
}

void LabelPlacer::avoid(const Corners& line) {
    for (std::size_t index = 1; index < line.size(); ++index) {
        const Spot from = line[index - 1];
        const Spot to = line[index];
        const double steps = std::floor(std::hypot(to.x - from.x, to.y - from.y) / 6) + 1;
        for (int step = 0; step <= steps; ++step) {
            const Spot at{std::lerp(from.x, to.x, step / steps), std::lerp(from.y, to.y, step / steps)};
            avoid(Box{at.x, at.y, at.x, at.y}.grown(3));
        }
    }
}

void LabelPlacer::write(const std::string& text, Look look, const std::vector<Place>& places) {
    const double length = text_.width(text);
    std::optional<std::pair<Box, bool>> best;
    double least = HUGE_VAL;
    for (const auto& [corner, upright] : places) {
        const Box box{corner.x, corner.y, corner.x + (upright ? text_.lineHeight : length),
                      corner.y + (upright ? length : text_.lineHeight)};
        const auto hiddenOf = [&box](const std::vector<Box>& others) {
            double hidden = 0;
            for (const Box& other : others)
                hidden += sharedArea(box, other);
            return std::round(hidden);
        };
        if (!room_.grown(1).contains(corner) || !room_.grown(1).contains({box.right, box.bottom}) ||
            hiddenOf(written_) > 0)
            continue;
        if (const double hidden = hiddenOf(drawn_); hidden < least) {
            least = hidden;
            best = {box, upright};
        }
    }
    if (!best || text.empty())
        return;
    const auto [box, upright] = *best;
    written_.push_back({box.left - 1, box.top + 1, box.right + 1, box.bottom - 1});
    labels_.push_back({look, Lettering{.text = text, .at = box.centre(), .upright = upright}});
}

void LabelPlacer::besidePoint(const std::string& text, Spot point) {
    const double width = text_.width(text);
    const double height = text_.lineHeight;
    std::vector<Place> places;
    for (const double left : {point.x - width / 2, point.x + 7, point.x - width - 7}) {
        for (const double top : {point.y - height / 2, point.y - height - 5, point.y + 5})
            places.push_back({{left, top}});
    }
    // The first would cover the point.
    places.erase(places.begin());
    // A point just under a slanting line leaves only these clear of it.
    for (const double top : {point.y + 5 + height / 2, point.y - 1.5 * height - 5})
        places.insert(places.end(), {{{point.x + 3, top}}, {{point.x - width - 3, top}}});
    write(text, Look::Label, places);
}

void LabelPlacer::aboveBar(const std::string& text, Spot top) {
    const double width = text_.width(text);
    const double height = text_.lineHeight;
    // Just clear of a guide that runs along the bar's top.
    write(text, Look::Label,
          {{{top.x - width / 2, std::max(std::min(top.y - height - 4, room_.bottom - height), room_.top)}},
           {{top.x - height / 2, std::max(top.y - width - 5, room_.top)}, true}});
}

void LabelPlacer::alongHorizontal(const std::string& text, double y) {
    const double last = room_.right - text_.width(text) - 2;
    std::vector<Place> places;
    // Samples crowd around their median, and then only a further row is free.
    for (const double gap : {2.0, 5.0, 2 + text_.lineHeight, 2 + 2 * text_.lineHeight}) {
        for (const double along : {0.0, 1.0, 0.5, 0.25, 0.75}) {
            for (const double top : {y - text_.lineHeight - gap, y + gap + 1})
                places.push_back({{std::lerp(room_.left + 4, last, along), top}});
        }
    }
    write(text, Look::Note, places);
}

void LabelPlacer::alongVertical(const std::string& text, double x) {
    const double length = text_.width(text);
    const double line = text_.lineHeight;
    std::vector<Place> places;
    const auto addRow = [&](double top) {
        places.insert(places.end(), {{{x + 4, top}}, {{x - length - 4, top}}});
    };
    addRow(room_.bottom - line - 1);
    addRow(room_.top);
    for (const double top : {room_.bottom - length - 3, room_.top + line / 2, room_.centre().y - length / 2})
        places.insert(places.end(), {{{x - line - 2, top}, true}, {{x + 3, top}, true}});
    for (const double rows : {1, 2, 3}) {
        addRow(room_.top + rows * line);
        addRow(room_.bottom - (rows + 1) * line - 1);
    }
    write(text, Look::Note, places);
}

} // namespace clgauge
