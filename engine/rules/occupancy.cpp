#include "rules/occupancy.h"

#include "rules/chip.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

/// What one compute unit holds at once, as OpenCL counts units. Each has four schedulers.
struct UnitCapacity {
    std::string_view chips; ///< NVIDIA's compute capabilities or AMD's targets, joined by '|'.
    std::size_t waveItems;
    std::size_t waves;
    std::size_t groups;
    std::size_t registers;    ///< For each lane of one scheduler.
    std::size_t registerStep; ///< They are given out in multiples of this.
    std::size_t localKiB;
    std::size_t reservedLocalBytes = 0; ///< For each group.
};

constexpr std::size_t schedulersInUnit = 4;

// From CUDA's occupancy calculator, and from LLVM's description of AMD's targets.
constexpr auto unitCapacities = std::to_array<UnitCapacity>({
    {"3.0|3.5", 32, 64, 16, 512, 8, 48},
    {"3.7", 32, 64, 16, 1024, 8, 112},
    {"5.0|6.0", 32, 64, 32, 512, 8, 64},
    {"5.2|6.1|7.0", 32, 64, 32, 512, 8, 96},
    {"7.5", 32, 32, 16, 512, 8, 64},
    {"8.0", 32, 64, 32, 512, 8, 164, 1024},
    {"8.6", 32, 48, 16, 512, 8, 100, 1024},
    {"8.9|12.0", 32, 48, 24, 512, 8, 100, 1024},
    {"9.0|10.0", 32, 64, 32, 512, 8, 228, 1024},
    {"gfx803|gfx900|gfx902|gfx906|gfx908|gfx90c", 64, 40, 16, 256, 4, 64},
    {"gfx90a|gfx942", 64, 32, 16, 512, 8, 64},
    {"gfx1010|gfx1011|gfx1012", 32, 80, 32, 1024, 8, 128},
    {"gfx1030|gfx1031|gfx1032|gfx1034|gfx1035|gfx1036|gfx1102|gfx1103|gfx1150", 32, 64, 32, 1024, 16, 128},
    {"gfx1100|gfx1101|gfx1151|gfx1200|gfx1201", 32, 64, 32, 1536, 24, 128},
});

const UnitCapacity* capacityOf(const Device& device) {
    const auto major = numberOf(device.properties, "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV");
    const auto minor = numberOf(device.properties, "CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV");
    // AMD adds features to the name, as in "gfx90a:xnack-".
    const std::string name = textOf(device.properties, "CL_DEVICE_NAME");
    const std::string chip =
        major && minor ? fmt::format("{}.{}", *major, *minor) : name.substr(0, name.find(':'));
    return firstWhere(unitCapacities,
                      [&](const UnitCapacity& row) { return contains(split(row.chips, '|'), chip); });
}

std::size_t stepsToHold(std::size_t amount, std::size_t step) {
    return (amount + step - 1) / step;
}

void fillUnit(Occupancy& occupancy, const UnitCapacity& unit, const KernelLimits& kernel, std::size_t items) {
    const std::size_t waves = stepsToHold(items, unit.waveItems);
    occupancy.groupsInUnit = unit.waves / waves;
    occupancy.limit = items % unit.waveItems != 0 ? OccupancyLimit::SmallGroups
                      : unit.waves % waves != 0   ? OccupancyLimit::LargeGroups
                                                  : OccupancyLimit::None;
    const auto limitTo = [&](std::size_t groups, OccupancyLimit limit) {
        if (groups < occupancy.groupsInUnit) {
            occupancy.groupsInUnit = std::max<std::size_t>(groups, 1);
            occupancy.limit = limit;
        }
    };
    // AMD's limit is one of barriers, which a single wave does without.
    if (waves > 1 || !unit.chips.starts_with("gfx"))
        limitTo(unit.groups, OccupancyLimit::SmallGroups);
    if (kernel.registers > 0U)
        limitTo(unit.registers / unit.registerStep / stepsToHold(*kernel.registers, unit.registerStep) *
                    schedulersInUnit / waves,
                OccupancyLimit::Registers);
    constexpr std::size_t localStep = 128;
    if (kernel.localBytes > 0)
        limitTo(1024 * unit.localKiB / localStep /
                    stepsToHold(kernel.localBytes + unit.reservedLocalBytes, localStep),
                OccupancyLimit::LocalMemory);
    occupancy.share = static_cast<double>(occupancy.groupsInUnit * items) /
                      static_cast<double>(unit.waves * unit.waveItems);
}

} // namespace

std::string_view nameOf(OccupancyLimit limit) {
    return std::to_array<std::string_view>(
               {"none", "registers", "local-memory", "small-groups", "large-groups", "few-groups"})
        .at(static_cast<std::size_t>(limit));
}

std::optional<Occupancy> occupancyOf(const Device& device, const KernelLimits& kernel, const LocalSize& local,
                                     const std::vector<std::size_t>& global) {
    Occupancy occupancy{.groups = 1,
                        .units = numberOf(device.properties, "CL_DEVICE_MAX_COMPUTE_UNITS").value_or(0)};
    if (local.empty() || local.size() != global.size() || itemsIn(local) == 0 || occupancy.units == 0)
        return std::nullopt;
    for (std::size_t axis = 0; axis < local.size(); ++axis)
        occupancy.groups *= stepsToHold(global[axis], local[axis]);
    if (const UnitCapacity* unit = capacityOf(device)) {
        fillUnit(occupancy, *unit, kernel, itemsIn(local));
    } else if (isHostProcessor(device)) {
        occupancy.groupsInUnit = 1;
        occupancy.share = 1;
    }
    if (const std::size_t room = occupancy.groupsInUnit * occupancy.units; occupancy.groups < room) {
        occupancy.limit = OccupancyLimit::FewGroups;
        *occupancy.share *= static_cast<double>(occupancy.groups) / static_cast<double>(room);
    }
    return occupancy;
}

} // namespace clgauge
