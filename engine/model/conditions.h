#pragma once

#include <chrono>
#include <optional>
#include <vector>

namespace clgauge {

/// Why a device's clock was held down, in its own word.
enum class Throttle {
    PowerLimit,
    Heat,
    Current,      ///< An electrical limit other than the power's.
    PowerBrake,   ///< The power supply asked for it.
    ClockSetting, ///< Somebody has set a lower clock.
    Other,        ///< The device says that it is held down, and not why.
};

struct PcieLink {
    unsigned generation = 0;
    unsigned lanes = 0;

    bool operator==(const PcieLink&) const = default;
};

/// The sensors at one moment. Clocks are in MHz, power in watts and temperatures in degrees Celsius.
struct SensorReading {
    std::chrono::nanoseconds time{}; ///< Since the result's first sample, like Sample::hostStart.
    std::optional<double> clock;
    std::optional<double> memoryClock;
    std::optional<double> power;
    std::optional<double> temperature;
    std::vector<Throttle> throttling;
    std::optional<double> othersShare;

    bool operator==(const SensorReading&) const = default;
};

/// What a result was measured in, in the units of a SensorReading. Whatever no sensor tells is left out.
struct Conditions {
    std::optional<double> clock;        ///< The median while the samples ran.
    std::optional<double> highestClock; ///< The most that the device can run at.
    std::optional<double> memoryClock;
    std::optional<double> highestMemoryClock;
    /// A sensor may average over a second, so this lags behind the load of a short measurement.
    std::optional<double> power;
    std::optional<double> powerLimit;
    std::optional<double> defaultPowerLimit; ///< The limit that the device was shipped with.
    std::optional<double> powerShare;        ///< Of the limit, from 0 to 1, where a system gives no watts.
    std::optional<double> temperature;       ///< The highest reading.
    std::vector<Throttle> throttling;        ///< The causes that held it down, the most frequent first.
    std::optional<PcieLink> link;            ///< Under load, at the narrowest place on the way to the host.
    std::optional<PcieLink> bestLink;        ///< What the card itself is capable of.
    /// Of the device's time, from 0 to 1: what went to other programs, or to other virtual machines.
    std::optional<double> othersShare;
    /// Of a processor: the logical cores that an affinity and a quota left, and those of the machine.
    std::optional<double> coresAllowed;
    std::optional<double> cores;

    // The rest are for a sustained benchmark.
    std::vector<SensorReading> readings;
    std::optional<double> energy;       ///< In joules, from the first sample to the last.
    std::optional<double> workPerJoule; ///< In GFLOP/J: all the work of that time, over its energy.

    bool operator==(const Conditions&) const = default;
};

} // namespace clgauge
