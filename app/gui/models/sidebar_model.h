#pragma once

#include "gui/workspace.h"

#include <QAbstractListModel>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clgauge::gui {

/// What a row of the sidebar stands for.
struct Place {
    enum class Kind { None, Device, Platform, Driver, Run };

    Kind kind = Kind::None;
    int record = 0;        ///< A RunRecord's id, or 0 for this machine.
    std::string device;    ///< Its id.
    std::size_t index = 0; ///< Of a platform or driver.

    bool operator==(const Place&) const = default;
};

struct SidebarEntry {
    Place place;
    QString title;
    QString subtitle;
    QString tip;
    std::optional<std::size_t> colour; ///< A device's.
    std::optional<bool> checked;       ///< Set where it can be chosen for a run.
    bool warning = false;

    bool operator==(const SidebarEntry&) const = default;
};

/// The devices, then each platform and driver that gave none. All but duplicates start out checked.
std::vector<SidebarEntry> deviceEntries(const Run& machine);

/// Newest first. An opened file is followed by its measured devices, which may be another machine's.
std::vector<SidebarEntry> runEntries(const std::vector<RunRecord>& records);

class SidebarModel final : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    /// A box that the user has changed stays as they left it.
    void setEntries(std::vector<SidebarEntry> entries);

    const SidebarEntry& entry(const QModelIndex& index) const;
    QModelIndex indexOf(const Place& place) const;
    std::vector<std::string> checkedDevices() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    std::vector<SidebarEntry> entries_;
    std::map<std::string, bool> choices_;
};

} // namespace clgauge::gui
