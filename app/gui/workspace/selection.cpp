#include "gui/workspace/selection.h"

#include "analysis/fleet/fleet.h"
#include "text/lists.h"

namespace clgauge::gui {
namespace {

/// Whether the run has such a device, machine or fleet, or such a platform or driver with a problem.
bool isListed(const Place& place, const Run& run) {
    switch (place.kind) {
    case Place::Kind::Device:
        return findDevice(run, place.device) != nullptr;
    case Place::Kind::Platform:
        return place.index < run.platforms.size() && !run.platforms[place.index].problem.empty();
    case Place::Kind::Driver:
        return place.index < run.drivers.size() && !run.drivers[place.index].problem.empty();
    case Place::Kind::Host:
        return findHost(run, place.host) != nullptr;
    case Place::Kind::Fleet:
        return isFleet(run);
    case Place::Kind::None:
    case Place::Kind::Run:
        break;
    }
    return false;
}

} // namespace

Place Selection::place() const {
    if (page_ == Page::Inspect)
        return inspected_;
    return page_ == Page::Results ? Place{Place::Kind::Run, run_} : Place{};
}

const Machine* Selection::machine() const {
    if (page_ != Page::Inspect || inspected_.record != 0)
        return nullptr;
    const Device* device = findDevice(*workspace_.machine(), inspected_.device);
    return workspace_.machines().machineOf(device != nullptr ? device->host : inspected_.host);
}

void Selection::turnTo(Page page) {
    page_ = page;
    emit changed();
}

void Selection::pick(const Place& place) {
    if (place.record != 0)
        run_ = place.record;
    if (place.kind != Place::Kind::Run) {
        inspected_ = place;
        pickedByUser_ = true;
    }
    turnTo(place.kind == Place::Kind::Run ? Page::Results : Page::Inspect);
}

void Selection::showRun(int id, bool onThisPage) {
    const SharedRun run = workspace_.findRecord(id)->run;
    run_ = id;
    if (onThisPage)
        emit changed();
    else if (run && !run->plan && run->results.empty() && !run->devices.empty() && !isFleet(*run))
        pick({Place::Kind::Device, id, run->devices.front().id});
    else
        turnTo(Page::Results);
}

void Selection::expectDeletion() {
    const RunRecord* record = workspace_.findRecord(run_);
    const RunRecord* older = record != workspace_.records().data() ? record - 1 : nullptr;
    afterRun_ = older != nullptr && older->source == RunRecord::Source::History ? older->id : 0;
}

void Selection::settle() {
    if (workspace_.findRecord(run_) == nullptr)
        run_ = workspace_.findRecord(afterRun_) != nullptr ? afterRun_ : 0;
    const std::vector<RunRecord>& records = workspace_.records();
    if (run_ == 0 && page_ == Page::Results && !records.empty() &&
        records.back().source != RunRecord::Source::Reference)
        run_ = records.back().id;
    workspace_.library().hold(run_);
    settleInspected();
    if (const Place shown = place(); shown.kind == Place::Kind::Device && shown.record == 0)
        emit deviceInView(shown.device);
}

void Selection::settleInspected() {
    const RunRecord* record = workspace_.findRecord(inspected_.record);
    const Run& machine = *workspace_.machine();
    // A machine that has answered is shown by its first device.
    if (const Host* host = findHost(machine, inspected_.host); host != nullptr && host->problem.empty()) {
        if (const Device* first =
                firstWhere(machine.devices, [&](const Device& device) { return device.host == host->label; }))
            inspected_ = {Place::Kind::Device, 0, first->id};
    }
    if (pickedByUser_ && inspected_.record == 0 && isListed(inspected_, machine))
        return;
    if (record != nullptr && record->run && isListed(inspected_, *record->run))
        return;
    inspected_ =
        machine.devices.empty() ? Place{} : Place{Place::Kind::Device, 0, machine.devices.front().id};
}

} // namespace clgauge::gui
