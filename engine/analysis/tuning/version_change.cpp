#include "analysis/tuning/version_change.h"

#include "kernel/launch/kernel_plan.h"
#include "kernel/search/contest.h"
#include "kernel/search/old_kernel.h"
#include "rules/result_selection.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

// Two builds of one source differ by about this much.
constexpr double leastChangeOfVersion = 0.002;

std::vector<const Result*> duellistsAmong(std::vector<const Result*> results) {
    std::erase_if(results, [](const Result* result) {
        return !result->value || result->samples.empty() || isBroken(*result) ||
               hasMark(*result, Mark::Screened);
    });
    // One that does other work than the rest must not stand for its version.
    if (!std::ranges::all_of(results, [](const Result* result) { return outputInDoubt(*result); }))
        std::erase_if(results, [](const Result* result) { return outputInDoubt(*result); });
    return results;
}

std::string whyNotTimed(std::string_view version, const Result* result) {
    if (result && !result->value)
        return fmt::format("The {} version has no figure. {}", version, result->reason);
    if (result && isBroken(*result))
        return fmt::format("The {} version cannot be judged: {}.", version, doubtAbout(*result));
    return "The run ended before both versions had been timed in turns.";
}

VersionChange::Outputs outputsOfVersions(const Run& run, const VersionChange& change) {
    if (std::ranges::any_of(run.findings, [&](const Finding& finding) {
            return finding.kind == kernelDiffersFromOld && finding.device == change.device->id;
        }))
        return VersionChange::Outputs::Differ;
    const bool shared = std::ranges::any_of(change.newer->written, [&](const auto& output) {
        const auto check = change.newer->checks.find(output.first);
        return output.second > 0 && change.older->written.contains(output.first) &&
               (check == change.newer->checks.end() || check->second != OutputCheck::Ignore);
    });
    return shared ? VersionChange::Outputs::Same : VersionChange::Outputs::Unknown;
}

VersionChange changeOn(const Run& run, const Device& device, QueueMode queue) {
    const KernelPlan& kernel = *run.plan->kernel;
    const std::vector<const Result*> allNew = resultsOf(run, device, {benchmarkIdOf(kernel.setup), queue});
    const std::vector<const Result*> allOld = resultsOf(run, device, {oldBenchmarkIdOf(kernel), queue});
    const std::vector<const Result*> newer = duellistsAmong(allNew);
    const std::vector<const Result*> older = duellistsAmong(allOld);
    VersionChange change{&device, queue, allNew.empty() ? nullptr : &bestOf(run, allNew),
                         allOld.empty() ? nullptr : &bestOf(run, allOld)};
    if (newer.empty() || older.empty()) {
        change.obstacle = newer.empty() ? whyNotTimed("new", change.newer) : whyNotTimed("old", change.older);
        return change;
    }
    const auto samplesOf = [](const Result* result) { return TurnSamples(result->samples); };
    const Duel duel = duelBetween(mapped(newer, samplesOf), mapped(older, samplesOf));
    change.newer = newer[duel.newer];
    change.older = older[duel.older];
    change.ratio = duel.ratio;
    change.outputs = outputsOfVersions(run, change);
    return change;
}

std::string signedLoss(double ratio) {
    const double loss = lossOf(ratio, true);
    return (loss < 0 ? "-" : "+") + formatPercent(std::abs(loss));
}

} // namespace

std::vector<VersionChange> versionChangesOf(const Run& run, const Device& device) {
    if (!run.plan || !run.plan->kernel || !run.plan->kernel->against)
        return {};
    return mapped(run.plan->queues.empty() ? std::vector{QueueMode::inOrder()} : run.plan->queues,
                  [&](QueueMode queue) { return changeOn(run, device, queue); });
}

std::vector<VersionChange> versionChangesOf(const Run& run) {
    std::vector<VersionChange> changes;
    for (const Device& device : run.devices) {
        if (run.plan && contains(run.plan->devices, device.id))
            std::ranges::move(versionChangesOf(run, device), std::back_inserter(changes));
    }
    return changes;
}

std::string formatChange(const Ratio& ratio) {
    return fmt::format("{} ({} to {})", signedLoss(ratio.value), signedLoss(ratio.interval.high),
                       signedLoss(ratio.interval.low));
}

bool isMeasurablySlower(const VersionChange& change) {
    return change.ratio && outpaces(change.older->samples, change.newer->samples, leastChangeOfVersion) &&
           change.newer->value > change.older->value;
}

GateOutcome judgeVersion(const VersionChange& change, double limit) {
    if (change.outputs == VersionChange::Outputs::Differ ||
        (change.newer && isBroken(*change.newer) && change.older && !isBroken(*change.older)))
        return GateOutcome::Slower;
    return change.ratio && change.ratio->repeated ? judgeLoss(*change.ratio, limit, true)
                                                  : GateOutcome::CannotJudge;
}

std::string changeSentence(const Run& run, const VersionChange& change) {
    if (!change.ratio)
        return change.obstacle;
    const Ratio& ratio = *change.ratio;
    const std::string kernel = benchmarkTitle(run, change.newer->benchmark) + formatModeClause(change.queue);
    const std::string figures =
        fmt::format("{} against {}", formatFigure(*change.newer->value, change.newer->unit),
                    formatFigure(*change.older->value, change.older->unit));
    const std::string share = formatPercent(std::abs(lossOf(ratio.value, true)));
    if (isMeasurablySlower(change))
        return fmt::format("{} is slower than the old version: it takes {} longer, {}.", kernel, share,
                           figures);
    if (outpaces(change.newer->samples, change.older->samples, leastChangeOfVersion) &&
        change.newer->value < change.older->value)
        return fmt::format("{} is faster than the old version: it takes {} less time, {}.", kernel, share,
                           figures);
    const double reach =
        std::max(std::abs(lossOf(ratio.interval.low, true)), std::abs(lossOf(ratio.interval.high, true)));
    if (ratio.repeated && reach <= leastRealGain)
        return fmt::format("{} is as fast as the old version to within {}: {}.", kernel,
                           formatPercent(leastRealGain), figures);
    if (!ratio.repeated)
        return fmt::format(
            "Cannot tell whether {} is faster or slower than the old version: {}, from too few rounds.",
            kernel, figures);
    return fmt::format(
        "Cannot tell whether {} is faster or slower than the old version: {}, and the change in time "
        "may be from {} to {}.",
        kernel, figures, signedLoss(ratio.interval.high), signedLoss(ratio.interval.low));
}

} // namespace clgauge
