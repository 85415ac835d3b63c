#include "analysis/charts/sustained_chart.h"

#include "analysis/results/sustained_course.h"
#include "rules/clock_hold.h"
#include "rules/device_colours.h"
#include "rules/hues.h"
#include "rules/result_selection.h"
#include "text/figures.h"
#include "text/strings.h"
#include "wording/condition_wording.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace clgauge {
namespace {

struct SensorLane {
    const char* title;
    const char* unit;
    std::optional<double> SensorReading::*sensor;
    std::string (*format)(double);
};

constexpr std::array sensorLanes{SensorLane{"Clock", "MHz", &SensorReading::clock, formatClock},
                                 SensorLane{"Power", "W", &SensorReading::power, formatWatts},
                                 SensorLane{"Temperature", "°C", &SensorReading::temperature, formatCelsius}};

struct ChartLane {
    Series series;
    std::string unit;
};

double inSeconds(Nanoseconds time) {
    return std::chrono::duration<double>(time).count();
}

ChartLane rateLane(const Result& result) {
    const ScaledUnit scaled = unitFor(result.value.value_or(0), result.unit);
    ChartLane lane{{"Rate", SeriesStyle::Outline}, scaled.unit};
    for (const Sample& sample : result.samples)
        lane.series.points.push_back({.x = inSeconds(sample.hostStart),
                                      .y = sample.value * scaled.factor,
                                      .tip = fmt::format("After {}\n{}", formatDuration(sample.hostStart),
                                                         formatFigure(sample.value, result.unit))});
    return lane;
}

ChartLane laneOf(const SensorLane& kind, const Conditions& conditions) {
    ChartLane lane{{kind.title, SeriesStyle::Outline}, kind.unit};
    for (const SensorReading& reading : conditions.readings) {
        const std::optional<double> value = reading.*kind.sensor;
        if (!value)
            continue;
        std::string tip = fmt::format("After {}\n{}", formatDuration(reading.time), kind.format(*value));
        for (const Throttle cause : reading.throttling)
            tip += ", " + holdInBrief(cause);
        lane.series.points.push_back({.x = inSeconds(reading.time), .y = *value, .tip = tip});
    }
    return lane;
}

/// Moves the lane's values to between `floor` and `floor + 1`, with a tick at each end of its scale.
void addLane(Chart& chart, ChartLane lane, double floor) {
    constexpr Interval band{0.2, 0.8};
    std::vector<ChartPoint>& points = lane.series.points;
    const double least = std::ranges::min_element(points, {}, &ChartPoint::y)->y;
    const double most = std::ranges::max_element(points, {}, &ChartPoint::y)->y;
    // At least a tenth of the values, so that jitter does not look like a drop.
    const double margin = std::max(0.1 * std::abs(most) - (most - least), 0.0) / 2;
    const double step =
        std::pow(10.0, std::floor(std::log10(std::max((most - least + 2 * margin) / 2, 1e-3))));
    const double low = std::floor((least - margin) / step) * step;
    const double high = std::max(std::ceil((most + margin) / step) * step, low + step);
    for (ChartPoint& point : points)
        point.y = floor + std::lerp(band.low, band.high, (point.y - low) / (high - low));
    const int decimals = step < 0.5 ? static_cast<int>(std::lround(-std::log10(step))) : 0;
    const auto label = [&](double value) {
        return withThousands(fmt::format("{:.{}f}", value, decimals)) + ' ' + lane.unit;
    };
    chart.y.ticks.push_back({floor + band.low, label(low)});
    chart.y.ticks.push_back({floor + band.high, label(high)});
    chart.x.range.high = std::max(chart.x.range.high, points.back().x);
    chart.series.push_back(std::move(lane.series));
}

} // namespace

Chart sustainedChart(const Run& run, const Device& device, const Result& result) {
    std::vector<ChartLane> lanes{rateLane(result)};
    std::vector<std::string> missing;
    for (const SensorLane& kind : sensorLanes) {
        if (ChartLane lane = laneOf(kind, result.conditions); !lane.series.points.empty())
            lanes.push_back(std::move(lane));
        else
            missing.push_back(lowerCase(kind.title));
    }
    const bool partial = hasMark(result, Mark::Partial);
    Chart chart{.title = fmt::format("{} over time: {}", benchmarkTitle(run, result.benchmark),
                                     deviceTitle(run, device)),
                .caption = "Each line has a scale of its own.",
                .x = {.title = "Time since the first sample", .unit = "s", .range = {0, 0.001}},
                .y = {.range = {0, static_cast<double>(lanes.size())}}};
    // The axis stands still while the lines grow.
    if (partial && run.plan)
        chart.x.range.high = inSeconds(run.plan->duration);
    const std::size_t colour = deviceColour(run, device);
    for (std::size_t index = 0; index < lanes.size(); ++index) {
        lanes[index].series.colour = index == 0 ? colour : (colour + index) % hueCount;
        addLane(chart, lanes[index], static_cast<double>(lanes.size() - index - 1));
    }
    if (const auto course = sustainedCourseOf(result); course && course->drop) {
        const std::optional<Throttle> hold = holdOn(closingConditions(result));
        chart.guides.push_back({true, inSeconds(*course->drop),
                                hasMark(result, Mark::Busy) ? "another program"
                                : hold                      ? holdInBrief(*hold)
                                                            : "drop"});
    }
    if (const auto efficiency = result.conditions.workPerJoule)
        chart.caption += fmt::format(" It does {} GFLOP/J.", formatNumber(*efficiency));
    if (!missing.empty())
        chart.caption += fmt::format(" No sensor tells the {}.", formatList(missing));
    if (partial)
        chart.caption += " These are the samples so far.";
    return chart;
}

} // namespace clgauge
