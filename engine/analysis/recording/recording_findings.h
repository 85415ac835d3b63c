#pragma once

#include "analysis/recording/known_figures.h"
#include "model/recording.h"

#include <cstdint>
#include <functional>
#include <vector>

namespace clgauge {

/// What only the whole log shows, and a recording keeps only in its findings. The idle times are parts of
/// those in IdleTime, and share no moment.
struct ProgramHabits {
    Nanoseconds span{}; ///< From the start of the first command to the end of the last.
    std::uint64_t waitsAfterOneLaunch = 0;
    Nanoseconds idleAfterOneLaunch{}; ///< During those waits.
    Nanoseconds idleInSmallCopies{};
    std::uint64_t allocations = 0;
    Nanoseconds idleInAllocations{};
    // Commands without a time, by its cause.
    std::uint64_t failed = 0;
    std::uint64_t unfinished = 0;
    std::uint64_t untimed = 0;
};

/// Is asked only where a finding can use its answer. Takes an index into Recording::devices.
using FigureSource = std::function<const KnownFigures&(std::uint32_t device)>;

/// Commands that went wrong, and then what costs time, the costliest first. A cost is always a time that was
/// measured, never a saving that is hoped for.
std::vector<RecordingFinding> findingsOf(const Recording& recording, const ProgramHabits& habits,
                                         const FigureSource& figures);

} // namespace clgauge
