#pragma once

#include "analysis/plot/chart.h"
#include "analysis/timeline/timeline.h"
#include "report/document/markup.h"

#include <string>

// Figures of a page, each with its title, legend, inline SVG and caption.
namespace clgauge {

Markup chartFigure(const Chart& chart);

/// The tracks one above the other, on one scale. Kernels have the device's colour.
Markup timelineFigure(const Timeline& timeline, const std::string& title, std::size_t device);

} // namespace clgauge
