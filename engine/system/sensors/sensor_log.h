#pragma once

#include "system/sensors/sensor.h"

#include <functional>
#include <vector>

namespace clgauge {

using SensorOpener = std::function<std::unique_ptr<Sensor>()>;

struct LoggedValues : SensorValues {
    SensorClock::time_point time;
    SensorClock::duration interval{}; ///< Since the reading before.
};

/// The readings of each source, oldest first. Where two sources tell the same thing, the earlier one counts.
using SensorHistory = std::vector<std::vector<LoggedValues>>;

/// Opens and reads each source on a thread of its own, which nothing ever joins. One that hangs therefore
/// only leaves its readings out.
class SensorLog {
public:
    explicit SensorLog(const std::vector<SensorOpener>& openers);
    ~SensorLog();
    SensorLog(const SensorLog&) = delete;
    SensorLog& operator=(const SensorLog&) = delete;

    /// It starts awake. A worker without a job must not disturb one that has.
    void setAwake(bool awake);

    /// Gives the sources that answer promptly a few milliseconds to add a reading from after `time`.
    void catchUp(SensorClock::time_point time);

    /// The readings of that time, and the next one if it came soon after. Those of a long run are thinned
    /// out.
    SensorHistory between(SensorClock::time_point from, SensorClock::time_point to) const;

private:
    struct Source;
    std::vector<std::shared_ptr<Source>> sources_;
};

} // namespace clgauge
