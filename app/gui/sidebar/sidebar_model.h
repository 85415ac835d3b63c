#pragma once

#include "gui/history/run_record.h"

#include <QAbstractListModel>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clgauge::gui {

/// What a row of the sidebar stands for.
struct Place {
    enum class Kind { None, Device, Platform, Driver, Host, Fleet, Run };

    Kind kind = Kind::None;
    int record = 0;        ///< A RunRecord's id, or 0 for the machines at hand.
    std::string device;    ///< Its id.
    std::size_t index = 0; ///< Of a platform or driver.
    std::string host;      ///< The label of a Host.

    bool operator==(const Place&) const = default;
};

/// Whether the run has such a device, machine or fleet, or such a platform or driver with a problem.
bool isListed(const Place& place, const Run& run);

struct SidebarEntry {
    Place place;
    QString title;
    QString subtitle;
    QString condition;                 ///< Of a run, on a line of its own.
    QString tip;                       ///< Also what a search looks through.
    std::optional<std::size_t> colour; ///< A device's.
    std::optional<bool> checked;       ///< Set where it can be chosen for a run.
    bool warning = false;

    bool operator==(const SidebarEntry&) const = default;
};

/// What a host that is yet to answer is doing; empty for one that has answered.
using HostActivity = std::function<QString(const std::string& host)>;

/// The fleet if there is one, the devices, then each machine, platform and driver that gave none. All but
/// duplicates start out checked.
std::vector<SidebarEntry> deviceEntries(const Run& machine, const HostActivity& activity = {});

/// The opened files, the history (newest first), then the references. The run that `expanded` belongs to is
/// followed by its measured devices; in a large fleet, whose own view lists them, only by `expanded`.
std::vector<SidebarEntry> runEntries(const std::vector<RunRecord>& records, const Place& expanded);

class SidebarModel final : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    /// A box that the user has changed stays as they left it.
    void setEntries(std::vector<SidebarEntry> entries);
    /// Leaves only the rows that have all these words, and the devices under such a run.
    void setSearch(const QString& words);

    /// Also those that the search hides.
    const std::vector<SidebarEntry>& entries() const { return entries_; }
    const SidebarEntry& entry(const QModelIndex& index) const;
    QModelIndex indexOf(const Place& place) const;

    std::vector<std::string> checkedDevices() const;
    /// Checks these devices, and no others.
    void checkOnly(const std::vector<std::string>& devices);
    /// The devices that the search leaves and that can be checked.
    std::vector<std::string> listedDevices() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    void findRows();
    void tellOfAllRows();

    std::vector<SidebarEntry> entries_;
    std::vector<std::size_t> rows_; ///< Indices into the entries.
    QString search_;
    std::map<std::string, bool> choices_;
};

} // namespace clgauge::gui
