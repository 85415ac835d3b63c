#pragma once

#include "analysis/fleet/fleet.h"

#include <QAbstractTableModel>

namespace clgauge::gui {

struct FleetCell {
    QString text;
    std::optional<Severity> alarm; ///< Colours the text.
};

struct FleetLine {
    std::vector<FleetCell> cells;
    std::string device; ///< The id of the one that it is about, if any.
};

struct FleetTable {
    QStringList headings;
    std::vector<FleetLine> lines;
};

/// A line for each of the group's rows.
FleetTable fleetBenchmarks(const FleetGroup& group);

/// The group's devices with their figures in `row` (which may be null), those that stand out first, and after
/// them the machines that gave no device. Only lines that have the words of `search`.
FleetTable fleetMembers(const Run& run, const Fleet& fleet, const FleetGroup& group, const FleetRow* row,
                        const QString& search);

class FleetModel final : public QAbstractTableModel {
public:
    void setTable(FleetTable table);
    const FleetTable& table() const { return table_; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    FleetTable table_;
};

} // namespace clgauge::gui
