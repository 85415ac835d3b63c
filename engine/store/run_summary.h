#pragma once

#include "model/run.h"

#include <cstddef>
#include <string>
#include <vector>

namespace clgauge {

/// Enough of a device to choose it from a list.
struct DeviceLabel {
    std::string id;
    std::string name;
    std::string host;
    std::string platform;
    std::string driverVersion;
    std::size_t index = 0; ///< In Run::devices.

    bool operator==(const DeviceLabel&) const = default;
};

/// Enough of a run to list it, search for it and choose among its devices, at a thousandth of its size.
struct RunSummary {
    std::string name;
    std::string note;
    std::string started; ///< As Environment::started.
    std::string subject; ///< What was asked for: "Quick suite", "FP32, sweep", "Devices only".
    /// Those of the plan; all where there is none.
    std::vector<DeviceLabel> devices;

    bool operator==(const RunSummary&) const = default;
};

RunSummary summarise(const Run& run);

} // namespace clgauge
