#pragma once

#include "analysis/plot/chart.h"
#include "report/document/markup.h"

namespace clgauge {

/// A figure with its title, legend, inline SVG and caption. resources/report.css gives it its look.
Markup chartFigure(const Chart& chart);

/// The style sheet's rules for colourOf(): class "c3" sets `color` to colour 3 in the reader's theme.
Markup colourRules();
std::string colourClass(std::size_t colour);

} // namespace clgauge
