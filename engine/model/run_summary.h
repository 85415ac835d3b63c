#pragma once

#include "model/run.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// The kinds of the findings that mark a run which did not come to its end.
inline constexpr std::string_view runInterrupted = "run-interrupted";
inline constexpr std::string_view runFailed = "run-failed";

enum class RunEnding { Finished, Stopped, Failed, Interrupted };

/// The headline of one built-in benchmark on a device, or how it went wrong.
struct KeptFigure {
    std::string benchmark;
    int revision = 1;
    double value = 0; ///< Only for Ok.
    Status status = Status::Ok;
    std::vector<Mark> marks;
    bool custom = false; ///< The user chose its local size, queue mode or duration.

    bool operator==(const KeptFigure&) const = default;
};

/// The first figure of a run, which tells it from the next in a list.
struct LeadFigure {
    std::string title;
    double value = 0;
    std::string unit;
    std::vector<Mark> marks;
    bool bestOfSeveral = false; ///< Of several devices.

    bool operator==(const LeadFigure&) const = default;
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
    std::vector<KeptFigure> figures; ///< In the summary of a large fleet, only the yardsticks.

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
    std::optional<LeadFigure> lead;

    bool operator==(const RunSummary&) const = default;
};

/// Whether it is the headline of FP32 or of the memory's bandwidth, as clgauge tunes it when left to itself,
/// and with no mark that would explain a low figure. Only such a figure can show that a device is slow.
bool isYardstick(const Run& run, const Result& result);

RunSummary summarise(const Run& run);
/// With all its figures, but without its index, so that it may be a copy of the run's device.
DeviceLabel labelOf(const Run& run, const Device& device);

/// An id can be no more than a slot, and a driver can be told to use fewer units.
bool isSameDevice(const DeviceLabel& one, const DeviceLabel& other);

/// As much of its result as the rules for results look at.
Result asResult(const KeptFigure& figure, const std::string& device);

} // namespace clgauge
