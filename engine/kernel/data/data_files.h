#pragma once

#include "kernel/data/data_array.h"

#include <map>
#include <string>

namespace clgauge {

inline constexpr std::size_t largestKernelData = std::size_t{256} << 20; ///< Of all data files together.

/// What the arguments' data files hold, by dataFileOf().
using KernelData = std::map<std::string, DataArray, std::less<>>;

/// Reads none of them. Throws InputError for one that is not there.
void checkDataFilesExist(const KernelSetup& setup);

/// Reads each as a NumPy array, as numbers in text, or else as raw bytes. Throws InputError, naming the file.
KernelData readKernelData(const KernelSetup& setup);

} // namespace clgauge
