#pragma once

#include "model/run.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// The finding for a new version whose output is not the old one's.
inline constexpr std::string_view kernelDiffersFromOld = "kernel-differs-from-old";

/// The new version's set-up with the file and the source of `older`.
KernelSetup withSourceOf(KernelSetup newer, const KernelSetup& older);

/// Adds the old version to a plan from planKernel(). It gets the new one's scalars where it states none, does
/// without arguments for which it has no parameter, and is launched and checked in the same way. Throws
/// InputError.
void planAgainst(Plan& plan, KernelSetup older, std::vector<KernelBuild> builds, std::optional<double> limit);

/// As planKernel() would have it by itself.
KernelPlan planOf(const OldKernel& older);

/// The benchmark of the old version's results, for a plan that has one.
std::string oldBenchmarkIdOf(const KernelPlan& kernel);
Benchmark oldBenchmarkOf(const KernelPlan& kernel);
bool isOldKernel(const Run& run, std::string_view benchmark);

} // namespace clgauge
