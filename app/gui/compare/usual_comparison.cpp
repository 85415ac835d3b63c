#include "gui/compare/usual_comparison.h"

#include <algorithm>

namespace clgauge::gui {
namespace {

bool hasSettledFigures(const RunRecord& record) {
    using State = RunRecord::State;
    return record.source != RunRecord::Source::Reference && record.state != State::Measuring &&
           record.state != State::Elsewhere && record.state != State::Damaged &&
           !record.summary.devices.empty() && !(record.run && record.run->results.empty());
}

bool shareADevice(const RunRecord& one, const RunRecord& other) {
    const std::vector<DeviceLabel>& these = one.summary.devices;
    const std::vector<DeviceLabel>& those = other.summary.devices;
    return std::find_first_of(these.begin(), these.end(), those.begin(), those.end(),
                              [](const DeviceLabel& a, const DeviceLabel& b) { return a.id == b.id; }) !=
           these.end();
}

ChosenDevices devicesOfAll(const std::vector<const RunRecord*>& records) {
    // Nobody has asked for every device of a fleet yet.
    constexpr std::size_t mostOfEach = 8;
    ChosenDevices devices;
    for (const RunRecord* record : records) {
        for (std::size_t index = 0; index < std::min(record->summary.devices.size(), mostOfEach); ++index)
            devices.push_back({record->id, record->summary.devices[index].id});
    }
    return devices;
}

} // namespace

ChosenDevices usualComparison(const std::vector<RunRecord>& records) {
    std::vector<const RunRecord*> opened;
    const RunRecord* newest = nullptr;
    for (const RunRecord& record : records) {
        if (record.source == RunRecord::Source::File && record.state != RunRecord::State::Damaged)
            opened.push_back(&record);
        if (hasSettledFigures(record) && (newest == nullptr || record.started >= newest->started))
            newest = &record;
    }
    if (opened.size() > 1 || newest == nullptr)
        return devicesOfAll(opened);

    // A run of the same benchmarks says more than a later one of others.
    const auto fitness = [&](const RunRecord& record) {
        return std::pair(record.summary.subject == newest->summary.subject, record.started);
    };
    const RunRecord* earlier = nullptr;
    std::vector<const RunRecord*> withReferences{newest};
    for (const RunRecord& record : records) {
        if (record.source == RunRecord::Source::Reference)
            withReferences.push_back(&record);
        else if (&record != newest && hasSettledFigures(record) && shareADevice(record, *newest) &&
                 (earlier == nullptr || fitness(record) >= fitness(*earlier)))
            earlier = &record;
    }
    return devicesOfAll(earlier != nullptr ? std::vector{earlier, newest} : withReferences);
}

} // namespace clgauge::gui
