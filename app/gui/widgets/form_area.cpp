#include "gui/widgets/form_area.h"

#include "gui/style/layouts.h"

#include <QApplication>
#include <QScrollBar>
#include <QSplitter>

namespace clgauge::gui {
namespace {

void addTabStops(QWidget* widget, QWidgetList& stops);

void addTabStops(const QLayout& layout, QWidgetList& stops) {
    for (int at = 0; at < layout.count(); ++at) {
        if (QLayoutItem* item = layout.itemAt(at); item->widget() != nullptr)
            addTabStops(item->widget(), stops);
        else if (item->layout() != nullptr)
            addTabStops(*item->layout(), stops);
    }
}

void addTabStops(QWidget* widget, QWidgetList& stops) {
    if (const auto* area = qobject_cast<QScrollArea*>(widget)) {
        addTabStops(area->widget(), stops);
    } else if (const auto* splitter = qobject_cast<QSplitter*>(widget)) {
        for (int at = 0; at < splitter->count(); ++at)
            addTabStops(splitter->widget(at), stops);
    } else if ((widget->focusPolicy() & Qt::TabFocus) != 0) {
        stops << widget;
    } else if (widget->layout() != nullptr) {
        addTabStops(*widget->layout(), stops);
    }
}

} // namespace

FormArea::FormArea(QLayout* form) {
    makeScrolling(this);
    setFocusPolicy(Qt::NoFocus);
    setScrolled(this, form);
    viewport()->installEventFilter(this);
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { held_.clear(); });
    connect(qApp, &QApplication::focusChanged, this, [this] { held_.clear(); });
}

void FormArea::holdFocusedField() {
    QWidget* field = window()->focusWidget();
    if (field == held_ || !widget()->isAncestorOf(field) || field->visibleRegion().isEmpty())
        return;
    held_ = field;
    heldAt_ = field->mapTo(viewport(), QPoint()).y();
}

// QScrollArea watches its widget already.
bool FormArea::eventFilter(QObject* watched, QEvent* event) {
    if (held_ && (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest))
        QMetaObject::invokeMethod(this, &FormArea::putFieldBack, Qt::QueuedConnection);
    return QScrollArea::eventFilter(watched, event);
}

void FormArea::putFieldBack() {
    if (!held_)
        return;
    verticalScrollBar()->setValue(held_->mapTo(widget(), QPoint()).y() - heldAt_);
    ensureWidgetVisible(held_, 0, 0);
}

void orderTabsByLayout(QWidget* whole) {
    QWidgetList stops;
    addTabStops(whole, stops);
    for (qsizetype at = 1; at < stops.size(); ++at)
        QWidget::setTabOrder(stops[at - 1], stops[at]);
}

} // namespace clgauge::gui
