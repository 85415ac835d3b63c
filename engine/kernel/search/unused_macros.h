#pragma once

#include "model/protocol/kernel_messages.h"

#include <string>
#include <vector>

namespace clgauge {

/// The swept macros that neither the sources nor the rest of the set-up can name.
std::vector<std::string> unusedMacrosOf(const KernelSetup& setup, const SourceFiles& files);

} // namespace clgauge
