#pragma once

#include "model/conditions.h"

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>

namespace clgauge {

using SensorClock = std::chrono::steady_clock;

/// What one source tells at one moment.
struct SensorValues {
    /// Its othersShare is the mean since the reading before. Coarse counters can take that below 0 or past 1,
    /// which evens out over several readings.
    Conditions conditions;
    /// From 0 to 1, of all programs together. It tells of others only while clgauge leaves the device alone.
    std::optional<double> utilisation;
    std::optional<std::uint64_t> freeMemory; ///< In bytes.
};

/// One source of readings for one device. Opening and reading it may hang, so only SensorLog does either. A
/// function that opens one returns null where the system lacks it.
class Sensor {
public:
    Sensor() = default;
    virtual ~Sensor() = default;
    Sensor(const Sensor&) = delete;
    Sensor& operator=(const Sensor&) = delete;

    virtual SensorValues read() = 0;

    /// The time between readings.
    virtual std::chrono::milliseconds period() const { return std::chrono::milliseconds(50); }
};

/// Turns a counter into its growth for each second since the reading before.
class CounterRate {
public:
    /// Nothing for the first count, and for one that has wrapped round.
    std::optional<double> next(std::optional<double> count) {
        const auto now = SensorClock::now();
        std::optional<double> rate;
        if (count && count_ && *count >= *count_ && now > time_)
            rate = (*count - *count_) / std::chrono::duration<double>(now - time_).count();
        count_ = count;
        time_ = now;
        return rate;
    }

private:
    std::optional<double> count_;
    SensorClock::time_point time_;
};

/// Drivers answer with zero for what they do not know, and for the clock of a device that sleeps.
inline std::optional<double> ifPositive(std::optional<double> value, double factor = 1) {
    return value > 0 ? std::optional(*value * factor) : std::nullopt;
}

} // namespace clgauge
