#pragma once

#include "supervisor/jobs/remeasuring.h"
#include "supervisor/workers/device_worker.h"

#include <functional>
#include <map>
#include <vector>

namespace clgauge {

/// Goes back to the headlines of one device once all its cases are done, and samples each again, pass after
/// pass. The run's results are revised in their places.
class LaterRounds {
public:
    /// Told of the benchmark in hand, and of the progress from 0 to 1.
    using Tell = std::function<void(const std::string&, double)>;

    LaterRounds(Run& run, const Device& device, Tell tell);

    /// Call it when the run's last result is the headline that came with this recipe.
    void note(Case job, const protocol::Recipe& recipe);

    /// Gives every figure enough rounds to show its scatter, and those that scatter some more.
    void complete(DeviceWorker& worker);

    /// On a GPU each pass has a new worker, since a process can be lucky or unlucky as a whole.
    void remeasure(DeviceWorker& worker, const Remeasuring& remeasuring);

private:
    using Clock = WorkerLink::Clock;

    struct Figure {
        Case job;
        protocol::Recipe recipe;
        std::size_t place = 0; ///< Of its headline in the run's results.
        Clock::time_point origin;
        Clock::time_point lastStart;
        Clock::duration lastCost{};
        /// What each round gave of the headline and of the results that come with it, by their places.
        std::map<std::size_t, std::vector<Result>> parts;
        std::size_t attempts = 1;
        bool closed = false;
    };

    /// Returns false if it wanted none.
    bool pass(DeviceWorker& worker, const std::function<bool(const Figure&)>& wants);
    void sample(DeviceWorker& worker, Figure& figure);
    void add(Figure& figure, Result round, Nanoseconds start);
    void fail(Figure& figure, const Result& failure);
    void electHeadline(const Figure& figure);

    Run& run_;
    const Device& device_;
    Tell tell_;
    std::vector<Figure> figures_;
    Clock::time_point started_ = Clock::now();
    std::size_t sampled_ = 0;
    bool ended_ = false;
};

} // namespace clgauge
