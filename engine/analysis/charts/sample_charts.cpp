#include "analysis/charts/sample_charts.h"

#include "analysis/charts/axis_fitting.h"
#include "analysis/charts/plotted_results.h"
#include "analysis/charts/sustained_chart.h"
#include "analysis/plot/colours.h"
#include "analysis/timeline/timeline_phases.h"
#include "rules/device_colours.h"
#include "rules/statistics.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/strings.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

Series samplesOf(const Result& result, double nanosecondsPerUnit) {
    Series series{.style = SeriesStyle::Points};
    for (const Sample& sample : result.samples)
        series.points.push_back(
            {.x = static_cast<double>(sample.hostStart.count()) / nanosecondsPerUnit,
             .y = sample.value,
             .tip = fmt::format("Sample {}, after {}\n{}", series.points.size() + 1,
                                formatDuration(sample.hostStart), formatFigure(sample.value, result.unit))});
    return series;
}

struct PhaseLook {
    CommandPhase phase;
    const char* name;
};

constexpr std::array phaseLooks{PhaseLook{CommandPhase::Queued, "Queued"},
                                PhaseLook{CommandPhase::Submitted, "Submitted"},
                                PhaseLook{CommandPhase::Running, "Running"}};

/// Running has the device's colour. The waits are grey and amber, or sky blue beside a colour like theirs.
std::size_t colourOfPhase(CommandPhase phase, std::size_t device) {
    const std::size_t own = device % hueCount;
    if (phase == CommandPhase::Queued)
        return own == greyHue ? skyHue : greyHue;
    if (phase == CommandPhase::Submitted)
        return own == orangeHue || own == amberHue ? skyHue : amberHue;
    return device;
}

Chart phaseChart(const Result& result, std::size_t device) {
    constexpr std::size_t mostBars = 48;
    Chart chart{.x = {"Command"}, .y = {"Time", "ns"}};
    const std::size_t shown = std::min(result.events.size(), mostBars);
    for (std::size_t index = 0; index < shown; ++index)
        chart.x.categories.push_back(std::to_string(index + 1));

    std::vector<std::string> medians;
    for (const auto& [phase, name] : phaseLooks) {
        Series series{name, SeriesStyle::StackedBars, colourOfPhase(phase, device)};
        std::vector<double> durations;
        for (std::size_t index = 0; index < result.events.size(); ++index) {
            const std::optional<Nanoseconds> duration = durationOf(result.events[index], phase);
            if (duration)
                durations.push_back(static_cast<double>(duration->count()));
            if (index < shown)
                series.points.push_back(
                    {.x = static_cast<double>(index),
                     .y = duration ? durations.back() : 0,
                     .tip = fmt::format("Command {}\n{}: {}", index + 1, name,
                                        duration ? formatDuration(*duration) : "unknown")});
        }
        if (durations.empty())
            continue;
        medians.push_back(fmt::format("{} {}", formatFigure(median(durations), "ns"), lowerCase(name)));
        chart.series.push_back(std::move(series));
    }
    chart.caption = fmt::format("Medians of {}: {}. A command is queued on the host, then submitted to the "
                                "device; both waits include the time behind earlier commands.",
                                formatCount(result.events.size(), "command"), formatList(medians));
    return chart;
}

} // namespace

std::vector<Chart> sampleCharts(const Run& run, const RowKey& row) {
    std::vector<std::pair<const Device*, const Result*>> sampled;
    Nanoseconds longest{};
    for (const Device* device : measuredDevices(run)) {
        const Result* result = sampledOf(run, *device, row);
        if (!result || result->samples.empty())
            continue;
        sampled.emplace_back(device, result);
        longest = std::max(longest, result->samples.back().hostStart);
    }
    if (!sampled.empty() && traitsOf(run, row.benchmark).role == Role::Sustained)
        return mapped(sampled, [&](const auto& one) { return sustainedChart(run, *one.first, *one.second); });
    const bool seconds = longest >= std::chrono::seconds(2);

    std::vector<std::pair<std::string, Chart>> charts;
    for (const auto& [device, result] : sampled) {
        Series series = samplesOf(*result, seconds ? 1e9 : 1e6);
        const std::string partial = hasMark(*result, Mark::Partial) ? " (partial)" : "";
        series.name = deviceTitle(run, *device) + partial;
        series.colour = deviceColour(run, *device);
        Chart chart{.title = rowTitle(run, row) + ", sample by sample",
                    .caption = "Each point is one timed and verified batch. The figure is their median.",
                    .x = {"Time since the first sample", seconds ? "s" : "ms"},
                    .y = figureAxis(result->unit),
                    .series = {series}};
        if (sampled.size() == 1)
            chart.guides.push_back(
                {false, *result->value, "median " + formatFigure(*result->value, result->unit) + partial});
        charts.emplace_back(series.name, std::move(chart));
    }
    return orExplained(perDeviceOrTogether(std::move(charts), Baseline::Data), run, row,
                       "This result holds no samples.");
}

std::vector<Chart> phaseCharts(const Run& run, const RowKey& row) {
    std::vector<Chart> charts;
    for (const Device* device : measuredDevices(run)) {
        const std::vector<const Result*> results = resultsOf(run, *device, row);
        const auto traced =
            std::ranges::find_if(results, [&](auto* result) { return isTraced(run, *result); });
        if (traced == results.end())
            continue;
        Chart& chart = charts.emplace_back(phaseChart(**traced, deviceColour(run, *device)));
        chart.title =
            fmt::format("{}, phases of each command: {}", rowTitle(run, row), deviceTitle(run, *device));
        fitAxes(chart);
    }
    return orExplained(std::move(charts), run, row,
                       "There are no profiling events: this figure was timed by the host's clock.");
}

} // namespace clgauge
