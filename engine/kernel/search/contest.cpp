#include "kernel/search/contest.h"

#include "rules/statistics.h"
#include "text/lists.h"

#include <algorithm>

namespace clgauge {

std::size_t leaderAmong(const std::vector<TurnSamples>& all) {
    const std::vector<double> medians =
        mapped(all, [](TurnSamples samples) { return median(valuesOf(samples)); });
    return static_cast<std::size_t>(std::ranges::min_element(medians) - medians.begin());
}

Ratio ratioInTurns(TurnSamples baseline, TurnSamples other) {
    std::vector<Sample> first;
    std::vector<Sample> second;
    for (auto a = baseline.begin(), b = other.begin(); a != baseline.end() && b != other.end();) {
        if (a->round == b->round) {
            first.push_back(*a++);
            second.push_back(*b++);
        } else {
            ++(a->round < b->round ? a : b);
        }
    }
    constexpr Interval anything{1e-3, 1e3};
    return first.empty() ? Ratio{1, anything, anything, false} : pairedRatio(first, second, true);
}

bool outpaces(TurnSamples one, TurnSamples other, double gain) {
    const Ratio ratio = ratioInTurns(other, one);
    return ratio.repeated && ratio.widest.low > 1 && ratio.value >= 1 + gain;
}

Duel duelBetween(const std::vector<TurnSamples>& newer, const std::vector<TurnSamples>& older) {
    Duel duel{.older = leaderAmong(older)};
    for (std::size_t index = 0; index < newer.size(); ++index) {
        const Ratio ratio = ratioInTurns(older[duel.older], newer[index]);
        if (index == 0 || ratio.value > duel.ratio.value)
            duel = {index, duel.older, ratio};
    }
    return duel;
}

} // namespace clgauge
