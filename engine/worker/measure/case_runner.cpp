#include "worker/measure/case_runner.h"

#include "model/spec/error_table.h"
#include "worker/measure/conditions/condition_watch.h"
#include "worker/measure/point_runner.h"
#include "worker/measure/sampling/figures.h"
#include "worker/measure/trials/lanes.h"
#include "worker/measure/trials/spin.h"

#include <fmt/core.h>

#include <optional>
#include <set>
#include <utility>

namespace clgauge {
namespace {

std::size_t lanesFor(const Definition& definition, QueueMode mode) {
    // Several launches at once would share their wait, and the figure would no longer be a latency.
    if (definition.benchmark.queueUse != QueueUse::Chosen || definition.method == Method::Latency)
        return 1;
    return lanesOf(mode);
}

class CaseRunner {
public:
    CaseRunner(Bench& bench, const Definition& definition, const Case& job,
               const std::optional<protocol::Recipe>& again)
        : bench_(bench), definition_(definition), job_(job), again_(again) {}

    void run() {
        try {
            if (definition_.check) {
                announce(false);
                bench_.send(protocol::Measured{definition_.check(bench_)});
                return;
            }
            judgeTimer(bench_);
            bench_.setLanes(lanesFor(definition_, job_.queue));
            announce(job_.queue.outOfOrder &&
                     !bench_.device().advertises(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
            startAfresh();
            announce(false);
            points_ = definition_.points(bench_, job_);
            while (done_ < points_.size() && runner_ && !bench_.spoiled())
                measureNext();
        } catch (const std::exception&) {
            record(blank());
        }
        bench_.unproven = false;
    }

private:
    Result blank() const {
        return {.localSize = job_.localSize.size,
                .localSizeChoice = job_.localSize.choice,
                .headline = done_ == 0};
    }

    void announce(bool attempt) const {
        bench_.send(protocol::Measuring{failed(blank(), ifWorkerDies(bench_, attempt))});
    }

    // In a catch block.
    Status record(const Result& result) {
        const Failure failure = reportCurrentFailure(bench_, job_.benchmark);
        bench_.send(protocol::Measured{failed(result, failure)});
        return failure.status;
    }

    bool shrinkAfter(const std::exception& error) {
        const auto* refusal = dynamic_cast<const cl::Error*>(&error);
        if (!refusal || cl::driverLost)
            return false;
        const bool outOfMemory =
            refusal->code() == CL_MEM_OBJECT_ALLOCATION_FAILURE || refusal->code() == CL_INVALID_BUFFER_SIZE;
        if (!outOfMemory || !bench_.shrinkMemory())
            return false;
        bench_.reportOnce(
            {.kind = "out-of-memory",
             .message = fmt::format("In {}, {} clgauge retried with smaller buffers, which may fit a cache.",
                                    job_.benchmark, bench_.context().explain(*refusal)),
             .advice = "Close other programs that use the device's memory, and run again.",
             .call = refusal->call(),
             .error = errorName(refusal->code())});
        return true;
    }

    void startAfresh() { runner_.emplace(bench_, definition_, job_, again_); }

    void measure(const Point& point, Interval share) {
        // The supervisor leaves out a later round that was disturbed.
        if (again_) {
            runner_->measure(point, done_ == 0, share);
            return;
        }
        bool repeated = false;
        bench_.watch->repeatIfDisturbed([&] {
            // What was tuned beside another program is of no use.
            if (std::exchange(repeated, true) && done_ == 0)
                startAfresh();
            runner_->measure(point, done_ == 0, share);
        });
    }

    void measureNext() {
        const Point& point = points_[done_];
        const std::string series = textOf(point.parameters, definition_.benchmark.series);
        const auto count = static_cast<double>(job_.headlineOnly ? 1 : points_.size());
        bench_.unproven = point.unproven;
        try {
            if (!abandoned_.contains(series))
                measure(point, {static_cast<double>(done_) / count, static_cast<double>(done_ + 1) / count});
        } catch (const std::exception& error) {
            if (shrinkAfter(error)) {
                // Sizes follow the memory. The headline's is the largest, so it is the one to run out.
                points_ = definition_.points(bench_, job_);
                return;
            }
            record(runner_ ? runner_->inHand() : blank());
            // The rest of its curve would only repeat the reason.
            abandoned_.insert(series);
        }
        done_ = job_.headlineOnly ? points_.size() : done_ + 1;
    }

    Bench& bench_;
    const Definition& definition_;
    const Case& job_;
    const std::optional<protocol::Recipe>& again_;
    std::optional<PointRunner> runner_;
    std::vector<Point> points_;
    std::size_t done_ = 0;
    std::set<std::string> abandoned_;
};

} // namespace

// Short commands cannot show that a timer runs at the wrong rate, and tuning leans on it too. So it is judged
// first, on a kernel of some milliseconds. Whatever fails here is left for the case itself to meet or not.
void judgeTimer(Bench& bench) {
    if (bench.experience.timerTrusted)
        return;
    bench.setLanes(1);
    try {
        const Queues queues(bench, QueueMode::inOrder());
        const Variant variant = spinning(4);
        const Calibrated calibrated = calibrate(bench, variant, {.queues = &queues, .stretch = 1.2});
        Arm arm{{calibrated.workload.get(), &queues, calibrated.local}};
        sampleUntilTight(bench, {&arm, 1}, {.fewest = 3});
        Result unused;
        if (!arm.failure)
            summarise(bench, arm, Timer::Device, unused);
    } catch (const std::runtime_error&) {
        if (cl::driverLost)
            throw;
    }
}

void runCase(Bench& bench, const Definition& definition, const Case& job,
             const std::optional<protocol::Recipe>& again) {
    CaseRunner(bench, definition, job, again).run();
}

} // namespace clgauge
