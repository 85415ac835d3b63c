#include "rules/local_size_rules.h"

#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>

namespace clgauge {
namespace {

// Every desktop driver allows this much, so it stands in for a limit that was not given.
constexpr std::size_t usualGroupSize = 256;

std::size_t deviceLimit(const LaunchLimits& limits) {
    return limits.deviceGroupSize > 0 ? limits.deviceGroupSize
                                      : std::max(limits.kernel.maxGroupSize, usualGroupSize);
}

// Every shape of powers of two with exactly `items` work-items.
std::vector<LocalSize> shapesOf(std::size_t items, std::size_t dimensions) {
    std::vector<LocalSize> shapes;
    for (std::size_t depth = 1; depth <= (dimensions > 2 ? items : 1); depth *= 2) {
        for (std::size_t height = 1; height <= (dimensions > 1 ? items / depth : 1); height *= 2)
            shapes.push_back(fitted({items / height / depth, height, depth}, dimensions));
    }
    return shapes;
}

bool recommendable(const LocalSize& size, const LaunchLimits& limits) {
    return brokenRule(size, limits).empty() && !beyondKernelLimit(size, limits);
}

std::set<std::size_t> lineSizes(const LaunchLimits& limits) {
    const std::size_t most = deviceLimit(limits);
    const std::size_t preferred = std::clamp<std::size_t>(limits.kernel.preferredMultiple, 1, most);
    std::set<std::size_t> sizes{most, 2 * most};
    for (std::size_t size = 1; size < most; size *= 2)
        sizes.insert(size);
    for (const std::size_t size :
         {preferred, 3 * preferred, 5 * preferred, 6 * preferred, 7 * preferred, 12 * preferred,
          24 * preferred, preferred + 1, 3 * preferred / 2, 2 * preferred + 1, std::size_t{100},
          limits.kernel.maxGroupSize, limits.kernel.maxGroupSize + 1}) {
        if (size > 0 && size <= most)
            sizes.insert(size);
    }
    return sizes;
}

std::vector<LocalSize> gridSizes(const LaunchLimits& limits) {
    // All shapes up to a CPU's 8192 work-items would be hundreds, each compiled anew.
    const std::size_t most = std::min<std::size_t>(deviceLimit(limits), 1024);
    const bool volume = limits.dimensions == 3;
    std::vector<LocalSize> sizes;
    for (std::size_t items = std::min<std::size_t>(volume ? 32 : 8, std::bit_floor(most)); items <= most;
         items *= 2) {
        for (const LocalSize& shape : shapesOf(items, limits.dimensions)) {
            if (shape[1] <= (volume ? 16 : 64) &&
                (!volume || (shape[2] <= 4 && shape[0] >= std::min<std::size_t>(4, most))))
                sizes.push_back(shape);
        }
    }
    const std::size_t preferred = std::max<std::size_t>(limits.kernel.preferredMultiple, 2);
    for (const std::size_t width : {preferred + 1, 3 * preferred}) {
        for (const std::size_t height : {1U, 2U, 4U})
            sizes.push_back(fitted({width, height}, limits.dimensions));
    }
    sizes.push_back(fitted({std::max<std::size_t>(deviceLimit(limits) / 16, 1), 32}, limits.dimensions));
    return sizes;
}

} // namespace

LaunchLimits limitsOf(const Properties& device) {
    return {.deviceGroupSize =
                static_cast<std::size_t>(numberOf(device, "CL_DEVICE_MAX_WORK_GROUP_SIZE").value_or(0)),
            .deviceExtents = numbersOf(device, "CL_DEVICE_MAX_WORK_ITEM_SIZES"),
            .deviceLocalBytes = numberOf(device, "CL_DEVICE_LOCAL_MEM_SIZE").value_or(0)};
}

std::string brokenRule(const LocalSize& size, const LaunchLimits& limits) {
    const KernelLimits& kernel = limits.kernel;
    if (limits.deviceLocalBytes > 0 && kernel.localBytes > limits.deviceLocalBytes)
        return fmt::format("The kernel needs {} bytes of local memory, but the device has {} "
                           "(CL_DEVICE_LOCAL_MEM_SIZE).",
                           kernel.localBytes, limits.deviceLocalBytes);
    const LocalSize required =
        kernel.requiredSize.empty() ? LocalSize{} : fitted(kernel.requiredSize, limits.dimensions);
    if (!required.empty() && size != required)
        return fmt::format("The kernel requires local size {} (reqd_work_group_size).", toString(required));
    if (size.empty())
        return {};

    const std::string name = toString(size);
    if (size.size() != limits.dimensions)
        return fmt::format("Local size {} has {} dimensions, but the kernel's range has {}.", name,
                           size.size(), limits.dimensions);
    if (limits.deviceGroupSize > 0 && itemsIn(size) > limits.deviceGroupSize)
        return fmt::format("Local size {} is too large: the device allows {} work-items a group "
                           "(CL_DEVICE_MAX_WORK_GROUP_SIZE).",
                           name, limits.deviceGroupSize);
    for (std::size_t axis = 0; axis < size.size(); ++axis) {
        if (axis < limits.deviceExtents.size() && size[axis] > limits.deviceExtents[axis])
            return fmt::format("Local size {} is too large in dimension {}: the device allows {} there "
                               "(CL_DEVICE_MAX_WORK_ITEM_SIZES).",
                               name, axis, limits.deviceExtents[axis]);
        if (axis < limits.exactGlobal.size() && limits.exactGlobal[axis] % size[axis] != 0)
            return fmt::format("Local size {} does not divide the global size {} in dimension {}.", name,
                               limits.exactGlobal[axis], axis);
    }
    if (itemsIn(size) % limits.groupMultiple != 0)
        return fmt::format("Local size {} is not a multiple of {}, which the kernel's instructions need.",
                           name, limits.groupMultiple);
    return {};
}

bool beyondKernelLimit(const LocalSize& size, const LaunchLimits& limits) {
    return limits.kernel.maxGroupSize > 0 && itemsIn(size) > limits.kernel.maxGroupSize;
}

std::string kernelLimitMessage(const LocalSize& size, const LaunchLimits& limits) {
    return fmt::format(
        "Local size {} is too large for kernel \"{}\". The device allows {} work-items a group, but "
        "this kernel allows {} (CL_KERNEL_WORK_GROUP_SIZE). Use {} or less, or try --local-size sweep.",
        toString(size), limits.kernel.name, deviceLimit(limits), limits.kernel.maxGroupSize,
        limits.kernel.maxGroupSize);
}

LocalSize fitted(LocalSize size, std::size_t dimensions) {
    while (size.size() > dimensions && size.back() == 1)
        size.pop_back();
    if (!size.empty() && size.size() < dimensions)
        size.resize(dimensions, 1);
    return size;
}

std::vector<LocalSize> tuningSizes(const LaunchLimits& limits, bool costly) {
    if (!limits.kernel.requiredSize.empty())
        return {fitted(limits.kernel.requiredSize, limits.dimensions)};
    // Without the kernel's limit, only the driver knows what it can launch.
    if (limits.kernel.maxGroupSize == 0)
        return {LocalSize{}};

    std::vector<LocalSize> sizes;
    const auto add = [&](const LocalSize& size) {
        if (recommendable(size, limits))
            addOnce(sizes, size);
    };
    if (costly) {
        add(fitted({64}, limits.dimensions));
        add(limits.dimensions == 1 ? LocalSize{8} : fitted({8, 8}, limits.dimensions));
        if (limits.dimensions > 1)
            add(fitted({512}, limits.dimensions));
    } else {
        for (const std::size_t items : {256U, 128U, 64U, 32U, 512U, 1024U}) {
            for (const LocalSize& shape : shapesOf(items, limits.dimensions)) {
                if (shape[0] >= (limits.dimensions == 2 ? 4 : 32))
                    add(shape);
            }
        }
    }
    for (std::size_t items = 32; sizes.empty() && items > 0; items /= 2)
        add(fitted({items}, limits.dimensions));
    return sizes.empty() ? std::vector<LocalSize>(1) : sizes;
}

std::vector<LocalSize> sweepSizes(const LaunchLimits& limits) {
    std::set<std::pair<std::size_t, LocalSize>> ordered;
    const auto add = [&](const LocalSize& size) { ordered.emplace(itemsIn(size), size); };
    if (limits.dimensions == 1) {
        for (const std::size_t size : lineSizes(limits))
            add({size});
    } else {
        for (const LocalSize& size : gridSizes(limits))
            add(size);
    }
    // Whatever `auto` may pick is part of the sweep, and so is a size that the kernel is sure to allow.
    for (const LocalSize& size : tuningSizes(limits, false)) {
        if (!size.empty())
            add(size);
    }
    return mapped(ordered, [](const auto& entry) { return entry.second; });
}

} // namespace clgauge
