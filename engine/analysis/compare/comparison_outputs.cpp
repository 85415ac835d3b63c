#include "analysis/compare/comparison_outputs.h"

#include "kernel/launch/launch_conditions.h"
#include "model/names.h"
#include "rules/result_selection.h"
#include "rules/trust.h"
#include "text/figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace clgauge {
namespace {

std::vector<const Result*> launchesBeside(const Measurement& side) {
    return resultsOf(side.run, side.device, {side.result.benchmark, side.result.queue});
}

bool hasSums(const Result& result) {
    return !result.sums.empty() && trustOf(result) > Trust::Unrepeatable;
}

// An output may be meant to depend on the local size, so another size is held to it only once two have
// agreed.
const Result* yardstick(const Measurement& baseline, const Result& later) {
    if (!hasSums(later))
        return nullptr;
    const std::vector<const Result*> launches = launchesBeside(baseline);
    const Result& headline = baseline.result;
    const bool sameSize = headline.localSize == later.localSize;
    const bool atAnySize =
        !outputInDoubt(headline) && std::ranges::any_of(launches, [&](const Result* other) {
            return other->answer == headline.answer && other->localSize != headline.localSize;
        });
    const Result* like = atAnySize ? &headline : likeLaunch(baseline, later);
    like = !like && sameSize ? &headline : like;
    return like && hasSums(*like) ? like : nullptr;
}

double toleranceOfRun(const Run& run) {
    return run.plan && run.plan->kernel ? run.plan->kernel->setup.tolerance : 0;
}

// Outputs that agree element by element always have sums that agree.
std::vector<std::string> changedOutputs(const Result& one, const Result& other, double tolerance) {
    constexpr double roundingOfSums = 1e-9;
    std::set<std::string> changed;
    for (const auto& [own, others] : {std::pair(&one.sums, &other.sums), std::pair(&other.sums, &one.sums)}) {
        for (const auto& [name, sum] : *own) {
            const OutputSum second = others->contains(name) ? others->at(name) : OutputSum{};
            if (std::abs(sum.sum - second.sum) > (tolerance + roundingOfSums) * (sum.scale + second.scale))
                changed.insert(name);
        }
    }
    return {changed.begin(), changed.end()};
}

} // namespace

const Result* likeLaunch(const Measurement& baseline, const Result& other) {
    std::vector<const Result*> like = launchesBeside(baseline);
    std::erase_if(like, [&](const Result* result) {
        return result->localSize != other.localSize || definesOf(*result) != definesOf(other);
    });
    return like.empty() ? nullptr : &bestOf(baseline.run, like);
}

std::string outputChange(const Measurement& baseline, const Measurement& later) {
    const Result* before = yardstick(baseline, later.result);
    if (!before)
        return {};
    const std::vector<std::string> changed = changedOutputs(
        *before, later.result, std::max(toleranceOfRun(baseline.run), toleranceOfRun(later.run)));
    if (changed.empty())
        return {};
    const bool otherShare = std::ranges::any_of(before->written, [&](const auto& output) {
        const auto now = later.result.written.find(output.first);
        return now != later.result.written.end() &&
               std::abs(now->second - output.second) > 0.1 * output.second;
    });
    return otherShare ? fmt::format("it wrote {}, where the baseline wrote {}", formatWritten(later.result),
                                    formatWritten(*before))
                      : "it gives another output in " + formatList(changed);
}

std::string breakage(const Measurement& baseline, const Measurement& later) {
    const Result* like = likeLaunch(baseline, later.result);
    const Result& before = later.result.headline || !like ? baseline.result : *like;
    if (!before.value || trustOf(before) == Trust::Idle)
        return {};
    if (wentWrong(later.result.status))
        return fmt::format("its status is {}", nameOf(later.result.status));
    const bool worse = outputInDoubt(later.result) && trustOf(later.result) < trustOf(before);
    // Whatever the other sizes do, an output that is still the baseline's has not broken.
    if (yardstick(baseline, later.result) && !isBroken(before) && (worse || later.result.headline))
        return outputChange(baseline, later);
    return worse ? std::string(doubtAbout(later.result)) : "";
}

} // namespace clgauge
