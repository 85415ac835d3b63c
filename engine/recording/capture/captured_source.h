#pragma once

#include "model/kernel_setup.h"
#include "recording/capture/captured_launch.h"

#include <filesystem>
#include <string>
#include <vector>

namespace clgauge {

/// A set-up that builds the launch's program as one source, with its headers where the program had them.
/// Those that it gave as text are written into `scratch`. Throws InputError.
KernelSetup capturedSource(const captured::Launch& launch, const std::string& kernel,
                           const std::filesystem::path& scratch, std::vector<std::string>& notes);

} // namespace clgauge
