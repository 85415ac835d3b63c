#include "gui/inspect/sheet_model.h"

#include "gui/style/theme.h"

namespace clgauge::gui {

QString describeRow(const SheetRow& row) {
    return joinFilled({toQt(row.key), toQt(row.value), row.exact.empty() ? "" : "Exactly " + toQt(row.exact),
                       toQt(row.source), toQt(row.warning), toQt(row.explanation)},
                      "\n");
}

void SheetModel::setSheet(Sheet sheet) {
    beginResetModel();
    sheet_ = std::move(sheet);
    nodes_.assign(1, {});
    for (const SheetGroup& each : sheet_)
        addNode(0, each, nullptr);
    endResetModel();
}

void SheetModel::addNode(std::size_t parent, const SheetGroup& group, const SheetRow* row) {
    const std::size_t node = nodes_.size();
    nodes_.push_back({&group, row, parent, static_cast<int>(nodes_[parent].children.size())});
    nodes_[parent].children.push_back(node);
    for (const SheetRow& child : row != nullptr ? row->children : group.rows)
        addNode(node, group, &child);
}

const SheetModel::Node& SheetModel::nodeOf(const QModelIndex& index) const {
    return nodes_.at(index.isValid() ? index.internalId() : 0);
}

const SheetRow* SheetModel::row(const QModelIndex& index) const {
    return nodeOf(index).row;
}

const SheetGroup& SheetModel::group(const QModelIndex& index) const {
    return *nodeOf(index).group;
}

QModelIndex SheetModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, column, quintptr{nodeOf(parent).children[static_cast<std::size_t>(row)]});
}

QModelIndex SheetModel::parent(const QModelIndex& child) const {
    const std::size_t node = nodeOf(child).parent;
    return node == 0 ? QModelIndex() : createIndex(nodes_[node].position, 0, quintptr{node});
}

int SheetModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(nodeOf(parent).children.size());
}

int SheetModel::columnCount(const QModelIndex& /*parent*/) const {
    return Count;
}

QVariant SheetModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const SheetRow* shown = row(index);
    if (shown == nullptr) {
        if (role == Qt::DisplayRole && index.column() == Title)
            return toQt(group(index).title);
        return role == Qt::FontRole ? QVariant(fontOf(TextRole::Strong)) : QVariant();
    }
    if (role == Qt::ToolTipRole)
        return plainTip(describeRow(*shown));
    if (index.column() == Name) {
        if (role == Qt::DisplayRole)
            return shown->key == shown->title ? QString() : toQt(shown->key);
        return role == Qt::FontRole ? QVariant(smallFont()) : QVariant();
    }
    if (role == Qt::DisplayRole && index.column() == Explanation)
        return shown->warning.empty() ? joinFilled({toQt(shown->source), toQt(shown->explanation)}, " · ")
                                      : toQt(shown->warning);
    if (role == Qt::DisplayRole)
        return toQt(index.column() == Title ? shown->title : shown->value).simplified();
    if (role != Qt::ForegroundRole || index.column() == Title)
        return {};
    if (!shown->warning.empty())
        return colours().warning;
    if (index.column() == Explanation)
        return colours().muted;
    return shown->failed ? QVariant(colours().error) : QVariant();
}

QVariant SheetModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{"Property", "Value", "OpenCL name", "Meaning"}.value(section);
}

} // namespace clgauge::gui
