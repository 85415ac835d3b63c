#include "analysis/charts/work_group_charts.h"

#include "analysis/charts/axis_fitting.h"
#include "analysis/charts/plotted_results.h"
#include "analysis/results/results_table.h"
#include "rules/device_colours.h"
#include "rules/size_ranking.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace clgauge {
namespace {

struct Limit {
    std::size_t items;
    std::string label;
};

std::vector<Limit> limitsOf(const SizeRanking& ranking) {
    std::vector<Limit> limits;
    const auto add = [&](std::size_t items, std::string_view name) {
        if (items > 1)
            limits.push_back({items, fmt::format("{} {}", name, items)});
    };
    add(ranking.kernel.preferredMultiple, "preferred multiple");
    if (ranking.kernel.maxGroupSize == ranking.deviceLimit) {
        add(ranking.deviceLimit, "kernel and device limit");
    } else {
        add(ranking.kernel.maxGroupSize, "kernel limit");
        add(ranking.deviceLimit, "device limit");
    }
    return limits;
}

std::string headingOf(const Result& result) {
    return "Local size " + toString(result.localSize);
}

/// Why some of the sizes are drawn hollow.
std::string doubtsCaption(const SizeRanking& ranking, std::string_view drawn) {
    std::set<std::string> doubts;
    for (const Result* result : ranking.sizes) {
        if (!doubtAbout(*result).empty())
            doubts.emplace(doubtAbout(*result));
    }
    return doubts.empty() ? ""
                          : fmt::format(" {} is never recommended: {}.", drawn, fmt::join(doubts, ", or "));
}

/// The figure, with the result's marks where it is not sound.
std::string driversFigure(const Result& result, const std::string& figure) {
    return figure + (isSound(result) ? "" : " (" + marksInBrief(result) + ')');
}

Chart sweepCurve(const Run& run, const Device& device, const SizeRanking& ranking, const std::string& unit) {
    Chart chart{.caption = "The band is the 95% interval of each median.",
                .x = {"Local size", "work-items", AxisScale::Log2},
                .y = figureAxis(unit),
                .series = {{deviceTitle(run, device), SeriesStyle::Line, deviceColour(run, device)}}};
    std::vector<ChartPoint>& points = chart.series.front().points;
    for (const Result* result : ranking.sizes) {
        if (!result->value)
            continue;
        points.push_back(
            pointOf(run, *result, static_cast<double>(itemsIn(result->localSize)), headingOf(*result)));
        if (result == ranking.best)
            points.back().label = "best: " + toString(result->localSize);
    }
    chart.caption += doubtsCaption(ranking, "A hollow point");
    for (const Limit& limit : limitsOf(ranking))
        chart.guides.push_back({true, static_cast<double>(limit.items), limit.label});
    if (ranking.driver && ranking.driver->value)
        chart.guides.push_back(
            {false, *ranking.driver->value,
             "driver's choice " +
                 driversFigure(*ranking.driver, formatFigure(*ranking.driver->value, ranking.driver->unit))});
    return chart;
}

std::size_t extentOf(const Result& result, std::size_t dimension) {
    return dimension < result.localSize.size() ? result.localSize[dimension] : 1;
}

std::vector<std::size_t> extentsOf(const std::vector<const Result*>& sizes, std::size_t dimension) {
    std::set<std::size_t> extents;
    for (const Result* result : sizes)
        extents.insert(extentOf(*result, dimension));
    return {extents.begin(), extents.end()};
}

/// A sweep tries its awkward widths at a few heights only. Among the powers of two they would cut holes in
/// the map, so they come last.
std::vector<std::size_t> widthsOf(const std::vector<const Result*>& sizes) {
    std::map<std::size_t, std::size_t> counts;
    for (const Result* result : sizes)
        ++counts[extentOf(*result, 0)];
    std::vector<std::size_t> widths = extentsOf(sizes, 0);
    std::stable_partition(widths.begin(), widths.end(), [&](std::size_t width) {
        const auto next = counts.find(2 * std::bit_floor(width));
        return std::has_single_bit(width) || next == counts.end() || counts.at(width) >= next->second;
    });
    return widths;
}

/// Three digits, or two below one, which keeps the cells narrow.
std::string cellNumber(double figure) {
    if (figure >= 1 || figure <= 0)
        return figure == 0 ? "0" : formatNumber(figure);
    return fmt::format("{:.{}f}", figure, std::min(1 - static_cast<int>(std::floor(std::log10(figure))), 6));
}

std::string heatCaption(const SizeRanking& ranking, const ScaledUnit& scaled) {
    std::string caption =
        fmt::format("Brighter is faster{}.", ranking.best ? ", and the best size is framed" : "");
    if (ranking.driver && ranking.driver->value)
        caption +=
            fmt::format(" The driver's choice gives {}.",
                        driversFigure(*ranking.driver, cellNumber(*ranking.driver->value * scaled.factor) +
                                                           ' ' + scaled.unit));
    if (const auto limits = mapped(limitsOf(ranking), &Limit::label); !limits.empty())
        caption += fmt::format(" Work-items a group: {}.", formatList(limits));
    caption += doubtsCaption(ranking, "A hatched size");
    if (std::ranges::any_of(ranking.sizes, [](auto* result) { return !result->value; }))
        caption += " A cross marks a size without a figure.";
    return caption;
}

/// Doing nothing is not fast.
double worthOf(const Run& run, const Result& result) {
    return trustOf(result) == Trust::Idle ? 0 : meritOf(run, result);
}

/// The fastest at the top. The colours follow speed, so times crowd towards the bottom.
std::vector<Tick> heatScale(double fastest, bool isTime) {
    std::vector<Tick> scale{{1, cellNumber(fastest)}};
    if (!isTime) {
        for (const Tick& tick : ticksFor({}, {0, fastest}, 5))
            scale.push_back({tick.at / fastest, tick.label});
        return scale;
    }
    for (const Tick& tick : ticksFor({.scale = AxisScale::Log10}, {fastest, 12 * fastest}, 6))
        scale.push_back({fastest / tick.at, tick.label});
    return scale;
}

std::string whyUntried(const SizeRanking& ranking, std::size_t items) {
    if (ranking.deviceLimit > 0 && items > ranking.deviceLimit)
        return fmt::format("{} work-items a group are more than the device's {}.", items,
                           ranking.deviceLimit);
    if (ranking.kernel.maxGroupSize > 0 && items > ranking.kernel.maxGroupSize)
        return fmt::format("{} work-items a group are more than the kernel's {}.", items,
                           ranking.kernel.maxGroupSize);
    return "Not tried.";
}

/// Gives each place without a result a blank cell, whose tip says why. Returns whether there was one.
bool fillUntried(Chart& chart, const SizeRanking& ranking, std::size_t depth) {
    const std::vector<std::size_t> columns = widthsOf(ranking.sizes);
    const std::vector<std::size_t> rows = extentsOf(ranking.sizes, 1);
    std::set<std::pair<std::size_t, std::size_t>> tried;
    for (const HeatCell& cell : chart.cells)
        tried.emplace(cell.column, cell.row);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            if (tried.contains({column, row}))
                continue;
            LocalSize size{columns[column], rows[row]};
            if (ranking.dimensions == 3)
                size.push_back(depth);
            chart.cells.push_back(
                {.column = column,
                 .row = row,
                 .tip = "Local size " + toString(size) + '\n' + whyUntried(ranking, itemsIn(size))});
        }
    }
    return chart.cells.size() > tried.size();
}

/// The slices of a 3-D sweep share their axes and their colours, so that they compare.
Chart heatMap(const Run& run, const SizeRanking& ranking, const Result& fastest, std::size_t depth) {
    std::vector<const Result*> slice = ranking.sizes;
    std::erase_if(slice, [&](const Result* result) { return extentOf(*result, 2) != depth; });
    const std::vector<std::size_t> columns = widthsOf(ranking.sizes);
    const std::vector<std::size_t> rows = extentsOf(ranking.sizes, 1);
    const Benchmark* benchmark = findBenchmark(run, fastest.benchmark);
    // The unit in which the table and the verdict give the fastest.
    const ScaledUnit scaled = unitFor(*fastest.value, fastest.unit);

    Chart chart{.caption = heatCaption(ranking, scaled),
                .x = {"Local size in x", "work-items"},
                .y = {"Local size in y", "work-items"},
                .cellUnit = scaled.unit,
                .cellScale =
                    heatScale(*fastest.value * scaled.factor, benchmark && benchmark->lowerIsBetter)};
    for (const std::size_t extent : columns)
        chart.x.categories.push_back(std::to_string(extent));
    for (const std::size_t extent : rows)
        chart.y.categories.push_back(std::to_string(extent));
    for (const Result* result : slice) {
        HeatCell cell{.column = placeIn(columns, extentOf(*result, 0)),
                      .row = placeIn(rows, extentOf(*result, 1)),
                      .label = "×",
                      .tip = headingOf(*result) + '\n' + describe(run, *result),
                      .best = result == ranking.best,
                      .hollow =
                          result->value ? !isSound(*result) : hasMark(*result, Mark::BeyondKernelLimit)};
        if (result->value) {
            cell.value = *result->value * scaled.factor;
            cell.share = worthOf(run, *result) / meritOf(run, fastest);
            cell.label = cellNumber(*cell.value);
        }
        chart.cells.push_back(std::move(cell));
    }
    if (!std::is_sorted(columns.begin(), columns.end()))
        chart.caption += " Awkward widths come last.";
    if (fillUntried(chart, ranking, depth))
        chart.caption += " A grey size was not tried, or is too large.";
    return chart;
}

void addCharts(std::vector<Chart>& charts, const Run& run, const Device& device, const RowKey& row) {
    const std::optional<SizeRanking> ranking = rankSizes(run, device, row);
    if (!ranking)
        return;
    const Result& fastest =
        **std::ranges::max_element(ranking->sizes, {}, [&](auto* size) { return worthOf(run, *size); });
    if (meritOf(run, fastest) <= 0)
        return;
    const auto add = [&](Chart chart, const std::string& slice) {
        chart.title =
            fmt::format("{} by local size{}: {}", rowTitle(run, row), slice, deviceTitle(run, device));
        fitAxes(chart);
        charts.push_back(std::move(chart));
    };
    if (ranking->dimensions == 1) {
        add(sweepCurve(run, device, *ranking, fastest.unit), "");
        return;
    }
    for (const std::size_t depth : extentsOf(ranking->sizes, 2)) {
        Chart chart = heatMap(run, *ranking, fastest, depth);
        // A depth at which every size is invalid would be a map of crosses; the verdict gives the rule.
        if (std::ranges::any_of(chart.cells, [](const HeatCell& cell) { return cell.share.has_value(); }))
            add(std::move(chart), ranking->dimensions == 3 ? fmt::format(", {} in z", depth) : "");
    }
}

} // namespace

std::vector<Chart> workGroupCharts(const Run& run, const RowKey& row) {
    std::vector<Chart> charts;
    for (const Device* device : measuredDevices(run))
        addCharts(charts, run, *device, row);
    const Benchmark* benchmark = findBenchmark(run, row.benchmark);
    return orExplained(
        std::move(charts), run, row,
        benchmark && benchmark->dimensions == 0
            ? "This benchmark has no local size to choose."
            : "Only one local size was measured. Run with the local size \"sweep\" to compare all.");
}

} // namespace clgauge
