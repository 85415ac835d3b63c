#include "gui/compare/compared_columns.h"

#include "gui/style/cell_painting.h"
#include "gui/style/glyphs.h"
#include "gui/style/theme.h"

#include <QPainter>

namespace clgauge::gui {

QVariant columnHeading(const Comparison& comparison, std::size_t index, int role) {
    const ComparisonColumn& column = comparison.columns.at(index);
    const std::string& label = comparison.sources[column.source].label;
    const std::string standing = comparison.isBaseline(index)
                                     ? "Baseline"
                                     : "Set against " + comparison.columns[column.against].heading;
    QStringList facts;
    for (const std::string& fact : factsBesideHeading(comparison, index))
        facts << toQt(fact);
    switch (role) {
    case Qt::DisplayRole:
        return toQt(column.heading);
    case Qt::ToolTipRole:
        return plainTip(
            toQt(column.name + '\n' + label + '\n' + column.driver + '\n' + column.date + '\n' + standing));
    case ColumnIndexRole:
        return static_cast<qulonglong>(index);
    case ColumnColourRole:
        return static_cast<qulonglong>(column.colour);
    case ColumnFactRole:
        return facts.value(0);
    case ColumnOtherFactsRole:
        return facts.mid(1).join(", ");
    default:
        return {};
    }
}

ColumnHeader::ColumnHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) {
    setAccessibleName("Compared devices");
    setSectionResizeMode(Fixed);
    setContextMenuPolicy(Qt::CustomContextMenu);
}

std::optional<std::size_t> ColumnHeader::columnAt(QPoint position) const {
    const QVariant index = model()->headerData(logicalIndexAt(position), Qt::Horizontal, ColumnIndexRole);
    return index.isValid() ? std::optional(static_cast<std::size_t>(index.toULongLong())) : std::nullopt;
}

void ColumnHeader::paintSection(QPainter* painter, const QRect& box, int section) const {
    const auto told = [&](int role) { return model()->headerData(section, Qt::Horizontal, role); };
    painter->fillRect(box, colours().surface);
    painter->fillRect(box.adjusted(0, box.height() - 1, 0, 0), colours().line);
    if (!told(ColumnIndexRole).isValid())
        return;
    constexpr int dot = 14;
    QRect line(box.left() + 6 + dot, box.top() + 6, box.width() - 14 - dot, fontMetrics().height());
    drawGlyph(*painter, Glyph::Dot, QRectF(line.left() - dot - 2, line.top(), dot, line.height()),
              seriesColour(static_cast<std::size_t>(told(ColumnColourRole).toULongLong())));
    drawFitted(*painter, line, told(Qt::DisplayRole).toString(), fontOf(TextRole::Strong), colours().text,
               Qt::ElideMiddle);
    for (const int role : {ColumnFactRole, ColumnOtherFactsRole}) {
        line = {line.left(), line.bottom() + 1, line.width(), QFontMetrics(smallFont()).height()};
        drawFitted(*painter, line, told(role).toString(), smallFont(),
                   role == ColumnFactRole ? colours().text : colours().muted,
                   role == ColumnFactRole ? Qt::ElideMiddle : Qt::ElideRight);
    }
}

QSize ColumnHeader::sectionSizeFromContents(int /*section*/) const {
    return {defaultSectionSize(), fontMetrics().height() + 2 * QFontMetrics(smallFont()).height() + 13};
}

FigureTable figuresOf(const std::shared_ptr<const Comparison>& comparison, Shown shown, bool unsharedToo) {
    if (!comparison)
        return {};
    FigureTable table{.columns = comparison->columns.size(),
                      .heading = [comparison](std::size_t column, int role) {
                          return columnHeading(*comparison, column, role);
                      }};
    for (const FigureRow& row : comparison->rows) {
        if ((unsharedToo || !isUnshared(row)) && (shown == Shown::Everything || differs(*comparison, row)))
            table.rows.emplace_back(comparison, &row);
    }
    return table;
}

} // namespace clgauge::gui
