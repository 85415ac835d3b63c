#include "gui/plots/timeline_painter.h"

#include "gui/plots/drawing_painter.h"
#include "gui/style/theme.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>

namespace clgauge::gui {
namespace {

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

} // namespace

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

} // namespace clgauge::gui
