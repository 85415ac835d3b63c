#pragma once

#include "gui/history/run_record.h"

#include <string>
#include <vector>

// Which runs are worth comparing, and which of them is the baseline. One that was cut short is that only
// where the other was too.
namespace clgauge::gui {

/// A device of a run that need not be in memory.
struct ChosenDevice {
    static constexpr int thisMachine = 0;

    int record = thisMachine; ///< A RunRecord's id, or this machine's listing.
    std::string device;

    bool operator==(const ChosenDevice&) const = default;
};

using ChosenDevices = std::vector<ChosenDevice>;

/// The opened files if there are several. Otherwise the newest whole run, after its best partner among the
/// user's own, or else before the reference runs.
ChosenDevices usualComparison(const std::vector<RunRecord>& records);

/// All that the run can be compared with, the most telling first: whole runs of its devices, those of the
/// same benchmarks and from before it leading; opened files and reference runs; and then the rest.
std::vector<const RunRecord*> partnersOf(const RunRecord& run, const std::vector<RunRecord>& records);

/// The devices of both, with the baseline's first: a reference run, or else the earlier one.
ChosenDevices comparisonOf(const RunRecord& run, const RunRecord& partner);

} // namespace clgauge::gui
