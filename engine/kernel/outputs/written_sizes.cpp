#include "kernel/outputs/written_sizes.h"

#include "kernel/launch/launch_conditions.h"
#include "kernel/outputs/expected_outputs.h"
#include "rules/trust.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace clgauge {
namespace {

// The launches are of one combination of macros.
std::optional<WrittenSize> writtenSizeAmong(const std::vector<Result*>& launches, bool hasBaseline,
                                            std::size_t& answer) {
    std::vector<Result*> working = launches;
    std::erase_if(working, [](const Result* result) {
        return !result->value || result->answer == 0 || result->localSize.empty() || isBroken(*result);
    });
    Result* const* suggested =
        firstWhere(launches, [](const Result* result) { return result->writtenFor.has_value(); });
    if (!suggested)
        return std::nullopt;
    const SizeClue clue = (*suggested)->writtenFor->clue;
    const auto doesAll = [&](const Result* result) { return !wroteLess(*result, working, 0.9); };
    Result** chosen =
        firstWhere(working, [&](const Result* result) { return result->writtenFor && doesAll(result); });
    // Where the source misleads, it takes more than to be left over. Under a stride only the right number of
    // groups fills an output.
    if (!chosen)
        chosen = firstWhere(working, [&](const Result* result) {
            const bool fills =
                std::ranges::any_of(result->written, [](const auto& output) { return output.second > 0.9; });
            return !result->verified.empty() || (clue == SizeClue::Stride && fills && doesAll(result));
        });
    if (!chosen)
        return std::nullopt;

    answer = (*chosen)->answer;
    std::set<LocalSize> agreeing;
    std::set<LocalSize> others;
    for (const Result* result : launches) {
        if (result->value || wentWrong(result->status))
            (result->answer == answer && result->value && !isBroken(*result) ? agreeing : others)
                .insert(result->localSize);
    }
    const LocalSize& size = (*chosen)->localSize;
    const bool alone =
        agreeing.size() == 1 && (*chosen)->localSizeChoice != LocalSizeChoice::Fixed &&
        std::ranges::any_of(launches, [](const Result* result) { return result->status == Status::Skipped; });
    // The program's own size is right, so it is no fault of the program that some others are not.
    const bool proven =
        hasBaseline && (*chosen)->writtenFor && !(*chosen)->verified.empty() && !others.empty();
    if (others.contains(size) ||
        (!alone && !proven && clue != SizeClue::Required && others.size() < agreeing.size()))
        return std::nullopt;
    return WrittenSize{size, clue};
}

void skipForWrittenSize(Result& result, bool othersWork) {
    result = {.device = result.device,
              .benchmark = result.benchmark,
              .queue = result.queue,
              .localSize = result.localSize,
              .localSizeChoice = result.localSizeChoice,
              .parameters = result.parameters,
              .headline = result.headline,
              .status = Status::Skipped,
              .reason =
                  othersWork ? "The kernel does not work at this local size." : writtenSizeSentence(result),
              .unit = result.unit,
              .kernel = result.kernel,
              .writtenFor = result.writtenFor};
}

// A finding of which no result is left goes. One that only the wrong size caused sends nobody after a race.
void reviseFindings(Run& run, const std::vector<Result*>& launches) {
    std::map<std::string_view, std::vector<const Result*>> causes{{"kernel-crashed", {}},
                                                                  {"kernel-hung", {}},
                                                                  {"kernel-out-of-bounds", {}},
                                                                  {"kernel-unrepeatable", {}}};
    for (const Result* result : launches) {
        if (hasMark(*result, Mark::Unrepeatable))
            causes["kernel-unrepeatable"].push_back(result);
        else if (result->status == Status::Crashed)
            causes["kernel-crashed"].push_back(result);
        else if (result->status == Status::Timeout)
            causes["kernel-hung"].push_back(result);
        else if (result->status == Status::Wrong && !differsFromReference(*result))
            causes["kernel-out-of-bounds"].push_back(result);
    }
    const auto concerned = [&](const Finding& finding) {
        return finding.device == launches.front()->device && causes.contains(finding.kind);
    };
    std::erase_if(run.findings,
                  [&](const Finding& finding) { return concerned(finding) && causes[finding.kind].empty(); });
    for (Finding* finding : allWhere(run.findings, concerned)) {
        const std::vector<const Result*>& own = causes[finding->kind];
        if (std::ranges::all_of(own, [](const Result* result) { return isOffWrittenSize(*result); }))
            finding->advice = writtenSizeSentence(*own.front());
    }
}

} // namespace

void settleWrittenSizes(Run& run, const std::vector<Result*>& launches) {
    std::map<std::string, std::vector<Result*>> combinations;
    for (Result* result : launches)
        combinations[definesOf(*result)].push_back(result);
    const bool hasBaseline = run.plan && run.plan->kernel && run.plan->kernel->setup.baselineSize;
    bool recognised = false;
    for (const auto& [defines, own] : combinations) {
        std::size_t answer = 0;
        const std::optional<WrittenSize> written = writtenSizeAmong(own, hasBaseline, answer);
        const bool othersWork = written && std::ranges::any_of(own, [&](const Result* result) {
                                    return result->value && result->answer == answer && !isBroken(*result) &&
                                           !result->localSize.empty() && result->localSize != written->size;
                                });
        for (Result* result : own) {
            result->writtenFor = written;
            const bool fails =
                result->value ? result->answer != answer || isBroken(*result) : wentWrong(result->status);
            if (fails && isExcused(*result) && !differsFromReference(*result))
                skipForWrittenSize(*result, othersWork);
        }
        recognised = recognised || written;
    }
    if (recognised)
        reviseFindings(run, launches);
}

std::string writtenSizeSentence(const Result& result) {
    return fmt::format("The kernel is written for local size {}.", toString(result.writtenFor.value().size));
}

bool wroteLess(const Result& result, const std::vector<Result*>& others, double share) {
    return std::ranges::any_of(others, [&](const Result* other) {
        return !other->localSize.empty() && std::ranges::any_of(other->written, [&](const auto& output) {
            const auto own = result.written.find(output.first);
            const auto check = result.checks.find(output.first);
            if (own == result.written.end() || own->second >= share * output.second ||
                (check != result.checks.end() &&
                 (check->second == OutputCheck::Sum || check->second == OutputCheck::Ignore)))
                return false;
            const double ofGroup = own->second * static_cast<double>(itemsIn(result.localSize));
            const double otherOfGroup = output.second * static_cast<double>(itemsIn(other->localSize));
            return std::abs(ofGroup - otherOfGroup) > 0.1 * otherOfGroup;
        });
    });
}

} // namespace clgauge
