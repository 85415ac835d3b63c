#pragma once

#include "model/protocol/messages.h"
#include "system/sensors/sensor_log.h"

#include <chrono>
#include <optional>

namespace clgauge {

/// When a result was sampled.
struct SampledTime {
    SensorClock::time_point start;
    SensorClock::time_point end;
    /// The share of its launches that the device kept waiting, where it has launches with timestamps.
    std::optional<double> delayed;
};

struct OthersPolicy {
    double busyShare = 0.2; ///< Of the device's time. A desktop takes less.
    std::chrono::milliseconds patience{2000};
    /// How long measuring may go on without a pause, where only a pause can show another program.
    std::chrono::milliseconds blindFor{2000};
    bool isGpu = true;
};

/// Tells others' use of a device from clgauge's own.
///
/// Some sensors count each process's time, and their word is taken. Most GPUs only give the utilisation of
/// all together, and a container hides the processes. There clgauge pauses, and what remains is another's. It
/// does so where there is a sign: utilisation before its first launch, or launches that wait for another's
/// time slice.
class OthersWatch {
public:
    struct Opinion {
        std::optional<double> share;
        bool busy = false;
        bool worthRepeating =
            false; ///< Others were there, or may have been, and clgauge has waited for them.
    };

    /// With `knownBusy`, an earlier worker has waited in vain, and this one does not begin by waiting again.
    OthersWatch(SensorLog& log, const protocol::Send& send, OthersPolicy policy, bool knownBusy);

    /// Before the worker's first launch. May wait.
    void begin();

    /// Just after the sampling. May wait. `repeats` is how often it has been repeated already, or nothing if
    /// it cannot be again.
    Opinion judge(const SampledTime& time, std::optional<int> repeats);

    /// Of sampling that goes on. Never waits.
    Opinion judgeSoFar(const SampledTime& time) const;

private:
    Opinion counted(const SampledTime& time) const;
    Opinion judgeByPausing(const SampledTime& time, std::optional<int> repeats);
    std::optional<double> loadOfLast(std::chrono::milliseconds time) const;
    std::optional<double> shareSeen() const;
    bool delaysTell() const;
    bool canAffordToWait() const;
    void pause(bool thorough);

    SensorLog& log_;
    const protocol::Send& send_;
    OthersPolicy policy_;
    bool inUse_;
    bool begun_ = false;
    bool hadSign_ = false;        ///< Since it was found in use, so that the sign's absence means something.
    bool startsPromptly_ = false; ///< When it is left alone, as far as is known.
    int falseAlarms_ = 0;
    std::optional<double> seen_; ///< In the last pause.
    SensorClock::time_point born_ = SensorClock::now();
    SensorClock::time_point judged_; ///< When a result was last judged by pausing,
    bool judgedBusy_ = false;        ///< and how.
    SensorClock::time_point nextPause_;
    SensorClock::duration paused_{};
};

} // namespace clgauge
