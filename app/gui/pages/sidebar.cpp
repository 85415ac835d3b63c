#include "gui/pages/sidebar.h"

#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"

#include <QAction>
#include <QLabel>
#include <QListView>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace clgauge::gui {
namespace {

constexpr int markWidth = 34;

/// Devices of one maker differ at the end of their names, so a long text gets a second line.
QStringList twoLines(const QString& whole, const QFont& font, int width) {
    const QFontMetrics metrics(font);
    const QString text = whole.simplified();
    if (metrics.horizontalAdvance(text) <= width)
        return {text};
    qsizetype end = std::max<qsizetype>(metrics.elidedText(text, Qt::ElideRight, width).size() - 1, 0);
    if (const qsizetype gap = std::max(text.lastIndexOf(' ', end), text.lastIndexOf('-', end)); gap > 0)
        end = gap + 1;
    return {text.left(end), metrics.elidedText(text.mid(end), Qt::ElideRight, width)};
}

/// A mark (a box in the device's colour, a warning or a run's gauge) beside a title and a subtitle.
class EntryDelegate final : public QStyledItemDelegate {
public:
    EntryDelegate(const SidebarModel& model, QListView* list)
        : QStyledItemDelegate(list), model_(model), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const SidebarEntry& entry = model_.entry(index);
        return {1, static_cast<int>(option.fontMetrics.height() * titleOf(entry).size() +
                                    QFontMetrics(smallFont()).height() * subtitleOf(entry).size()) +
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
        paintMark(*painter, entry, QRectF(left, option.rect.top() + 8, markWidth, line));
        QPoint corner(left + markWidth, option.rect.top() + 8);
        const auto write = [&](const QStringList& lines, const QFont& font, const QColor& colour) {
            painter->setFont(font);
            painter->setPen(colour);
            for (const QString& text : lines) {
                painter->drawText(corner + QPoint(0, painter->fontMetrics().ascent()), text);
                corner.ry() += painter->fontMetrics().height();
            }
        };
        write(titleOf(entry), option.font, colours().text);
        write(subtitleOf(entry), smallFont(), colours().muted);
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
    static int indentOf(const SidebarEntry& entry) {
        return entry.place.kind == Place::Kind::Device && entry.place.record != 0 ? 20 : 0;
    }

    /// Leaves room for a scroll bar, so that its coming and going changes no row's height.
    int textWidth(const SidebarEntry& entry) const {
        return list_->width() - indentOf(entry) - markWidth - 10;
    }

    QStringList titleOf(const SidebarEntry& entry) const {
        return twoLines(entry.title, list_->font(), textWidth(entry));
    }

    QStringList subtitleOf(const SidebarEntry& entry) const {
        return twoLines(entry.subtitle, smallFont(), textWidth(entry));
    }

    static void paintMark(QPainter& painter, const SidebarEntry& entry, const QRectF& place) {
        if (!entry.colour) {
            drawGlyph(painter, entry.warning ? Glyph::Alert : Glyph::Gauge, place,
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

/// Asks for just the height of its rows, so that the next section follows directly.
class FittedList final : public QListView {
public:
    QSize sizeHint() const override { return {200, contentsSize().height()}; }
    QSize minimumSizeHint() const override { return {}; }

protected:
    void updateGeometries() override {
        QListView::updateGeometries();
        updateGeometry();
    }
};

QLayout* headingOf(const QString& title, Glyph glyph, QAction* action) {
    QPushButton* button = glyphButton(glyph, action->toolTip());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, button, &QPushButton::setEnabled);
    return rowOf({plainLabel(title, TextRole::Section), {}, button}, 0, {9, 10, 0, 2});
}

QLabel* noteOf(const QString& text) {
    QLabel* note = paragraph(text, TextRole::Muted);
    note->setFont(smallFont());
    note->setContentsMargins(9, 2, 4, 4);
    return note;
}

} // namespace

Sidebar::Sidebar(const Workspace& workspace, QAction* refresh, QAction* open, QAction* closeRun)
    : workspace_(workspace), deviceList_(listOf(devices_, "Devices")), runList_(listOf(runs_, "Runs")),
      deviceNote_(noteOf({})), runNote_(noteOf("Runs that you make or open appear here.")) {
    setProperty("look", "sidebar");
    setMinimumWidth(170);
    setLayout(columnOf({headingOf("Devices", Glyph::Refresh, refresh),
                        deviceList_,
                        deviceNote_,
                        headingOf("Runs", Glyph::Plus, open),
                        runNote_,
                        runList_,
                        {}},
                       2, {8, 6, 8, 8}));
    runList_->addAction(closeRun);
    runList_->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(&devices_, &SidebarModel::dataChanged, this, [this] {
        if (!displaying_)
            emit checksChanged();
    });
}

QListView* Sidebar::listOf(SidebarModel& model, const QString& name) {
    auto* list = new FittedList;
    list->setAccessibleName(name);
    list->setModel(&model);
    list->setItemDelegate(new EntryDelegate(model, list));
    // So that rows are measured afresh when the width or their text changes.
    list->setWordWrap(true);
    connect(&model, &SidebarModel::dataChanged, list, &QListView::doItemsLayout);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setVerticalScrollMode(QListView::ScrollPerPixel);
    list->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    list->viewport()->setAttribute(Qt::WA_Hover);
    connect(list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this, &model](const QItemSelection& selected) {
                if (!displaying_ && !selected.isEmpty())
                    emit picked(Place(model.entry(selected.indexes().front()).place));
            });
    return list;
}

void Sidebar::display(const Place& place) {
    const QScopedValueRollback guard(displaying_, true);
    devices_.setEntries(deviceEntries(*workspace_.machine()));
    runs_.setEntries(runEntries(workspace_.records()));
    for (const auto& [list, model] : {std::pair{deviceList_, &devices_}, {runList_, &runs_}}) {
        const QModelIndex index = model->indexOf(place);
        if (!index.isValid())
            list->clearSelection();
        else if (!list->selectionModel()->isSelected(index))
            list->setCurrentIndex(index);
        list->setVisible(model->rowCount() > 0);
    }
    deviceNote_->setText(workspace_.listing() ? "Asking the drivers…" : "No device was found.");
    deviceNote_->setVisible(workspace_.listing() || devices_.rowCount() == 0);
    runNote_->setVisible(runs_.rowCount() == 0);
}

} // namespace clgauge::gui
