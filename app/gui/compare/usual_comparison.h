#pragma once

#include "gui/history/run_record.h"

namespace clgauge::gui {

/// A device of a run that need not be in memory.
struct ChosenDevice {
    static constexpr int thisMachine = 0;

    int record = thisMachine; ///< A RunRecord's id, or this machine's listing.
    std::string device;

    bool operator==(const ChosenDevice&) const = default;
};

using ChosenDevices = std::vector<ChosenDevice>;

/// The opened files if there are several. Otherwise the newest run, after the last one before it that
/// measured one of its devices, or else before the reference runs.
ChosenDevices usualComparison(const std::vector<RunRecord>& records);

} // namespace clgauge::gui
