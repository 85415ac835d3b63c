#include "worker/user/user_case.h"

#include "kernel/setup/combinations.h"
#include "text/lists.h"
#include "worker/measure/bench/group_retry.h"
#include "worker/measure/conditions/condition_watch.h"
#include "worker/measure/sampling/figures.h"
#include "worker/measure/sampling/sampled_conditions.h"
#include "worker/measure/trials/renewable.h"
#include "worker/measure/tuning/sweep.h"
#include "worker/user/entrant.h"
#include "worker/user/screening.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

class UserCase {
public:
    UserCase(Bench& bench, const protocol::KernelTask& task)
        : bench_(bench), task_(task), blank_(userBlankOf(task)), sweep_(bench) {}

    protocol::Done run(const KeptProgram& program, const std::function<UserStage&()>& stage) {
        try {
            announce(blank_, true, 0);
            if (program.failure)
                std::rethrow_exception(program.failure);
            prepare(stage(), program);
            const bool whole = tryEachSize();
            if (screening_ && !cl::driverLost)
                sendResults(screened_);
            if (!whole)
                return {"The worker was lost before every local size had been tried.",
                        protocol::Shortfall::SizesLeft};
            if (!sweep_.arms().empty())
                sample();
        } catch (const std::exception&) {
            bench_.send(protocol::Measured{failed(blank_, failure())});
        }
        return {};
    }

private:
    void announce(Result result, bool wholeCase, double fraction) const {
        result.headline = wholeCase;
        bench_.send(protocol::Measuring{failed(std::move(result), {Status::Cancelled}), fraction});
    }

    Failure failure() const { return currentUserFailure(bench_, task_.setup.kernel); }
    const LaunchRules& rules() const { return entrant_->kernel().rules; }
    Result blankAt(const LocalSize& size) const { return entrant_->blankAt(size, task_.localSize.choice); }

    bool isOneOfMany() const {
        return task_.localSize.choice == LocalSizeChoice::Auto ||
               task_.localSize.choice == LocalSizeChoice::Sweep;
    }

    void prepare(UserStage& stage, const KeptProgram& program) {
        stage_ = &stage;
        entrant_.emplace(stage, program);
        blank_.kernel = entrant_->blank().kernel;
        blank_.parameters = entrant_->blank().parameters;
        blank_.marks = entrant_->blank().marks;
        if (task_.action == protocol::KernelTask::Action::Screen)
            screening_.emplace(stage, task_.timeToBeat);
        workload_.emplace(
            [this] {
                stage_->renewBuffers();
                return entrant_->makeWorkload();
            },
            entrant_->makeWorkload());
    }

    std::string whyNot(const LocalSize& size) const {
        if (std::string rule = rules().broken(size); !rule.empty())
            return task_.localSize.choice == LocalSizeChoice::Sweep ? rule
                                                                    : rule + ' ' + rules().check(size).advice;
        if (std::string overrun = rules().overrun(size); !overrun.empty() && isOneOfMany())
            return overrun;
        if (sweep_.risksWatchdog(size) || guard_.forbids(size))
            return std::string(WatchdogGuard::reason);
        if (!task_.only.empty() && !contains(task_.only, size))
            return "Too many other local sizes crashed or hung.";
        // The sizes that have been launched still have to be sampled.
        const bool late =
            task_.patience && Clock::now() - start_ > *task_.patience * (screening_ ? 10 : 6) / 10;
        return late && !(screened_.empty() && sweep_.arms().empty()) ? "The budget was spent." : "";
    }

    std::vector<LocalSize> sizesToTry() const {
        const WhereConditions conditions(task_.setup);
        const auto allowed = [&](const LocalSizeRequest& request) {
            std::vector<LocalSize> sizes = rules().sizesFor(request, bench_.device().isCpu());
            std::erase_if(sizes,
                          [&](const LocalSize& size) { return !conditions.allow(task_.combination, size); });
            return sizes;
        };
        std::vector<LocalSize> sizes = allowed(task_.localSize);
        if (sizes.empty() && task_.localSize.choice == LocalSizeChoice::Auto)
            sizes = allowed({LocalSizeChoice::Sweep});
        if (sizes.empty())
            throw Unsupported(
                task_.localSize.choice == LocalSizeChoice::Fixed
                    ? fmt::format("The conditions rule out local size {}.", toString(task_.localSize))
                    : "The conditions rule out every local size that would be tried.");
        return sizes;
    }

    // One launch at each, announced, so that a size which ends the worker costs no other. False after one
    // did.
    bool tryEachSize() {
        const std::vector<LocalSize> sizes = sizesToTry();
        for (std::size_t index = 0; index < sizes.size(); ++index) {
            const LocalSize& size = sizes[index];
            if (contains(task_.skip, size))
                continue;
            if (const std::string reason = whyNot(size); !reason.empty()) {
                bench_.send(protocol::Measured{failed(blankAt(size), {Status::Skipped, reason})});
                continue;
            }
            announce(blankAt(size), false,
                     0.6 * static_cast<double>(index) / static_cast<double>(sizes.size()));
            if (!admit(size))
                return false;
        }
        return true;
    }

    void screen(Arm arm, bool idle) {
        const LocalSize& size = arm.setup.local;
        // A launch that did nothing would make every other look slow.
        if (!bench_.device().isCpu() && !idle)
            guard_.note(size, arm.trials.back().hostTime());
        const std::optional<LocalSizeRequest>& baseline = task_.setup.baselineSize;
        screening_->screen(arm, baseline && fitted(baseline->size, size.size()) == size,
                           idle || hasMark(*arm.blank, Mark::BeyondKernelLimit));
        screened_.push_back(std::move(arm));
    }

    bool admit(const LocalSize& size) {
        try {
            Arm arm{.setup = {&*workload_, &stage_->queues(), size}, .blank = blankAt(size)};
            arm.trials.push_back(runTrial(bench_, arm.setup));
            const bool idle = entrant_->outputAt(size).idle();
            if (idle)
                arm.blank->marks.push_back(Mark::NoOutput);
            if (screening_)
                screen(std::move(arm), idle);
            else
                sweep_.admit(std::move(arm));
            return true;
        } catch (const std::runtime_error& error) {
            // Only a size that was asked for by name is missed. Smaller ones are still to come.
            const auto* refusal = dynamic_cast<const cl::GroupRefused*>(&error);
            Failure found = refusal && isOneOfMany() && itemsIn(size) > 32 &&
                                    rules().exceededLimit(size).empty() &&
                                    rules().limits().kernel.requiredSize.empty()
                                ? Failure{Status::Skipped, refusalReason(bench_, size, *refusal)}
                                : failure();
            const auto* stray = dynamic_cast<const OutOfBounds*>(&error);
            if (const std::string limit = rules().exceededLimit(size);
                !stray && !cl::driverLost && !limit.empty()) {
                // A kernel that is refused its required size cannot run at all.
                found = {rules().limits().kernel.requiredSize.empty() ? Status::Skipped : Status::Failed,
                         fmt::format("{} When it was tried: {}", limit, found.reason)};
            }
            bench_.send(protocol::Measured{failed(blankAt(size), found)});
            return !cl::driverLost && !(stray && stray->throughZone);
        }
    }

    void sample() {
        announce(blank_, true, 0.6);
        warmUp(bench_, sweep_.arms().front().setup);
        Nanoseconds patience = std::chrono::seconds(10);
        if (task_.patience)
            patience =
                std::clamp<Nanoseconds>(start_ + *task_.patience - Clock::now(), Nanoseconds(1), patience);
        sweep_.sample(
            *workload_, [&](double progress) { announce(blank_, true, 0.6 + 0.4 * progress); }, patience);
        heedOthers(bench_, sweep_.arms());
        sendResults(sweep_.arms());
    }

    void sendResults(const std::vector<Arm>& arms) {
        if (task_.sendOutput || stage_->watch().answers().all().size() > 1)
            stage_->sendAnswers(task_);
        for (const Arm& arm : arms) {
            Result result = blankAt(arm.setup.local);
            try {
                if (arm.failure)
                    std::rethrow_exception(arm.failure);
                if (screening_)
                    screening_->summarise(arm, result);
                else
                    summarise(bench_, arm, Timer::Device, result);
                entrant_->complete(result);
            } catch (const std::runtime_error&) {
                result = failed(blankAt(arm.setup.local), failure());
            }
            bench_.send(protocol::Measured{std::move(result)});
        }
    }

    Bench& bench_;
    const protocol::KernelTask& task_;
    Clock::time_point start_ = Clock::now();
    Result blank_;
    UserStage* stage_ = nullptr;
    std::optional<Entrant> entrant_;
    std::optional<Renewable> workload_;
    Sweep sweep_;
    /// These take the sweep's place in a search.
    std::optional<Screening> screening_;
    WatchdogGuard guard_;
    std::vector<Arm> screened_;
};

} // namespace

protocol::Done measureUserKernel(Bench& bench, const protocol::KernelTask& task, const KeptProgram& program,
                                 const std::function<UserStage&()>& stage) {
    protocol::Done done;
    const auto measure = [&] { done = UserCase(bench, task).run(program, stage); };
    if (task.action == protocol::KernelTask::Action::Screen)
        measure();
    else
        bench.watch->repeatIfDisturbed(measure);
    return done;
}

} // namespace clgauge
