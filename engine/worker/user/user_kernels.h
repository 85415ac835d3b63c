#pragma once

#include "kernel/data/data_files.h"
#include "model/protocol/kernel_messages.h"
#include "model/protocol/messages.h"
#include "worker/measure/bench/bench.h"

#include <functional>

namespace clgauge {

/// Does a worker's tasks for a user's kernel, and keeps the data files between them.
class UserKernels {
public:
    /// `open` loads the driver, which keeping a file does without.
    protocol::Done perform(const protocol::KernelTask& task, const std::function<Bench&()>& open);

private:
    KernelData files_;
};

} // namespace clgauge
