#pragma once

#include <cstddef>
#include <functional>
#include <vector>

class QPainter;

namespace clgauge::gui {

/// A slice across the page that is never cut: a line of text, a row of charts, or a gap.
struct Strip {
    double height = 0;
    std::function<void(QPainter&)> paint; ///< From (0, 0). A gap has none, and never begins a page.
    bool keepWithNext = false;            ///< Gives way only where a page could not hold them all.
    std::size_t headFrom = 0;             ///< These strips, a table's head, come again if it begins a page.
    std::size_t headTo = 0;
};

/// The indices of each page's strips.
std::vector<std::vector<std::size_t>> paginate(const std::vector<Strip>& strips, double pageHeight);

} // namespace clgauge::gui
