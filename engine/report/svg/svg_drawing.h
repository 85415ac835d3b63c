#pragma once

#include "analysis/plot/drawing.h"
#include "report/document/markup.h"

#include <string>

namespace clgauge {

/// An estimate, on the generous side: the reader's font is unknown.
TextMeasure svgTextMeasure();

/// The contents of an <svg>. Tips become tooltips.
Markup svgOf(const Drawing& drawing);

/// The style sheet's rules for each Look, and for colourOf(): class "c3" sets `color` to colour 3 in the
/// reader's theme. resources/report.css gives the inks their colours.
Markup colourRules();
std::string colourClass(std::size_t colour);

} // namespace clgauge
