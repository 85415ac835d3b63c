#pragma once

#include "model/run.h"
#include "rules/chip.h"
#include "rules/device_form.h"

#include <optional>
#include <string>
#include <vector>

// The parts of deviceVerdicts().
namespace clgauge {

/// One device, and what has been found of it so far. Each finding is a clause of its verdict's sentence.
struct Examination {
    const Run& run;
    const Device& device;
    DeviceForm form = DeviceForm::Card;
    std::optional<Chip> chip;
    std::vector<const Result*> results;
    std::vector<const EarlierFigure*> earlier;

    // The first of these that is not empty decides.
    std::vector<std::string> faults;
    std::vector<std::string> hindrances; ///< What keeps its figures from standing for it.
    std::vector<std::string> losses;
    std::vector<std::string> doubts;
    std::vector<std::string> merits;
    std::vector<std::string> gaps; ///< Why a figure shows nothing either way.

    std::vector<std::string> evidence;
};

/// Wrong results, bad memory, crashes, other programs and withheld cores.
void examineOutcomes(Examination& exam);

/// Whatever held the clock down, in any result.
void examineClocks(Examination& exam);

/// The figures against the peaks, and against the earlier runs.
void examineSpeed(Examination& exam);

void examineLink(Examination& exam);

} // namespace clgauge
