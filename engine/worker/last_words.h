#pragma once

#include "worker/channel.h"

namespace clgauge {

/// From now on a crash, or a driver's call of exit(), first tells the supervisor which OpenCL function was
/// in progress. It leaves no core file and opens no dialog.
void sendLastWordsOn(const Channel& channel);

} // namespace clgauge
