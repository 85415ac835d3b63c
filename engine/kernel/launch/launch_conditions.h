#pragma once

#include "model/kernel_setup.h"
#include "model/result.h"

#include <string>
#include <vector>

// What a result of a user's kernel records of its launches, beside their time.
namespace clgauge {

/// "TILE=8": the values of the swept macros.
std::string definesOf(const Result& result);
/// The index of the combination that those values make.
std::size_t combinationOf(const KernelSetup& setup, const Result& result);
/// "local size 8x8", or "the driver's local size".
std::string localSizeName(const Result& result);
/// "TILE=8 and local size 8x8".
std::string launchName(const Result& result);

/// Before any padding. Empty where the launch was never worked out.
std::vector<std::size_t> globalSizeOf(const Result& result);

/// Records that the caches were emptied before each launch.
void noteColdStart(Result& result);
bool startedCold(const Result& result);

/// "100% of y and none of x". Never rounds to all or to nothing.
std::string formatWritten(const Result& result);

} // namespace clgauge
