#pragma once

#include "analysis/compare/comparison.h"
#include "gui/figures/figure_model.h"

#include <QHeaderView>

class QPainter;

namespace clgauge::gui {

/// What a model tells a ColumnHeader of a device's column, beside its title and its tooltip.
enum ColumnRole { ColumnIndexRole = Qt::UserRole, ColumnColourRole, ColumnFactRole, ColumnOtherFactsRole };

/// For headerData().
QVariant columnHeading(const Comparison& comparison, std::size_t column, int role);

/// Shows each column's colour and heading, and below that what the heading leaves unsaid.
class ColumnHeader final : public QHeaderView {
public:
    explicit ColumnHeader(QWidget* parent);

    /// The comparison's column at that point, if there is one.
    std::optional<std::size_t> columnAt(QPoint position) const;

protected:
    void paintSection(QPainter* painter, const QRect& box, int section) const override;
    QSize sectionSizeFromContents(int section) const override;
};

/// Its headings suit a ColumnHeader. The comparison may be null.
FigureTable figuresOf(const std::shared_ptr<const Comparison>& comparison, Shown shown, bool unsharedToo);

} // namespace clgauge::gui
