#pragma once

#include "analysis/plot/chart.h"
#include "analysis/timeline/timeline_marks.h"

#include <string>

// A plot as an SVG file of its own, on white, with its title, legend and caption. Its text stays text.
namespace clgauge {

/// The size is that of the plot with its axes.
std::string chartSvgFile(const Chart& chart, double width, double height);

/// All of its lanes, over the time in `view`.
std::string timelineSvgFile(const Timeline& timeline, const std::string& title, std::size_t colour,
                            double width, Interval view, const TimelineMarks& marks);

} // namespace clgauge
