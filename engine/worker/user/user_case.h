#pragma once

#include "kernel/data/data_files.h"
#include "worker/measure/bench/bench.h"

namespace clgauge {

/// Measures one combination of a user's kernel at the local sizes that the task asks for, and sends a result
/// for each. The faults of the kernel and of the driver become results.
protocol::Done measureUserKernel(Bench& bench, const protocol::KernelTask& task, const KernelData& files);

} // namespace clgauge
