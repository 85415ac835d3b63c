#pragma once

#include "analysis/sheets/device_sheet.h"

#include <optional>

namespace clgauge {

inline constexpr const char* peaksTitle = "Theoretical peaks";

/// The architecture, the real number of units, the clock and each peak. Nothing for an unknown chip.
std::optional<SheetGroup> peakRows(const Run& run, const Device& device);

/// Warns on the row of CL_DEVICE_MAX_CLOCK_FREQUENCY where that is a placeholder.
void flagPlaceholderClock(std::vector<SheetRow>& rows, const Run& run, const Device& device);

} // namespace clgauge
