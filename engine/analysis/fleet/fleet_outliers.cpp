#include "analysis/fleet/fleet_outliers.h"

#include "rules/cpu_share.h"
#include "rules/result_selection.h"
#include "rules/statistics.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "wording/run_wording.h"

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

// Sound devices of one model differ by a few per cent. Launches and transfers also depend on the host's
// processor and slots, and a handful of figures says little about how far they scatter.
double leastTolerance(const Traits& traits, std::size_t figures) {
    return (traits.limitedBy == Bottleneck::Device ? 0.05 : 0.15) + (figures < 8 ? 0.05 : 0);
}

// The median absolute deviation, which slow devices cannot widen until they are half of all. Five standard
// deviations, because a fleet has thousands of figures and none may stand out by chance.
double scatterTolerance(const std::vector<double>& speeds) {
    constexpr double deviationsPerMad = 1.4826;
    std::vector<double> distances;
    for (const double speed : speeds)
        distances.push_back(std::abs(std::log(speed)));
    return std::expm1(5 * deviationsPerMad * median(distances));
}

} // namespace

bool isHindered(const Run& run, const Result& result) {
    // Processors with the same share of their cores are a model of their own, and its title says so.
    const Device* device = hasMark(result, Mark::Restricted) ? findDevice(run, result.device) : nullptr;
    return hasMark(result, Mark::Busy) || (device && !coresLeftTo(run, *device));
}

void judgeFleetRow(const Run& run, FleetRow& row) {
    std::vector<FleetFigure*> figures;
    std::vector<double> values;
    std::vector<double> spreads;
    for (FleetFigure& figure : row.figures) {
        const Result* result = figure.result ? &run.results[*figure.result] : nullptr;
        if (!result || isBroken(*result) || isHindered(run, *result) || !(result->value.value_or(0) > 0))
            continue;
        figures.push_back(&figure);
        values.push_back(*result->value);
        const Interval interval = result->interval.value_or(Interval{});
        spreads.push_back(Estimate{*result->value, interval}.spread());
    }
    row.measured = figures.size();
    row.median = "no figure";
    if (figures.empty())
        return;
    const Result& first = run.results[*figures.front()->result];
    row.medianValue = median(values);
    row.median = formatFigure(row.medianValue, first.unit);
    const auto [low, high] = std::minmax_element(values.begin(), values.end());
    if (figures.size() > 1)
        row.range = formatInterval({*low, *high}, first.unit);

    const double usual = meritOf(run, {.benchmark = first.benchmark, .value = row.medianValue});
    std::vector<double> speeds;
    for (FleetFigure* figure : figures) {
        figure->speed = meritOf(run, run.results[*figure->result]) / usual;
        figure->standing = Standing::Usual;
        speeds.push_back(figure->speed);
    }
    if (figures.size() < fewestToJudge)
        return;
    row.tolerance = std::max({leastTolerance(traitsOf(run, row.key.benchmark), figures.size()),
                              scatterTolerance(speeds), 2 * median(spreads)});
    const double limit = 1 + row.tolerance;
    for (FleetFigure* figure : figures) {
        // A noisy figure counts only if the whole of its interval lies beyond.
        const Interval merit = meritIntervalOf(run, run.results[*figure->result]);
        if (figure->speed < 1 && merit.high * limit < usual)
            figure->standing = Standing::Slow;
        else if (figure->speed > 1 && merit.low > usual * limit)
            figure->standing = Standing::Fast;
    }
}

} // namespace clgauge
