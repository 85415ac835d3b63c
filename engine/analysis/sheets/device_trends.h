#pragma once

#include "model/run_summary.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// What a device has measured from run to run.
namespace clgauge {

/// Why a figure does not stand as the device's speed.
enum class Objection { None, NoFigure, Hindered, OtherSetUp, OtherRevision };

struct TrendRun {
    std::string started; ///< As Environment::started.
    std::string driver;  ///< Its version.

    bool operator==(const TrendRun&) const = default;
};

struct TrendPoint {
    std::size_t run = 0; ///< Index into DeviceTrends::runs.
    KeptFigure figure;
    Objection objection = Objection::None;

    bool operator==(const TrendPoint&) const = default;
};

struct Trend {
    Benchmark benchmark;
    std::vector<TrendPoint> points; ///< The oldest first, and at least one.

    /// The last figure that stands as the device's speed; null where none does.
    const TrendPoint* latest() const;
    bool operator==(const Trend&) const = default;
};

struct DeviceTrends {
    std::vector<TrendRun> runs; ///< Those that gave the device a point, the oldest first.
    std::vector<Trend> trends;  ///< In the order of the catalogue.

    const Trend* find(const std::string& benchmark) const;
    /// Whether that point's driver is not that of the point before it.
    bool driverChanged(const TrendPoint& before, const TrendPoint& point) const;
    bool operator==(const DeviceTrends&) const = default;
};

/// Whether it was tuned as usual, and clgauge had all of the device to itself.
bool standsForDevice(const KeptFigure& figure);

/// Of a run that measured: its own figures, after those of the earlier among `others`. Of a mere listing:
/// those of all `others`, which may be in any order.
DeviceTrends deviceTrends(const Run& run, const Device& device,
                          const std::vector<const RunSummary*>& others = {});

/// "busy", "another set-up", "revision 1", "crashed"; for a figure that stands, its marks if it has any.
std::string remarkOn(const TrendPoint& point);

/// "FP32 66.4 TFLOP/s", with the marks of one that does not stand. Empty for a run without a figure.
std::string leadText(const RunSummary& summary);

} // namespace clgauge
