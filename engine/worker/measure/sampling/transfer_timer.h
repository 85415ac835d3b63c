#pragma once

#include "worker/measure/trials/workload.h"

#include <functional>
#include <memory>

// Drivers time transfers by other means than kernels, and each type by its own.
namespace clgauge {

using MakeTransfer = std::function<std::unique_ptr<Workload>(std::size_t bytes)>;

/// Settles whether the events of this type of transfer tell its length, unless that is known. Whatever fails
/// here is left for the case itself to meet or not.
void judgeTransferTimer(Bench& bench, cl_command_type type, const MakeTransfer& make);

/// From now on the host times this type of transfer. Reports that.
void distrustTransferTimer(Bench& bench, cl_command_type type);

} // namespace clgauge
