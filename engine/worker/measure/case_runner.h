#pragma once

#include "worker/measure/trials/workload.h"

namespace clgauge {

/// Settles whether the device's timer is to be trusted, unless that is known. Leaves the bench with one lane.
void judgeTimer(Bench& bench);

/// Runs one case and sends its results, one of them the headline. A driver's errors become results and
/// findings; they are not thrown.
void runCase(Bench& bench, const Definition& definition, const Case& job,
             const std::optional<protocol::Recipe>& again = std::nullopt);

} // namespace clgauge
