#pragma once

#include "analysis/plot/chart.h"

#include <string>
#include <vector>

// An axis of seconds since 1970, in local time.
namespace clgauge {

/// At whole minutes, hours, days, months or years: "14:30", "Mar 5", "Mar 2026".
std::vector<Tick> dateTicks(Interval view, std::size_t most);

/// "2026-03-05 14:30:00".
std::string dateLabel(double seconds);

} // namespace clgauge
