#include "analysis/tuning/search_outcome.h"
#include "analysis/verdicts/verdict_topics.h"
#include "model/names.h"
#include "rules/result_selection.h"
#include "rules/size_ranking.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>

namespace clgauge {
namespace {

using Results = std::vector<const Result*>;

std::string sizeList(const Results& results, std::size_t most = SIZE_MAX) {
    std::vector<std::string> names;
    const std::size_t named = results.size() > most ? most - 1 : results.size();
    for (std::size_t index = 0; index < named; ++index)
        names.push_back(toString(results[index]->localSize));
    if (named < results.size())
        names.push_back(fmt::format("{} more", results.size() - named));
    return formatList(names);
}

/// "12% faster than", or "2.40× as fast as".
std::string advantage(const Run& run, const Result& faster, const Result& slower) {
    const double ratio = meritOf(run, faster) / meritOf(run, slower);
    return ratio < 1.5 ? formatPercent(ratio - 1) + " faster than" : formatRatio(ratio) + "× as fast as";
}

std::string whyNoneIsBest(const Result& preferred, const std::string& work) {
    const std::string size = toString(preferred.localSize);
    const std::string figure = formatFigure(preferred.value.value_or(0), preferred.unit);
    switch (trustOf(preferred)) {
    case Trust::Idle:
        return fmt::format("No local size is recommended for {}, which changed no buffer at any of them.",
                           work);
    case Trust::Unrepeatable:
        return fmt::format("No local size is recommended for {}, whose output changes from launch to launch.",
                           work);
    case Trust::OddSize:
        return fmt::format(
            "No local size is recommended for {}, whose output is not the same in most launches. "
            "The fastest whose output repeats is {}, at {}.",
            work, size, figure);
    case Trust::OddMacros:
        return fmt::format(
            "No local size is recommended for {}, whose output is not that of most combinations. "
            "The fastest is {}, at {}.",
            work, size, figure);
    case Trust::Unconfirmed:
        return fmt::format(
            "Only local size {} is left for {}, at {}. No other size confirms its output, so check "
            "that before you rely on it.",
            size, work, figure);
    case Trust::Partial:
        return fmt::format(
            "The local sizes of {} were not measured to the end. The fastest until then was {}, at {}.", work,
            size, figure);
    case Trust::NoFigure:
    case Trust::BeyondLimit:
    case Trust::Sound:
        break;
    }
    return fmt::format("No local size within the kernel's limit gave a figure for {}.", work);
}

std::string sentenceFor(const Run& run, const SizeRanking& ranking, const std::string& work) {
    if (!ranking.best && ranking.driver && trustOf(*ranking.driver) >= Trust::Unconfirmed &&
        trustOf(*ranking.preferred) < Trust::Unconfirmed)
        return fmt::format("No local size is recommended for {}: only the driver's choice is left.", work);
    if (!ranking.best)
        return whyNoneIsBest(*ranking.preferred, work);
    const Result& best = *ranking.best;
    const Result* driver = ranking.driver && meritOf(run, *ranking.driver) > 0 && isSound(*ranking.driver)
                               ? ranking.driver
                               : nullptr;
    const bool differs = driver && canBeToldApart(run, best, *driver);
    if (differs && meritOf(run, *driver) > meritOf(run, best))
        return fmt::format(
            "Leave the local size of {} to the driver: its choice is {} the best size tried, {}.", work,
            advantage(run, *driver, best), toString(best.localSize));

    std::string sentence = fmt::format("The best local size for {} is {}, at {}", work,
                                       toString(best.localSize), formatFigure(*best.value, best.unit));
    if (differs)
        sentence += fmt::format(": {} the driver's choice", advantage(run, best, *driver));
    else if (driver)
        sentence += ", but the driver's choice cannot be told from it";
    Results closest = ranking.ties;
    std::ranges::stable_sort(closest, std::greater(), [&](const Result* tie) { return meritOf(run, *tie); });
    if (const std::string ties = sizeList(closest, 5); !ties.empty())
        sentence += driver && !differs ? ", nor can " + ties : "; " + ties + " cannot be told from it";
    return sentence + '.';
}

void addFigures(std::vector<std::string>& evidence, const Run& run, const SizeRanking& ranking) {
    if (ranking.best)
        evidence.push_back(
            fmt::format("Best: {}, {}", toString(ranking.best->localSize), formatMeasured(*ranking.best)));
    if (!ranking.ties.empty())
        evidence.push_back("Within 1% or within the noise of it: " + sizeList(ranking.ties));
    if (ranking.driver)
        evidence.push_back("The driver's choice: " + (ranking.driver->value ? formatMeasured(*ranking.driver)
                                                                            : ranking.driver->reason));
    if (ranking.driver && !doubtAbout(*ranking.driver).empty())
        evidence.back() += fmt::format(", but {}", doubtAbout(*ranking.driver));

    Results ranked = ranking.sizes;
    std::ranges::stable_sort(ranked,
                             [&](const Result* a, const Result* b) { return isPreferred(run, *a, *b); });
    const auto worst = std::find_if(ranked.rbegin(), ranked.rend(), [&](const Result* result) {
        return isSound(*result) && meritOf(run, *result) > 0;
    });
    if (worst != ranked.rend() && canBeToldApart(run, **worst, *ranking.best))
        evidence.push_back(fmt::format("Worst: {}, {}; the best is {} that", toString((*worst)->localSize),
                                       formatMeasured(**worst), advantage(run, *ranking.best, **worst)));
}

void addDoubts(std::vector<std::string>& evidence, const Run& run, const SizeRanking& ranking) {
    std::map<Trust, Results, std::greater<>> groups;
    for (const Result* result : ranking.sizes) {
        if (result->value && !isSound(*result))
            groups[trustOf(*result)].push_back(result);
    }
    for (const auto& [trust, group] : groups) {
        const Result& first = bestOf(run, group);
        const std::string sizes = sizeList(group, 16);
        const std::string figure = formatFigure(*first.value, first.unit);
        if (trust == Trust::Idle)
            evidence.push_back("Changed no buffer, and so had no vote: " + sizes);
        else if (trust == Trust::BeyondLimit)
            evidence.push_back(fmt::format(
                "Beyond the kernel's limit of {}, so never recommended, although they ran: {}; at best {}",
                ranking.kernel.maxGroupSize, sizes, figure));
        else if (trust != Trust::Unconfirmed)
            evidence.push_back(
                fmt::format("Not recommended where {}: {}; at best {}", doubtAbout(first), sizes, figure));
    }
}

/// The reason without the size that it names, so that sizes which break one rule share a line.
std::string ruleOf(const Result& result) {
    const std::string named = "Local size " + toString(result.localSize) + ' ';
    return result.reason.starts_with(named) ? "It " + result.reason.substr(named.size()) : result.reason;
}

void addRefusals(std::vector<std::string>& evidence, const SizeRanking& ranking) {
    std::vector<Results> groups;
    Results refused;
    for (const Result* result : ranking.sizes) {
        if (result->value)
            continue;
        if (result->status == Status::Skipped && hasMark(*result, Mark::BeyondKernelLimit)) {
            refused.push_back(result);
            continue;
        }
        const auto same = std::ranges::find_if(groups, [&](const Results& group) {
            return ruleOf(*group.front()) == ruleOf(*result) && group.front()->status == result->status;
        });
        (same == groups.end() ? groups.emplace_back() : *same).push_back(result);
    }
    if (!refused.empty())
        evidence.push_back(fmt::format("Beyond the kernel's limit, and refused: {}. {}", sizeList(refused),
                                       refused.front()->reason));
    for (const Results& group : groups) {
        const Status status = group.front()->status;
        std::string rule = ruleOf(*group.front());
        if (group.size() > 1 && rule != group.front()->reason)
            rule.replace(0, 2, "Each");
        evidence.push_back(fmt::format("{}: {}. {}", sizeList(group),
                                       status == Status::Skipped ? "not run" : nameOf(status), rule));
    }
}

} // namespace

std::optional<Verdict> workGroupVerdict(const Run& run, const Device& device, const RowKey& row) {
    const std::optional<SizeRanking> ranking = rankSizes(run, device, row);
    if (!ranking)
        return std::nullopt;
    const std::string defines = usedDefinesOf(run, *sampledOf(run, device, row));
    Verdict verdict{.topic = Topic::WorkGroups,
                    .sentence = sentenceFor(run, *ranking,
                                            benchmarkTitle(run, row.benchmark) +
                                                (defines.empty() ? "" : " with " + defines) +
                                                formatModeClause(row.queue))};
    addFigures(verdict.evidence, run, *ranking);
    addDoubts(verdict.evidence, run, *ranking);
    addRefusals(verdict.evidence, *ranking);
    if (!ranking->best ||
        std::ranges::any_of(ranking->sizes, [](const Result* result) { return isBroken(*result); }))
        verdict.severity = Severity::Warning;
    return verdict;
}

} // namespace clgauge
