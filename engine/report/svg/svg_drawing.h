#pragma once

#include "analysis/plot/chart.h"
#include "analysis/plot/drawing.h"
#include "analysis/timeline/timeline.h"
#include "report/document/markup.h"

#include <string>
#include <vector>

namespace clgauge {

/// An estimate, on the generous side: the reader's font is unknown.
TextMeasure svgTextMeasure();

inline constexpr double svgFontSize = 12;

enum class SvgStyling {
    Classes,   ///< For a page with colourRules(), which follows the reader's theme.
    Attributes ///< In the light theme's colours, for programs that know no style sheets.
};

Markup svgOf(const std::vector<Shape>& shapes, SvgStyling styling);

/// The contents of an <svg> on a page. Tips become tooltips.
Markup svgOf(const Drawing& drawing);

/// The style sheet's rules for each Look, and for colourOf(): class "c3" sets `color` to colour 3 in the
/// reader's theme. resources/report.css gives the inks their colours.
Markup colourRules();
std::string colourClass(std::size_t colour);

// Figures of a page, each with its title, legend, inline SVG and caption.

Markup chartFigure(const Chart& chart);

/// The tracks one above the other, on one scale. Kernels have the device's colour.
Markup timelineFigure(const Timeline& timeline, const std::string& title, std::size_t device);

} // namespace clgauge
