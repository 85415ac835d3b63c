#include "gui/sidebar/sidebar_entries.h"

#include "analysis/fleet/fleet.h"
#include "analysis/sheets/device_sheet.h"
#include "analysis/sheets/device_trends.h"
#include "analysis/sheets/empty_platforms.h"
#include "gui/style/plain_text.h"
#include "rules/device_colours.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <QFileInfo>

#include <set>

namespace clgauge::gui {
namespace {

SidebarEntry deviceEntry(const Run& run, std::size_t index, int record) {
    const Device& device = run.devices[index];
    SidebarEntry entry{.place = {Place::Kind::Device, record, device.id},
                       .title = toQt(deviceTitle(run, device)),
                       .subtitle = toQt(deviceSummary(device)),
                       .colour = deviceColour(run, device)};
    if (!device.duplicateOf.empty())
        entry.subtitle = "Duplicate, " + entry.subtitle;
    entry.tip = joinFilled(
        {entry.title, entry.subtitle,
         toQt(platformOf(run, device).name + ' ' + textOf(device.properties, "CL_DRIVER_VERSION"))},
        "\n");
    return entry;
}

SidebarEntry problemEntry(const Place& place, QString title, const std::string& host,
                          const std::string& why) {
    if (!host.empty())
        title += " on " + toQt(host);
    return {.place = place,
            .title = title,
            .subtitle = toQt(why),
            .tip = title + '\n' + toQt(why),
            .warning = true};
}

void addHostEntries(std::vector<SidebarEntry>& entries, const Run& machine, const HostActivity& activity) {
    std::set<std::string> equipped;
    for (const Device& device : machine.devices)
        equipped.insert(device.host);
    for (const Host& host : machine.hosts) {
        if (host.problem.empty() && equipped.contains(host.label))
            continue;
        const QString doing = activity ? activity(host.label) : QString();
        entries.push_back(problemEntry({.kind = Place::Kind::Host, .host = host.label}, toQt(host.label), {},
                                       !doing.isEmpty()       ? doing.toStdString()
                                       : host.problem.empty() ? "It has no OpenCL device."
                                                              : host.problem));
        entries.back().warning = doing.isEmpty();
    }
}

SidebarEntry emptyPlatformsEntry(const Run& machine, const std::vector<std::size_t>& platforms) {
    QStringList names;
    for (const std::size_t index : platforms)
        names << toQt(machine.platforms[index].name);
    names.removeDuplicates();
    return {.place = {.kind = Place::Kind::Platform, .index = platforms.front()},
            .title = toQt(formatCount(platforms.size(), "empty platform")),
            .tip = "No device on " + names.join(", "),
            .quiet = true};
}

SidebarEntry runEntry(const RunRecord& record) {
    const RunSummary& summary = record.summary;
    SidebarEntry entry{.place = {Place::Kind::Run, record.id},
                       .title = record.title(),
                       .subtitle = record.when(),
                       .condition = record.condition(),
                       .figure = toQt(leadText(summary))};
    entry.warning = record.state == RunRecord::State::Damaged || record.state == RunRecord::State::Failed ||
                    record.state == RunRecord::State::Interrupted || record.unsaved();
    QStringList models;
    std::vector<std::string> hosts;
    for (const DeviceLabel& device : summary.devices) {
        models << toQt(device.name + ", " + device.driverVersion);
        if (!device.host.empty() && (hosts.empty() || hosts.back() != device.host))
            hosts.push_back(device.host);
    }
    models.removeDuplicates();
    if (!summary.devices.empty())
        entry.subtitle += (entry.subtitle.isEmpty() ? "" : ", ") +
                          toQt(summary.devices.size() == 1 ? summary.devices.front().name
                                                           : formatCount(summary.devices.size(), "device"));
    constexpr std::size_t mostHosts = 12;
    constexpr int longestNote = 2000;
    entry.tip = joinFilled({entry.title, record.subtitle(), entry.figure, models.join('\n'),
                            hosts.empty() ? "" : "On " + toQt(formatSome(hosts, mostHosts)),
                            toQt(summary.note).left(longestNote),
                            record.source == RunRecord::Source::File ? record.path : "", record.problem},
                           "\n");
    return entry;
}

} // namespace

std::vector<SidebarEntry> deviceEntries(const Run& machine, const HostActivity& activity) {
    std::vector<SidebarEntry> entries;
    if (isFleet(machine))
        entries.push_back({.place = {Place::Kind::Fleet},
                           .title = "All machines",
                           .subtitle = "Models and drivers",
                           .tip = "All machines: their devices by model, and differing drivers"});
    for (std::size_t index = 0; index < machine.devices.size(); ++index) {
        entries.push_back(deviceEntry(machine, index, 0));
        entries.back().checked = machine.devices[index].duplicateOf.empty();
    }
    addHostEntries(entries, machine, activity);
    const std::vector<std::size_t> empty = emptyPlatforms(machine);
    for (std::size_t index = 0; index < machine.platforms.size(); ++index) {
        const Platform& platform = machine.platforms[index];
        if (!platform.problem.empty() && !contains(empty, index))
            entries.push_back(problemEntry({.kind = Place::Kind::Platform, .index = index},
                                           platform.name.empty() ? "Unnamed platform" : toQt(platform.name),
                                           machine.drivers.at(platform.driver).host, platform.problem));
    }
    for (std::size_t index = 0; index < machine.drivers.size(); ++index) {
        const Driver& driver = machine.drivers[index];
        const QString name =
            QFileInfo(toQt(driver.library.empty() ? driver.origin : driver.library)).fileName();
        if (!driver.problem.empty())
            entries.push_back(problemEntry({.kind = Place::Kind::Driver, .index = index},
                                           name.isEmpty() ? "OpenCL" : name, driver.host, driver.problem));
    }
    if (!empty.empty())
        entries.push_back(emptyPlatformsEntry(machine, empty));
    return entries;
}

std::vector<SidebarEntry> runEntries(const std::vector<RunRecord>& records, const Place& expanded) {
    std::vector<SidebarEntry> entries;
    for (auto record = records.rbegin(); record != records.rend(); ++record) {
        entries.push_back(runEntry(*record));
        if (record->id != expanded.record || !record->run)
            continue;
        const bool tooMany = isLargeFleet(*record->run);
        for (const DeviceLabel& device : summarise(*record->run).devices) {
            if (!tooMany || device.id == expanded.device)
                entries.push_back(deviceEntry(*record->run, device.index, record->id));
        }
    }
    return entries;
}

} // namespace clgauge::gui
