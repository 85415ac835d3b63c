#pragma once

#include "gui/compare/comparison_model.h"

#include <QStyledItemDelegate>

namespace clgauge::gui {

/// Draws a bar, the figure, its spread, the ratio and the verdict. Where room is short, the spread goes
/// first, then the bar, then the ratio.
class ComparisonCells final : public QStyledItemDelegate {
public:
    ComparisonCells(const ComparisonModel& model, QObject* parent);

    /// Call when the model has changed. All cells share their parts' widths, so that bars compare.
    void measure();
    /// Of a column that shows each figure and verdict whole.
    int narrowestColumn() const;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;

private:
    void paintFigure(QPainter& painter, QRect box, const ComparisonCell& cell, std::size_t column) const;

    const ComparisonModel& model_;
    int figure_ = 0;
    int spread_ = 0;
    int ratio_ = 0;
    int verdict_ = 0;
};

} // namespace clgauge::gui
