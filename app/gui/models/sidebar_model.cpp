#include "gui/models/sidebar_model.h"

#include "analysis/device_sheet.h"
#include "analysis/format.h"
#include "gui/style/plain_text.h"

#include <QFileInfo>

#include <algorithm>

namespace clgauge::gui {
namespace {

SidebarEntry deviceEntry(const Run& run, std::size_t index, int record) {
    const Device& device = run.devices[index];
    SidebarEntry entry{.place = {Place::Kind::Device, record, device.id},
                       .title = toQt(deviceTitle(run, device)),
                       .subtitle = toQt(deviceSummary(device)),
                       .colour = index};
    if (!device.duplicateOf.empty())
        entry.subtitle = "Duplicate, " + entry.subtitle;
    entry.tip = entry.title + '\n' + entry.subtitle + '\n' + toQt(platformOf(run, device).name);
    return entry;
}

SidebarEntry problemEntry(Place::Kind kind, std::size_t index, const QString& title, const std::string& why) {
    return {.place = {.kind = kind, .index = index},
            .title = title,
            .subtitle = toQt(why),
            .tip = title + '\n' + toQt(why),
            .warning = true};
}

SidebarEntry runEntry(const RunRecord& record) {
    SidebarEntry entry{
        .place = {Place::Kind::Run, record.id}, .title = record.title(), .subtitle = record.subtitle()};
    entry.tip = QStringList{entry.title, entry.subtitle, record.path}.join('\n').trimmed();
    return entry;
}

} // namespace

std::vector<SidebarEntry> deviceEntries(const Run& machine) {
    std::vector<SidebarEntry> entries;
    for (std::size_t index = 0; index < machine.devices.size(); ++index) {
        entries.push_back(deviceEntry(machine, index, 0));
        entries.back().checked = machine.devices[index].duplicateOf.empty();
    }
    for (std::size_t index = 0; index < machine.platforms.size(); ++index) {
        const Platform& platform = machine.platforms[index];
        if (!platform.problem.empty())
            entries.push_back(problemEntry(Place::Kind::Platform, index,
                                           platform.name.empty() ? "Unnamed platform" : toQt(platform.name),
                                           platform.problem));
    }
    for (std::size_t index = 0; index < machine.drivers.size(); ++index) {
        const Driver& driver = machine.drivers[index];
        const QString name =
            QFileInfo(toQt(driver.library.empty() ? driver.origin : driver.library)).fileName();
        if (!driver.problem.empty())
            entries.push_back(
                problemEntry(Place::Kind::Driver, index, name.isEmpty() ? "OpenCL" : name, driver.problem));
    }
    return entries;
}

std::vector<SidebarEntry> runEntries(const std::vector<RunRecord>& records) {
    std::vector<SidebarEntry> entries;
    for (std::size_t age = 1; age <= records.size(); ++age) {
        const RunRecord& record = records[records.size() - age];
        entries.push_back(runEntry(record));
        if (record.source != RunRecord::Source::File)
            continue;
        const Run& run = *record.run;
        for (std::size_t index = 0; index < run.devices.size(); ++index) {
            if (!run.plan ||
                std::count(run.plan->devices.begin(), run.plan->devices.end(), run.devices[index].id) > 0)
                entries.push_back(deviceEntry(run, index, record.id));
        }
    }
    return entries;
}

void SidebarModel::setEntries(std::vector<SidebarEntry> entries) {
    for (SidebarEntry& entry : entries) {
        const auto choice = choices_.find(entry.place.device);
        if (entry.checked && choice != choices_.end())
            entry.checked = choice->second;
    }
    if (entries == entries_)
        return;
    if (std::equal(entries.begin(), entries.end(), entries_.begin(), entries_.end(),
                   [](const auto& left, const auto& right) { return left.place == right.place; })) {
        entries_ = std::move(entries);
        emit dataChanged(index(0), index(rowCount() - 1));
        return;
    }
    beginResetModel();
    entries_ = std::move(entries);
    endResetModel();
}

const SidebarEntry& SidebarModel::entry(const QModelIndex& index) const {
    return entries_.at(static_cast<std::size_t>(index.row()));
}

QModelIndex SidebarModel::indexOf(const Place& place) const {
    for (int row = 0; row < rowCount(); ++row) {
        if (entry(index(row)).place == place)
            return index(row);
    }
    return {};
}

std::vector<std::string> SidebarModel::checkedDevices() const {
    std::vector<std::string> devices;
    for (const SidebarEntry& entry : entries_) {
        if (entry.checked.value_or(false))
            devices.push_back(entry.place.device);
    }
    return devices;
}

int SidebarModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(entries_.size());
}

QVariant SidebarModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const SidebarEntry& shown = entry(index);
    if (role == Qt::DisplayRole)
        return shown.title;
    if (role == Qt::AccessibleDescriptionRole)
        return shown.subtitle;
    if (role == Qt::ToolTipRole)
        return plainTip(shown.tip);
    if (role == Qt::CheckStateRole && shown.checked)
        return static_cast<int>(*shown.checked ? Qt::Checked : Qt::Unchecked);
    return {};
}

bool SidebarModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::CheckStateRole || !flags(index).testFlag(Qt::ItemIsUserCheckable))
        return false;
    SidebarEntry& changed = entries_.at(static_cast<std::size_t>(index.row()));
    changed.checked = choices_[changed.place.device] = value.toInt() == Qt::Checked;
    emit dataChanged(index, index, {role});
    return true;
}

Qt::ItemFlags SidebarModel::flags(const QModelIndex& index) const {
    return QAbstractListModel::flags(index).setFlag(Qt::ItemIsUserCheckable,
                                                    index.isValid() && entry(index).checked.has_value());
}

} // namespace clgauge::gui
