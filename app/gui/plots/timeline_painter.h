#pragma once

#include "analysis/timeline/timeline_layout.h"

#include <optional>
#include <vector>

class QPainter;

namespace clgauge::gui {

/// What the user has picked out of a timeline.
struct TimelineHighlight {
    std::optional<CommandRef> hovered;
    std::optional<CommandRef> selected;
    std::vector<std::uint32_t> dependants; ///< The events that waited for the selected one.
};

/// The timeline's drawing, with the highlight over it.
void paintTimeline(QPainter& painter, const TimelineLayout& layout, std::size_t colour,
                   const TimelineHighlight& highlight);

} // namespace clgauge::gui
