#pragma once

#include "analysis/plot/chart.h"

#include <string>
#include <utility>
#include <vector>

namespace clgauge {

enum class Baseline {
    Zero, ///< A linear y axis starts there, so that heights compare.
    Data  ///< It spans the data, and at least a tenth of their size.
};

/// Sets the ranges to hold every point and guide, and gives a linear y axis the prefix that suits.
void fitAxes(Chart& chart, Baseline baseline = Baseline::Zero);

/// As fitAxes(), but on a logarithmic y axis where one series would flatten another.
void fitAxesToAll(Chart& chart);

/// Takes a chart for each device, with its title yet to name the device. Where each has one series and no
/// guides, and none would be flattened by another's scale, they become one. Then fits the axes.
std::vector<Chart> perDeviceOrTogether(std::vector<std::pair<std::string, Chart>> charts,
                                       Baseline baseline = Baseline::Zero);

} // namespace clgauge
