#pragma once

#include "worker/measure/sampling/sampling.h"
#include "worker/user/user_stage.h"

#include <optional>

namespace clgauge {

bool isTimedByDevice(const Bench& bench, const Trial& trial);

/// A trial as a sample of one launch, by the best timer that it has.
Sample launchSampleOf(const Bench& bench, const Arm& arm, const Trial& trial);

/// Gives a candidate of a search just enough launches to tell whether it may win.
class Screening {
public:
    /// `timeToBeat` is in microseconds.
    Screening(UserStage& stage, std::optional<double> timeToBeat) : stage_(stage), best_(timeToBeat) {}

    /// Takes an arm with its first launch, which stays the only one where that shows it to be hopeless and it
    /// is not `needed` anyway. An arm that is `idle` sets no time to beat. Throws what runTrial() throws.
    void screen(Arm& arm, bool needed, bool idle);

    /// Fills in the figure and the samples of such an arm.
    void summarise(const Arm& arm, Result& result) const;

private:
    bool isHopeless(double time) const;
    bool firstLaunchIsHopeless(const Arm& arm) const;

    UserStage& stage_;
    std::optional<double> best_;
};

} // namespace clgauge
