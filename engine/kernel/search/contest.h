#pragma once

#include "rules/speed_ratio.h"

#include <span>
#include <vector>

// What follows from the samples of launches that were timed in turns. The worker stops by these rules, and
// the views conclude by them.
namespace clgauge {

using TurnSamples = std::span<const Sample>;

/// Two builds of one source can differ by a little for good, as where their code lies does.
inline constexpr double leastRealGain = 0.01;

/// A finalist that another outpaces by this much is timed no further.
inline constexpr double clearGain = 0.1;

/// The place of the one with the lowest median. Needs one, and a sample of each.
std::size_t leaderAmong(const std::vector<TurnSamples>& all);

/// The speed of `other` against `baseline`. A sample that has lost its partner, as to an impossible
/// timestamp, shifts only the pairs of its own round.
Ratio ratioInTurns(TurnSamples baseline, TurnSamples other);

/// Whether `one` is faster by `gain` or more, and beyond doubt faster at all.
bool outpaces(TurnSamples one, TurnSamples other, double gain = leastRealGain);

/// The pair that stands for two versions of a kernel.
struct Duel {
    std::size_t newer = 0;
    std::size_t older = 0;
    Ratio ratio; ///< The new one's speed against the old one's.
};

/// The old version at its best, against the new one's that does best beside it. An unchanged kernel so meets
/// itself, whichever local size luck favoured. Needs what leaderAmong() does, of each.
Duel duelBetween(const std::vector<TurnSamples>& newer, const std::vector<TurnSamples>& older);

} // namespace clgauge
