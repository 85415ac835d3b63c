#pragma once

#include "model/run.h"

#include <optional>

namespace clgauge {

/// How a device is built into its machine, which decides what may be held against it.
enum class DeviceForm {
    Card,       ///< It has its own power, cooling and slot.
    Laptop,     ///< The laptop's maker chose its power and its lanes.
    Integrated, ///< It shares power and memory with the processor, and has no link.
    Processor,
    Virtual ///< A guest's processor or a slice of a GPU, whose other users cannot be seen.
};

DeviceForm formOf(const Run& run, const Device& device);

/// Of a card that is wired with fewer lanes than its chip may claim.
std::optional<unsigned> wiredLanesOf(const Device& device);

} // namespace clgauge
