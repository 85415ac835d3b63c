#pragma once

#include "model/result.h"

#include <string>
#include <vector>

// A result's conditions as people read them. Whatever no sensor told is left out.
namespace clgauge {

/// "1,980 MHz", "412 W", "64 °C".
std::string formatClock(double megahertz);
std::string formatWatts(double watts);
std::string formatCelsius(double degrees);

/// "1,410 of 1,980 MHz".
std::string formatClockOf(double megahertz, double full);

/// "PCIe 4.0 x16".
std::string formatLink(PcieLink link);

/// As the subject of a sentence: "a 250 W limit", "its rated 700 W limit", "heat (87 °C)".
std::string formatHold(Throttle cause, const Conditions& conditions);

/// "power limit", "heat".
std::string holdInBrief(Throttle cause);

/// A line for each kind of sensor.
std::vector<std::string> conditionLines(const Conditions& conditions);

/// Of all these results: "1,965 to 1,980 MHz, up to 412 W of 700 W, up to 41 °C, PCIe 5.0 x16".
std::string conditionsInBrief(const std::vector<const Result*>& results);

} // namespace clgauge
