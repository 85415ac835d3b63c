#include "gui/plots/chart_view.h"

#include "analysis/plot/chart_data.h"
#include "gui/plots/drawing_painter.h"
#include "gui/style/cell_painting.h"
#include "gui/style/glyphs.h"
#include "gui/style/theme.h"
#include "report/svg/svg_file.h"

#include <QApplication>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <QAction>
#include <QPushButton>
#include <cmath>
#include <utility>

namespace clgauge::gui {
namespace {

constexpr int buttonInset = 4;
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

ChartView::ChartView(QWidget* parent)
    : QWidget(parent), captionHint_(glyphBadge(Glyph::Info, [] { return colours().muted; })),
      caption_(paragraph({}, TextRole::Small)) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    addPlotActions(
        this, [this] { return picture(); }, [this] { return tabbedData(chart_); });
    reset_ = addPlotAction(this, "Reset zoom", Qt::Key_0, [this] { resetZoom(); });
    reset_->setEnabled(false);
    resetButton_ = zoomResetButton(reset_, this);
    menu_ = plotMenuButton(this);
    for (QWidget* child : std::initializer_list<QWidget*>{menu_, captionHint_, caption_})
        child->setParent(this);
}

int ChartView::headingHeight(const Chart& chart, int width) {
    return titleHeight() + legendHeight(chart, width);
}

void ChartView::setChart(Chart chart) {
    caption_->setText(toQt(chart.caption));
    captionHint_->setToolTip(plainTip(toQt(chart.caption)));
    setAccessibleName(toQt(chart.title));
    setAccessibleDescription(toQt(chart.caption));
    const bool wasZoomed = zoomed();
    wholeX_ = chart.x.range;
    wholeY_ = chart.y.range;
    if (wasZoomed && chart.title == chart_.title && !chart_.empty() && chart.y.scale == chart_.y.scale) {
        chart.x.range = chart_.x.range;
        chart.y.range = chart_.y.range;
    }
    chart_ = std::move(chart);
    showZoom();
    arrange();
}

Picture ChartView::picture() const {
    const QSize plot = plotSize_.expandedTo({640, 360});
    const QString caption = caption_->text();
    const QRect below =
        QFontMetrics(smallFont())
            .boundingRect(QRect(buttonInset, plot.height() + buttonInset, plot.width() - 2 * buttonInset, 0),
                          Qt::TextWordWrap, caption);
    const QSize whole(plot.width(), below.bottom() + 2 * buttonInset);
    const std::string title = chart_.title + (zoomed() ? " (zoomed)" : "");
    const auto paintAll = [=, this](QPaintDevice& device) {
        QPainter painter(&device);
        painter.fillRect(QRect({}, whole), colours().surface);
        paint(painter, plot, title, plot.width() - 2 * buttonInset);
        painter.setFont(smallFont());
        painter.setPen(colours().muted);
        painter.drawText(QRect(below.topLeft(), QPoint(plot.width() - buttonInset, whole.height())),
                         Qt::TextWordWrap, caption);
    };
    const auto svg = [=, this] {
        Chart titled = chart_;
        titled.title = title;
        return chartSvgFile(titled, plot.width(), plot.height() - titleHeight());
    };
    return {toQt(chart_.title), whole, paintAll, svg};
}

void ChartView::focusOutEvent(QFocusEvent* /*event*/) {
    stepped_.reset();
    update();
}

void ChartView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void ChartView::arrange() {
    // Where the caption would squeeze the plot, it becomes a tooltip.
    constexpr int lowestPlot = 200;
    const int needed = caption_->text().isEmpty()
                           ? 0
                           : caption_->heightForWidth(width() - 2 * buttonInset) + 2 * buttonInset;
    const int below = height() - needed >= lowestPlot || chart().empty() ? needed : 0;
    plotSize_ = {width(), height() - below};
    caption_->setGeometry(buttonInset, height() - below, width() - 2 * buttonInset, below);
    menu_->resize(menu_->sizeHint());
    menu_->move(width() - menu_->width(), 0);
    captionHint_->move(menu_->x() - captionHint_->width() - 2,
                       (menu_->height() - captionHint_->height()) / 2);
    captionHint_->setVisible(below < needed);
    resetButton_->resize(resetButton_->sizeHint());
    resetButton_->move((below < needed ? captionHint_->x() : menu_->x()) - resetButton_->width() - 2,
                       (menu_->height() - resetButton_->height()) / 2);
}

void ChartView::resetZoom() {
    chart_.x.range = wholeX_;
    chart_.y.range = wholeY_;
    showZoom();
}

void ChartView::showZoom() {
    reset_->setEnabled(zoomed());
    stepped_.reset();
    update();
}

void ChartView::stepThroughValues(int direction) {
    const std::vector<TippedSpot> spots = tippedSpots(painted_);
    if (spots.empty())
        return;
    const std::size_t last = spots.size() - 1;
    if (!stepped_ || *stepped_ > last)
        stepped_ = direction > 0 ? 0 : last;
    else
        stepped_ = (*stepped_ + (direction > 0 ? 1 : last)) % spots.size();
    setAccessibleDescription(toQt(spots[*stepped_].tip));
    update();
}

Drawing ChartView::paint(QPainter& painter, QSize size, const std::string& title, int titleRoom) const {
    painter.fillRect(QRect({}, size), colours().surface);
    drawFitted(painter, QRect(buttonInset, 0, titleRoom, titleHeight()), toQt(title),
               fontOf(TextRole::Strong), colours().text);
    return paintChart(painter, chart_, belowTitle(size));
}

Axes ChartView::axes() const {
    return axesOf(chart_, belowTitle(plotSize_));
}

void ChartView::zoomTo(const QRectF& part) {
    const Axes now = axes();
    setRange(chart_.x, {now.xAt(part.left()), now.xAt(part.right())});
    setRange(chart_.y, {now.yAt(part.bottom()), now.yAt(part.top())});
    // Zooming in and out again leaves errors of rounding, which are no zoom.
    const auto isWhole = [](Interval range, Interval whole) {
        const double slack = 1e-9 * (whole.high - whole.low);
        return std::abs(range.low - whole.low) < slack && std::abs(range.high - whole.high) < slack;
    };
    if (isWhole(chart_.x.range, wholeX_) && isWhole(chart_.y.range, wholeY_))
        resetZoom();
    showZoom();
}

void ChartView::zoom(double factor, QPointF centre) {
    const QRectF area = toQt(axes().plot());
    zoomTo({centre + (area.topLeft() - centre) * factor, area.size() * factor});
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    constexpr int menuWidth = 50;
    painted_ = paint(painter, plotSize_, chart_.title,
                     zoomed() ? resetButton_->x() - 2 * buttonInset : width() - menuWidth);
    if (const auto spots = stepped_ ? tippedSpots(painted_) : std::vector<TippedSpot>();
        stepped_ && *stepped_ < spots.size()) {
        const auto& [at, tip] = spots[*stepped_];
        const Box around = Box{at.x, at.y, at.x, at.y}.grown(chart_.cells.empty() ? 8 : 17);
        paintDrawing(painter, {.front = {{Look::Frame, Disc{at, around.width() / 2}}}});
        paintKeyboardTip(painter, toQt(tip), toQt(around).toRect(), QRect({}, plotSize_));
    }
    if (dragged_) {
        painter.setPen(colours().accent);
        painter.setBrush(translucent(colours().accent, 0.15F));
        painter.drawRect(dragged_->normalized());
    }
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    stepped_.reset();
    if (event->button() == Qt::LeftButton)
        dragged_ = QRectF(event->position(), QSizeF(0, 0));
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    if (dragged_) {
        dragged_->setBottomRight(event->position());
        update();
    }
    const std::string tip = dragged_ ? "" : tipAt(painted_, toSpot(event->position()));
    QToolTip::showText(event->globalPosition().toPoint(), plainTip(toQt(tip)), this);
}

void ChartView::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<QRectF> dragged = std::exchange(dragged_, std::nullopt);
    if (dragged &&
        (event->position() - dragged->topLeft()).manhattanLength() >= QApplication::startDragDistance())
        zoomTo(QRectF(dragged->topLeft(), event->position()).normalized());
    update();
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    resetZoom();
}

void ChartView::wheelEvent(QWheelEvent* event) {
    // The wheel alone scrolls the pane, which may hold several plots.
    constexpr double notch = 120;
    event->setAccepted(event->modifiers().testFlag(Qt::ControlModifier));
    if (event->isAccepted())
        zoom(std::pow(zoomPerStep, -event->angleDelta().y() / notch), event->position());
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    const QRectF area = toQt(axes().plot());
    const QSizeF step = area.size() / 8;
    const bool sideways = event->key() == Qt::Key_Left || event->key() == Qt::Key_Right;
    if (sideways && event->modifiers().testFlag(Qt::ControlModifier))
        return stepThroughValues(event->key() == Qt::Key_Left ? -1 : 1);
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
