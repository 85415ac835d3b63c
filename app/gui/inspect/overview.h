#pragma once

#include "model/run.h"

class QLayout;

namespace clgauge::gui {

/// A card for each group of deviceOverview(), in that many columns.
QLayout* overviewCards(const Run& run, const Device& device, int columns);

} // namespace clgauge::gui
