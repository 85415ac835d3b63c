#include "gui/plots/chart_plot.h"

#include "gui/plots/chart_painter.h"
#include "gui/plots/drawing_painter.h"
#include "gui/style/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>
#include <utility>

namespace clgauge::gui {
namespace {

constexpr double zoomPerStep = 1.25;

int titleHeight() {
    return QFontMetrics(fontOf(TextRole::Strong)).height() + 8;
}

QRect belowTitle(QSize size) {
    return QRect({}, size).adjusted(0, titleHeight(), 0, 0);
}

/// Unless the numbers would be too close to tell apart, or too far apart to hold.
void setRange(ChartAxis& axis, Interval range) {
    const double span = range.high - range.low;
    if (span > 1e-9 * std::abs(range.high) && span > 1e-100 && span < 1e100 &&
        (axis.scale == AxisScale::Linear || range.low > 1e-100))
        axis.range = range;
}

} // namespace

ChartPlot::ChartPlot(QWidget* parent) : QWidget(parent) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

int ChartPlot::headingHeight(const Chart& chart, int width) {
    return titleHeight() + legendHeight(chart, width);
}

void ChartPlot::setChart(Chart chart) {
    const bool zoomed = chart_.x.range != wholeX_ || chart_.y.range != wholeY_;
    wholeX_ = chart.x.range;
    wholeY_ = chart.y.range;
    if (zoomed && chart.title == chart_.title && !chart_.empty() && chart.y.scale == chart_.y.scale) {
        chart.x.range = chart_.x.range;
        chart.y.range = chart_.y.range;
    }
    chart_ = std::move(chart);
    update();
}

void ChartPlot::resetZoom() {
    chart_.x.range = wholeX_;
    chart_.y.range = wholeY_;
    update();
}

Drawing ChartPlot::paint(QPainter& painter, QSize size) const {
    constexpr int menuWidth = 50;
    const QRect title(4, 0, size.width() - menuWidth, titleHeight());
    painter.fillRect(QRect({}, size), colours().surface);
    painter.setFont(fontOf(TextRole::Strong));
    painter.setPen(colours().text);
    painter.drawText(title, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(toQt(chart_.title), Qt::ElideRight, title.width()));
    return paintChart(painter, chart_, belowTitle(size));
}

Axes ChartPlot::axes() const {
    return axesOf(chart_, belowTitle(size()));
}

void ChartPlot::zoomTo(const QRectF& part) {
    const Axes now = axes();
    setRange(chart_.x, {now.xAt(part.left()), now.xAt(part.right())});
    setRange(chart_.y, {now.yAt(part.bottom()), now.yAt(part.top())});
    update();
}

void ChartPlot::zoom(double factor, QPointF centre) {
    const QRectF area = toQt(axes().plot());
    zoomTo({centre + (area.topLeft() - centre) * factor, area.size() * factor});
}

void ChartPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painted_ = paint(painter, size());
    if (dragged_) {
        painter.setPen(colours().accent);
        painter.setBrush(translucent(colours().accent, 0.15F));
        painter.drawRect(dragged_->normalized());
    }
}

void ChartPlot::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        dragged_ = QRectF(event->position(), QSizeF(0, 0));
}

void ChartPlot::mouseMoveEvent(QMouseEvent* event) {
    if (dragged_) {
        dragged_->setBottomRight(event->position());
        update();
    }
    const std::string tip = dragged_ ? "" : tipAt(painted_, toSpot(event->position()));
    QToolTip::showText(event->globalPosition().toPoint(), plainTip(toQt(tip)), this);
}

void ChartPlot::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<QRectF> dragged = std::exchange(dragged_, std::nullopt);
    if (dragged &&
        (event->position() - dragged->topLeft()).manhattanLength() >= QApplication::startDragDistance())
        zoomTo(QRectF(dragged->topLeft(), event->position()).normalized());
    update();
}

void ChartPlot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    resetZoom();
}

void ChartPlot::wheelEvent(QWheelEvent* event) {
    // The wheel alone scrolls the pane, which may hold several plots.
    constexpr double notch = 120;
    event->setAccepted(event->modifiers().testFlag(Qt::ControlModifier));
    if (event->isAccepted())
        zoom(std::pow(zoomPerStep, -event->angleDelta().y() / notch), event->position());
}

void ChartPlot::keyPressEvent(QKeyEvent* event) {
    const QRectF area = toQt(axes().plot());
    const QSizeF step = area.size() / 8;
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoom(1 / zoomPerStep, area.center());
    case Qt::Key_Minus:
        return zoom(zoomPerStep, area.center());
    case Qt::Key_Left:
        return zoomTo(area.translated(-step.width(), 0));
    case Qt::Key_Right:
        return zoomTo(area.translated(step.width(), 0));
    case Qt::Key_Up:
        return zoomTo(area.translated(0, -step.height()));
    case Qt::Key_Down:
        return zoomTo(area.translated(0, step.height()));
    default:
        QWidget::keyPressEvent(event);
    }
}

} // namespace clgauge::gui
