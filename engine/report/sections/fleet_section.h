#pragma once

#include "analysis/fleet/fleet.h"
#include "report/document/document.h"

#include <string_view>

// What a report says of several machines. Its size follows the number of models, not that of machines.
namespace clgauge {

/// In JSON and CSV. Scripts depend on these names.
std::string_view standingName(Standing standing);

namespace doc {

void introduceFleet(Document& document, const Fleet& fleet);
std::vector<Card> fleetCards(const Fleet& fleet);

/// Each model's figures, outliers and drivers, and the hosts that were lost, whether the run is a fleet or
/// not.
Section fleetSection(const Run& run, const Fleet& fleet, Medium medium);

/// One device of each model stands for it.
Section modelsSection(const Run& run, const Fleet& fleet, Medium medium);

} // namespace doc
} // namespace clgauge
