#pragma once

#include "supervisor/kernels/kernel_version.h"

#include <chrono>
#include <deque>
#include <functional>
#include <list>
#include <optional>
#include <vector>

namespace clgauge {

/// Workers of one device that build side by side. Drivers build only one program at a time within a process,
/// and a binary need not be the code that its source gives, so each worker keeps what it builds and later
/// times it alone.
class BuildCrew {
public:
    using Clock = std::chrono::steady_clock;

    struct Built {
        std::size_t combination = 0;
        DeviceWorker* worker = nullptr; ///< Holds the program, unless the outcome says otherwise.
        Outcome outcome;
    };

    /// Starts with only `first`, whose findings go to the run directly.
    BuildCrew(DeviceWorker& first, Run& run, const Device& device)
        : first_(first), run_(run), device_(device) {}

    std::size_t size() const { return others_.size() + 1; }
    /// Takes on as many workers as pay for their start, with this many builds ahead and this long to go, and
    /// as the first has said that there is room for.
    void growFor(std::size_t builds, std::optional<Clock::duration> left);
    void dismissOthers();

    /// Builds these in their order, each in whichever worker is free, and returns once none is building.
    /// `goOn` is asked before each with the number taken so far, from any thread, and may leave the rest out.
    /// `tick` is called now and then from this thread.
    std::vector<Built> build(const KernelVersion& version, QueueMode queue,
                             std::deque<std::size_t> combinations,
                             const std::function<bool(std::size_t taken)>& goOn,
                             const std::function<void()>& tick);

    /// Adds what the other workers have found and their drivers have printed to the run.
    void gatherFindings();

    /// Of the builds so far, other than each worker's first. Zero before there is one.
    Clock::duration usualBuildTime() const { return usualBuildTime_; }

private:
    struct Other {
        Other(const DeviceWorker& first, Run installation)
            : own(std::move(installation)), worker(first.sibling(own)) {}

        Run own; ///< Since its worker writes to it from another thread.
        DeviceWorker worker;
        bool started = false;
        bool unusable = false;
    };

    DeviceWorker& first_;
    Run& run_;
    const Device& device_;
    std::list<Other> others_;
    std::size_t room_ = 1;
    bool refused_ = false;                     ///< The device has turned a further worker away.
    std::optional<Clock::duration> startTime_; ///< Of the first worker, with its first build.
    std::size_t builds_ = 0;
    Clock::duration usualBuildTime_{};
};

} // namespace clgauge
