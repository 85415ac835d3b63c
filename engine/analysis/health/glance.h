#pragma once

#include "analysis/results/tile.h"
#include "model/run.h"

#include <optional>
#include <string>
#include <vector>

// What a run opens with, in the window, on a terminal and in a report.
namespace clgauge {

/// Why a run had better be made again.
struct Disturbance {
    std::string heading; ///< "This run is noisy".
    std::string advice;
};

/// Where another program used a device, or a quarter of the figures are noisy.
std::optional<Disturbance> disturbanceOf(const Run& run);

/// It points into its run.
struct DeviceGlance {
    const Device* device = nullptr;
    std::string description; ///< Its kind and its driver.
    DeviceVerdict verdict;
    std::vector<Tile> tiles;
    std::string tally; ///< "10 of 12 cases measured, 2 skipped." Empty where all were.
};

/// One for each of the verdicts whose device this run measures, or none if they are over mostVerdictsShown.
std::vector<DeviceGlance> glancesAt(const Run& run, const std::vector<DeviceVerdict>& verdicts);

} // namespace clgauge
