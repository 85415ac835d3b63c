#pragma once

#include "supervisor/kernels/kernel_version.h"

#include <chrono>
#include <deque>
#include <functional>
#include <list>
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
    /// As far as the first worker has said that there is room.
    void growTo(std::size_t workers);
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

    /// Of the builds so far; zero before the first.
    Clock::duration usualBuildTime() const { return usualBuildTime_; }

private:
    struct Other {
        Other(const DeviceWorker& first, Run installation)
            : own(std::move(installation)), worker(first.sibling(own)) {}

        Run own; ///< Since its worker writes to it from another thread.
        DeviceWorker worker;
        bool unusable = false;
    };

    DeviceWorker& first_;
    Run& run_;
    const Device& device_;
    std::list<Other> others_;
    std::size_t room_ = 1;
    bool refused_ = false; ///< The device has turned a further worker away.
    std::size_t builds_ = 0;
    Clock::duration usualBuildTime_{};
};

} // namespace clgauge
