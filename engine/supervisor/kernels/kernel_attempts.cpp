#include "supervisor/kernels/kernel_attempts.h"

#include "supervisor/workers/fault_findings.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <optional>
#include <utility>

namespace clgauge {
namespace {

class KernelAttempts {
public:
    KernelAttempts(const LaunchSite& site, const KernelSender& sender, protocol::KernelTask task)
        : site_(site), sender_(sender), task_(std::move(task)) {}

    Attempted run() {
        Outcome outcome = attempt();
        while (worthAnother(outcome))
            outcome = attempt();
        return {blamesKernel(outcome) ? Outcome{} : outcome, std::move(results_)};
    }

private:
    bool blamesKernel(const Outcome& outcome) const {
        return launched_ && (outcome.kind == Outcome::Kind::Crashed || outcome.kind == Outcome::Kind::Hung);
    }

    Outcome attempt() {
        inHand_.reset();
        launched_ = false;
        wentWrongInHand_ = false;
        numbers_.clear();
        task_.knownBlocks = site_.answers.knownBlocks();
        Outcome outcome =
            sender_.ask(site_.worker, task_, [&](protocol::Message&& message) { take(std::move(message)); });
        if (blamesKernel(outcome) && !wentWrongInHand_)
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
            wentWrongInHand_ = false;
            launched_ = launched_ || (!inHand_->headline && task_.finalists.empty());
            site_.handler(std::move(message));
        } else if (auto* block = std::get_if<protocol::OutputBlock>(&message)) {
            blocks_[block->digest] = std::move(block->bytes);
        } else if (const auto* listed = std::get_if<protocol::OutputListed>(&message)) {
            numbers_.push_back(site_.answers.numberOf(*listed, blocks_));
        } else if (auto* measured = std::get_if<protocol::Measured>(&message)) {
            Result& result = measured->result;
            const bool listedBefore = result.answer > 0 && result.answer <= numbers_.size();
            // The only answer of the only case is not sent, having nothing to be compared with.
            result.answer =
                listedBefore ? numbers_[result.answer - 1] : result.answer > 0 && !task_.sendOutput;
            if (inHand_ && inHand_->localSize == result.localSize) {
                wentWrongInHand_ = !inHand_->headline && wentWrong(result.status);
                inHand_->headline = true;
            }
            add(std::move(result));
        } else {
            site_.handler(std::move(message));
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
            site_.run, site_.device,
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
        if (log.empty() || !sender_.prints())
            return;
        addFinding(
            site_.run, site_.device,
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
        const bool lostToOneSize = (blamesKernel(outcome) && (!inHand_->headline || wentWrongInHand_)) ||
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

    const LaunchSite& site_;
    const KernelSender& sender_;
    protocol::KernelTask task_;
    std::vector<Result> results_;
    std::optional<Result> inHand_;
    bool launched_ = false;
    /// The size in hand has its result already. A stray write can still end the worker as that cleans up.
    bool wentWrongInHand_ = false;
    std::vector<LocalSize> passed_;
    std::size_t losses_ = 0;
    Answers::Blocks blocks_;
    std::vector<std::size_t> numbers_; ///< In the whole run, of each answer that the worker has listed.
};

} // namespace

Attempted attemptKernelTask(const LaunchSite& site, const KernelSender& sender, protocol::KernelTask task) {
    return KernelAttempts(site, sender, std::move(task)).run();
}

} // namespace clgauge
