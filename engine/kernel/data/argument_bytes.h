#pragma once

#include "kernel/data/data_files.h"

#include <cstdint>
#include <map>
#include <span>
#include <string>

// What a buffer, an image or a value holds before a launch. Everything here throws InputError where a file
// does not suit its argument.
namespace clgauge {

std::size_t bytesOfArgument(const BoundArgument& argument, const KernelData& files);

/// Fills bytesOfArgument(). Random contents differ from position to position.
void fillArgument(std::span<std::uint8_t> bytes, const BoundArgument& argument, std::size_t position,
                  const KernelData& files);

/// Tries every file on its argument, and throws with all that do not suit. Returns the "data NAME" entries of
/// KernelPlan::digests.
std::map<std::string, std::string> checkKernelData(const KernelData& files, const BoundArguments& arguments);

} // namespace clgauge
