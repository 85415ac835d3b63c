#pragma once

#include "model/protocol/messages.h"
#include "system/sensors/cpu_times.h"
#include "worker/measure/conditions/others_watch.h"

#include <functional>
#include <string>
#include <vector>

namespace clgauge {

/// Gives a worker's results their conditions and the marks that follow from them, and has a measurement
/// repeated when others have disturbed it.
class ConditionWatch {
public:
    /// Starts reading the sensors, and never waits for them.
    ConditionWatch(const protocol::Target& target, const CoreAllowance& cores, const protocol::Send& send);

    /// The sensors are read only while there is a job.
    void setAwake(bool awake) { log_.setAwake(awake); }

    /// Before each job, when the device is open. May wait for others.
    void begin() { others_.begin(); }

    /// Calls `measure`, and again where its first figure turns out to be disturbed. The figures of such a
    /// call do not pass, nor what a later one only says again.
    void repeatIfDisturbed(const std::function<void()>& measure);
    bool passes(const protocol::Message& message);

    /// Just after the sampling. May wait for others.
    void conclude(const SampledTime& time, Result& result);
    /// While it goes on.
    void describeSoFar(const SampledTime& time, Result& result) const;

    /// Gives a sustained result its time series and its energy. `operations` is all that was done in that
    /// time.
    void addSeries(const SampledTime& time, double operations, Result& result) const;

    /// By the latest reading, where a sensor tells it.
    std::optional<std::uint64_t> freeMemory();

private:
    struct Attempt {
        int repeats = 0;
        SensorClock::time_point start = SensorClock::now();
        bool delivered = false; ///< A figure has gone out, so it is too late to begin again.
        bool dropped = false;
        std::vector<LocalSize> sampled; ///< Those of which the supervisor has partial results.
    };

    void describe(const SampledTime& time, const OthersWatch::Opinion& others, Result& result) const;
    OthersWatch::Opinion judge(const SampledTime& time);

    const protocol::Send& send_;
    std::optional<CoreAllowance> cores_; ///< Of a processor.
    SensorLog log_;
    OthersWatch others_;
    std::optional<Attempt> attempt_;
    std::vector<std::string> said_; ///< The findings and failures of all attempts so far.
    std::size_t saidEarlier_ = 0;   ///< How many of them are from before this one.
};

} // namespace clgauge
