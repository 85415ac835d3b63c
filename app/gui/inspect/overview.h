#pragma once

#include "model/run.h"

class QLayout;

namespace clgauge::gui {

/// A card for each group of deviceOverview(), in that many columns.
QLayout* overviewCards(const Run& run, const Device& device, int columns);

/// The table of claimed against observed, followed by `footer`, which may be null.
QLayout* claimsCard(const std::vector<Claim>& claims, QLayout* footer);

} // namespace clgauge::gui
