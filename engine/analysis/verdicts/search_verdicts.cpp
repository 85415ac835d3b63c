#include "analysis/tuning/search_outcome.h"
#include "analysis/tuning/version_change.h"
#include "analysis/verdicts/verdict_topics.h"
#include "kernel/launch/launch_conditions.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/setup_paths.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace clgauge {
namespace {

std::string launchAndFigure(const Result& result) {
    const std::string rates = formatRates(result);
    return fmt::format("{}, at {}{}", localSizeName(result), formatMeasured(result),
                       rates.empty() ? "" : " (" + rates + ')');
}

std::string winnerSentence(const KernelPlan& kernel, const SearchOutcome& outcome, const std::string& work) {
    const std::string launch = launchAndFigure(*outcome.winner);
    const auto settled = mapped(outcome.settled, [](const Define& define) { return toString(define); });
    std::string sentence =
        settled.empty()
            ? fmt::format("No combination stands out for {}. The fastest run with {}.", work, launch)
            : fmt::format("The best combination {}for {} is {} with {}.",
                          outcome.tried < outcome.total ? "found " : "", work, fmt::join(settled, " "),
                          launch);
    if (!outcome.open.empty())
        sentence +=
            fmt::format(" The fastest differ in {}, and cannot be told apart.", formatList(outcome.open));
    if (!kernel.unusedMacros.empty())
        sentence += fmt::format(" Nothing uses {}.", formatList(kernel.unusedMacros));
    return sentence;
}

std::vector<std::string> courseOfSearch(const KernelPlan& kernel, const SearchOutcome& outcome) {
    std::vector<std::string> lines;
    std::string tried = "Tried " + formatCount(outcome.total, "combination");
    if (outcome.tried < outcome.total)
        tried = fmt::format(
            "Tried {} of {} combinations. The same command goes on from there, unless it has --no-history",
            withThousands(std::to_string(outcome.tried)), withThousands(std::to_string(outcome.total)));
    lines.push_back(tried);
    const auto addCount = [&](std::size_t count, std::string_view what) {
        if (count > 0)
            lines.push_back(fmt::format("{}: {}", what, withThousands(std::to_string(count))));
    };
    const auto counted = [&](const auto& condition) {
        return static_cast<std::size_t>(
            std::ranges::count_if(outcome.ranked, [&](const Result* result) { return condition(*result); }));
    };
    if (kernel.combinations > 0) {
        addCount(std::max(combinationCount(kernel.setup), outcome.total) - outcome.total,
                 "Ruled out by the conditions");
        addCount(
            counted([](const Result& result) { return result.value && !hasMark(result, Mark::Screened); }),
            "Finalists, timed afresh and in turns");
    }
    addCount(counted([](const Result& result) {
                 return hasMark(result, Mark::Screened) && result.samples.size() == 1;
             }),
             "Dropped after one launch");
    addCount(counted([](const Result& result) { return wentWrong(result.status); }), "Failed or wrong");
    addCount(counted(outputInDoubt), "Not recommended for their output");
    const Result* fastest = outcome.ranked.front();
    for (const Result* result : outcome.ranked)
        fastest = outputInDoubt(*result) && result->value < fastest->value ? result : fastest;
    if (fastest != outcome.ranked.front())
        lines.push_back(
            fmt::format("{}: {}; {}", definesOf(*fastest), launchAndFigure(*fastest), doubtAbout(*fastest)));
    return lines;
}

} // namespace

std::optional<Verdict> combinationVerdict(const Run& run, const Device& device, const RowKey& row) {
    if (!isUserKernel(run, row.benchmark) || !run.plan || !run.plan->kernel ||
        combinationCount(run.plan->kernel->setup) == 1)
        return std::nullopt;
    const std::optional<SearchOutcome> outcome = searchOutcomeOf(run, device, row);
    if (!outcome || !outcome->ranked.front()->value)
        return std::nullopt;
    const KernelPlan& kernel = *run.plan->kernel;
    const Result& first = *outcome->ranked.front();
    const std::string work = benchmarkTitle(run, row.benchmark) + formatModeClause(row.queue);
    Verdict verdict{.topic = Topic::WorkGroups,
                    .severity = outcome->winner ? Severity::Note : Severity::Warning,
                    .evidence = courseOfSearch(kernel, *outcome)};
    if (outcome->winner)
        verdict.sentence = winnerSentence(kernel, *outcome, work);
    else
        verdict.sentence =
            fmt::format("No combination is recommended for {}. The nearest is {} with {}, but {}.", work,
                        definesOf(first), launchAndFigure(first),
                        isSound(first) ? "the search ended before it was timed in turns" : doubtAbout(first));
    return verdict;
}

std::optional<Verdict> versionVerdict(const Run& run, const Device& device, const RowKey& row) {
    if (!isUserKernel(run, row.benchmark))
        return std::nullopt;
    for (const VersionChange& change : versionChangesOf(run, device)) {
        if (change.queue != row.queue || !change.newer || change.newer->benchmark != row.benchmark)
            continue;
        const bool differs = change.outputs == VersionChange::Outputs::Differ;
        Verdict verdict{.topic = Topic::WorkGroups,
                        .severity = !change.ratio || differs || isMeasurablySlower(change) ? Severity::Warning
                                                                                           : Severity::Note,
                        .sentence = changeSentence(run, change)};
        if (!change.ratio)
            return verdict;
        verdict.sentence +=
            differs ? " Their outputs differ."
            : change.outputs == VersionChange::Outputs::Same
                ? " Their outputs agree."
                : " Their outputs were not compared: they share none by name that is checked.";
        const KernelPlan& kernel = *run.plan->kernel;
        const auto line = [](std::string_view version, const KernelSetup& setup, const Result& result) {
            return fmt::format("{}, {}: {} with {}", version, sourceNameOf(setup), formatMeasured(result),
                               launchName(result));
        };
        verdict.evidence = {
            line("New", kernel.setup, *change.newer), line("Old", kernel.against->setup, *change.older),
            fmt::format(
                "Change in time: {}, over {} in turns on the same data", formatChange(*change.ratio),
                formatCount(std::min(change.newer->samples.size(), change.older->samples.size()), "pair"))};
        return verdict;
    }
    return std::nullopt;
}

} // namespace clgauge
