#pragma once

#include "kernel/arguments/bound_arguments.h"
#include "kernel/launch/size_clues.h"
#include "model/device.h"
#include "model/kernel_build.h"
#include "model/kernel_setup.h"
#include "rules/local_size_rules.h"

#include <optional>
#include <string>
#include <vector>

namespace clgauge {

/// Whether a device will take one launch.
struct LaunchCheck {
    std::string rule;               ///< The rule that it breaks, as a sentence. Empty where it is valid.
    std::string error;              ///< What a driver should answer then: "CL_INVALID_WORK_GROUP_SIZE".
    std::vector<LocalSize> nearest; ///< Up to four sizes that work, the nearest first.
    std::string advice;             ///< Names those, and the global size that would suit the size asked for.
};

/// An empty size is the driver's choice. Throws InputError for a global size that cannot be read.
LaunchCheck checkLaunch(const Device& device, const KernelSetup& setup, const BuiltKernel& kernel,
                        const LocalSize& local, std::size_t combination = 0);

/// One of a kernel's limits, to show.
struct LimitRow {
    std::string title; ///< "Work-group limit".
    std::string value; ///< "256 (the device allows 1024)".
    std::string query; ///< "CL_KERNEL_WORK_GROUP_SIZE".
};

/// The work-group limit, preferred multiple, required size, local and private memory: always these five.
/// Local memory includes the __local arguments, at the set-up's first local size or else a likely one.
std::vector<LimitRow> limitRows(const Device& device, const KernelSetup& setup, const BuiltKernel& kernel,
                                std::size_t combination);

/// Which local sizes one built kernel can have over the user's global size.
class LaunchRules {
public:
    /// Throws InputError for a global size that cannot be used.
    LaunchRules(const Properties& device, const KernelSetup& setup, const BuiltKernel& kernel,
                std::size_t combination);

    const LaunchLimits& limits() const { return limits_; }
    const std::vector<std::size_t>& global() const { return global_; }
    const BoundArguments& arguments() const { return arguments_; }

    /// The size of a local argument. For the driver's choice, the most that any likely one needs.
    std::size_t localBytes(const BoundArgument& argument, const LocalSize& size) const;

    /// The kernel's, with its __local arguments at this size counted as local memory.
    KernelLimits limitsAt(const LocalSize& size) const;

    /// For the size that the source is most likely written for: that size, with the clue.
    std::optional<WrittenSize> writtenFor(const LocalSize& size) const;

    /// That size, where the source suggests one.
    std::optional<WrittenSize> suggestedSize() const;

    /// For a size whose work-items would index past the end of a __local array, or by a fixed stride past
    /// that of a buffer: that, as a sentence. Else empty.
    std::string overrun(const LocalSize& size) const;

    /// As brokenRule(), with the local arguments counted.
    std::string broken(const LocalSize& size) const;

    /// For a size that breaks no rule, but that the driver may well refuse: the limit of the kernel or of the
    /// device that it lies beyond, in sentences. Else empty.
    std::string exceededLimit(const LocalSize& size) const;

    LaunchCheck check(const LocalSize& size) const;

    /// The sizes to try, the likeliest to work first and those beyond the kernel's limit last. A sweep's
    /// include some that break a rule. `costly` is as for tuningSizes().
    std::vector<LocalSize> sizesFor(const LocalSizeRequest& request, bool costly) const;

private:
    std::vector<LocalSize> sizesWorthTrying() const;
    std::size_t groupLimit() const;
    std::vector<std::size_t> divisors(std::size_t axis) const;
    std::vector<LocalSize> nearest(LocalSize wanted, std::size_t count) const;
    LocalSize dividing(LocalSize size) const;
    std::string adviceFor(const LocalSize& size, const std::vector<LocalSize>& working) const;

    std::vector<std::size_t> global_;
    LaunchLimits limits_;
    LaunchLimits stated_; ///< Before the kernel raised any of the device's.
    BoundArguments arguments_;
    SizeClues clues_;
    std::optional<LocalSize> baseline_;
    std::optional<LocalSize> line_; ///< A group along SizeClues::onlyAxis.
    bool pads_;
    bool baselineBesideFixed_; ///< The plan has no list of sizes that could hold the baseline.
};

} // namespace clgauge
