#include "analysis/verdicts/verdict_topics.h"
#include "kernel/launch/launch_conditions.h"
#include "model/names.h"
#include "rules/result_selection.h"
#include "rules/size_ranking.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace clgauge {
namespace {

std::string launchAndFigure(const Result& result) {
    const std::string rates = formatRates(result);
    return fmt::format("{}, at {}{}", localSizeName(result), formatMeasured(result),
                       rates.empty() ? "" : " (" + rates + ')');
}

/// For each combination of macros the result that stands for it, the best first.
std::vector<const Result*> bestOfEachCombination(const Run& run, const Device& device, const RowKey& row) {
    std::vector<const Result*> results = resultsOf(run, device, row);
    std::ranges::stable_sort(results,
                             [&](const Result* a, const Result* b) { return isPreferred(run, *a, *b); });
    std::set<std::string> seen{""};
    std::vector<const Result*> best;
    for (const Result* result : results) {
        if (seen.insert(definesOf(*result)).second)
            best.push_back(result);
    }
    return best;
}

} // namespace

std::optional<Verdict> combinationVerdict(const Run& run, const Device& device, const RowKey& row) {
    if (!isUserKernel(run, row.benchmark))
        return std::nullopt;
    const std::vector<const Result*> ranked = bestOfEachCombination(run, device, row);
    if (ranked.empty() || !ranked.front()->value)
        return std::nullopt;
    const Result& best = *ranked.front();
    const std::string work = benchmarkTitle(run, row.benchmark) + formatModeClause(row.queue);
    Verdict verdict{.topic = Topic::WorkGroups,
                    .severity = isSound(best) ? Severity::Note : Severity::Warning};
    verdict.sentence =
        isSound(best)
            ? fmt::format("The best combination for {} is {} with {}.", work, definesOf(best),
                          launchAndFigure(best))
            : fmt::format("No combination is recommended for {}. The nearest is {} with {}, but {}.", work,
                          definesOf(best), launchAndFigure(best), doubtAbout(best));
    constexpr std::size_t mostLines = 24;
    for (std::size_t index = 1; index < std::min(ranked.size(), mostLines); ++index) {
        const Result& result = *ranked[index];
        std::string line = result.value ? launchAndFigure(result)
                                        : fmt::format("{}. {}", nameOf(result.status), result.reason);
        if (result.value && !doubtAbout(result).empty())
            line += fmt::format("; {}", doubtAbout(result));
        else if (result.value && !canBeToldApart(run, result, best))
            line += "; cannot be told from the best";
        verdict.evidence.push_back(definesOf(result) + ": " + line);
    }
    if (ranked.size() > mostLines)
        verdict.evidence.push_back(fmt::format("And {}", formatCount(ranked.size() - mostLines, "other")));
    return verdict;
}

std::optional<Verdict> outputVerdict(const Run& run, const Device& device, const std::string& benchmark) {
    if (!isUserKernel(run, benchmark) || !run.plan || !run.plan->kernel)
        return std::nullopt;
    const auto own = allWhere(run.results, [&](const Result& result) {
        return result.benchmark == benchmark && result.value && result.device == device.id;
    });
    if (own.empty())
        return std::nullopt;
    std::set<LocalSize> sizes;
    std::set<std::string> combinations;
    std::set<std::size_t> answers;
    for (const Result* result : own) {
        sizes.insert(result->localSize);
        combinations.insert(definesOf(*result));
        answers.insert(result->answer);
    }
    std::set<std::string> agreeing;
    for (const Result& result : run.results) {
        if (result.benchmark == benchmark && result.value && answers.contains(result.answer))
            agreeing.insert(result.device);
    }

    Verdict verdict{.topic = Topic::WorkGroups};
    std::vector<std::string> flaws;
    const auto note = [&](Mark mark, const char* flaw) {
        const auto count = std::ranges::count_if(own, [&](auto* result) { return hasMark(*result, mark); });
        if (count == 0)
            return;
        flaws.emplace_back(flaw);
        verdict.evidence.push_back(
            fmt::format("Marked {}: {} of {}", nameOf(mark), count, formatCount(own.size(), "result")));
    };
    note(Mark::DependsOnLocalSize, "depends on the local size");
    note(Mark::DependsOnDefines, "depends on the macros");
    note(Mark::DependsOnDevice, "differs from another device's");
    note(Mark::Unrepeatable, "changes from launch to launch");
    note(Mark::NoOutput,
         std::ranges::all_of(own, [](auto* result) { return trustOf(*result) == Trust::Idle; })
             ? "is no different from its input"
             : "is missing in some launches");
    note(Mark::Unconfirmed, "is confirmed by no other local size");
    if (flaws.empty() && answers.size() > 1)
        flaws.emplace_back("is not the same in every launch");

    std::vector<std::string> across{"in every launch"};
    if (sizes.size() > 1)
        across.push_back("at " + formatCount(sizes.size(), "local size"));
    if (combinations.size() > 1)
        across.push_back("with " + formatCount(combinations.size(), "combination") + " of macros");
    if (agreeing.size() > 1)
        across.push_back("on " + formatCount(agreeing.size(), "device"));
    verdict.severity = flaws.empty() ? Severity::Note : Severity::Warning;
    verdict.sentence =
        fmt::format("The output of {} {}. Results were compared with each other, not with a reference.",
                    benchmarkTitle(run, benchmark),
                    flaws.empty() ? "is the same " + formatList(across) : formatList(flaws));
    verdict.evidence.push_back(
        fmt::format("Element by element: integers exactly, and floating-point numbers within a "
                    "relative tolerance of {}",
                    run.plan->kernel->setup.tolerance));
    return verdict;
}

std::optional<Verdict> launchVerdict(const Run& run, const Device& device, const std::string& benchmark) {
    if (!isUserKernel(run, benchmark) || !run.plan || !run.plan->kernel)
        return std::nullopt;
    const auto headlines = allWhere(run.results, [&](const Result& result) {
        return result.headline && result.benchmark == benchmark && result.value && result.device == device.id;
    });
    if (headlines.empty())
        return std::nullopt;
    const Result& result = bestOf(run, headlines);
    const std::vector<std::string>& guessed = run.plan->kernel->guessed;
    if (result.written.empty() && guessed.empty())
        return std::nullopt;

    Verdict verdict{.topic = Topic::WorkGroups, .sentence = benchmarkTitle(run, benchmark)};
    if (!guessed.empty())
        verdict.sentence += fmt::format(" ran with {}, which clgauge guessed{}", formatList(guessed),
                                        result.written.empty() ? "" : ". It");
    if (!result.written.empty()) {
        verdict.sentence += " wrote " + formatWritten(result);
        verdict.evidence.push_back("An element counts as written where the launch changed it");
    }
    verdict.sentence += '.';
    verdict.evidence.emplace_back(
        startedCold(result)
            ? "The caches were emptied before each launch, so the rates are those of memory"
            : "Buffers may have been in a cache. With --bytes or --flops, each launch starts cold");
    return verdict;
}

} // namespace clgauge
