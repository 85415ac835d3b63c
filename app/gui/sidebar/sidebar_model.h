#pragma once

#include "gui/sidebar/sidebar_entries.h"

#include <QAbstractListModel>

#include <map>

namespace clgauge::gui {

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
