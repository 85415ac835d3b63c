#include "supervisor/kernels/kernel_measurement.h"

#include "kernel/launch/kernel_plan.h"
#include "kernel/outputs/output_flags.h"
#include "kernel/setup/setup_sizes.h"
#include "rules/trust.h"
#include "supervisor/workers/fault_findings.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {

/// One case, in as many workers as it takes.
class KernelMeasurement::Attempts {
public:
    Attempts(KernelMeasurement& owner, Run& run, const Device& device, const Case& job,
             std::size_t combination, const WorkerLink::Handler& handler)
        : owner_(owner), run_(run), device_(device), handler_(handler),
          task_(owner.sender_->task(protocol::KernelTask::Action::Measure)) {
        task_.parameters = owner.parameters_;
        task_.combination = combination;
        task_.queue = job.queue;
        task_.localSize =
            task_.setup.local.empty() ? job.localSize : localSizesOf(task_.setup, task_.combination).front();
        task_.sendOutput = owner.severalCases_;
    }

    Outcome run(DeviceWorker& worker) {
        Outcome outcome = attempt(worker);
        while (worthAnother(outcome))
            outcome = attempt(worker);
        const bool cutShort = outcome.kind != Outcome::Kind::Done && !blamesKernel(outcome);
        if (!results_.empty() && !cutShort)
            headline().headline = true;
        for (Result& result : results_)
            handler_(protocol::Measured{std::move(result)});
        return blamesKernel(outcome) ? Outcome{} : outcome;
    }

private:
    bool blamesKernel(const Outcome& outcome) const {
        return launched_ && (outcome.kind == Outcome::Kind::Crashed || outcome.kind == Outcome::Kind::Hung);
    }

    Result& headline() {
        const Benchmark& benchmark = *findBenchmark(run_, benchmarkIdOf(task_.setup));
        return *std::ranges::min_element(
            results_, [&](const Result& a, const Result& b) { return isPreferred(benchmark, a, b); });
    }

    Outcome attempt(DeviceWorker& worker) {
        inHand_.reset();
        launched_ = false;
        numbers_.clear();
        {
            const std::scoped_lock lock(owner_.mutex_);
            task_.knownBlocks = mapped(owner_.answers_.stored(), &Answers::Blocks::value_type::first);
        }
        Outcome outcome = owner_.sender_->ask(worker, task_,
                                              [&](protocol::Message&& message) { take(std::move(message)); });
        if (blamesKernel(outcome))
            recordFault(outcome);
        else if (launched_ && outcome.kind == Outcome::Kind::Done)
            notePrinting(outcome.log);
        return outcome;
    }

    void take(protocol::Message&& message) {
        if (const auto* measuring = std::get_if<protocol::Measuring>(&message)) {
            // A size that is left without a result has passed its first launch.
            if (inHand_ && !inHand_->headline)
                addOnce(passed_, inHand_->localSize);
            inHand_ = measuring->result;
            launched_ = launched_ || !inHand_->headline;
            handler_(std::move(message));
        } else if (std::holds_alternative<protocol::Sampled>(message) ||
                   std::holds_alternative<protocol::Waiting>(message)) {
            handler_(std::move(message));
        } else if (auto* block = std::get_if<protocol::OutputBlock>(&message)) {
            blocks_[block->digest] = std::move(block->bytes);
        } else if (const auto* listed = std::get_if<protocol::OutputListed>(&message)) {
            const std::scoped_lock lock(owner_.mutex_);
            numbers_.push_back(owner_.answers_.numberOf(listed->output, blocks_));
        } else if (auto* measured = std::get_if<protocol::Measured>(&message)) {
            Result& result = measured->result;
            const bool listedBefore = result.answer > 0 && result.answer <= numbers_.size();
            // The only answer of the only case is not sent, having nothing to be compared with.
            result.answer =
                listedBefore ? numbers_[result.answer - 1] : result.answer > 0 && !task_.sendOutput;
            if (inHand_ && inHand_->localSize == result.localSize)
                inHand_->headline = true;
            add(std::move(result));
        }
    }

    void add(Result result) {
        result.headline = false;
        task_.skip.push_back(result.localSize);
        results_.push_back(std::move(result));
    }

    void recordFault(const Outcome& outcome) {
        const bool hung = outcome.kind == Outcome::Kind::Hung;
        Result result = *inHand_;
        result.status = hung ? Status::Timeout : Status::Crashed;
        result.value.reset();
        result.reason = fmt::format("The launch {}.", whatHappened(outcome));
        add(std::move(result));
        addFinding(
            run_, device_,
            {.kind = hung ? "kernel-hung" : "kernel-crashed",
             .severity = Severity::Error,
             .message = fmt::format("A launch of {} {}. clgauge recorded that and went on in a new worker.",
                                    task_.setup.kernel, hung ? "did not end" : "crashed"),
             .advice = hung ? "Look for a loop without end, or a barrier that only some work-items reach. "
                              "If the kernel is only slow, allow more time with --deadline."
                            : "The usual cause is an access out of bounds. Check the arguments' values and "
                              "lengths, and run the kernel under Oclgrind (--oclgrind).",
             .call = outcome.call,
             .details = outcome.log});
    }

    void notePrinting(const std::string& log) const {
        if (log.empty() || !owner_.sender_->prints())
            return;
        addFinding(
            run_, device_,
            {.kind = "kernel-prints",
             .severity = Severity::Note,
             .message = fmt::format("The source of {} calls printf, whose time counts as the kernel's.",
                                    task_.setup.kernel),
             .advice = "What was printed is in the details and in the driver's log.",
             .details = log});
    }

    // A kernel that fails at every size is given up soon, and one that works at some is measured at those.
    bool worthAnother(const Outcome& outcome) {
        constexpr std::size_t mostWithoutSuccess = 4;
        constexpr std::size_t mostLosses = 16;
        const bool lostToOneSize = (blamesKernel(outcome) && !inHand_->headline) ||
                                   outcome.done.shortfall == protocol::Shortfall::SizesLeft;
        const LocalSizeChoice choice = task_.localSize.choice;
        if (!lostToOneSize || !task_.only.empty() || choice == LocalSizeChoice::Fixed ||
            choice == LocalSizeChoice::Driver)
            return false;
        // A hang costs a whole deadline.
        losses_ += outcome.kind == Outcome::Kind::Hung ? mostLosses / 2 : 1;
        if (passed_.empty())
            return losses_ < mostWithoutSuccess;
        if (losses_ >= mostLosses)
            task_.only = passed_;
        return true;
    }

    KernelMeasurement& owner_;
    Run& run_;
    const Device& device_;
    const WorkerLink::Handler& handler_;
    protocol::KernelTask task_;
    std::vector<Result> results_;
    std::optional<Result> inHand_;
    bool launched_ = false;
    std::vector<LocalSize> passed_;
    std::size_t losses_ = 0;
    Answers::Blocks blocks_;
    std::vector<std::size_t> numbers_; ///< In the whole run, of each answer that the worker has listed.
};

KernelMeasurement::KernelMeasurement(Run& run, const Plan& plan)
    : answers_(plan.kernel ? plan.kernel->setup.tolerance : 0) {
    if (plan.kernel) {
        if (!plan.kernel->runnable)
            throw InputError("The source in a saved run is never built. Open the kernel's own file instead.");
        sender_.emplace(plan.kernel->setup, KernelSender::Files::All);
        parameters_ = chosenKernel(plan.kernel->setup, plan.kernel->builds).parameters;
        const Benchmark benchmark = benchmarkOf(*plan.kernel);
        if (isSearch(*plan.kernel))
            localSizes_ = plan.localSizes;
        severalCases_ = isSearch(*plan.kernel) || plan.devices.size() * casesOf(plan, {benchmark}).size() > 1;
        std::erase_if(run.benchmarks, [&](const Benchmark& other) { return other.id == benchmark.id; });
        run.benchmarks.push_back(benchmark);
    }
    run.plan = recorded(plan);
    if (sender_)
        run.plan->kernel->digests = sender_->digests(*plan.kernel);
}

Outcome KernelMeasurement::ask(DeviceWorker& worker, Run& run, const Device& device, const Case& job,
                               const WorkerLink::Handler& handler) {
    Outcome outcome;
    Case one = job;
    for (const LocalSizeRequest& size : localSizes_.empty() ? std::vector{job.localSize} : localSizes_) {
        one.localSize = size;
        for (std::size_t index = 0;
             index < combinationCount(sender_->setup()) && outcome.kind == Outcome::Kind::Done; ++index)
            outcome = Attempts(*this, run, device, one, index, handler).run(worker);
    }
    return outcome;
}

void KernelMeasurement::conclude(Run& run) const {
    if (!sender_)
        return;
    // A header that a macro names is known only once a compiler has asked for it.
    for (const auto& [input, digest] : sender_->sourceDigests())
        run.plan->kernel->digests[input] = digest;
    flagOutputs(run, benchmarkIdOf(sender_->setup()), answers_);
}

} // namespace clgauge
