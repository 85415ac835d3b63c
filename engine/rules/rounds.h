#pragma once

#include "model/result.h"

#include <chrono>
#include <vector>

// A figure is sampled in rounds, so that its doubt holds what changes more slowly than its samples follow
// each other: clocks, the placement of memory, and the machine's other work.
namespace clgauge {

/// Of a sweep, whose rounds cost little more than its turns.
inline constexpr std::size_t usualRounds = 5;
/// Of a GPU's figure that scatters, for as long as there is time.
inline constexpr std::size_t mostRoundsUnasked = 16;

/// The least time from the start of one round of a figure to the start of its next.
inline constexpr std::chrono::milliseconds roundSpacing{60};

std::size_t roundCount(const Result& result);

/// Whether more rounds would help: it has too few, was busy, or its rounds leave a doubt of over 1%.
bool scatters(const Result& result);

/// Sets the value, the interval and the marks that follow from the samples. Needs at least one sample.
void concludeFromSamples(Result& result);

/// One result from several of the same figure, whose samples' times are on one clock. Those beside another
/// program are left out if enough others remain. Needs at least one.
Result joinRounds(const std::vector<Result>& parts);

} // namespace clgauge
