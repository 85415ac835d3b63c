#pragma once

#include "kernel/data/data_files.h"
#include "model/protocol/kernel_messages.h"
#include "model/protocol/messages.h"
#include "worker/measure/bench/bench.h"
#include "worker/user/user_stage.h"

#include <functional>
#include <optional>

namespace clgauge {

/// Does a worker's tasks for a user's kernel, and keeps the data files, the programs and their buffers
/// between them.
class UserKernels {
public:
    /// `open` loads the driver, which keeping a file does without.
    protocol::Done perform(const protocol::KernelTask& task, const std::function<Bench&()>& open);

private:
    UserStage& stageFor(Bench& bench, const protocol::KernelTask& task);
    void prepare(Bench& bench, const protocol::KernelTask& task);
    protocol::Done holdFinal(Bench& bench, const protocol::KernelTask& task);

    KernelData files_;
    KeptPrograms programs_;
    std::optional<UserStage> stage_;
};

} // namespace clgauge
