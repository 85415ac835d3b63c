#pragma once

#include "model/result.h"

#include <array>
#include <span>
#include <string_view>

// How one figure's speed stands to another's, and whether that keeps a limit. Samples that follow each other
// share the state of the clocks, the memory and the machine, so only whole rounds count as repeats.
namespace clgauge {

/// Speed against the baseline: above 1 is faster, also for times.
struct Ratio {
    double value = 1;
    Interval interval; ///< 95%, from the spread between rounds.
    Interval widest;   ///< At a confidence that holds up over many figures and many looks.
    /// False where a side has too few rounds. The intervals then rest on the spread of the samples, and know
    /// nothing of how far a repeat would differ.
    bool repeated = true;
};

/// Of two positive figures that were measured at different times.
Ratio ratioBetween(const Result& baseline, const Result& other, bool lowerIsBetter);

/// Of two set-ups that were timed in turns: each sample was taken beside the other's of the same index, and
/// in the same round. Needs at least one pair.
Ratio pairedRatio(std::span<const Sample> baseline, std::span<const Sample> other, bool lowerIsBetter);

/// By what share of the baseline's figure a rate has fallen or a time has risen. Negative for a gain.
double lossOf(double ratio, bool lowerIsBetter);

/// Later values override earlier ones.
enum class GateOutcome { Passed, CannotJudge, Slower };

/// For scripts, in the order of the values.
constexpr auto namesOf(GateOutcome) {
    return std::to_array<std::string_view>({"passed", "cannot-judge", "slower"});
}

/// A loss well beyond the limit: twice as much, and at most ten points more.
double clearLoss(double limit);

/// `limit` is 0.05 for 5%. It may be asked again after every round, and the first decision be kept.
GateOutcome judgeLoss(const Ratio& ratio, double limit, bool lowerIsBetter);

} // namespace clgauge
