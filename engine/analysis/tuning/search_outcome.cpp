#include "analysis/tuning/search_outcome.h"

#include "kernel/launch/kernel_plan.h"
#include "kernel/launch/launch_conditions.h"
#include "kernel/search/contest.h"
#include "kernel/setup/macros.h"
#include "rules/size_ranking.h"
#include "rules/trust.h"
#include "text/lists.h"
#include "text/shell_word.h"

#include <algorithm>
#include <set>
#include <utility>

namespace clgauge {
namespace {

bool isOwnKernel(const Run& run, const std::string& benchmark) {
    return run.plan && run.plan->kernel && benchmark == benchmarkIdOf(run.plan->kernel->setup);
}

std::vector<Define> macrosOfResult(const KernelPlan& kernel, const Result& result) {
    return combinationOf(kernel.setup, combinationNamed(kernel.setup, definesOf(result)));
}

// Screening chose the finalists, and only their fresh samples say which is ahead. So luck in one cannot make
// a winner in the other.
bool tiesWith(const Run& run, const std::vector<const Result*>& finalists, const Result& other) {
    const Result& winner = *finalists.front();
    const KernelPlan& kernel = *run.plan->kernel;
    if (kernel.combinations == 0 || !isSearch(kernel))
        return !canBeToldApart(run, winner, other);
    // One that fell behind early has few rounds, and they may only show it against the leader of that time.
    return !hasMark(other, Mark::Screened) && !outpaces(winner.samples, other.samples) &&
           std::ranges::none_of(finalists, [&](const Result* one) {
               return outpaces(one->samples, other.samples, clearGain);
           });
}

void sortMacros(const KernelPlan& kernel, SearchOutcome& outcome) {
    const std::vector<Define> own = macrosOfResult(kernel, *outcome.winner);
    const auto others = mapped(outcome.ties, [&](const Result* tie) { return macrosOfResult(kernel, *tie); });
    for (std::size_t macro = 0; macro < own.size(); ++macro) {
        if (kernel.setup.defines[macro].values.size() < 2 || contains(kernel.unusedMacros, own[macro].name))
            continue;
        if (std::ranges::all_of(others,
                                [&](const std::vector<Define>& other) { return other[macro] == own[macro]; }))
            outcome.settled.push_back(own[macro]);
        else
            outcome.open.push_back(own[macro].name);
    }
}

} // namespace

std::optional<SearchOutcome> searchOutcomeOf(const Run& run, const Device& device, const RowKey& row) {
    const Benchmark* benchmark = findBenchmark(run, row.benchmark);
    if (!benchmark || !isOwnKernel(run, row.benchmark))
        return std::nullopt;
    const KernelPlan& kernel = *run.plan->kernel;
    const bool swept = combinationCount(kernel.setup) > 1;
    SearchOutcome outcome{.ranked = resultsOf(run, device, row)};
    std::erase_if(outcome.ranked, [&](const Result* result) {
        return result->status == Status::Cancelled || (swept && definesOf(*result).empty());
    });
    if (outcome.ranked.empty())
        return std::nullopt;
    std::ranges::stable_sort(
        outcome.ranked, [&](const Result* a, const Result* b) { return isPreferred(*benchmark, *a, *b); });
    std::set<std::pair<std::string, LocalSize>> launches;
    std::set<std::string> combinations;
    std::erase_if(outcome.ranked, [&](const Result* result) {
        combinations.insert(definesOf(*result));
        return !launches.emplace(definesOf(*result), result->localSize).second;
    });
    outcome.tried = combinations.size();
    outcome.total = std::max(kernel.combinations, outcome.tried);

    const Result& first = *outcome.ranked.front();
    if (!isSound(first) || hasMark(first, Mark::Screened))
        return outcome;
    outcome.winner = &first;
    std::vector<const Result*> finalists = outcome.ranked;
    std::erase_if(finalists,
                  [](const Result* result) { return !isSound(*result) || hasMark(*result, Mark::Screened); });
    for (const Result* other : outcome.ranked) {
        if (other != &first && isSound(*other) && tiesWith(run, finalists, *other))
            outcome.ties.push_back(other);
    }
    sortMacros(kernel, outcome);
    return outcome;
}

std::string usedDefinesOf(const Run& run, const Result& result) {
    if (!isOwnKernel(run, result.benchmark) || run.plan->kernel->unusedMacros.empty())
        return definesOf(result);
    const KernelPlan& kernel = *run.plan->kernel;
    const std::vector<Define> own = macrosOfResult(kernel, result);
    std::string text;
    for (std::size_t macro = 0; macro < own.size(); ++macro) {
        if (kernel.setup.defines[macro].values.size() > 1 && !contains(kernel.unusedMacros, own[macro].name))
            text += (text.empty() ? "" : " ") + toString(own[macro]);
    }
    return text;
}

std::string defineOptionsOf(const Run& run, const Result& result) {
    const KernelPlan& kernel = run.plan.value().kernel.value();
    std::string options;
    for (const Define& define : macrosOfResult(kernel, result)) {
        if (!contains(kernel.unusedMacros, define.name))
            options += (options.empty() ? "-D " : " -D ") + shellWord(toString(define));
    }
    return options;
}

std::string textToPaste(const Run& run, const Result& result) {
    const std::string options = defineOptionsOf(run, result);
    return options + (options.empty() ? "" : " ") + "--local-size " + toString(result.localSize);
}

} // namespace clgauge
