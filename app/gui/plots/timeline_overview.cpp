#include "gui/plots/timeline_overview.h"

#include "gui/plots/drawing_painter.h"
#include "gui/plots/timeline_view.h"
#include "gui/style/plain_text.h"

#include <QAction>
#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cstdlib>

namespace clgauge::gui {

TimelineOverview::TimelineOverview(TimelineView* view) : view_(view) {
    setAccessibleName("Overview");
    setToolTip(
        plainTip("How busy the device is, from start to end. Drag to pick the part in view, or to move it."));
    setFixedHeight(fontMetrics().height() + 2);
    setCursor(Qt::PointingHandCursor);
    connect(view, &TimelineView::viewChanged, this, qOverload<>(&QWidget::update));
}

void TimelineOverview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintDrawing(painter, view_->laidOut().drawOverview(view_->colour(), height()));
}

double TimelineOverview::timeUnder(const QMouseEvent& event) const {
    const TimelineLayout layout = view_->laidOut();
    const double share = (event.position().x() - layout.area().left) / layout.area().width();
    return std::clamp(share, 0.0, 1.0) * static_cast<double>(layout.timeline().length.count());
}

void TimelineOverview::mousePressEvent(QMouseEvent* event) {
    view_->setFocus(Qt::MouseFocusReason);
    const double time = timeUnder(*event);
    const auto [low, high] = view_->view();
    pressedAt_ = event->pos().x();
    picking_ = !view_->resetAction()->isEnabled() || event->modifiers().testFlag(Qt::ShiftModifier);
    if (picking_)
        held_ = time;
    else
        held_ = time >= low && time <= high ? time - low : (high - low) / 2;
    mouseMoveEvent(event);
}

void TimelineOverview::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton))
        return;
    const double time = timeUnder(*event);
    const auto [low, high] = view_->view();
    if (!picking_)
        view_->setView({time - held_, time - held_ + high - low});
    else if (std::abs(event->pos().x() - pressedAt_) >= QApplication::startDragDistance())
        view_->setView({std::min(held_, time), std::max(held_, time)});
}

void TimelineOverview::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    view_->resetAction()->trigger();
    picking_ = true;
}

} // namespace clgauge::gui
