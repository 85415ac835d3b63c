#pragma once

#include "worker/measure/sampling/sampling.h"

namespace clgauge {

/// Fills in a result's figure, samples, events, timer and marks from an arm that has not failed, in the
/// result's unit. It judges the device's timer unless `timer` asks for the host's, and reports a bad one.
/// `inOrder` is an arm that was sampled in turn with this one, as the reference of a queue study.
void summarise(Bench& bench, const Arm& arm, Timer timer, Result& result, const Arm* inOrder = nullptr);

/// The figure and the samples of an unfinished arm, by the timer that the result asks for where that can be
/// used. Unlike summarise() it settles nothing about the timer, on what may be very few trials.
void summariseSoFar(const Bench& bench, const Arm& arm, Result& result);

/// A result for each phase of the events of a finished one: queued, submitted and running.
std::vector<Result> phasesOf(const Result& result);

} // namespace clgauge
