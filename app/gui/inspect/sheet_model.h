#pragma once

#include "analysis/sheets/device_sheet.h"

#include <QAbstractItemModel>

#include <vector>

namespace clgauge::gui {

/// A Sheet as a tree: groups, their rows, and the members of long lists.
class SheetModel final : public QAbstractItemModel {
public:
    enum Column { Title, Value, Name, Explanation, Count };

    using QAbstractItemModel::QAbstractItemModel;

    void setSheet(Sheet sheet);
    const Sheet& sheet() const { return sheet_; }

    /// Null for a group.
    const SheetRow* row(const QModelIndex& index) const;
    /// The group that holds this index, or is it.
    const SheetGroup& group(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    /// An index's internal id is the position of its node.
    struct Node {
        const SheetGroup* group;
        const SheetRow* row;
        std::size_t parent;
        int position; ///< Among its parent's children.
        std::vector<std::size_t> children;
    };

    void addNode(std::size_t parent, const SheetGroup& group, const SheetRow* row);
    const Node& nodeOf(const QModelIndex& index) const;

    Sheet sheet_;
    std::vector<Node> nodes_ = std::vector<Node>(1); ///< The first is the root.
};

/// All that is known of a row, in lines of plain text.
QString describeRow(const SheetRow& row);

} // namespace clgauge::gui
