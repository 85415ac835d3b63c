#pragma once

#include "worker/measure/trials/trial.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

// Holds the device's timestamps against the host's clock. `roundTrip` is the shortest time that the host has
// seen any command take, and so the scale of the difference that is normal.
namespace clgauge {

/// From the first START to the last END. Nothing where the timestamps are missing, run backwards, claim more
/// time than the host saw pass, or claim far less.
std::optional<Nanoseconds> deviceTime(const Trial& trial, Nanoseconds roundTrip);

/// Whether trials this long can show that a timer runs at the wrong rate.
bool longEnoughToJudge(const Trial& trial, Nanoseconds roundTrip);

struct TimerFault {
    std::string kind; ///< Of the finding.
    std::string description;
    bool mayBeLoad = false; ///< A host that woke late from every trial would look the same.
};

/// What is wrong with the timer, if it cannot be used for these trials. Needs at least one.
std::optional<TimerFault> timerFault(std::span<const Trial> trials, Nanoseconds roundTrip);

/// Time that the events of a trial leave out.
struct Uncovered {
    Nanoseconds between{}; ///< Between its commands, on the device's clock.
    Nanoseconds inAll{};   ///< Of the host's time.
};

/// Of commands that followed one another on an in-order queue. Nothing where the timestamps are impossible.
std::optional<Uncovered> uncoveredTime(const Trial& trial);

/// Whether the events of such a trial cover the time that its commands took. `usual` is what is left out even
/// of commands that have nothing to do.
bool eventsCoverWork(const Trial& trial, const Uncovered& usual);

/// Appends a trial that has a deviceTime(), with times since `origin`. A QUEUED or SUBMIT that is out of
/// order is left out; returns whether there was one.
bool appendEvents(std::vector<Event>& events, const Trial& trial, std::uint32_t sample, std::uint64_t origin);

/// The earliest believable timestamp of a trial that has a deviceTime().
std::uint64_t firstTimestamp(const Trial& trial);

} // namespace clgauge
