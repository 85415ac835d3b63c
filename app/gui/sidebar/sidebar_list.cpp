#include "gui/sidebar/sidebar_list.h"

#include "gui/style/glyphs.h"
#include "gui/style/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace clgauge::gui {
namespace {

constexpr int markWidth = 34;

int indentOf(const SidebarEntry& entry) {
    return entry.place.kind == Place::Kind::Device && entry.place.record != 0 ? 20 : 0;
}

/// Devices differ at the end of their names, and their machine comes last, so a long text gets a second line.
QStringList twoLines(const QString& whole, const QFont& font, int width, Qt::TextElideMode elision) {
    const QFontMetrics metrics(font);
    const QString text = whole.simplified();
    if (metrics.horizontalAdvance(text) <= width)
        return {text};
    qsizetype end = std::max<qsizetype>(metrics.elidedText(text, Qt::ElideRight, width).size() - 1, 0);
    if (const qsizetype gap = std::max(text.lastIndexOf(' ', end), text.lastIndexOf('-', end)); gap > 0)
        end = gap + 1;
    return {text.left(end), metrics.elidedText(text.mid(end), elision, width)};
}

/// A mark (a box in the device's colour, a warning, machines or a run's gauge) beside a title and a subtitle.
class EntryDelegate final : public QStyledItemDelegate {
public:
    EntryDelegate(const SidebarModel& model, QListView* list)
        : QStyledItemDelegate(list), model_(model), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const SidebarEntry& entry = model_.entry(index);
        const int small = QFontMetrics(smallFont()).height();
        if (entry.quiet)
            return {1, small + 12};
        // There may be a thousand runs, so their rows are sized without measuring any text.
        if (entry.place.kind == Place::Kind::Run) {
            const QStringList below{entry.subtitle, entry.condition, entry.figure};
            return {1, option.fontMetrics.height() +
                           small * static_cast<int>(below.size() - below.count(QString())) + 16};
        }
        return {1, static_cast<int>(option.fontMetrics.height() * titleOf(entry).size() +
                                    small * subtitleOf(entry).size()) +
                       16};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const SidebarEntry& entry = model_.entry(index);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const bool focused =
            option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
        painter->setPen(focused ? QPen(colours().accent) : QPen(Qt::NoPen));
        if (selected || option.state.testFlag(QStyle::State_MouseOver))
            painter->setBrush(selected ? colours().selection : colours().track);
        painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 1.5, -0.5, -1.5), 6, 6);

        const int line = option.fontMetrics.height();
        const int left = option.rect.left() + indentOf(entry);
        if (!entry.quiet)
            paintMark(*painter, entry, QRectF(left, option.rect.top() + 8, markWidth, line));
        QPoint corner(left + markWidth, option.rect.top() + (entry.quiet ? 6 : 8));
        const auto write = [&](const QStringList& lines, const QFont& font, const QColor& colour) {
            painter->setFont(font);
            painter->setPen(colour);
            for (const QString& text : lines) {
                painter->drawText(corner + QPoint(0, painter->fontMetrics().ascent()), text);
                corner.ry() += painter->fontMetrics().height();
            }
        };
        write(titleOf(entry), entry.quiet ? smallFont() : option.font,
              entry.quiet ? colours().muted : colours().text);
        write(oneLine(entry, entry.figure, smallFont()), smallFont(), colours().text);
        write(subtitleOf(entry), smallFont(), colours().muted);
        write(oneLine(entry, entry.condition, smallFont()), smallFont(),
              entry.warning ? colours().warning : colours().muted);
        painter->restore();
    }

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override {
        const std::optional<bool> checked = model_.entry(index).checked;
        const auto* mouse = dynamic_cast<QMouseEvent*>(event);
        const auto* key = dynamic_cast<QKeyEvent*>(event);
        const bool onBox = mouse != nullptr && mouse->button() == Qt::LeftButton &&
                           mouse->pos().x() < option.rect.left() + markWidth;
        if (!checked || !(onBox || (key != nullptr && key->key() == Qt::Key_Space)))
            return false;
        if (event->type() != QEvent::MouseButtonRelease)
            model->setData(index, static_cast<int>(*checked ? Qt::Unchecked : Qt::Checked),
                           Qt::CheckStateRole);
        return true;
    }

private:
    /// Leaves room for a scroll bar, so that its coming and going changes no row's height.
    int textWidth(const SidebarEntry& entry) const {
        return list_->width() - indentOf(entry) - markWidth - 10;
    }

    QStringList oneLine(const SidebarEntry& entry, const QString& text, const QFont& font) const {
        if (text.isEmpty())
            return {};
        return {QFontMetrics(font).elidedText(text.simplified(), Qt::ElideRight, textWidth(entry))};
    }

    QStringList titleOf(const SidebarEntry& entry) const {
        return entry.place.kind == Place::Kind::Run || entry.quiet
                   ? oneLine(entry, entry.title, list_->font())
                   : twoLines(entry.title, list_->font(), textWidth(entry), Qt::ElideMiddle);
    }

    QStringList subtitleOf(const SidebarEntry& entry) const {
        return entry.place.kind == Place::Kind::Run
                   ? oneLine(entry, entry.subtitle, smallFont())
                   : twoLines(entry.subtitle, smallFont(), textWidth(entry), Qt::ElideRight);
    }

    static void paintMark(QPainter& painter, const SidebarEntry& entry, const QRectF& place) {
        if (!entry.colour) {
            const Glyph usual = entry.place.kind == Place::Kind::Run ? Glyph::Gauge : Glyph::Machines;
            drawGlyph(painter, entry.warning ? Glyph::Alert : usual, place,
                      entry.warning ? colours().warning : colours().muted);
            return;
        }
        const QColor colour = seriesColour(*entry.colour);
        if (!entry.checked) {
            drawGlyph(painter, Glyph::Dot, place, colour);
            return;
        }
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(*entry.checked ? colour : colours().surface);
        painter.drawRoundedRect(QRectF(place.center() - QPointF(7, 7), QSizeF(14, 14)), 3, 3);
        if (*entry.checked)
            drawGlyph(painter, Glyph::Check, place, colours().surface);
    }

    const SidebarModel& model_;
    QListView* list_;
};

} // namespace

SidebarList::SidebarList(SidebarModel& model, const QString& name) : entries_(model) {
    setAccessibleName(name);
    setModel(&model);
    setItemDelegate(new EntryDelegate(model, this));
    // So that rows are measured afresh when the width or their text changes.
    setWordWrap(true);
    connect(&model, &SidebarModel::dataChanged, this, &QListView::doItemsLayout);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(QListView::ScrollPerPixel);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    viewport()->setAttribute(Qt::WA_Hover);
}

bool SidebarList::isUnderRun(int row) const {
    const QModelIndex index = entries_.index(row);
    return index.isValid() && indentOf(entries_.entry(index)) > 0;
}

QModelIndex SidebarList::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) {
    const QModelIndex from = currentIndex();
    const QModelIndex to = QListView::moveCursor(action, modifiers);
    if (!from.isValid() || !to.isValid())
        return to;
    int row = from.row();
    if (action == MoveRight)
        return !isUnderRun(row) && isUnderRun(row + 1) ? entries_.index(row + 1) : from;
    if (action == MoveLeft) {
        while (isUnderRun(row))
            --row;
        return entries_.index(row);
    }
    // A run and its devices are on different pages, so the keys stay among the one or the other.
    const int step = to.row() > row ? 1 : -1;
    if (isUnderRun(row)) {
        while (row != to.row() && isUnderRun(row + step))
            row += step;
        return entries_.index(row);
    }
    for (row = to.row(); isUnderRun(row);)
        row += step;
    if (row < entries_.rowCount())
        return entries_.index(row);
    while (isUnderRun(--row)) {
    }
    return entries_.index(row);
}

QItemSelectionModel::SelectionFlags SidebarList::selectionCommand(const QModelIndex& index,
                                                                  const QEvent* event) const {
    const auto* key = dynamic_cast<const QKeyEvent*>(event);
    const bool passing = key != nullptr && key->key() != Qt::Key_Space && !selectionModel()->hasSelection();
    return passing ? QItemSelectionModel::NoUpdate : QListView::selectionCommand(index, event);
}

void SidebarList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        setCurrentIndex(currentIndex());
    else
        QListView::keyPressEvent(event);
}

void SidebarList::updateGeometries() {
    QListView::updateGeometries();
    setMaximumHeight(std::max(contentsSize().height(), 1));
}

} // namespace clgauge::gui
