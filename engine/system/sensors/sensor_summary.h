#pragma once

#include "system/sensors/sensor_log.h"

namespace clgauge {

/// What the readings come to, without a time series and without others' share.
Conditions conditionsIn(const SensorHistory& history);

/// The mean share of others, where a source can tell their work from clgauge's.
std::optional<double> othersShareIn(const SensorHistory& history);

/// The mean utilisation, where a source gives one.
std::optional<double> utilisationIn(const SensorHistory& history);

std::optional<std::uint64_t> freeMemoryIn(const SensorHistory& history);

/// A few hundred moments at most, evenly spread between the two times and counted from the first.
std::vector<SensorReading> seriesIn(const SensorHistory& history, SensorClock::time_point from,
                                    SensorClock::time_point to);

/// In joules. Nothing unless the readings of power span nearly all of that time.
std::optional<double> energyIn(const SensorHistory& history, SensorClock::time_point from,
                               SensorClock::time_point to);

} // namespace clgauge
