#pragma once

#include "model/kernel_setup.h"

#include <functional>
#include <string>
#include <string_view>

namespace clgauge {

/// The end of the word of build options that starts at `at`. Spaces within double quotes belong to it.
std::size_t endOfOption(std::string_view options, std::size_t at);

/// With each -I among the options moved to the include folders.
KernelSetup withIncludeOptionsMoved(KernelSetup setup);

/// With every path changed: of the source, the include folders and the raw files.
KernelSetup withPaths(KernelSetup setup, const std::function<std::string(const std::string&)>& change);

/// With files by their names alone and no include folders, which is all that a run may hold.
KernelSetup withoutFolders(KernelSetup setup);

/// What messages call the source: its file without the folder, or "kernel.cl".
std::string sourceNameOf(const KernelSetup& setup);

} // namespace clgauge
