#pragma once

#include "analysis/charts/charts.h"
#include "analysis/plot/chart.h"

#include <string>
#include <vector>

// What the functions of charts.h build their charts from.
namespace clgauge {

/// "Memory read on 4 queues".
std::string rowTitle(const Run& run, const RowKey& row);

/// An axis for figures of this unit, titled "Throughput", "Bandwidth" or "Time".
ChartAxis figureAxis(const std::string& unit);

/// The result's figure and interval at `x`, with all that is known of it in the tip. Needs a value.
ChartPoint pointOf(const Run& run, const Result& result, double x, const std::string& heading);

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

/// `charts`, or else one without data. Its caption is the reason why the row has no figure, if it has
/// none, and `advice` otherwise.
std::vector<Chart> orExplained(std::vector<Chart> charts, const Run& run, const RowKey& row,
                               const std::string& advice);

} // namespace clgauge
