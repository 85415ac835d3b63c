#pragma once

#include "analysis/timeline/timeline.h"

#include <QAbstractTableModel>

#include <cstdint>
#include <optional>
#include <vector>

namespace clgauge::gui {

/// A row for each command of a timeline. It sorts itself, on integers, so that a million rows stay usable.
class EventsModel final : public QAbstractTableModel {
public:
    enum Column { Mode, Number, Kind, Queue, Start, Queued, Submitted, Running, Details, Count };

    using QAbstractTableModel::QAbstractTableModel;

    /// The timeline must stay as it is until the next call. Null for none. Its rows are in their
    /// own order.
    void setTimeline(const Timeline* timeline);

    CommandRef command(int row) const;
    /// -1 if there is none.
    int rowOf(CommandRef command) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    std::optional<std::int64_t> valueOf(CommandRef command, int column) const;

    const Timeline* timeline_ = nullptr;
    std::vector<CommandRef> rows_;
};

} // namespace clgauge::gui
