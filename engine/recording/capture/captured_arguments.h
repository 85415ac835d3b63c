#pragma once

#include "model/kernel_build.h"
#include "model/kernel_setup.h"
#include "recording/capture/capture_folder.h"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace clgauge {

/// Gives the set-up the launch's sizes, arguments and expected outputs. Returns the files that it then names
/// in `folder`, for the caller to write. `parameters` is empty where they are not known. Throws InputError.
std::map<std::filesystem::path, std::string>
addCapturedArguments(KernelSetup& setup, const CaptureFolder& capture,
                     const std::vector<KernelParameter>& parameters, const std::filesystem::path& folder,
                     std::vector<std::string>& notes);

} // namespace clgauge
