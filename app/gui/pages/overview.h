#pragma once

#include "model/run.h"

#include <QString>

class QLayout;

namespace clgauge::gui {

/// A card for each group of deviceOverview(), in that many columns.
QLayout* overviewCards(const Run& run, const Device& device, int columns);

/// The table of claimed against observed; until there are any claims, `whyNone`.
QLayout* claimsCard(const std::vector<Claim>& claims, const QString& whyNone);

} // namespace clgauge::gui
