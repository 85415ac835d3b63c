#include "analysis/sheets/trend_chart.h"

#include "analysis/charts/axis_fitting.h"
#include "rules/statistics.h"
#include "text/figures.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>

namespace clgauge {
namespace {

/// Of "2026-01-31T14:02:09Z".
std::optional<double> secondsSinceEpoch(std::string_view time) {
    using namespace std::chrono;
    std::array<int, 6> parts{};
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const std::size_t from = std::min(index == 0 ? 0 : 2 + 3 * index, time.size());
        const std::optional<std::size_t> part = parseCount(time.substr(from, index == 0 ? 4 : 2));
        if (!part)
            return std::nullopt;
        parts.at(index) = static_cast<int>(*part);
    }
    const year_month_day date = year(parts[0]) / parts[1] / parts[2];
    if (!date.ok())
        return std::nullopt;
    return duration<double>(sys_days(date).time_since_epoch() + hours(parts[3]) + minutes(parts[4]) +
                            seconds(parts[5]))
        .count();
}

std::string trendTip(const TrendRun& run, const TrendPoint& point, const std::string& unit) {
    std::string time = run.started.substr(0, 16);
    std::replace(time.begin(), time.end(), 'T', ' ');
    const std::string remark = remarkOn(point);
    return fmt::format("{}{}\n{} UTC\nDriver {}", formatFigure(point.figure.value, unit),
                       remark.empty() ? "" : ", " + remark, time, run.driver);
}

/// The median under the last driver, and under the one before it.
std::string mediansByDriver(const DeviceTrends& all, const Trend& trend) {
    std::vector<std::pair<std::string, std::vector<double>>> spells;
    for (const TrendPoint& point : trend.points) {
        if (point.objection != Objection::None)
            continue;
        const std::string& driver = all.runs.at(point.run).driver;
        if (spells.empty() || spells.back().first != driver)
            spells.emplace_back(driver, std::vector<double>());
        spells.back().second.push_back(point.figure.value);
    }
    if (spells.empty())
        return "No figure stands as the device's speed yet.";
    if (spells.size() == 1 && spells.back().second.size() == 1)
        return "Each further run adds a point.";
    const auto spell = [&](std::size_t back) {
        const auto& [driver, values] = spells.at(spells.size() - back);
        return fmt::format("{} in {} with driver {}", formatFigure(median(values), trend.benchmark.unit),
                           formatCount(values.size(), "run"), driver);
    };
    return "The median is " + spell(1) + (spells.size() > 1 ? ", after " + spell(2) : "") + '.';
}

} // namespace

Chart trendChart(const DeviceTrends& all, const Trend& trend, std::size_t colour) {
    const Benchmark& benchmark = trend.benchmark;
    Chart chart{.title = benchmark.title + " from run to run",
                .caption = mediansByDriver(all, trend),
                .x = {.unit = "date"},
                .y = {.title = benchmark.lowerIsBetter ? "Time" : "Speed", .unit = benchmark.unit}};
    // In the order of Objection.
    constexpr std::array names{"", "", "Busy or restricted", "Another set-up", "Another revision"};
    for (const char* name : names)
        chart.series.push_back(
            {name, SeriesStyle::Points, colour, std::max<std::size_t>(chart.series.size(), 1) - 1});
    chart.series.front() = {benchmark.title, SeriesStyle::Line, colour};

    std::size_t failures = 0;
    const TrendPoint* before = nullptr;
    for (const TrendPoint& point : trend.points) {
        const TrendRun& run = all.runs.at(point.run);
        const std::optional<double> time = secondsSinceEpoch(run.started);
        if (!time)
            continue;
        if (before != nullptr && all.driverChanged(*before, point))
            chart.guides.push_back(
                {.vertical = true,
                 .at = *time,
                 .label = "Driver " + run.driver,
                 .tip = "The first run with this driver, after " + all.runs.at(before->run).driver});
        before = &point;
        if (point.figure.status != Status::Ok)
            ++failures;
        else
            chart.series.at(static_cast<std::size_t>(point.objection))
                .points.push_back({.x = *time,
                                   .y = point.figure.value,
                                   .tip = trendTip(run, point, benchmark.unit),
                                   .hollow = point.objection != Objection::None});
    }
    if (std::any_of(chart.series.begin() + 1, chart.series.end(),
                    [](const Series& series) { return !series.points.empty(); }))
        chart.caption += " Hollow points do not count.";
    if (failures > 0)
        chart.caption += fmt::format(" It went wrong in {}.", formatCount(failures, "run"));
    if (benchmark.lowerIsBetter)
        chart.caption += " Lower is better.";
    std::erase_if(chart.series, [](const Series& series) { return series.points.empty(); });
    fitAxes(chart, Baseline::Data);
    // A single run would be spread over decades, and a few over seconds.
    constexpr double shortest = 600;
    if (!chart.empty() &&
        (trend.points.size() - failures == 1 || chart.x.range.high - chart.x.range.low < shortest)) {
        const double middle = (chart.x.range.low + chart.x.range.high) / 2;
        chart.x.range = {middle - shortest / 2, middle + shortest / 2};
    }
    return chart;
}

} // namespace clgauge
