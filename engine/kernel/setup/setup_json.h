#pragma once

#include "model/kernel_setup.h"

#include <string>
#include <string_view>

namespace clgauge {

/// The set-up file of docs/kernels.md.
std::string toJson(const KernelSetup& setup);

/// Throws InputError with a clause that can follow "Cannot read FILE: ".
KernelSetup kernelSetupFromJson(std::string_view text);

} // namespace clgauge
