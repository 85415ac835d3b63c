#pragma once

#include "gui/figures/figure_model.h"

namespace clgauge::gui {

/// A column for each device. The run may be null.
FigureTable figuresOf(const std::shared_ptr<const Run>& run);

} // namespace clgauge::gui
