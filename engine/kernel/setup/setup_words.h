#pragma once

#include "model/kernel_setup.h"

#include <string>

namespace clgauge {

/// The file and the options that follow `clgauge kernel`, each after a space. Queues and local sizes are the
/// plan's.
std::string setupWords(const KernelSetup& setup);

} // namespace clgauge
