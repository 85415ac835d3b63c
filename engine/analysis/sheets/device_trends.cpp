#include "analysis/sheets/device_trends.h"

#include "analysis/results/results_table.h"
#include "model/names.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string_view>

namespace clgauge {
namespace {

Objection objectionTo(const KeptFigure& figure, const Benchmark& benchmark) {
    if (figure.revision != benchmark.revision)
        return Objection::OtherRevision;
    if (figure.status != Status::Ok)
        return Objection::NoFigure;
    if (standsForDevice(figure))
        return Objection::None;
    return figure.custom ? Objection::OtherSetUp : Objection::Hindered;
}

struct Sighting {
    const std::string* started;
    const DeviceLabel* device;
};

std::vector<Sighting> sightingsOf(const Run& run, const DeviceLabel& device,
                                  const std::vector<const RunSummary*>& others) {
    std::vector<Sighting> sightings;
    for (const RunSummary* other : others) {
        if (run.plan && other->started >= run.environment.started)
            continue;
        const DeviceLabel* then =
            firstWhere(other->devices, [&](const DeviceLabel& one) { return isSameDevice(one, device); });
        if (then != nullptr && !then->figures.empty())
            sightings.push_back({&other->started, then});
    }
    std::stable_sort(sightings.begin(), sightings.end(),
                     [](const Sighting& one, const Sighting& next) { return *one.started < *next.started; });
    // A run can be in the history twice, as a copy.
    const auto copy = [](const Sighting& one, const Sighting& next) {
        return *one.started == *next.started && one.device->figures == next.device->figures;
    };
    sightings.erase(std::unique(sightings.begin(), sightings.end(), copy), sightings.end());
    if (!device.figures.empty())
        sightings.push_back({&run.environment.started, &device});
    return sightings;
}

} // namespace

const TrendPoint* Trend::latest() const {
    const auto last = std::find_if(points.rbegin(), points.rend(), [](const TrendPoint& point) {
        return point.objection == Objection::None;
    });
    return last == points.rend() ? nullptr : &*last;
}

const Trend* DeviceTrends::find(const std::string& benchmark) const {
    return firstWhere(trends, [&](const Trend& trend) { return trend.benchmark.id == benchmark; });
}

bool DeviceTrends::driverChanged(const TrendPoint& before, const TrendPoint& point) const {
    return runs.at(before.run).driver != runs.at(point.run).driver;
}

bool standsForDevice(const KeptFigure& figure) {
    return figure.status == Status::Ok && !figure.custom &&
           (figure.marks.empty() || standsForDevice(asResult(figure, {})));
}

DeviceTrends deviceTrends(const Run& run, const Device& device,
                          const std::vector<const RunSummary*>& others) {
    DeviceTrends all;
    for (const Benchmark& benchmark : run.benchmarks)
        all.trends.push_back({benchmark, {}});
    std::map<std::string_view, Trend*> ofBenchmark;
    for (Trend& trend : all.trends)
        ofBenchmark[trend.benchmark.id] = &trend;

    const DeviceLabel label = labelOf(run, device);
    for (const Sighting& sighting : sightingsOf(run, label, others)) {
        for (const KeptFigure& figure : sighting.device->figures) {
            if (const auto known = ofBenchmark.find(figure.benchmark); known != ofBenchmark.end())
                known->second->points.push_back(
                    {all.runs.size(), figure, objectionTo(figure, known->second->benchmark)});
        }
        all.runs.push_back({*sighting.started, sighting.device->driverVersion});
    }
    std::erase_if(all.trends, [](const Trend& trend) { return trend.points.empty(); });
    return all;
}

std::string remarkOn(const TrendPoint& point) {
    switch (point.objection) {
    case Objection::NoFigure:
        return std::string(nameOf(point.figure.status));
    case Objection::OtherSetUp:
        return "another set-up";
    case Objection::OtherRevision:
        return fmt::format("revision {}", point.figure.revision);
    case Objection::Hindered:
    case Objection::None:
        break;
    }
    return marksInBrief(asResult(point.figure, {}));
}

std::string leadText(const RunSummary& summary) {
    if (!summary.lead)
        return {};
    const LeadFigure& lead = *summary.lead;
    std::string text = formatFigure(lead.value, lead.unit) + (lead.bestOfSeveral ? " at best" : "");
    if (!summary.subject.starts_with(lead.title))
        text.insert(0, lead.title + ' ');
    const Result result{.value = lead.value, .marks = lead.marks};
    return standsForDevice(result) ? text : text + ", " + marksInBrief(result);
}

} // namespace clgauge
