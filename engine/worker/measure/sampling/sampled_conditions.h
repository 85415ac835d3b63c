#pragma once

#include "worker/measure/sampling/sampling.h"

// Between an arm's trials and the bench's ConditionWatch. A bench without one leaves results as they are.
namespace clgauge {

/// Just after the sampling. May wait for others to leave the device.
void addConditions(Bench& bench, const Arm& arm, Result& result);

/// While it goes on.
void addConditionsSoFar(const Bench& bench, const Arm& arm, Result& result);

/// Lets the measurement be repeated, if others have disturbed it, before anything that rests on it is sent.
void heedOthers(Bench& bench, std::span<const Arm> arms);

} // namespace clgauge
