#include "report/sections/version_check.h"

#include "analysis/tuning/version_change.h"
#include "wording/run_wording.h"

namespace clgauge {

std::optional<SlowdownCheck> versionCheckOf(const Run& run) {
    if (!run.plan || !run.plan->kernel || !run.plan->kernel->against || !run.plan->kernel->against->limit)
        return std::nullopt;
    SlowdownCheck check{.limit = *run.plan->kernel->against->limit};
    for (const VersionChange& change : versionChangesOf(run)) {
        const std::string device = deviceTitle(run, *change.device) + ": ";
        const std::string sentence = device + changeSentence(run, change);
        const GateOutcome outcome = judgeVersion(change, check.limit);
        check.judged += change.ratio ? 1 : 0;
        if (change.outputs == VersionChange::Outputs::Differ)
            check.failures.push_back(sentence + " Their outputs differ.");
        else if (outcome == GateOutcome::Slower)
            check.failures.push_back(sentence);
        else if (outcome == GateOutcome::CannotJudge)
            check.doubts.push_back(
                {sentence, change.ratio
                               ? "Allow more time with --budget, use a quieter machine, or widen the limit."
                               : "Measure each version by itself first."});
        if (change.ratio && change.outputs == VersionChange::Outputs::Unknown)
            check.cautions.push_back(device + "The outputs were not compared.");
    }
    return check;
}

} // namespace clgauge
