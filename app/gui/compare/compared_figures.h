#pragma once

#include "analysis/compare/comparison.h"
#include "gui/figures/figure_model.h"

namespace clgauge::gui {

/// Its headings suit a ColumnHeader. The comparison may be null.
FigureTable figuresOf(const std::shared_ptr<const Comparison>& comparison, bool differencesOnly);

} // namespace clgauge::gui
