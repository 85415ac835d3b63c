#pragma once

#include "kernel/data/data_files.h"
#include "model/result.h"

#include <map>
#include <string>
#include <string_view>
#include <vector>

// The files of --expect, and the names of outputs. Whatever meets bad input throws InputError.
namespace clgauge {

/// Opens the reason of a result that differs from its expected file or from the reference kernel.
inline constexpr std::string_view outputDiffers = "The output differs from ";

bool differsFromReference(const Result& result);

/// Whether the kernel may write to memory of its own that it is given here.
bool isOutput(const BoundArgument& argument);

/// The output that the name stands for, or whose field it is. `option` is for the message.
const BoundArgument& outputNamed(const BoundArguments& arguments, std::string_view name,
                                 std::string_view option);

/// To go with the arguments' data files, under keys of their own.
KernelData readExpectedData(const KernelSetup& setup);
bool lacksExpectedData(const KernelSetup& setup, const KernelData& data);

/// What the file for this name holds, in the output's own type.
std::vector<std::uint8_t> expectedBytes(const KernelSetup& setup, const std::string& name,
                                        const BoundArguments& arguments, const KernelData& data);

/// That --expect and --check name outputs, and that each file suits its own. Returns KernelPlan::digests of
/// them.
std::map<std::string, std::string> checkExpectedData(const KernelSetup& setup,
                                                     const BoundArguments& arguments, const KernelData& data);

} // namespace clgauge
