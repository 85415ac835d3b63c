#pragma once

#include "model/device.h"
#include "model/local_size.h"

#include <optional>
#include <string_view>
#include <vector>

namespace clgauge {

enum class OccupancyLimit {
    None, ///< The compute units hold all the work-items that they can.
    Registers,
    LocalMemory,
    SmallGroups, ///< A compute unit holds only so many groups, or they do not fill their waves.
    LargeGroups, ///< Room is left, but not for a whole group.
    FewGroups,   ///< The launch has too few to fill the device.
};

/// "registers", "local-memory" and so on.
std::string_view nameOf(OccupancyLimit limit);

/// How much of a device one launch can keep busy. It follows from limits, and is not measured.
struct Occupancy {
    OccupancyLimit limit = OccupancyLimit::None;
    /// Of the work-items that the device can hold at once, or on a processor of its compute units. Absent
    /// where that number is unknown.
    std::optional<double> share;
    std::size_t groupsInUnit = 0; ///< At once. Zero where it is unknown.
    std::size_t groups = 0;       ///< Of the launch.
    std::size_t units = 0;
};

/// Nothing for the driver's choice of local size.
std::optional<Occupancy> occupancyOf(const Device& device, const KernelLimits& kernel, const LocalSize& local,
                                     const std::vector<std::size_t>& global);

} // namespace clgauge
