#pragma once

#include "kernel/building/simulation.h"
#include "kernel/launch/launch_rules.h"
#include "model/run.h"

#include <vector>

// What can be said of a user's kernel without measuring it.
namespace clgauge {

/// The kernel that the set-up names, or else all of the build's.
std::vector<const BuiltKernel*> kernelsConcerned(const KernelSetup& setup, const KernelBuild& build);

struct CheckedSize {
    LocalSize size; ///< Empty for the driver's choice.
    LaunchCheck check;
};

/// Each size that the set-up asks for, other than by auto and sweep. None without a global size.
std::vector<CheckedSize> checkSizes(const Device& device, const KernelSetup& setup, const KernelBuild& build,
                                    const BuiltKernel& kernel);

/// A finding for each build that failed and each local size that is invalid.
std::vector<Finding> findingsOf(const Run& run, const KernelSetup& setup,
                                const std::vector<KernelBuild>& builds);

/// Its summary, its problem and its faults.
std::vector<Finding> findingsOf(const Simulation& simulation);

/// Holds the set-up and the builds, and asks for nothing to be measured.
Plan inspectedPlan(const KernelSetup& setup, const std::vector<KernelBuild>& builds);

} // namespace clgauge
