#include "gui/plots/timeline_view.h"

#include "analysis/timeline/timeline_phases.h"
#include "gui/plots/drawing_painter.h"
#include "gui/style/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <QScrollBar>
#include <QToolTip>

#include <algorithm>
#include <cmath>
#include <utility>

namespace clgauge::gui {
namespace {

constexpr double narrowestView = 20; // ns
constexpr double wheelNotch = 120;
constexpr double timeZoomPerStep = 1.4;

void paintArrow(QPainter& painter, const Box& from, const Box& to) {
    const QPointF start(from.right, from.centre().y);
    const QPointF end(to.left, to.centre().y);
    QPainterPath path(start);
    const QPointF bend(std::min(std::abs(end.y() - start.y()), 22.0), 0);
    path.cubicTo(start + bend, end - bend, end);
    path.moveTo(end + QPointF(-5, -3.5));
    path.lineTo(end);
    path.lineTo(end + QPointF(-5, 3.5));
    painter.drawPath(path);
}

void paintSelection(QPainter& painter, const TimelineLayout& layout, CommandRef selected,
                    const std::vector<std::uint32_t>& dependants) {
    const Track& track = layout.timeline().tracks.at(selected.track);
    const Event& event = track.result->events.at(selected.event);
    const Box box = layout.boxOf(selected);

    // The row's own line merges the waits of many commands, so this one's are drawn over it.
    const double submitted = layout.xOf(event.submitted.value_or(event.started) - track.origin);
    const double queued = event.queued ? layout.xOf(*event.queued - track.origin) : submitted;
    const double y = box.bottom + 2;
    painter.setPen(QPen(colours().text, 2, Qt::DotLine, Qt::FlatCap));
    painter.drawLine(QLineF(queued, y, submitted, y));
    painter.setPen(QPen(colours().text, 2, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(QLineF(submitted, y, box.left, y));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(toQt(box));

    painter.setPen(QPen(colours().text, 1.4));
    if (event.after && findCommand(track, *event.after) != nullptr)
        paintArrow(painter, layout.boxOf({selected.track, *event.after}), box);
    constexpr std::size_t mostArrows = 64;
    for (std::size_t index = 0; index < std::min(dependants.size(), mostArrows); ++index)
        paintArrow(painter, box, layout.boxOf({selected.track, dependants[index]}));
}

void paintTimeline(QPainter& painter, const TimelineLayout& layout, std::size_t colour,
                   const TimelineHighlight& highlight) {
    paintDrawing(painter, layout.draw(colour));
    painter.save();
    painter.setClipRect(toQt(layout.area()).adjusted(-1, 0, 1, 0));
    painter.setRenderHint(QPainter::Antialiasing);
    if (highlight.hovered)
        painter.fillRect(toQt(layout.boxOf(*highlight.hovered)), translucent(colours().surface, 0.35F));
    if (highlight.selected)
        paintSelection(painter, layout, *highlight.selected, highlight.dependants);
    painter.restore();
}

} // namespace

TimelineView::TimelineView(QWidget* parent) : QAbstractScrollArea(parent) {
    setFrameShape(QFrame::NoFrame);
    setAccessibleName("Timeline");
    setMinimumHeight(90);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    addPlotActions(
        this, [this] { return picture(); }, [this] { showAll(); });
}

void TimelineView::setTimeline(const Timeline& timeline, std::size_t colour, const QString& title) {
    timeline_ = &timeline;
    colour_ = colour;
    title_ = title;
    highlight_ = {};
    showAll();
    updateScrollBar();
}

void TimelineView::setView(Interval view) {
    const double length = std::max(static_cast<double>(timeline_->length.count()), narrowestView);
    const double span = std::clamp(view.high - view.low, narrowestView, length);
    const double low = std::clamp(view.low, 0.0, length - span);
    view_ = {low, low + span};
    viewport()->update();
}

void TimelineView::select(std::optional<CommandRef> command) {
    if (command == highlight_.selected)
        return;
    highlight_.selected = command;
    if (command) {
        highlight_.dependants = dependantsOf(timeline_->tracks.at(command->track), command->event);
        reveal(*command);
    }
    viewport()->update();
    emit selectionChanged();
}

TimelineLayout TimelineView::laidOut() const {
    const QSizeF size = viewport()->size();
    return TimelineLayout(*timeline_, size.width(), size.height(), paintedTextMeasure(), view_,
                          verticalScrollBar()->value());
}

Picture TimelineView::picture() const {
    const int heading = QFontMetrics(fontOf(TextRole::Strong)).height() + 12;
    const QSize tracks(viewport()->width(), qRound(laidOut().wholeHeight()));
    const QSize whole = tracks + QSize(12, heading + 6);
    return {title_, whole, [=, this](QPaintDevice& device) {
                QPainter painter(&device);
                painter.fillRect(QRect({}, whole), colours().surface);
                painter.setFont(fontOf(TextRole::Strong));
                painter.setPen(colours().text);
                painter.drawText(QRect(8, 0, tracks.width(), heading), Qt::AlignVCenter, title_);
                painter.translate(6, heading);
                const TimelineLayout layout(*timeline_, tracks.width(), tracks.height(), paintedTextMeasure(),
                                            view_, 0);
                paintTimeline(painter, layout, colour_, {{}, highlight_.selected, highlight_.dependants});
            }};
}

void TimelineView::showAll() {
    setView({0, static_cast<double>(timeline_->length.count())});
}

void TimelineView::zoom(double factor, double about) {
    factor = std::max(factor, narrowestView / (view_.high - view_.low));
    setView({about - (about - view_.low) * factor, about + (view_.high - about) * factor});
}

void TimelineView::pan(double share) {
    const double shift = share * (view_.high - view_.low);
    setView({view_.low + shift, view_.high + shift});
}

void TimelineView::step(int commands) {
    if (timeline_->tracks.empty())
        return;
    const std::uint32_t track = highlight_.selected ? highlight_.selected->track : 0;
    const std::vector<PlacedCommand>& all = timeline_->tracks[track].commands;
    const std::ptrdiff_t next =
        highlight_.selected
            ? findCommand(timeline_->tracks[track], highlight_.selected->event) - all.data() + commands
            : 0;
    if (next >= 0 && next < std::ssize(all))
        select(CommandRef{track, all[static_cast<std::size_t>(next)].event});
}

void TimelineView::reveal(CommandRef command) {
    const auto box = laidOut().boxOf(command);
    const auto area = laidOut().area();
    if (box.top < area.top || box.bottom > area.bottom)
        verticalScrollBar()->setValue(verticalScrollBar()->value() +
                                      qRound(box.centre().y - area.centre().y));
    if (box.right < area.left || box.left > area.right) {
        const Track& track = timeline_->tracks[command.track];
        const Nanoseconds start = track.result->events[command.event].started - track.origin;
        pan((static_cast<double>(start.count()) - view_.low) / (view_.high - view_.low) - 0.4);
    }
}

void TimelineView::hover(std::optional<CommandRef> command) {
    if (std::exchange(highlight_.hovered, command) != command)
        viewport()->update();
}

void TimelineView::updateScrollBar() {
    verticalScrollBar()->setRange(0, std::max(qRound(laidOut().wholeHeight()) - viewport()->height(), 0));
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setSingleStep(fontMetrics().height());
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), colours().surface);
    paintTimeline(painter, laidOut(), colour_, highlight_);
    if (drag_ && drag_->zooms)
        painter.fillRect(QRect(QPoint(drag_->from.x(), 0), QPoint(drag_->to.x(), height())).normalized(),
                         translucent(colours().accent, 0.2F));
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/) {
    updateScrollBar();
}

void TimelineView::wheelEvent(QWheelEvent* event) {
    const QPointF notches = QPointF(event->angleDelta()) / wheelNotch;
    if (event->position().x() < laidOut().area().left)
        QAbstractScrollArea::wheelEvent(event);
    else if (std::abs(notches.x()) > std::abs(notches.y()))
        pan(-notches.x() / 10);
    else
        zoom(std::pow(timeZoomPerStep, -notches.y()), laidOut().timeAt(event->position().x()));
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        drag_ = Drag{event->pos(),
                     event->pos(),
                     view_,
                     verticalScrollBar()->value(),
                     event->modifiers().testFlag(Qt::ShiftModifier),
                     false};
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_) {
        const auto command = laidOut().commandAt(toSpot(event->position()));
        hover(command);
        const std::string tip =
            command ? describeCommand(timeline_->tracks[command->track], command->event) : "";
        QToolTip::showText(event->globalPosition().toPoint(), plainTip(toQt(tip)), this);
        return;
    }
    drag_->to = event->pos();
    const QPoint moved = drag_->to - drag_->from;
    drag_->moved = drag_->moved || moved.manhattanLength() >= QApplication::startDragDistance();
    if (drag_->moved && !drag_->zooms) {
        view_ = drag_->view;
        pan(-static_cast<double>(moved.x()) / laidOut().area().width());
        verticalScrollBar()->setValue(drag_->scroll - moved.y());
    }
    viewport()->update();
}

void TimelineView::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    if (drag && !drag->moved) {
        select(laidOut().commandAt(toSpot(event->position())));
    } else if (drag && drag->zooms) {
        const auto [left, right] = std::minmax({drag->from.x(), drag->to.x()});
        setView({laidOut().timeAt(left), laidOut().timeAt(right)});
    }
    viewport()->update();
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    showAll();
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
    const int direction = event->key() == Qt::Key_Left ? -1 : 1;
    const double middle = highlight_.selected ? laidOut().timeAt(laidOut().boxOf(*highlight_.selected).left)
                                              : (view_.low + view_.high) / 2;
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoom(1 / timeZoomPerStep, middle);
    case Qt::Key_Minus:
        return zoom(timeZoomPerStep, middle);
    case Qt::Key_Left:
    case Qt::Key_Right:
        return event->modifiers().testFlag(Qt::ShiftModifier) ? pan(direction / 5.0) : step(direction);
    default:
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void TimelineView::leaveEvent(QEvent* /*event*/) {
    hover(std::nullopt);
}

} // namespace clgauge::gui
