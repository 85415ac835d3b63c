#pragma once

#include "model/kernel_messages.h"

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// The files of a user's kernel. Everything here throws InputError, naming the file and the cause.
namespace clgauge {

/// What set-ups are saved as by default. Any name that ends in .json is read as one.
inline constexpr std::string_view kernelSetupEnding = ".kernel.json";

inline constexpr std::size_t largestKernelSource = std::size_t{2} << 20; ///< With all its headers.
inline constexpr std::size_t largestKernelData = std::size_t{256} << 20; ///< Of all raw files together.

/// The file's text with LF for line ends and no byte-order mark.
std::string readKernelSource(const std::filesystem::path& path);

/// Takes the path of a source or of a set-up, or "example:NAME". The result has its source.
KernelSetup readKernelSetup(const std::string& name);

/// Paths are saved relative to the file. The source is saved only where its own file does not hold it.
void saveKernelSetup(const KernelSetup& setup, const std::filesystem::path& path);

/// The contents of the arguments' raw files, by dataFileOf().
using KernelData = std::map<std::string, std::string>;
KernelData readKernelData(const KernelSetup& setup);

/// The source with the headers that it includes pasted in, so that no driver has to find them. `headers`
/// receives their paths.
ExpandedSource expandIncludes(const KernelSetup& setup,
                              std::vector<std::filesystem::path>* headers = nullptr);

} // namespace clgauge
