#pragma once

#include "analysis/timeline/timeline_layout.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace clgauge {

/// A span of one track's time that the user measures.
struct TimelineRuler {
    std::uint32_t track = 0;
    Nanoseconds from{};
    Nanoseconds to{}; ///< Never before `from`.

    bool operator==(const TimelineRuler&) const = default;
};

/// What the user has picked out of a timeline.
struct TimelineMarks {
    std::optional<CommandRef> selected;
    std::vector<std::uint32_t> dependants; ///< The commands that waited for the selected one.
    std::optional<TimelineRuler> ruler;
};

/// The timeline, with a frame and arrows for the selected command, and the ruler with its reading.
Drawing drawMarked(const TimelineLayout& layout, std::size_t colour, const TimelineMarks& marks,
                   TimelineLayout::Tips tips = TimelineLayout::Tips::Without);

} // namespace clgauge
