#include "gui/plots/timeline_view.h"

#include "analysis/timeline/timeline_phases.h"
#include "gui/plots/drawing_painter.h"
#include "gui/style/theme.h"
#include "report/svg/svg_file.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <QAction>
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

namespace clgauge::gui {
namespace {

constexpr double narrowestView = 20; // ns
constexpr double wheelNotch = 120;
constexpr double timeZoomPerStep = 1.4;

double inNanoseconds(Nanoseconds time) {
    return static_cast<double>(time.count());
}

Nanoseconds nearestTime(double nanoseconds) {
    return Nanoseconds{std::llround(nanoseconds)};
}

} // namespace

TimelineView::TimelineView(QWidget* parent) : QAbstractScrollArea(parent) {
    setFrameShape(QFrame::NoFrame);
    setAccessibleName("Timeline");
    setMinimumHeight(72);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    addPlotActions(
        this, [this] { return picture(); }, [this] { return dataInView(); });
    reset_ = addPlotAction(this, "Reset zoom", Qt::Key_0, [this] { showAll(); });
    reset_->setEnabled(false);
    addRulerActions();
}

void TimelineView::addRulerActions() {
    addAction(QString())->setSeparator(true);
    measuring_ = addPlotAction(this, "Drag to measure", {}, [this] {
        viewport()->setCursor(measuring_->isChecked() ? Qt::SizeHorCursor : Qt::ArrowCursor);
        if (!measuring_->isChecked())
            setRuler(std::nullopt);
    });
    measuring_->setCheckable(true);
    addPlotAction(this, "Measure from this command", Qt::Key_BracketLeft, [this] { moveRulerEnd(true); });
    addPlotAction(this, "Measure to this command", Qt::Key_BracketRight, [this] { moveRulerEnd(false); });
    zoomToRuler_ = addPlotAction(this, "Zoom to the ruler", Qt::Key_Z, [this] {
        if (!marks_.ruler)
            return;
        const double margin = inNanoseconds(marks_.ruler->to - marks_.ruler->from) / 20;
        setView({inNanoseconds(marks_.ruler->from) - margin, inNanoseconds(marks_.ruler->to) + margin});
    });
    clearRuler_ =
        addPlotAction(this, "Clear the ruler", Qt::Key_Backspace, [this] { setRuler(std::nullopt); });
    setRuler(std::nullopt);
}

void TimelineView::setTimeline(const Timeline& timeline, std::size_t colour, const QString& title) {
    timeline_ = &timeline;
    colour_ = colour;
    title_ = title;
    marks_ = {};
    hovered_.reset();
    drag_.reset();
    setRuler(std::nullopt);
    showAll();
    updateScrollBar();
}

void TimelineView::setView(Interval view) {
    const double length = std::max(static_cast<double>(timeline_->length.count()), narrowestView);
    const double span = std::clamp(view.high - view.low, narrowestView, length);
    const double low = std::clamp(view.low, 0.0, length - span);
    view_ = {low, low + span};
    keyboardTip_ = false;
    reset_->setEnabled(span < length * (1 - 1e-9));
    viewport()->update();
    emit viewChanged();
}

void TimelineView::setRuler(std::optional<TimelineRuler> ruler) {
    marks_.ruler = ruler;
    keyboardTip_ = false;
    zoomToRuler_->setEnabled(ruler.has_value());
    clearRuler_->setEnabled(ruler.has_value());
    if (ruler)
        setAccessibleDescription(
            toQt(describeRange(timeline_->tracks.at(ruler->track), ruler->from, ruler->to)));
    viewport()->update();
}

void TimelineView::moveRulerEnd(bool start) {
    if (timeline_->tracks.empty())
        return;
    TimelineRuler own{0, nearestTime(view_.low), nearestTime(view_.high)};
    if (const auto selected = marks_.selected) {
        const TracedCommand& command = timeline_->tracks[selected->track].trace.commands[selected->event];
        own = {selected->track, command.started, command.ended};
    }
    // The other end stays, if it is on the right side.
    if (const auto before = marks_.ruler; before && start && before->to > own.from)
        own.to = before->to;
    else if (before && !start && before->from < own.to)
        own.from = before->from;
    setRuler(own);
}

Nanoseconds TimelineView::snappedTime(QPoint at) const {
    const TimelineLayout layout = laidOut();
    if (const auto under = layout.commandAt(toSpot(at))) {
        const TracedCommand& command = timeline_->tracks[under->track].trace.commands[under->event];
        const auto distance = [&](Nanoseconds edge) { return std::abs(layout.xOf(edge) - at.x()); };
        const Nanoseconds edge =
            distance(command.started) < distance(command.ended) ? command.started : command.ended;
        if (distance(edge) <= 4)
            return edge;
    }
    return nearestTime(std::clamp(layout.timeAt(at.x()), view_.low, view_.high));
}

std::string TimelineView::dataInView() const {
    return marks_.ruler ? tabbedData(*timeline_, marks_.ruler->from, marks_.ruler->to)
                        : tabbedData(*timeline_, nearestTime(view_.low), nearestTime(view_.high));
}

void TimelineView::select(std::optional<CommandRef> command) {
    if (command == marks_.selected)
        return;
    marks_.selected = command;
    if (command) {
        marks_.dependants = dependantsOf(timeline_->tracks.at(command->track), command->event);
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
    const QString title = title_ + (reset_->isEnabled() ? " (zoomed)" : "");
    const auto paintAll = [=, this](QPaintDevice& device) {
        QPainter painter(&device);
        painter.fillRect(QRect({}, whole), colours().surface);
        painter.setFont(fontOf(TextRole::Strong));
        painter.setPen(colours().text);
        painter.drawText(QRect(8, 0, tracks.width(), heading), Qt::AlignVCenter, title);
        painter.translate(6, heading);
        const TimelineLayout layout(*timeline_, tracks.width(), tracks.height(), paintedTextMeasure(), view_,
                                    0);
        paintDrawing(painter, drawMarked(layout, colour_, marks_));
    };
    return {title_, whole, paintAll, [=, this] {
                return timelineSvgFile(*timeline_, title.toStdString(), colour_, tracks.width(), view_,
                                       marks_);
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

void TimelineView::step(std::int64_t commands) {
    if (timeline_->tracks.empty())
        return;
    const CommandRef from = marks_.selected.value_or(CommandRef{});
    const Track& track = timeline_->tracks[from.track];
    const std::vector<TracedCommand>& all = track.trace.commands;
    std::int64_t next = std::int64_t{from.event} + commands;
    // The first arrow key starts where the user is looking.
    if (!marks_.selected && std::abs(commands) == 1)
        next = std::find_if(all.begin(), all.end(),
                            [this](const TracedCommand& command) {
                                return inNanoseconds(command.ended) >= view_.low;
                            }) -
               all.begin();
    const CommandRef to{from.track, static_cast<std::uint32_t>(std::clamp<std::int64_t>(
                                        next, 0, std::ssize(track.trace.commands) - 1))};
    stepTo(to);
}

void TimelineView::stepTo(CommandRef command) {
    select(command);
    setAccessibleDescription(toQt(describeCommand(timeline_->tracks[command.track], command.event)));
    showKeyboardTip(true);
}

void TimelineView::showKeyboardTip(bool shown) {
    if (std::exchange(keyboardTip_, shown) != shown)
        viewport()->update();
}

void TimelineView::focusOutEvent(QFocusEvent* /*event*/) {
    showKeyboardTip(false);
}

void TimelineView::reveal(CommandRef command) {
    const auto box = laidOut().boxOf(command);
    const auto area = laidOut().area();
    if (box.top < area.top || box.bottom > area.bottom)
        verticalScrollBar()->setValue(verticalScrollBar()->value() +
                                      qRound(box.centre().y - area.centre().y));
    if (box.right < area.left || box.left > area.right) {
        const Nanoseconds start = timeline_->tracks[command.track].trace.commands[command.event].started;
        pan((static_cast<double>(start.count()) - view_.low) / (view_.high - view_.low) - 0.4);
    }
}

void TimelineView::hover(std::optional<CommandRef> command) {
    if (std::exchange(hovered_, command) != command)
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
    const TimelineLayout layout = laidOut();
    paintDrawing(painter, drawMarked(layout, colour_, marks_));
    if (hovered_)
        painter.fillRect(toQt(layout.boxOf(*hovered_)).intersected(toQt(layout.area())),
                         translucent(colours().surface, 0.35F));
    if (const auto command = marks_.selected; command && keyboardTip_)
        paintKeyboardTip(painter, toQt(describeCommand(timeline_->tracks[command->track], command->event)),
                         toQt(layout.boxOf(*command)).intersected(toQt(layout.area())).toRect(),
                         viewport()->rect());
    if (drag_ && drag_->does == Dragging::Zooms)
        painter.fillRect(QRect(QPoint(drag_->from.x(), 0), QPoint(drag_->to.x(), height())).normalized(),
                         translucent(colours().accent, 0.2F));
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/) {
    updateScrollBar();
    emit viewChanged();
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
    const TimelineLayout layout = laidOut();
    // What the context menu offers is for the command under the pointer.
    if (const auto command = layout.commandAt(toSpot(event->position()));
        command && event->button() == Qt::RightButton)
        select(command);
    if (event->button() != Qt::LeftButton || timeline_->tracks.empty())
        return;
    const bool measures = measuring_->isChecked() || event->modifiers().testFlag(Qt::ControlModifier) ||
                          event->position().y() > layout.area().bottom;
    const Dragging does = event->modifiers().testFlag(Qt::ShiftModifier) ? Dragging::Zooms
                          : measures                                     ? Dragging::Measures
                                                                         : Dragging::Pans;
    drag_ = Drag{event->pos(), event->pos(), view_, verticalScrollBar()->value(), does, false};
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    showKeyboardTip(false);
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
    if (drag_->moved && drag_->does == Dragging::Measures) {
        const auto [from, to] = std::minmax({snappedTime(drag_->from), snappedTime(drag_->to)});
        const TimelineLayout layout = laidOut();
        const bool onAxis = drag_->from.y() > layout.area().bottom;
        setRuler(TimelineRuler{onAxis ? marks_.selected.value_or(CommandRef{}).track
                                      : layout.trackAt(drag_->from.y()),
                               from, to});
    } else if (drag_->moved && drag_->does == Dragging::Pans) {
        view_ = drag_->view;
        pan(-static_cast<double>(moved.x()) / laidOut().area().width());
        verticalScrollBar()->setValue(drag_->scroll - moved.y());
    }
    viewport()->update();
}

void TimelineView::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    if (drag && !drag->moved) {
        if (drag->does == Dragging::Measures)
            setRuler(std::nullopt);
        select(laidOut().commandAt(toSpot(event->position())));
    } else if (drag && drag->does == Dragging::Zooms) {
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
    const double start = marks_.selected ? laidOut().timeAt(laidOut().boxOf(*marks_.selected).left) : -1;
    const double middle = start >= view_.low && start <= view_.high ? start : (view_.low + view_.high) / 2;
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoom(1 / timeZoomPerStep, middle);
    case Qt::Key_Minus:
        return zoom(timeZoomPerStep, middle);
    case Qt::Key_Left:
    case Qt::Key_Right:
        return event->modifiers().testFlag(Qt::ShiftModifier) ? pan(direction / 5.0) : step(direction);
    case Qt::Key_Up:
    case Qt::Key_Down:
        if (!marks_.selected)
            return QAbstractScrollArea::keyPressEvent(event);
        return stepTo(commandAcross(*timeline_, *marks_.selected, event->key() == Qt::Key_Up ? -1 : 1)
                          .value_or(*marks_.selected));
    case Qt::Key_Home:
        return step(std::numeric_limits<int>::min());
    case Qt::Key_End:
        return step(std::numeric_limits<int>::max());
    default:
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void TimelineView::leaveEvent(QEvent* /*event*/) {
    hover(std::nullopt);
}

} // namespace clgauge::gui
