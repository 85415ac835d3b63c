#pragma once

#include "kernel/data/data_files.h"
#include "worker/measure/bench/bench.h"

namespace clgauge {

/// Does a task of Action::Read or Action::Reference. Throws InputError, or whatever currentFailure()
/// explains.
void readUserOutputs(Bench& bench, const protocol::KernelTask& task, const KernelData& files);

} // namespace clgauge
