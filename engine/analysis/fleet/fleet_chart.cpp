#include "analysis/charts/axis_fitting.h"
#include "analysis/charts/plotted_results.h"
#include "analysis/fleet/fleet.h"
#include "text/figures.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {

Chart fleetChart(const Run& run, const FleetGroup& group, const FleetRow& row) {
    constexpr std::size_t mostNamedOnAxis = 12;
    constexpr std::size_t mostLabels = 3;
    Chart chart{.title = fmt::format("{}: {}", row.title, group.model)};
    std::vector<std::pair<double, std::size_t>> ranking;
    for (std::size_t member = 0; member < row.figures.size(); ++member) {
        if (row.figures[member].speed > 0)
            ranking.emplace_back(row.figures[member].speed, member);
    }
    if (ranking.empty()) {
        chart.caption = "No device of this model has a figure.";
        return chart;
    }
    std::sort(ranking.begin(), ranking.end());

    const bool named = ranking.size() <= mostNamedOnAxis;
    chart.x.title = "Devices, slowest first";
    Series usual{.name = "Usual", .style = SeriesStyle::Points, .colour = 0};
    Series outliers{.name = "Outliers", .style = SeriesStyle::Points, .colour = 1};
    for (std::size_t rank = 0; rank < ranking.size(); ++rank) {
        const FleetMember& member = group.members[ranking[rank].second];
        const FleetFigure& figure = row.figures[ranking[rank].second];
        const Result& result = run.results[*figure.result];
        ChartPoint point{.x = static_cast<double>(named ? rank : rank + 1),
                         .y = *result.value,
                         .interval = result.interval,
                         .tip = fmt::format("{}\n{}, {} than the median\nDriver {}", member.title,
                                            formatMeasured(result), formatDeparture(run, row, figure),
                                            member.driver)};
        const bool outlier = figure.standing != Standing::Usual;
        if (named)
            chart.x.categories.push_back(member.title);
        else if (outlier && (rank < mostLabels || rank + mostLabels >= ranking.size()))
            point.label = member.title;
        (outlier ? outliers : usual).points.push_back(std::move(point));
        chart.y = figureAxis(result.unit);
    }
    for (Series* series : {&usual, &outliers}) {
        if (!series->points.empty())
            chart.series.push_back(std::move(*series));
    }

    chart.guides.push_back({.at = row.medianValue, .label = "Median"});
    chart.caption = "Each point is one device's figure, with its 95% interval.";
    if (row.tolerance > 0) {
        const Benchmark* benchmark = findBenchmark(run, row.key.benchmark);
        const double limit = 1 + row.tolerance;
        const bool time = benchmark && benchmark->lowerIsBetter;
        chart.guides.push_back(
            {.at = time ? row.medianValue * limit : row.medianValue / limit, .label = "Slow beyond this"});
        chart.caption += " A device is slow if all of its interval lies beyond the marked limit.";
    }
    if (const std::size_t missing = row.figures.size() - ranking.size(); missing > 0) {
        chart.gaps.push_back(fmt::format("No figure for {}.", formatCount(missing, "device")));
        chart.caption += " " + chart.gaps.back();
    }
    fitAxes(chart, Baseline::Data);
    return chart;
}

} // namespace clgauge
