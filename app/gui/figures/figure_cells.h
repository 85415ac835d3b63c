#pragma once

#include "gui/figures/figure_model.h"

#include <QStyledItemDelegate>

namespace clgauge::gui {

/// Draws a bar, the figure, its spread, the ratio, the verdict and the note. Where room is short, the note
/// goes first, then the spread, then the bar, then the ratio.
class FigureCells final : public QStyledItemDelegate {
public:
    FigureCells(const FigureModel& model, QObject* parent);

    /// Call when the model has changed. All cells share their parts' widths, so that bars compare.
    void measure();
    /// Of a column that shows each figure and verdict whole.
    int narrowestColumn() const;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;

private:
    void paintFigure(QPainter& painter, QRect box, const FigureCell& cell) const;

    const FigureModel& model_;
    int figure_ = 0;
    int spread_ = 0;
    int ratio_ = 0;
    int verdict_ = 0;
    int note_ = 0;
    bool bars_ = false; ///< Whether any cell has one.
};

} // namespace clgauge::gui
