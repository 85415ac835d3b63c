#pragma once

#include "analysis/plot/chart.h"
#include "analysis/timeline/timeline.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What the commands of a timeline took, one by one and together.
namespace clgauge {

enum class CommandPhase { Queued, Submitted, Running };

/// Unset where a timestamp at either end was left out.
std::optional<Nanoseconds> durationOf(const Event& event, CommandPhase phase);

/// Several lines of plain text: kind, queue, phases and what it waited for. Commands are numbered from 1.
std::string describeCommand(const Track& track, std::uint32_t event);

/// The events of the track that waited for this one.
std::vector<std::uint32_t> dependantsOf(const Track& track, std::uint32_t event);

/// How long the track's commands spent in a phase, in ns, with guides at the median, p90 and p99.
Chart phaseHistogram(const Track& track, CommandPhase phase, std::size_t colour);

} // namespace clgauge
