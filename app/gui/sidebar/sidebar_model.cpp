#include "gui/sidebar/sidebar_model.h"

#include "gui/style/plain_text.h"
#include "gui/widgets/form_fields.h"
#include "text/lists.h"

#include <algorithm>

namespace clgauge::gui {

void SidebarModel::setEntries(std::vector<SidebarEntry> entries) {
    for (SidebarEntry& entry : entries) {
        const auto choice = choices_.find(entry.place.device);
        if (entry.checked && choice != choices_.end())
            entry.checked = choice->second;
    }
    if (entries == entries_)
        return;
    if (search_.isEmpty() &&
        std::equal(entries.begin(), entries.end(), entries_.begin(), entries_.end(),
                   [](const auto& left, const auto& right) { return left.place == right.place; })) {
        entries_ = std::move(entries);
        tellOfAllRows();
        return;
    }
    beginResetModel();
    entries_ = std::move(entries);
    findRows();
    endResetModel();
}

void SidebarModel::setSearch(const QString& words) {
    beginResetModel();
    search_ = words;
    findRows();
    endResetModel();
}

void SidebarModel::findRows() {
    rows_.clear();
    bool found = true;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        const Place& place = entries_[index].place;
        if (!search_.isEmpty() && (place.kind == Place::Kind::Run || place.record == 0))
            found = matchesSearch(entries_[index].tip, search_);
        if (found)
            rows_.push_back(index);
    }
}

void SidebarModel::tellOfAllRows() {
    if (!rows_.empty())
        emit dataChanged(index(0), index(rowCount() - 1));
}

const SidebarEntry& SidebarModel::entry(const QModelIndex& index) const {
    return entries_.at(rows_.at(static_cast<std::size_t>(index.row())));
}

QModelIndex SidebarModel::indexOf(const Place& place) const {
    const auto row =
        std::find_if(rows_.begin(), rows_.end(), [&](std::size_t at) { return entries_[at].place == place; });
    return row == rows_.end() ? QModelIndex() : index(static_cast<int>(row - rows_.begin()));
}

std::vector<std::string> SidebarModel::checkedDevices() const {
    std::vector<std::string> devices;
    for (const SidebarEntry& entry : entries_) {
        if (entry.checked.value_or(false))
            devices.push_back(entry.place.device);
    }
    return devices;
}

void SidebarModel::checkOnly(const std::vector<std::string>& devices) {
    for (SidebarEntry& entry : entries_) {
        if (entry.checked)
            entry.checked = choices_[entry.place.device] = contains(devices, entry.place.device);
    }
    tellOfAllRows();
}

std::vector<std::string> SidebarModel::listedDevices() const {
    std::vector<std::string> devices;
    for (const std::size_t at : rows_) {
        if (entries_[at].checked)
            devices.push_back(entries_[at].place.device);
    }
    return devices;
}

int SidebarModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

QVariant SidebarModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const SidebarEntry& shown = entry(index);
    if (role == Qt::DisplayRole)
        return shown.title;
    if (role == Qt::AccessibleDescriptionRole)
        return joinFilled({shown.subtitle, shown.condition, shown.figure}, ", ");
    if (role == Qt::ToolTipRole)
        return plainTip(shown.tip);
    if (role == Qt::CheckStateRole && shown.checked)
        return static_cast<int>(*shown.checked ? Qt::Checked : Qt::Unchecked);
    return {};
}

bool SidebarModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::CheckStateRole || !flags(index).testFlag(Qt::ItemIsUserCheckable))
        return false;
    SidebarEntry& changed = entries_.at(rows_.at(static_cast<std::size_t>(index.row())));
    changed.checked = choices_[changed.place.device] = value.toInt() == Qt::Checked;
    emit dataChanged(index, index, {role});
    return true;
}

Qt::ItemFlags SidebarModel::flags(const QModelIndex& index) const {
    return QAbstractListModel::flags(index).setFlag(Qt::ItemIsUserCheckable,
                                                    index.isValid() && entry(index).checked.has_value());
}

} // namespace clgauge::gui
