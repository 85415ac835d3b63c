#include "rules/rounds.h"

#include "rules/statistics.h"
#include "text/lists.h"

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

constexpr double noisySpread = 0.05;

std::vector<const Result*> partsThatCount(const std::vector<Result>& parts) {
    const auto alone = allWhere(parts, [](const Result& part) { return !hasMark(part, Mark::Busy); });
    std::size_t rounds = 0;
    for (const Result* part : alone)
        rounds += roundCount(*part);
    return rounds >= fewestRoundsForScatter ? alone : allWhere(parts, [](const Result&) { return true; });
}

} // namespace

std::size_t roundCount(const Result& result) {
    return roundMedians(result.samples).size();
}

bool scatters(const Result& result) {
    constexpr double settled = 1.01;
    const auto scatter = scatterBetweenRounds(result.samples);
    return !scatter || hasMark(result, Mark::Busy) || scatter->around(1).high > settled;
}

void concludeFromSamples(Result& result) {
    const std::vector<double> values = valuesOf(result.samples);
    Estimate found = estimate(values);
    if (const auto scatter = scatterBetweenRounds(result.samples)) {
        const Interval between = scatter->around(found.median);
        found.interval = {std::min(found.interval.low, between.low),
                          std::max(found.interval.high, between.high)};
    }
    result.value = found.median;
    result.interval = found.interval;
    std::erase(result.marks, Mark::Noisy);
    std::erase(result.marks, Mark::Drifting);
    if (found.spread() > noisySpread)
        result.marks.push_back(Mark::Noisy);
    if (drifts(values))
        result.marks.push_back(Mark::Drifting);
}

Result joinRounds(const std::vector<Result>& parts) {
    const std::vector<const Result*> counted = partsThatCount(parts);
    Result whole = *counted.front();
    whole.samples.clear();
    whole.rejectedSamples = 0;
    const Nanoseconds origin = counted.front()->samples.front().hostStart;
    for (const Result* part : counted) {
        const std::uint32_t firstRound = whole.samples.empty() ? 0 : whole.samples.back().round + 1;
        for (const Sample& sample : part->samples)
            whole.samples.push_back({sample.value, sample.hostStart - origin, sample.hostEnd - origin,
                                     sample.inOrder, firstRound + sample.round});
        whole.rejectedSamples += part->rejectedSamples;
    }
    concludeFromSamples(whole);
    // The conditions are to explain the figure, or why it does not count.
    const Result& typical = **std::ranges::min_element(counted, {}, [&](const Result* part) {
        return std::pair(!hasMark(*part, Mark::Busy), std::abs(part->value.value() - whole.value.value()));
    });
    whole.conditions = typical.conditions;
    if (hasMark(typical, Mark::Busy))
        addOnce(whole.marks, Mark::Busy);
    return whole;
}

} // namespace clgauge
