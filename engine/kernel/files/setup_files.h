#pragma once

#include "model/kernel_setup.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// The files of a user's kernel. Everything here throws InputError, naming the file and the cause.
namespace clgauge {

/// The set-up file of docs/kernels.md.
std::string toJson(const KernelSetup& setup);

/// Throws InputError with a clause that can follow "Cannot read FILE: ".
KernelSetup kernelSetupFromJson(std::string_view text);

/// What set-ups are saved as by default. Any name that ends in .json is read as one.
inline constexpr std::string_view kernelSetupEnding = ".kernel.json";

inline constexpr std::size_t largestKernelSource = std::size_t{6} << 20; ///< With all its headers.

/// The file's text with LF for line ends and no byte-order mark.
std::string readKernelSource(const std::filesystem::path& path);

/// Takes the path of a source or of a set-up, or "example:NAME". The result has its source.
KernelSetup readKernelSetup(const std::string& name);

/// Takes one of those, or several sources in their order, of which the last becomes the set-up's own.
KernelSetup readKernelSetup(const std::vector<std::string>& names);

/// That a set-up may be saved there.
void checkKernelSetupPath(const std::filesystem::path& path);

/// Paths are saved relative to the file. The source is saved only where its own file does not hold it.
void saveKernelSetup(const KernelSetup& setup, const std::filesystem::path& path);

} // namespace clgauge
