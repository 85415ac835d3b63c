#include "worker/user/user_case.h"

#include "kernel/launch/kernel_plan.h"
#include "kernel/launch/launch_conditions.h"
#include "kernel/outputs/output_flags.h"
#include "kernel/setup/macros.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "worker/measure/bench/failure.h"
#include "worker/measure/bench/group_retry.h"
#include "worker/measure/case_runner.h"
#include "worker/measure/conditions/condition_watch.h"
#include "worker/measure/sampling/figures.h"
#include "worker/measure/sampling/sampled_conditions.h"
#include "worker/measure/trials/lanes.h"
#include "worker/measure/tuning/sweep.h"
#include "worker/user/cold_start.h"
#include "worker/user/user_workload.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace clgauge {
namespace {

class UserCase {
public:
    UserCase(Bench& bench, const protocol::KernelTask& task) : bench_(bench), task_(task), sweep_(bench) {
        blank_ = {.localSize = task.localSize.size, .localSizeChoice = task.localSize.choice, .unit = "us"};
        if (const std::string defines = combinationName(task.setup, task.combination); !defines.empty())
            blank_.parameters.emplace(definesParameter, defines);
    }

    protocol::Done run(const KernelData& files) {
        try {
            announce(blank_, true, 0);
            prepare(files);
            if (!tryEachSize())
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

    // In a catch block. Unlike with a benchmark of ours, the driver is not the first suspect.
    Failure failure() const {
        try {
            throw;
        } catch (const InputError& error) {
            return {Status::Failed, error.what()};
        } catch (const cl::BuildError& error) {
            return {error.code() == CL_COMPILER_NOT_AVAILABLE ? Status::Skipped : Status::Failed,
                    buildProblem(error)};
        } catch (const OutOfBounds& error) {
            bench_.spoil();
            bench_.report(
                {.kind = "kernel-out-of-bounds",
                 .severity = Severity::Error,
                 .message =
                     task_.setup.kernel + " writes out of bounds. clgauge gives no figure where it does.",
                 .advice = "If a buffer is only too short, give its length, as in --arg 'out=[4*global]'. "
                           "Otherwise Oclgrind finds the line (--oclgrind)."});
            return {Status::Wrong, error.what()};
        } catch (const std::exception&) {
            Failure found = currentFailure(bench_);
            if (cl::driverLost)
                found.reason +=
                    " The usual cause is an access out of bounds, or a launch that outlasts a watchdog.";
            return found;
        }
    }

    void prepare(const KernelData& files) {
        const PreparedKernel& kernel = kernel_.emplace(bench_, task_, files);
        blank_.kernel = kernel.rules.limits().kernel;
        blank_.parameters["global"] = toString(kernel.rules.global());
        work_ = statedWork(task_.setup, kernel.rules.arguments().quantities);
        judgeTimer(bench_);
        bench_.setLanes(lanesOf(task_.queue));
        if (task_.queue.outOfOrder && !bench_.device().advertises(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))
            blank_.marks.push_back(Mark::Unadvertised);
        queues_.emplace(bench_, task_.queue);
        const std::uint64_t needed = bench_.lanes() * kernel.bytes(2);
        if (needed > bench_.mostMemory())
            throw Unsupported(
                fmt::format("The buffers take {} with the copies that restore them, and clgauge uses at "
                            "most {} of this device's memory.",
                            formatBytes(needed), formatBytes(bench_.mostMemory())));
        watch_.emplace(bench_, task_.setup).expect(task_, kernel);
        const auto make = [this](Bench& bench, std::size_t /*scale*/) {
            ArgumentShelf shelf;
            return std::make_unique<UserWorkload>(bench, *kernel_, &*watch_, shelf);
        };
        auto renewable =
            std::make_unique<Renewable>([this, make] { return makeLanes(bench_, {.make = make}, 1); });
        buffers_ = renewable.get();
        workload_ = std::move(renewable);
        // Restoring the buffers leaves them in a cache, and a rate would be that cache's.
        if (!work_.empty() && canStartCold(bench_.device())) {
            workload_ = startingCold(bench_, std::move(workload_), bench_.mostMemory() - needed);
            noteColdStart(blank_);
        }
    }

    Result blankAt(const LocalSize& size) const {
        Result result = blank_;
        result.localSize = size;
        result.kernel = kernel_->rules.limitsAt(size);
        result.writtenFor = kernel_->rules.writtenFor(size);
        if (beyondKernelLimit(size, kernel_->rules.limits()) && kernel_->rules.broken(size).empty())
            result.marks.push_back(Mark::BeyondKernelLimit);
        return result;
    }

    std::string whyNot(const LocalSize& size) const {
        const LaunchRules& rules = kernel_->rules;
        if (std::string rule = rules.broken(size); !rule.empty())
            return task_.localSize.choice == LocalSizeChoice::Sweep ? rule
                                                                    : rule + ' ' + rules.check(size).advice;
        if (std::string overrun = rules.overrun(size);
            !overrun.empty() && (task_.localSize.choice == LocalSizeChoice::Auto ||
                                 task_.localSize.choice == LocalSizeChoice::Sweep))
            return overrun;
        return sweep_.risksWatchdog(size) ? std::string(WatchdogGuard::reason) : "";
    }

    // One launch at each, announced, so that a size which ends the worker costs no other. False after one
    // did.
    bool tryEachSize() {
        const std::vector<LocalSize> sizes =
            kernel_->rules.sizesFor(task_.localSize, bench_.device().isCpu());
        for (std::size_t index = 0; index < sizes.size(); ++index) {
            const LocalSize& size = sizes[index];
            if (contains(task_.skip, size))
                continue;
            std::string reason = whyNot(size);
            if (reason.empty() && !task_.only.empty() && !contains(task_.only, size))
                reason = "Too many other local sizes crashed or hung.";
            if (!reason.empty()) {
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

    bool admit(const LocalSize& size) {
        try {
            Arm arm{.setup = {workload_.get(), &*queues_, size}, .blank = blankAt(size)};
            arm.trials.push_back(runTrial(bench_, arm.setup));
            if (watch_->at(size).idle())
                arm.blank->marks.push_back(Mark::NoOutput);
            sweep_.admit(std::move(arm));
            return true;
        } catch (const std::runtime_error& error) {
            // Only a size that was asked for by name is missed. Smaller ones are still to come.
            const auto* refusal = dynamic_cast<const cl::GroupRefused*>(&error);
            const bool oneOfMany = task_.localSize.choice == LocalSizeChoice::Auto ||
                                   task_.localSize.choice == LocalSizeChoice::Sweep;
            Failure found = refusal && oneOfMany && itemsIn(size) > 32 &&
                                    kernel_->rules.exceededLimit(size).empty() &&
                                    kernel_->rules.limits().kernel.requiredSize.empty()
                                ? Failure{Status::Skipped, refusalReason(bench_, size, *refusal)}
                                : failure();
            const auto* stray = dynamic_cast<const OutOfBounds*>(&error);
            const LaunchRules& rules = kernel_->rules;
            if (const std::string limit = rules.exceededLimit(size);
                !stray && !cl::driverLost && !limit.empty()) {
                // A kernel that is refused its required size cannot run at all.
                found = {rules.limits().kernel.requiredSize.empty() ? Status::Skipped : Status::Failed,
                         fmt::format("{} When it was tried: {}", limit, found.reason)};
            }
            bench_.send(protocol::Measured{failed(blankAt(size), found)});
            return !cl::driverLost && !(stray && stray->throughZone);
        }
    }

    void sample() {
        announce(blank_, true, 0.6);
        warmUp(bench_, sweep_.arms().front().setup);
        sweep_.sample(
            *buffers_, [&](double progress) { announce(blank_, true, 0.6 + 0.4 * progress); },
            std::chrono::seconds(10));
        heedOthers(bench_, sweep_.arms());
        if (task_.sendOutput || watch_->answers().all().size() > 1)
            sendAnswers();
        for (const Arm& arm : sweep_.arms()) {
            Result result = blankAt(arm.setup.local);
            try {
                if (arm.failure)
                    std::rethrow_exception(arm.failure);
                summarise(bench_, arm, Timer::Device, result);
                addOutput(result);
                addRates(result);
            } catch (const std::runtime_error&) {
                result = failed(blankAt(arm.setup.local), failure());
            }
            bench_.send(protocol::Measured{std::move(result)});
        }
    }

    void sendAnswers() {
        const std::set<std::uint64_t> known(task_.knownBlocks.begin(), task_.knownBlocks.end());
        for (const auto& [digest, bytes] : watch_->answers().stored()) {
            bench_.step(protocol::Phase::Run);
            if (!known.contains(digest))
                bench_.send(protocol::OutputBlock{digest, bytes});
        }
        for (const KernelOutput& output : watch_->answers().all()) {
            bench_.send(protocol::Step{protocol::Phase::Run});
            bench_.send(protocol::OutputListed{output});
        }
    }

    void addRates(Result& result) const {
        result.work = {};
        if (hasMark(result, Mark::NoOutput))
            return;
        for (const auto& [unit, amount] : work_) {
            result.rates[unit] = amount / (1e3 * result.value.value());
            (unit == "GB/s" ? result.work.bytes : result.work.operations) +=
                amount * static_cast<double>(bench_.lanes());
        }
    }

    void addOutput(Result& result) {
        const SizeOutput& output = watch_->at(result.localSize);
        watch_->describe(result, *kernel_);
        if (!output.variation.empty()) {
            result.marks.push_back(Mark::Unrepeatable);
            if (!std::exchange(varied_, true))
                bench_.report(unrepeatableFinding(task_.setup.kernel, result, output.variation));
        } else if (output.idle()) {
            result.marks.push_back(Mark::NoOutput);
        }
    }

    Bench& bench_;
    const protocol::KernelTask& task_;
    Result blank_;
    std::map<std::string, double> work_;
    std::optional<PreparedKernel> kernel_;
    std::optional<Queues> queues_;
    std::optional<OutputWatch> watch_;
    std::unique_ptr<Workload> workload_;
    Renewable* buffers_ = nullptr; ///< The part of the workload that is the user's.
    Sweep sweep_;
    bool varied_ = false;
};

} // namespace

protocol::Done measureUserKernel(Bench& bench, const protocol::KernelTask& task, const KernelData& files) {
    protocol::Done done;
    bench.watch->repeatIfDisturbed([&] { done = UserCase(bench, task).run(files); });
    return done;
}

} // namespace clgauge
