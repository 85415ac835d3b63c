#include "kernel/launch/launch_rules.h"

#include "kernel/setup/setup_sizes.h"
#include "model/spec/opencl_version.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <utility>

namespace clgauge {
namespace {

// From OpenCL C 2.0 on, the last group of a range may be smaller than the others.
bool allowsPartialGroups(const Properties& device, const KernelSetup& setup, const KernelLimits& kernel) {
    const auto hasOption = [&](const char* option) {
        return setup.options.find(option) != std::string::npos;
    };
    const OpenClVersion version =
        parseOpenClVersion(textOf(device, "CL_DEVICE_VERSION")).value_or(OpenClVersion{});
    const bool supported = version < OpenClVersion{3, 0}
                               ? !(version < OpenClVersion{2, 0})
                               : flagOf(device, "CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT") == true;
    return supported && (hasOption("-cl-std=CL2") || hasOption("-cl-std=CL3")) &&
           !hasOption("-cl-uniform-work-group-size") && kernel.requiredSize.empty();
}

// AMD's devices report 256, and run a kernel that was compiled for 1024. So where the kernel's own limit or
// its required size says more than the device does, the launch decides.
LaunchLimits raisedByKernel(LaunchLimits limits) {
    const LocalSize& required = limits.kernel.requiredSize;
    const std::size_t ofDevice = limits.deviceGroupSize;
    const std::size_t ofKernel =
        std::max(limits.kernel.maxGroupSize, required.empty() ? 0 : itemsIn(required));
    if (ofDevice > 0)
        limits.deviceGroupSize = std::max(ofDevice, ofKernel);
    for (std::size_t axis = 0; axis < limits.deviceExtents.size(); ++axis) {
        std::uint64_t& extent = limits.deviceExtents[axis];
        if (extent == ofDevice)
            extent = limits.deviceGroupSize;
        if (axis < required.size())
            extent = std::max<std::uint64_t>(extent, required[axis]);
    }
    return limits;
}

double distanceBetween(std::size_t one, std::size_t other) {
    return std::log2(static_cast<double>(std::max(one, other)) / static_cast<double>(std::min(one, other)));
}

// Empty without __local arguments, and while the set-up does not yet give their lengths.
std::string localMemoryWithArguments(const Device& device, const KernelSetup& setup,
                                     const BuiltKernel& kernel, std::size_t combination) {
    try {
        const LaunchRules rules(device.properties, setup, kernel, combination);
        const std::vector<LocalSizeRequest> requests = localSizesOf(setup, combination);
        const LocalSize size =
            rules.sizesFor(requests.empty() ? LocalSizeRequest{} : requests.front(), true).front();
        const std::uint64_t bytes = rules.limitsAt(size).localBytes;
        return bytes == kernel.limits.localBytes
                   ? ""
                   : fmt::format("{} at {}", formatBytes(bytes), size.empty() ? "most" : toString(size));
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

LaunchCheck checkLaunch(const Device& device, const KernelSetup& setup, const BuiltKernel& kernel,
                        const LocalSize& local, std::size_t combination) {
    const LaunchRules rules(device.properties, setup, kernel, combination);
    return rules.check(fitted(local, rules.global().size()));
}

std::vector<LimitRow> limitRows(const Device& device, const KernelSetup& setup, const BuiltKernel& built,
                                std::size_t combination) {
    const KernelLimits& kernel = built.limits;
    const LaunchLimits limits = limitsOf(device.properties);
    const auto count = [](std::size_t number) { return number > 0 ? std::to_string(number) : "not given"; };
    std::string groupLimit = count(kernel.maxGroupSize);
    if (limits.deviceGroupSize > 0 && limits.deviceGroupSize != kernel.maxGroupSize)
        groupLimit += fmt::format(" (the device allows {})", limits.deviceGroupSize);
    const std::string withArguments = localMemoryWithArguments(device, setup, built, combination);
    std::string localMemory = withArguments.empty() ? formatBytes(kernel.localBytes) : withArguments;
    if (limits.deviceLocalBytes > 0)
        localMemory += (withArguments.empty() ? " of " : ", of ") + formatBytes(limits.deviceLocalBytes);
    if (withArguments.empty() &&
        std::ranges::count(built.parameters, ParameterKind::Local, &KernelParameter::kind) > 0)
        localMemory += ", without its __local arguments";
    return {{"Work-group limit", groupLimit, "CL_KERNEL_WORK_GROUP_SIZE"},
            {"Preferred multiple", count(kernel.preferredMultiple),
             "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE"},
            {"Required size", kernel.requiredSize.empty() ? "none" : toString(kernel.requiredSize),
             "CL_KERNEL_COMPILE_WORK_GROUP_SIZE"},
            {"Local memory", localMemory, "CL_KERNEL_LOCAL_MEM_SIZE"},
            {"Private memory", formatBytes(kernel.privateBytes), "CL_KERNEL_PRIVATE_MEM_SIZE"}};
}

LaunchRules::LaunchRules(const Properties& device, const KernelSetup& setup, const BuiltKernel& kernel,
                         std::size_t combination)
    : global_(globalSizeOf(setup, combination)), limits_(limitsOf(device)),
      arguments_(bindArguments(setup, kernel, combination)),
      clues_(sizeCluesOf(setup, kernel.limits.name, combination, arguments_, global_.size())),
      pads_(setup.pad), baselineBesideFixed_(!setup.local.empty() && combination == 0) {
    if (setup.baselineSize)
        baseline_ = fitted(setup.baselineSize->size, global_.size());
    limits_.kernel = kernel.limits;
    limits_.dimensions = global_.size();
    if (!setup.pad && !allowsPartialGroups(device, setup, kernel.limits))
        limits_.exactGlobal = global_;
    stated_ = std::exchange(limits_, raisedByKernel(limits_));
    if (clues_.onlyAxis) {
        LocalSize line(global_.size(), 1);
        line[*clues_.onlyAxis] = 64;
        line_ = dividing(line);
    }
}

std::size_t LaunchRules::groupLimit() const {
    // Every desktop driver allows 256.
    return limits_.kernel.maxGroupSize > 0 ? limits_.kernel.maxGroupSize
           : limits_.deviceGroupSize > 0   ? limits_.deviceGroupSize
                                           : 256;
}

std::size_t LaunchRules::localBytes(const BoundArgument& argument, const LocalSize& size) const {
    if (!size.empty())
        return localBytesOf(argument, arguments_.quantities, size);
    std::size_t most = 0;
    for (std::size_t first = 0; first < global_.size(); ++first) {
        LocalSize filled(global_.size(), 1);
        for (std::size_t turn = 0; turn < global_.size(); ++turn) {
            const std::size_t axis = (first + turn) % global_.size();
            filled[axis] = std::min(global_[axis], groupLimit() / itemsIn(filled));
        }
        most = std::max(most, localBytesOf(argument, arguments_.quantities, filled));
    }
    return most;
}

std::string LaunchRules::broken(const LocalSize& size) const {
    if (std::string rule = brokenRule(size, limits_); !rule.empty())
        return rule;
    LaunchLimits limits = limits_;
    limits.kernel = limitsAt(size);
    return brokenRule(size, limits);
}

KernelLimits LaunchRules::limitsAt(const LocalSize& size) const {
    KernelLimits kernel = limits_.kernel;
    if (!size.empty() && size.size() != global_.size())
        return kernel;
    for (const BoundArgument& argument : arguments_.list) {
        if (argument.problem.empty() && argument.parameter.kind == ParameterKind::Local)
            kernel.localBytes += localBytes(argument, size);
    }
    return kernel;
}

std::string LaunchRules::overrun(const LocalSize& size) const {
    // Where the suggested size would do so too, the buffer is too short, and a launch has to show that.
    const std::optional<WrittenSize> suggested = suggestedSize();
    for (const StrideBound& stride :
         suggested && !size.empty() ? clues_.strides : std::vector<StrideBound>{}) {
        const auto passes = [&](const LocalSize& one) {
            return stride.axis < one.size() && global_[stride.axis] > stride.groups * one[stride.axis];
        };
        if (passes(size) && !passes(suggested->size))
            return fmt::format("Local size {} would make more groups than {} has room for.", toString(size),
                               stride.buffer);
    }
    // A program's own number of bytes holds for its own size, and an overrun of them often goes unseen.
    const BoundArgument* fixed = firstWhere(arguments_.list, [](const BoundArgument& argument) {
        return argument.text.starts_with("local bytes[") && parseCount(argument.localLength);
    });
    if (fixed && baseline_ && !baseline_->empty() &&
        !std::equal(size.begin(), size.end(), baseline_->begin(), baseline_->end(), std::less_equal()))
        return fmt::format("{} may overrun {}, whose length is for {}.",
                           size.empty() ? "The driver's choice" : "Local size " + toString(size),
                           fixed->parameter.name, toString(*baseline_));
    const LocalArrayBound* bound = firstWhere(clues_.bounds, [&](const LocalArrayBound& one) {
        return size.empty() ? one.extent < std::min(groupLimit(), global_[one.axis])
                            : one.axis < size.size() && one.extent < size[one.axis];
    });
    if (!bound || size == baseline_ || !limits_.kernel.requiredSize.empty())
        return {};
    return fmt::format("{} overrun the __local array {}, which has room for {} work-items{}.",
                       size.empty() ? "The driver's choice may" : "Local size " + toString(size) + " would",
                       bound->array, bound->extent,
                       global_.size() > 1 ? fmt::format(" along {}", "xyz"[bound->axis]) : "");
}

std::vector<LocalSize> LaunchRules::sizesWorthTrying() const {
    std::vector<LocalSize> sizes;
    if (baseline_)
        sizes.push_back(*baseline_);
    for (const WrittenSize& suggested : clues_.sizes) {
        if (broken(suggested.size).empty())
            addOnce(sizes, suggested.size);
    }
    if (line_ && !clues_.binding)
        addOnce(sizes, *line_);
    return sizes;
}

std::optional<WrittenSize> LaunchRules::suggestedSize() const {
    if (const LocalSize& required = limits_.kernel.requiredSize; !required.empty())
        return WrittenSize{fitted(required, global_.size()), SizeClue::Required};
    if (baseline_ == LocalSize{})
        return std::nullopt;
    if (clues_.binding)
        return WrittenSize{baseline_.value_or(clues_.sizes.front().size), clues_.sizes.front().clue};
    if (const std::optional<LocalSize> size = baseline_ ? baseline_ : line_; size && clues_.cooperates)
        return WrittenSize{*size, SizeClue::LocalArray};
    return std::nullopt;
}

std::optional<WrittenSize> LaunchRules::writtenFor(const LocalSize& size) const {
    const std::optional<WrittenSize> suggested = suggestedSize();
    return suggested && suggested->size == size ? suggested : std::nullopt;
}

std::vector<std::size_t> LaunchRules::divisors(std::size_t axis) const {
    std::vector<std::size_t> found;
    for (std::size_t extent = 1; extent <= std::min(global_[axis], groupLimit()); ++extent) {
        if (global_[axis] % extent == 0 || (pads_ && std::has_single_bit(extent)))
            found.push_back(extent);
    }
    return found;
}

std::vector<LocalSize> LaunchRules::nearest(LocalSize wanted, std::size_t count) const {
    wanted.resize(global_.size(), 1);
    std::vector<std::pair<double, LocalSize>> shapes(1);
    for (std::size_t axis = 0; axis < global_.size(); ++axis) {
        std::vector<std::pair<double, LocalSize>> longer;
        for (const std::size_t extent : divisors(axis)) {
            for (std::pair<double, LocalSize> shape : shapes) {
                // Squared, so that a size keeps its shape as it shrinks.
                shape.first += std::pow(distanceBetween(extent, wanted[axis]), 2);
                shape.second.push_back(extent);
                if (itemsIn(shape.second) <= groupLimit())
                    longer.push_back(std::move(shape));
            }
        }
        shapes = std::move(longer);
    }
    // Of two that are as near, the wider is usually the faster.
    std::ranges::sort(shapes, [](const auto& a, const auto& b) {
        return a.first != b.first ? a.first < b.first : a.second > b.second;
    });
    std::vector<LocalSize> working;
    for (const auto& shape : shapes) {
        if (working.size() < count && broken(shape.second).empty())
            working.push_back(shape.second);
    }
    return working;
}

std::string LaunchRules::adviceFor(const LocalSize& size, const std::vector<LocalSize>& working) const {
    const auto names = mapped(working, [](const LocalSize& one) { return toString(one); });
    std::string advice = names.empty() ? "No local size works with this global size."
                         : names.size() == 1
                             ? fmt::format("The only size that works is {}.", names.front())
                             : fmt::format("The nearest sizes that work are {}.", formatList(names));
    if (size.size() != global_.size())
        return advice;
    LaunchRules padded = *this;
    for (std::size_t axis = 0; axis < size.size(); ++axis)
        padded.global_[axis] = (global_[axis] + size[axis] - 1) / size[axis] * size[axis];
    padded.limits_.exactGlobal = padded.global_;
    if (padded.broken(size).empty() && !beyondKernelLimit(size, limits_))
        advice += fmt::format(" Or round the global size up to {}, as --pad does, and let the kernel ignore "
                              "the extra work-items.",
                              toString(padded.global_));
    return advice;
}

LaunchCheck LaunchRules::check(const LocalSize& size) const {
    LaunchCheck found{.rule = broken(size), .error = "CL_INVALID_WORK_GROUP_SIZE"};
    if (found.rule.empty() && !beyondKernelLimit(size, limits_))
        return {};
    if (found.rule.empty())
        found.rule =
            fmt::format("Local size {} is too large for this kernel, which allows {} work-items a group "
                        "(CL_KERNEL_WORK_GROUP_SIZE).",
                        toString(size), limits_.kernel.maxGroupSize);
    else if (found.rule.find("CL_DEVICE_LOCAL_MEM_SIZE") != std::string::npos)
        found.error = "CL_OUT_OF_RESOURCES";
    else if (found.rule.find("CL_DEVICE_MAX_WORK_ITEM_SIZES") != std::string::npos)
        found.error = "CL_INVALID_WORK_ITEM_SIZE";
    else if (!size.empty() && size.size() != global_.size())
        found.error.clear();
    found.nearest = nearest(size.empty() ? LocalSize{groupLimit()} : size, 4);
    found.advice = adviceFor(size, found.nearest);
    return found;
}

std::string LaunchRules::exceededLimit(const LocalSize& size) const {
    if (std::string rule = brokenRule(size, stated_); !rule.empty() || !beyondKernelLimit(size, limits_))
        return rule;
    const LaunchCheck found = check(size);
    return found.rule + ' ' + found.advice;
}

LocalSize LaunchRules::dividing(LocalSize size) const {
    for (std::size_t axis = 0; axis < size.size(); ++axis) {
        size[axis] = std::ranges::min(
            divisors(axis), {}, [&](std::size_t extent) { return distanceBetween(extent, size[axis]); });
    }
    return size;
}

std::vector<LocalSize> LaunchRules::sizesFor(const LocalSizeRequest& request, bool costly) const {
    const std::size_t dimensions = global_.size();
    if (request.choice == LocalSizeChoice::Fixed || request.choice == LocalSizeChoice::Driver) {
        std::vector<LocalSize> sizes{fitted(request.size, dimensions)};
        if (baseline_ && baselineBesideFixed_)
            addOnce(sizes, *baseline_);
        return sizes;
    }
    if (!limits_.kernel.requiredSize.empty())
        return {fitted(limits_.kernel.requiredSize, dimensions)};

    std::vector<LocalSize> sizes = sizesWorthTrying();
    // Where its source does not show it, a kernel for one size was most likely written for one of these.
    const std::vector<LocalSize> customary = dimensions == 1   ? std::vector<LocalSize>{{256}, {64}}
                                             : dimensions == 2 ? std::vector<LocalSize>{{16, 16}, {8, 8}}
                                                               : std::vector<LocalSize>{{8, 8, 4}, {4, 4, 4}};
    for (const LocalSize& size : customary) {
        for (const LocalSize& working : nearest(size, 1))
            addOnce(sizes, working);
    }
    const auto likely = static_cast<std::ptrdiff_t>(sizes.size());

    LaunchLimits unpadded = limits_;
    unpadded.exactGlobal.clear();
    const bool sweep = request.choice == LocalSizeChoice::Sweep;
    for (const LocalSize& size : sweep ? sweepSizes(unpadded) : tuningSizes(unpadded, costly)) {
        if (sweep || broken(size).empty())
            addOnce(sizes, size);
        // So that a range such as 1920x1080 is swept as fully as one of powers of two.
        const LocalSize instead = dividing(size);
        if ((dimensions == 1 || std::has_single_bit(itemsIn(size))) && !size.empty() &&
            broken(instead).empty() && !beyondKernelLimit(instead, limits_))
            addOnce(sizes, instead);
    }
    if (sweep || sizes.empty())
        addOnce(sizes, {});
    // Largest first: each small size is then known to be slow before a smaller one is launched.
    const auto rank = [&](const LocalSize& size) {
        const bool beyond = beyondKernelLimit(size, limits_);
        return std::pair(beyond, beyond || size.empty() ? itemsIn(size) : SIZE_MAX - itemsIn(size));
    };
    std::ranges::stable_sort(sizes.begin() + likely, sizes.end(), {}, rank);
    std::stable_partition(sizes.begin(), sizes.end(),
                          [&](const LocalSize& size) { return overrun(size).empty(); });
    return sizes;
}

} // namespace clgauge
