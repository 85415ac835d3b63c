#include "gui/compare/comparison_model.h"

#include "gui/compare/column_header.h"
#include "gui/style/plain_text.h"

namespace clgauge::gui {

void ComparisonModel::setComparison(std::shared_ptr<const Comparison> comparison, bool differencesOnly) {
    beginResetModel();
    comparison_ = std::move(comparison);
    rows_.clear();
    for (std::size_t index = 0; comparison_ && index < comparison_->rows.size(); ++index) {
        if (!differencesOnly || differs(*comparison_, comparison_->rows[index]))
            rows_.push_back(&comparison_->rows[index]);
    }
    endResetModel();
}

const ComparisonCell& ComparisonModel::cell(const QModelIndex& index) const {
    return row(index.row()).cells.at(static_cast<std::size_t>(index.column()));
}

int ComparisonModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int ComparisonModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() || !comparison_ ? 0 : static_cast<int>(comparison_->columns.size());
}

QVariant ComparisonModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const ComparisonCell& shown = cell(index);
    if (role == Qt::DisplayRole)
        return toQt(shown.figure + (shown.verdict.empty() ? "" : ", " + shown.verdict) +
                    (shown.marks.empty() ? "" : " (" + shown.marks + ')'));
    if (role == Qt::AccessibleDescriptionRole)
        return toQt(shown.detail);
    return role == Qt::ToolTipRole ? plainTip(toQt(shown.detail)) : QVariant();
}

QVariant ComparisonModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (section < 0 || section >= (orientation == Qt::Horizontal ? columnCount() : rowCount()))
        return {};
    if (orientation == Qt::Horizontal)
        return columnHeading(*comparison_, static_cast<std::size_t>(section), role);
    if (role == Qt::ToolTipRole)
        return plainTip(toQt(row(section).title + '\n' + row(section).explanation));
    return role == Qt::DisplayRole ? toQt(row(section).title) : QVariant();
}

} // namespace clgauge::gui
