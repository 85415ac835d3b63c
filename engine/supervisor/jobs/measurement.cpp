#include "supervisor/jobs/measurement.h"

#include "analysis/verdicts/verdicts.h"
#include "rules/trust.h"
#include "supervisor/jobs/case_ending.h"
#include "supervisor/jobs/continuation.h"
#include "supervisor/jobs/device_sharing.h"
#include "supervisor/jobs/forecast.h"
#include "supervisor/jobs/later_rounds.h"
#include "supervisor/jobs/partial_results.h"
#include "supervisor/workers/device_worker.h"
#include "supervisor/workers/fault_findings.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

// Each hang costs a whole deadline. After this many in a row the device is taken to be gone.
constexpr int mostHangsInARow = 3;

// Several local sizes can be asked of one benchmark and queue mode. The best of them stands for it.
void addResult(Run& run, Result result) {
    const auto first = result.headline ? run.results.begin() : run.results.end();
    const auto holder = std::find_if(first, run.results.end(), [&](const Result& other) {
        return other.headline && other.device == result.device && other.benchmark == result.benchmark &&
               other.queue == result.queue;
    });
    if (holder != run.results.end()) {
        result.headline = isPreferred(run, result, *holder);
        holder->headline = !result.headline;
    }
    run.results.push_back(std::move(result));
}

class DeviceMeasuring {
public:
    DeviceMeasuring(const Launcher& launcher, Run& run, std::size_t devices, const std::vector<Case>& cases,
                    KernelMeasurement& kernel, const Observer& observer)
        : launcher_(launcher), run_(run), observer_(observer), cases_(cases), kernel_(kernel),
          forecast_(run, cases_, devices) {}

    void measure(const Device& device, const Remeasuring& remeasuring) {
        DeviceWorker worker(launcher_, run_, device);
        LaterRounds rounds(run_, device, [&](const std::string& benchmark, double fraction) {
            tell(device.id, benchmark, fraction);
        });
        const auto turn = awaitTurn(worker.target());
        int hangs = 0;
        const std::vector<Case> left = casesLeft(run_, device.id, cases_);
        for (const Case& job : cases_) {
            if (!contains(left, job)) {
                ++done_;
                continue;
            }
            if (hangs < mostHangsInARow) {
                Outcome::Kind ending = runCase(worker, device, job, rounds);
                if (wantsFallback_) {
                    Case fallback = job;
                    fallback.fallback = true;
                    ending = runCase(worker, device, fallback, rounds);
                }
                hangs = ending == Outcome::Kind::Hung ? hangs + 1 : 0;
            } else {
                Result result = stamped({.headline = true, .status = Status::Skipped}, device, job);
                result.reason = fmt::format("Not tried: the driver hung in the {} cases before.", hangs);
                addResult(run_, std::move(result));
            }
            ++done_;
        }
        if (hangs < mostHangsInARow) {
            rounds.complete(worker);
            rounds.remeasure(worker, remeasuring);
        }
        ++done_;
        for (Finding& finding : findingsFromResults(run_, device))
            run_.findings.push_back(std::move(finding));
        for (Finding& finding : hindranceFindings(run_, device))
            run_.findings.push_back(std::move(finding));
    }

    void tell(const std::string& device, const std::string& benchmark, double fraction) {
        const auto elapsed = WorkerLink::Clock::now() - started_;
        run_.environment.elapsed = std::chrono::duration_cast<std::chrono::milliseconds>(elapsed);
        Progress progress = forecast_.at(done_, fraction, elapsed);
        progress.device = device;
        progress.benchmark = benchmark;
        progress.search = search_;
        progress.partial = partial_.all();
        progress.waiting = waiting_;
        if (!waiting_.empty())
            progress.left.reset();
        if (observer_)
            observer_(run_, progress);
    }

private:
    // The wait is no part of the time that the run takes.
    std::unique_ptr<WorkerLink> awaitTurn(const protocol::Target& target) {
        const auto start = WorkerLink::Clock::now();
        auto turn = takeTurn(launcher_, target, [&](protocol::Message&& message) {
            if (const auto* waiting = std::get_if<protocol::Waiting>(&message)) {
                waiting_ = waitingForDevice(run_, target.device, waiting->wait);
                tell(target.device.id, "", 0);
            }
        });
        waiting_.clear();
        started_ += WorkerLink::Clock::now() - start;
        return turn;
    }

    // A result belongs to the case that was asked for, whatever the worker says.
    Result stamped(Result result, const Device& device, const Case& job) const {
        result.device = device.id;
        // A kernel's case may cover its old version too.
        if (!job.userKernel || !isUserKernel(run_, result.benchmark))
            result.benchmark = job.benchmark;
        result.queue = job.queue;
        result.unit = findBenchmark(run_, job.benchmark)->unit;
        return result;
    }

    Outcome::Kind runCase(DeviceWorker& worker, const Device& device, const Case& job, LaterRounds& rounds) {
        Result inHand{.localSize = job.localSize.size, .localSizeChoice = job.localSize.choice};
        bool hasHeadline = false;
        bool unproven = false;
        bool hasFallback = false;
        wantsFallback_ = false;
        double fraction = 0;
        if (!launcher_.stopped)
            tell(device.id, job.benchmark, fraction);
        const auto take = [&](protocol::Message&& message) {
            if (auto* measuring = std::get_if<protocol::Measuring>(&message)) {
                inHand = std::move(measuring->result);
                fraction = measuring->fraction;
                unproven = measuring->unproven;
                hasFallback = measuring->hasFallback;
            } else if (const auto* waiting = std::get_if<protocol::Waiting>(&message)) {
                waiting_ = waitingForDevice(run_, device, waiting->wait);
            } else if (auto* sampled = std::get_if<protocol::Sampled>(&message)) {
                for (Result& result : sampled->results)
                    partial_.update(stamped(std::move(result), device, job));
            } else if (auto* measured = std::get_if<protocol::Measured>(&message)) {
                partial_.settle(measured->result);
                hasHeadline = hasHeadline || measured->result.headline;
                if (measured->result.headline)
                    wantsFallback_ = hasFallback && measured->result.status == Status::Skipped;
                addResult(run_, stamped(std::move(measured->result), device, job));
                if (measured->recipe)
                    rounds.note(job, *measured->recipe);
            }
            tell(device.id, job.benchmark, fraction);
        };
        const Outcome outcome = job.userKernel ? kernel_.ask(worker, run_, device, job, take, search_)
                                               : worker.ask(protocol::RunCase{worker.target(), job}, take);

        for (const auto& result : partial_.all())
            addResult(run_, *result);
        partial_ = {};
        waiting_.clear();
        search_.clear();
        if (inHand.status == Status::Skipped &&
            (outcome.kind == Outcome::Kind::Crashed || outcome.kind == Outcome::Kind::Hung)) {
            inHand.headline = !hasHeadline;
            wantsFallback_ = wantsFallback_ || (hasFallback && !hasHeadline);
            inHand.reason += ' ' + reasonFor(outcome);
            addResult(run_, stamped(std::move(inHand), device, job));
            if (!unproven)
                addFinding(
                    run_, device,
                    aboutUnclaimedFeature(faultFinding(outcome, job.benchmark + " was being tried",
                                                       "clgauge skipped it and went on in a new worker.")));
            return outcome.kind;
        }
        if (outcome.kind != Outcome::Kind::Done || !hasHeadline) {
            inHand.headline = !hasHeadline;
            addResult(run_, stamped(endedBy(std::move(inHand), outcome), device, job));
        }
        if (outcome.faulted())
            addFinding(run_, device,
                       faultFinding(outcome, "running " + job.benchmark,
                                    "clgauge recorded that case and went on in a new worker."));
        return outcome.kind;
    }

    const Launcher& launcher_;
    Run& run_;
    const Observer& observer_;
    const std::vector<Case>& cases_;
    KernelMeasurement& kernel_;
    Forecast forecast_;
    std::string search_;     ///< As in Progress.
    PartialResults partial_; ///< Of the case in hand.
    std::string waiting_;
    bool wantsFallback_ = false; ///< Its headline was skipped, and the benchmark has a next best kernel.
    WorkerLink::Clock::time_point started_ = WorkerLink::Clock::now();
    std::size_t done_ = 0; ///< Steps, as Forecast counts them.
};

} // namespace

void measureDevices(const Launcher& launcher, Run& run, const std::vector<std::string>& devices,
                    const std::vector<Case>& cases, KernelMeasurement& kernel, const Observer& observer,
                    const Remeasuring& remeasuring) {
    DeviceMeasuring measurement(launcher, run, devices.size(), cases, kernel, observer);
    for (const std::string& id : devices)
        measurement.measure(*findDevice(run, id), remeasuring);
    measurement.tell("", "", 0);
}

} // namespace clgauge
