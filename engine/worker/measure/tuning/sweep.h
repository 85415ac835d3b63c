#pragma once

#include "model/result.h"
#include "worker/measure/sampling/sampling.h"
#include "worker/measure/trials/renewable.h"

#include <cstddef>
#include <functional>
#include <string_view>

namespace clgauge {

/// A desktop resets a GPU whose launch takes two seconds, and halving a group can double a launch. Told of
/// sizes from the largest down, this says where to stop.
class WatchdogGuard {
public:
    static constexpr std::string_view reason =
        "Larger groups are already so slow that this launch might outlast a display's watchdog.";

    void note(const LocalSize& size, Nanoseconds launch);
    bool forbids(const LocalSize& size) const { return !size.empty() && itemsIn(size) < fewestItems_; }

private:
    Nanoseconds quickest_ = Nanoseconds::max();
    std::size_t fewestItems_ = 0;
};

/// One workload at many local sizes, for benchmarks and users' kernels alike. The caller launches each size
/// once, largest first, and knows what a failure means; this samples those that it admits.
class Sweep {
public:
    explicit Sweep(Bench& bench) : bench_(bench) {}

    bool risksWatchdog(const LocalSize& size) const { return guard_.forbids(size); }

    /// Takes an arm with a blank, and with one trial or a failure. The trial is not kept, since a CPU driver
    /// compiles during it. Throws what sampleRound() throws.
    void admit(Arm arm);

    /// Samples in turns, sizes far behind the best only a few times, and then orders the arms by size.
    /// `workload` is that of the arms, and is renewed for each round. `progress` runs from 0 to 1. Once
    /// `patience` is up, three samples of each have to do.
    void sample(Renewable& workload, const std::function<void(double)>& progress,
                Nanoseconds patience = Nanoseconds::max());

    const std::vector<Arm>& arms() const { return arms_; }

    /// For sizes whose exact figure matters little and costs most.
    static constexpr std::size_t turnsForAll = 6;

private:
    void sampleEarly(Arm& arm);
    void beginRound(Renewable& workload, std::span<Arm> running);

    Bench& bench_;
    std::vector<Arm> arms_;
    WatchdogGuard guard_;
    Clock::time_point start_ = Clock::now();
    Clock::duration spentEarly_{};
    Clock::time_point roundStart_;
};

} // namespace clgauge
