#include "worker/inspect/properties/plausibility.h"

#include "model/spec/opencl_version.h"

#include <CL/cl.h>
#include <fmt/core.h>

#include <array>

namespace clgauge {
namespace {

struct Range {
    std::string_view name;
    std::uint64_t least;
    std::uint64_t most;
};

constexpr std::uint64_t twoTo(unsigned power) {
    return std::uint64_t{1} << power;
}

// Wide on purpose: an unusual device must pass. Intel's FPGA emulator allows groups of 2^26.
constexpr auto ranges = std::to_array<Range>({
    {"CL_DEVICE_MAX_COMPUTE_UNITS", 1, twoTo(16) - 2},
    {"CL_DEVICE_MAX_CLOCK_FREQUENCY", 10, 20000},
    {"CL_DEVICE_MAX_WORK_GROUP_SIZE", 1, twoTo(26)},
    {"CL_DEVICE_MAX_WORK_ITEM_SIZES", 1, twoTo(26)},
    {"CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS", 1, 16},
    {"CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", 1, twoTo(16)},
    {"CL_DEVICE_GLOBAL_MEM_SIZE", twoTo(16), twoTo(48)},
    {"CL_DEVICE_MAX_MEM_ALLOC_SIZE", twoTo(16), twoTo(48)},
    {"CL_DEVICE_GLOBAL_MEM_CACHE_SIZE", 0, twoTo(36)},
    {"CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE", 0, twoTo(16)},
    {"CL_DEVICE_LOCAL_MEM_SIZE", 1, twoTo(32)},
    {"CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", 1, twoTo(48)},
    {"CL_DEVICE_MEM_BASE_ADDR_ALIGN", 8, twoTo(24)},
    {"CL_DEVICE_ADDRESS_BITS", 16, 64},
    {"CL_DEVICE_PROFILING_TIMER_RESOLUTION", 1, 1'000'000'000},
    {"CL_DEVICE_IMAGE2D_MAX_WIDTH", 1, twoTo(31)},
    {"CL_DEVICE_IMAGE2D_MAX_HEIGHT", 1, twoTo(31)},
    {"CL_DEVICE_WARP_SIZE_NV", 1, 1024},
    {"CL_DEVICE_WAVEFRONT_WIDTH_AMD", 1, 1024},
    {"CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD", 1, 1024},
    {"CL_DEVICE_SIMD_WIDTH_AMD", 1, 1024},
});

void warn(Properties& properties, std::string_view name, std::string warning) {
    const auto found = properties.find(name);
    if (found != properties.end() && found->second.error.empty() && found->second.warning.empty())
        found->second.warning = std::move(warning);
}

void checkRange(Properties& properties, const Range& range) {
    std::vector<std::uint64_t> values = numbersOf(properties, range.name);
    if (const auto value = numberOf(properties, range.name))
        values.push_back(*value);
    for (const std::uint64_t value : values) {
        if (value < range.least || value > range.most)
            warn(properties, range.name,
                 fmt::format("{} is too {} to be true.", value, value < range.least ? "small" : "large"));
    }
}

void checkVectorWidths(Properties& properties) {
    for (const auto& [name, property] : properties) {
        if (name.find("_VECTOR_WIDTH_") != std::string::npos)
            checkRange(properties, {name, 0, 256});
    }
}

} // namespace

void flagImplausible(Properties& properties) {
    for (const Range& range : ranges)
        checkRange(properties, range);
    checkVectorWidths(properties);

    for (const auto* name : {"CL_PLATFORM_VERSION", "CL_DEVICE_VERSION", "CL_DEVICE_OPENCL_C_VERSION"}) {
        if (!parseOpenClVersion(textOf(properties, name)))
            warn(properties, name, "This is not the standard form, so the lowest version is assumed.");
    }
    for (const auto* name : {"CL_PLATFORM_NAME", "CL_DEVICE_NAME"}) {
        if (textOf(properties, name).empty())
            warn(properties, name, "The name is empty.");
    }
    if (numberOf(properties, "CL_DEVICE_TYPE") == 0U)
        warn(properties, "CL_DEVICE_TYPE", "Every device has a type.");

    const auto memory = numberOf(properties, "CL_DEVICE_GLOBAL_MEM_SIZE");
    if (memory && numberOf(properties, "CL_DEVICE_MAX_MEM_ALLOC_SIZE") > memory)
        warn(properties, "CL_DEVICE_MAX_MEM_ALLOC_SIZE", "This is more than all of global memory.");

    const std::uint64_t dimensions = numberOf(properties, "CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS").value_or(1);
    if (numbersOf(properties, "CL_DEVICE_MAX_WORK_ITEM_SIZES").size() < dimensions)
        warn(properties, "CL_DEVICE_MAX_WORK_ITEM_SIZES", "There are fewer limits than dimensions.");

    // A placeholder would make different devices look like one.
    if (textOf(properties, "CL_DEVICE_UUID_KHR").find_first_not_of("0-") == std::string::npos)
        warn(properties, "CL_DEVICE_UUID_KHR", "All zeros name no device.");
}

void flagPlaceholders(Properties& device, std::string_view platformName) {
    const bool gpu = (numberOf(device, "CL_DEVICE_TYPE").value_or(0) & CL_DEVICE_TYPE_GPU) != 0;
    if (platformName == "rusticl" && gpu &&
        numberOf(device, "CL_DEVICE_LOCAL_MEM_TYPE") == std::uint64_t{CL_GLOBAL})
        warn(device, "CL_DEVICE_LOCAL_MEM_TYPE",
             "This driver says so of every device. Most GPUs have dedicated local memory.");
}

} // namespace clgauge
