#pragma once

#include "model/run.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// The kinds of the findings that mark a run which did not come to its end.
inline constexpr std::string_view runInterrupted = "run-interrupted";
inline constexpr std::string_view runFailed = "run-failed";

enum class RunEnding { Finished, Stopped, Failed, Interrupted };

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
    RunEnding ending = RunEnding::Finished;
    /// Those of the plan; all where there is none.
    std::vector<DeviceLabel> devices;

    bool operator==(const RunSummary&) const = default;
};

RunSummary summarise(const Run& run);

} // namespace clgauge
