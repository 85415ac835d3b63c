#pragma once

#include "worker/user/user_stage.h"

namespace clgauge {

/// Times the task's finalists in turns on the same buffers, until it is known which are the fastest, or how a
/// new version stands to the old. Sends a result for each in their order, which is a skip for one that there
/// is no room for. Throws what concerns them all.
void timeFinalists(UserStage& stage, const protocol::KernelTask& task, const KeptPrograms& programs);

} // namespace clgauge
