#pragma once

#include "worker/measure/trials/trial.h"

#include <exception>
#include <optional>
#include <span>
#include <vector>

namespace clgauge {

/// When to stop sampling: once the interval is tight or the time is up, but never before `fewest`.
struct Effort {
    std::size_t fewest = 5;
    std::size_t usual = 9; ///< A tight interval counts only from this many on.
    std::chrono::milliseconds shortest{0};
    std::chrono::milliseconds longest{0};
    /// With Timer::Device, sampling also goes on while the timestamps are in doubt.
    Timer timer = Timer::Device;
    std::size_t most = 60;
};

/// What the supervisor has heard of an arm.
struct Told {
    std::size_t trials = 0;
    Clock::time_point nextDue = Clock::now() + std::chrono::milliseconds(250);
};

/// One of the set-ups that are sampled in turn, so that drift favours none.
struct Arm {
    Setup setup;
    std::vector<Trial> trials;
    std::exception_ptr failure; ///< Ends the arm.
    /// What its result starts from, with the timer that is asked for. None where it only serves tuning.
    std::optional<Result> blank;
    Told told;
    std::uint32_t round = 0; ///< That its next trials belong to.
    /// Of a sustained arm, which keeps only some: how many trials ran from its first to its last.
    std::size_t sustainedTrials = 0;
};

/// The best time that one trial gives: the device's where that is believable.
double trialTime(const Bench& bench, const Trial& trial);

/// Runs the set-up until it has stopped getting faster. Throws what runTrial() throws.
void warmUp(Bench& bench, const Setup& setup);

/// The median of trialTime(). Needs at least one trial.
Nanoseconds usualTime(const Bench& bench, const Arm& arm);

/// Takes the first launch on fresh buffers, and goes on for a while if the device is not yet back at the
/// `usual` time: after a wait, a GPU has lowered its clock, and a processor's threads may share a core.
/// Throws what runTrial() throws.
void warmUpAgain(Bench& bench, const Setup& setup, std::optional<Nanoseconds> usual = std::nullopt);

/// Sends the samples of the arms that have a blank, so that a stop or a crash does not take them along. Call
/// it between trials: it does so at most four times a second, and in a hundredth of the time.
void tellSamples(Bench& bench, std::span<Arm> arms);

/// Adds a trial to each arm that has not failed. A lost driver or a failed allocation is thrown on.
void sampleRound(Bench& bench, std::span<Arm> arms, std::size_t first = 0);

void sampleUntilTight(Bench& bench, std::span<Arm> arms, const Effort& effort);

} // namespace clgauge
