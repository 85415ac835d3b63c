#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace clgauge {

struct TimerInterval {
    std::uint64_t started = 0;
    std::uint64_t ended = 0;
};

/// The step, in nanoseconds, of the timer that these intervals were read from. It need not be whole: a
/// 12 MHz counter has 83.3. Nothing where the timer moved too seldom to tell.
std::optional<double> timerStep(std::span<const TimerInterval> intervals);

} // namespace clgauge
