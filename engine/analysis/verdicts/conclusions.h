#pragma once

#include "analysis/plot/chart.h"
#include "analysis/verdicts/verdicts.h"

#include <optional>
#include <string>
#include <vector>

namespace clgauge {

/// The verdicts on one benchmark, with the picture that shows the first of them.
struct Conclusion {
    std::string benchmark;
    std::vector<Verdict> verdicts;
    std::optional<Chart> chart; ///< Of the first few conclusions, where one chart holds every device.
    std::size_t charted = 0;    ///< The verdict that the chart is of.
};

/// In the order of the verdicts.
std::vector<Conclusion> conclusionsFrom(const Run& run, const std::vector<Verdict>& verdicts);

} // namespace clgauge
