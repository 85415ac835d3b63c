#pragma once

#include "model/run.h"
#include "rules/peak_table.h"

#include <optional>
#include <vector>

namespace clgauge {

enum class ClockSource {
    Driver,
    System, ///< The highest clock of each core, as the operating system tells it.
    Table,
    None
};

/// A device's units of one design.
struct UnitGroup {
    const Architecture* architecture = nullptr;
    double units = 0; ///< As its data sheet counts them. A quota of CPU time can leave a fraction.
    double megahertz = 0;
    UnitRates rates; ///< The architecture's, less what this chip does not offer.
};

/// What a device really is. It has several groups where it is a hybrid processor.
struct Chip {
    std::vector<UnitGroup> groups;
    ClockSource clock = ClockSource::None;
    const CardModel* card = nullptr;
    bool rationed = false; ///< The device may use only part of its processor's cores.
    bool virtualised = false;
};

/// Nothing for a chip that the table lacks.
std::optional<Chip> chipOf(const Run& run, const Device& device);

/// Whether CL_DEVICE_MAX_CLOCK_FREQUENCY is a constant that the driver gives for every chip.
bool hasPlaceholderClock(const Run& run, const Device& device);

/// Whether the device can be its machine's processor: neither a simulator, which claims every type, nor one
/// that a driver reaches over a network.
bool isHostProcessor(const Device& device);

} // namespace clgauge
