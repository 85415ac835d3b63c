#include "supervisor/jobs/case_ending.h"

#include "supervisor/workers/fault_findings.h"

#include <fmt/core.h>

namespace clgauge {
namespace {

Status statusOf(const Outcome& outcome) {
    switch (outcome.kind) {
    case Outcome::Kind::Crashed:
        return Status::Crashed;
    case Outcome::Kind::Hung:
        return Status::Timeout;
    case Outcome::Kind::Stopped:
        return Status::Cancelled;
    case Outcome::Kind::Done:
    case Outcome::Kind::Garbled:
    case Outcome::Kind::Lost:
        break;
    }
    return Status::Failed;
}

} // namespace

std::string reasonFor(const Outcome& outcome) {
    if (outcome.faulted())
        return fmt::format("The driver {}.", whatHappened(outcome));
    if (outcome.kind == Outcome::Kind::Stopped)
        return "The run was stopped.";
    if (outcome.kind == Outcome::Kind::Lost)
        return outcome.how;
    return outcome.done.problem.empty() ? "The worker gave no result." : outcome.done.problem;
}

Result endedBy(Result result, const Outcome& outcome) {
    result.status = statusOf(outcome);
    result.reason = reasonFor(outcome);
    result.value.reset();
    return result;
}

} // namespace clgauge
