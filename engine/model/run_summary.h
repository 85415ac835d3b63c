#pragma once

#include "model/run.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// The kinds of the findings that mark a run which did not come to its end.
inline constexpr std::string_view runInterrupted = "run-interrupted";
inline constexpr std::string_view runFailed = "run-failed";

enum class RunEnding { Finished, Stopped, Failed, Interrupted };

/// A figure that later runs of its device are set against.
struct KeptFigure {
    std::string benchmark;
    int revision = 1;
    double value = 0;

    bool operator==(const KeptFigure&) const = default;
};

/// Enough of a device to choose it from a list.
struct DeviceLabel {
    std::string id;
    std::string name;
    std::string host;
    std::string platform;
    std::string driverVersion;
    std::size_t index = 0; ///< In Run::devices.
    std::uint64_t computeUnits = 0;
    std::vector<KeptFigure> figures;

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

/// Whether it is the headline of FP32 or of the memory's bandwidth, as clgauge tunes it when left to itself,
/// and with no mark that would explain a low figure. Only such a figure can show that a device is slow.
bool isYardstick(const Run& run, const Result& result);

RunSummary summarise(const Run& run);

} // namespace clgauge
