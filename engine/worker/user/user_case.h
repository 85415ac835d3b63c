#pragma once

#include "worker/user/user_stage.h"

#include <functional>

namespace clgauge {

/// Measures or screens one combination of a user's kernel at the local sizes that the task asks for, and
/// sends a result for each. The faults of the kernel and of the driver become results, also those that
/// `stage` throws.
protocol::Done measureUserKernel(Bench& bench, const protocol::KernelTask& task, const KeptProgram& program,
                                 const std::function<UserStage&()>& stage);

} // namespace clgauge
