#include "kernel/outputs/partial_sums.h"

#include "kernel/launch/launch_conditions.h"
#include "kernel/outputs/output_checks.h"
#include "rules/trust.h"
#include "text/lists.h"

#include <algorithm>
#include <map>

namespace clgauge {
namespace {

struct SumVote {
    const Result* result;
    const OutputBuffer* buffer;
};

// Equal sums alone say little: so has an output whose order depends on the launch, and one of zeros.
bool looksReduced(const std::vector<SumVote>& agreeing) {
    std::size_t fewest = SIZE_MAX;
    std::size_t most = 0;
    bool oneForEachGroup = true;
    bool reduces = false;
    for (const auto& [result, buffer] : agreeing) {
        const OutputTotal& total = buffer->total;
        if (total.nonFinite > 0 || (total.scale == 0 && total.wholeSum == 0))
            return false;
        const std::size_t lanes = parseElementType(buffer->type).value_or(ElementType{}).lanes;
        const std::size_t items = itemsIn(globalSizeOf(*result));
        fewest = std::min(fewest, total.count);
        most = std::max(most, total.count);
        oneForEachGroup = oneForEachGroup && total.count * itemsIn(result->localSize) <= items * lanes;
        reduces = reduces || 2 * total.count <= items * lanes;
    }
    return reduces && (oneForEachGroup || 10 * fewest < 9 * most);
}

bool holdsPartialSums(const std::vector<SumVote>& votes, const Answers& answers) {
    const ElementType type = parseElementType(votes.front().buffer->type).value_or(ElementType{});
    const auto agree = [&](const SumVote& one, const SumVote& other) {
        return totalsAgree(type, one.buffer->total, other.buffer->total, answers.tolerance());
    };
    // Boyer and Moore's vote: if most agree with one, it is the one that is left leading.
    const SumVote* leader = nullptr;
    std::size_t lead = 0;
    for (const SumVote& vote : votes) {
        leader = lead == 0 ? &vote : leader;
        lead = agree(vote, *leader) ? lead + 1 : lead - 1;
    }
    std::vector<SumVote> agreeing = votes;
    std::erase_if(agreeing, [&](const SumVote& vote) { return !agree(vote, *leader); });
    return 2 * agreeing.size() > votes.size() && looksReduced(agreeing) &&
           std::ranges::any_of(agreeing, [&](const SumVote& vote) {
               return (vote.result->localSize != leader->result->localSize ||
                       definesOf(*vote.result) != definesOf(*leader->result)) &&
                      !answers.difference({*vote.buffer}, leader->result->answer).empty();
           });
}

void mergeAgreeingAnswers(const std::vector<Result*>& launches, const Answers& answers,
                          const Answers::Summed& summed) {
    std::vector<std::size_t> kept;
    std::map<std::size_t, std::size_t> merged;
    for (Result* result : launches) {
        const auto [entry, isNew] = merged.emplace(result->answer, result->answer);
        if (isNew) {
            const KernelOutput& output = answers.all().at(result->answer - 1);
            const std::size_t* same = firstWhere(kept, [&](std::size_t answer) {
                return answers.difference(output, answer, {}, summed).empty();
            });
            entry->second = same ? *same : kept.emplace_back(result->answer);
        }
        result->answer = entry->second;
        for (const std::string& name : summed)
            result->checks[name] = OutputCheck::Sum;
    }
}

} // namespace

void recognisePartialSums(const std::vector<Result*>& launches, const Answers& answers,
                          Answers::Summed& summed) {
    std::vector<Result*> listed = launches;
    std::erase_if(listed, [&](const Result* result) {
        return !result->value || result->answer == 0 || result->answer > answers.all().size();
    });
    std::map<std::string, std::vector<SumVote>> votes;
    for (const Result* result : listed) {
        for (const OutputBuffer& buffer : answers.all()[result->answer - 1]) {
            // What changes from launch to launch is a race, whatever it adds up to.
            if (!isBroken(*result) && buffer.check == OutputCheck::Elements && !summed.contains(buffer.name))
                votes[buffer.name].push_back({result, &buffer});
        }
    }
    const std::size_t before = summed.size();
    for (const auto& [name, own] : votes) {
        if (holdsPartialSums(own, answers))
            summed.insert(name);
    }
    if (summed.size() > before)
        mergeAgreeingAnswers(listed, answers, summed);
}

} // namespace clgauge
