#include "gui/compare/compared_runs.h"

#include "text/lists.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace clgauge::gui {
namespace {

bool isReferenceRun(const RunRecord& record) {
    return record.source == RunRecord::Source::Reference;
}

bool cameToItsEnd(const RunRecord& record) {
    return record.state == RunRecord::State::Done;
}

bool canBeCompared(const RunRecord& record) {
    using State = RunRecord::State;
    return record.state != State::Measuring && record.state != State::Elsewhere &&
           record.state != State::Damaged && !record.summary.devices.empty();
}

bool hasOwnFigures(const RunRecord& record) {
    return !isReferenceRun(record) && canBeCompared(record) && !(record.run && record.run->results.empty());
}

/// Those of whole runs come first, so that one of them is the baseline.
ChosenDevices devicesOfAll(std::vector<const RunRecord*> records) {
    // Nobody has asked for every device of a fleet yet.
    constexpr std::size_t mostOfEach = 8;
    std::stable_partition(records.begin(), records.end(),
                          [](const RunRecord* one) { return cameToItsEnd(*one); });
    ChosenDevices devices;
    for (const RunRecord* record : records) {
        for (std::size_t index = 0; index < std::min(record->summary.devices.size(), mostOfEach); ++index)
            devices.push_back({record->id, record->summary.devices[index].id});
    }
    return devices;
}

bool shareADevice(const RunRecord& one, const RunRecord& other) {
    return std::ranges::any_of(one.summary.devices, [&](const DeviceLabel& device) {
        return std::ranges::count(other.summary.devices, device.id, &DeviceLabel::id) > 0;
    });
}

bool measuredItToo(const RunRecord& run, const RunRecord& other) {
    return hasOwnFigures(other) && cameToItsEnd(other) && shareADevice(run, other);
}

} // namespace

std::vector<const RunRecord*> partnersOf(const RunRecord& run, const std::vector<RunRecord>& records) {
    const auto unfitness = [&](const RunRecord* other) {
        const bool again = measuredItToo(run, *other);
        return std::tuple(!cameToItsEnd(*other), !again,
                          again && other->summary.subject != run.summary.subject,
                          !again && other->source != RunRecord::Source::File, !isReferenceRun(*other),
                          other->started > run.started, std::abs(other->started.secsTo(run.started)));
    };
    std::vector<const RunRecord*> partners =
        allWhere(records, [&](const RunRecord& other) { return other.id != run.id && canBeCompared(other); });
    std::stable_sort(partners.begin(), partners.end(), [&](const RunRecord* one, const RunRecord* other) {
        return unfitness(one) < unfitness(other);
    });
    return partners;
}

ChosenDevices comparisonOf(const RunRecord& run, const RunRecord& partner) {
    if (partner.id == run.id)
        return devicesOfAll({&run});
    const bool partnerLeads =
        isReferenceRun(partner) || (!isReferenceRun(run) && partner.started <= run.started);
    return devicesOfAll(partnerLeads ? std::vector{&partner, &run} : std::vector{&run, &partner});
}

ChosenDevices usualComparison(const std::vector<RunRecord>& records) {
    const auto freshness = [](const RunRecord& record) {
        return std::pair(cameToItsEnd(record), record.started);
    };
    std::vector<const RunRecord*> opened;
    const RunRecord* newest = nullptr;
    for (const RunRecord& record : records) {
        if (record.source == RunRecord::Source::File && record.state != RunRecord::State::Damaged)
            opened.push_back(&record);
        if (hasOwnFigures(record) && (newest == nullptr || freshness(record) >= freshness(*newest)))
            newest = &record;
    }
    if (opened.size() > 1 || newest == nullptr)
        return devicesOfAll(opened);
    const std::vector<const RunRecord*> partners = partnersOf(*newest, records);
    if (!partners.empty() && measuredItToo(*newest, *partners.front()))
        return comparisonOf(*newest, *partners.front());
    std::vector<const RunRecord*> withReferences = allWhere(records, isReferenceRun);
    withReferences.insert(withReferences.begin(), newest);
    return devicesOfAll(withReferences);
}

} // namespace clgauge::gui
