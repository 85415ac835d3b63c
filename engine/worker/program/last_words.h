#pragma once

#include "worker/program/channel.h"

namespace clgauge {

/// From now on a crash, or a driver's call of exit(), first tells the supervisor which OpenCL function was
/// in progress. It leaves no core file and opens no dialog.
void sendLastWordsOn(const Channel& channel);

/// LLVM, which most drivers hold, puts a handler of its own on SIGABRT that does not pass the signal on. This
/// takes it back. Other signals stay the driver's: some recover from them.
void reclaimAbortSignal();

} // namespace clgauge
