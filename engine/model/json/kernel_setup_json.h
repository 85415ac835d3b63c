#pragma once

#include "model/kernel_setup.h"

#include <string>
#include <string_view>

namespace clgauge {

inline constexpr std::string_view kernelSetupFormat = "clgauge-kernel";
inline constexpr int kernelSetupVersion = 1;

/// The set-up file of docs/kernels.md.
std::string toJson(const KernelSetup& setup);

/// Throws InputError with a clause that can follow "Cannot read FILE: ".
KernelSetup kernelSetupFromJson(std::string_view text);

} // namespace clgauge
