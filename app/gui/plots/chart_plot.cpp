#include "gui/plots/chart_plot.h"

#include "gui/plots/chart_bars.h"
#include "gui/style/theme.h"

#include <cmath>

namespace clgauge::gui {
namespace {

constexpr double zoomPerStep = 1.25;

QCPRange rangeOf(const ChartAxis& axis) {
    return {axis.range.low, axis.range.high};
}

/// As many of the chart's own ticks as have room for their labels.
class Ticker final : public QCPAxisTicker {
public:
    Ticker(ChartAxis source, const QCPAxis& axis) : source_(std::move(source)), axis_(axis) {}

    void generate(const QCPRange& range, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/,
                  QVector<double>& places, QVector<double>* /*subTicks*/, QVector<QString>* labels) override {
        // The axes are laid out only after their ticks are known, so their length is an estimate.
        const bool across = axis_.orientation() == Qt::Horizontal;
        const QRect whole = axis_.parentPlot()->viewport();
        const int length = std::max(across ? whole.width() - 80 : whole.height() - 85, 40);
        const QFontMetrics metrics(axis_.tickLabelFont());
        const int pitch = !source_.categories.empty() ? metrics.capHeight() + 3 : across ? 56 : 21;
        std::vector<Tick> ticks;
        const int calm = !source_.categories.empty() ? 64 : across ? 16 : 10;
        for (int most = std::clamp(length / pitch, 3, calm); most > 0; most -= 1 + most / 8) {
            ticks = ticksFor(source_, {range.lower, range.upper}, static_cast<std::size_t>(most));
            int widest = 0;
            for (const Tick& tick : ticks)
                widest = std::max(widest, metrics.horizontalAdvance(toQt(tick.label)));
            if (!across || (widest + 8) * std::ssize(ticks) <= length)
                break;
        }
        places.clear();
        if (labels != nullptr)
            labels->clear();
        for (const Tick& tick : ticks) {
            places << tick.at;
            if (labels != nullptr)
                *labels << toQt(tick.label);
        }
    }

private:
    ChartAxis source_;
    const QCPAxis& axis_;
};

/// Puts one of chart_painter.h's parts on a layer, so that it also appears in saved pictures.
class PaintedPart final : public QCPLayerable {
public:
    using Paint = void (*)(QPainter&, const Chart&, const ChartFrame&);

    PaintedPart(ChartPlot* plot, const QString& layer, Paint paint)
        : QCPLayerable(plot, layer), plot_(plot), paint_(paint) {}

protected:
    QRect clipRect() const override {
        return paint_ == paintCells || paint_ == paintBars ? plot_->frame().area : plot_->viewport();
    }
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
    void draw(QCPPainter* painter) override { paint_(*painter, plot_->chart(), plot_->frame()); }

private:
    ChartPlot* plot_;
    Paint paint_;
};

/// On two lines if one would be longer than that, as it is beside a low plot.
QString folded(QString label, int room) {
    qsizetype space = label.indexOf(' ', label.size() / 2 - 2);
    space = space < 0 ? label.lastIndexOf(' ') : space;
    if (space > 0 && QFontMetrics(smallFont()).horizontalAdvance(label) > room)
        label[space] = '\n';
    return label;
}

void setUpAxis(QCPAxis& axis, const ChartAxis& source) {
    axis.setScaleType(source.scale == AxisScale::Linear ? QCPAxis::stLinear : QCPAxis::stLogarithmic);
    axis.setTicker(QSharedPointer<Ticker>::create(source, axis));
    axis.setSubTicks(false);
    axis.setTickLength(0);
    axis.setTickPen(Qt::NoPen);
    axis.setBasePen(axis.orientation() == Qt::Horizontal ? QPen(colours().line) : QPen(Qt::NoPen));
    axis.setTickLabelFont(smallFont());
    axis.setTickLabelColor(colours().muted);
    axis.setLabelFont(smallFont());
    axis.setLabelColor(colours().muted);
    axis.setLabelPadding(4);
    axis.setPadding(2);
    axis.setLabel(toQt(axisLabel(source)));
    axis.grid()->setVisible(source.categories.empty());
    axis.grid()->setPen(QPen(colours().track));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

} // namespace

ChartPlot::ChartPlot(QWidget* parent) : QCustomPlot(parent) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSelectionRectMode(QCP::srmZoom);
    // Cached labels lose their sharpness where the display is scaled.
    setPlottingHint(QCP::phCacheLabels, false);
    axisRect()->setAutoMargins(QCP::msLeft | QCP::msBottom);
    new PaintedPart(this, "main", paintCells);
    new PaintedPart(this, "main", paintBars);
    new PaintedPart(this, "legend", paintAnnotations);
    new PaintedPart(this, "legend", paintHeading);
}

void ChartPlot::setChart(Chart chart) {
    const bool zoomed = xAxis->range() != rangeOf(chart_.x) || yAxis->range() != rangeOf(chart_.y);
    const bool keepZoom = zoomed && chart.title == chart_.title && !chart_.empty();
    chart_ = std::move(chart);
    rebuild();
    if (!keepZoom)
        resetZoom();
}

ChartFrame ChartPlot::frame() const {
    return {viewport(), axisRect()->rect(), [this](double x, double y) {
                // Far out of view, pixels would overflow the painter's integers.
                constexpr double reach = 30000;
                return QPointF(std::clamp(xAxis->coordToPixel(x), -reach, reach),
                               std::clamp(yAxis->coordToPixel(y), -reach, reach));
            }};
}

void ChartPlot::resetZoom() {
    xAxis->setRange(rangeOf(chart_.x));
    yAxis->setRange(rangeOf(chart_.y));
    replot(rpQueuedReplot);
}

void ChartPlot::rebuild() {
    clearPlottables();
    setBackground(colours().surface);
    selectionRect()->setPen(QPen(colours().accent));
    selectionRect()->setBrush(translucent(colours().accent, 0.15F));
    setUpAxis(*xAxis, chart_.x);
    setUpAxis(*yAxis, chart_.y);
    xAxis->setVisible(!chart_.empty());
    yAxis->setVisible(!chart_.empty());
    for (const Series& series : chart_.series) {
        if (!isBars(series))
            addGraphOf(series);
    }
    replot(rpQueuedReplot);
}

void ChartPlot::addGraphOf(const Series& series) {
    QVector<double> x;
    QVector<double> y;
    QVector<double> low;
    QVector<double> high;
    for (const ChartPoint& point : series.points) {
        x << point.x;
        y << point.y;
        low << (point.interval ? point.interval->low : point.y);
        high << (point.interval ? point.interval->high : point.y);
    }
    const auto graphOf = [&](const QVector<double>& values, const QPen& pen) {
        QCPGraph* added = addGraph();
        added->setData(x, values);
        added->setPen(pen);
        return added;
    };
    const QColor colour = seriesColour(series.colour);
    if (series.style == SeriesStyle::Line && low != high) {
        QCPGraph* band = graphOf(high, QPen(Qt::NoPen));
        band->setBrush(translucent(colour, 0.18F));
        band->setChannelFillGraph(graphOf(low, QPen(Qt::NoPen)));
    }
    QCPGraph* line = graphOf(y, penOf(series));
    if (series.style == SeriesStyle::Points)
        line->setLineStyle(QCPGraph::lsNone);
    if (series.style != SeriesStyle::Outline) {
        const double size = series.style == SeriesStyle::Line || x.size() > 60 ? 4 : 6;
        line->setScatterStyle({QCPScatterStyle::ssCircle, QPen(colour), QBrush(colour), size});
    }
}

void ChartPlot::zoom(double factor, QPointF centre) {
    xAxis->scaleRange(factor, xAxis->pixelToCoord(centre.x()));
    yAxis->scaleRange(factor, yAxis->pixelToCoord(centre.y()));
    replot(rpQueuedReplot);
}

void ChartPlot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange)
        rebuild();
    QCustomPlot::changeEvent(event);
}

void ChartPlot::mouseMoveEvent(QMouseEvent* event) {
    QCustomPlot::mouseMoveEvent(event);
    const QString tip =
        event->buttons() == Qt::NoButton ? tipAt(chart_, frame(), event->position()) : QString();
    QToolTip::showText(event->globalPosition().toPoint(), plainTip(tip), this);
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
    const QRect area = axisRect()->rect();
    const auto pan = [this](QCPAxis* axis, double from, double to) {
        const double shift = (to - from) / 8;
        axis->setRange(axis->pixelToCoord(from + shift), axis->pixelToCoord(to + shift));
        replot(rpQueuedReplot);
    };
    const double left = area.left();
    const double top = area.top();
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoom(1 / zoomPerStep, area.center());
    case Qt::Key_Minus:
        return zoom(zoomPerStep, area.center());
    case Qt::Key_Left:
        return pan(xAxis, left + area.width(), left);
    case Qt::Key_Right:
        return pan(xAxis, left, left + area.width());
    case Qt::Key_Up:
        return pan(yAxis, top + area.height(), top);
    case Qt::Key_Down:
        return pan(yAxis, top, top + area.height());
    default:
        QCustomPlot::keyPressEvent(event);
    }
}

void ChartPlot::updateLayout() {
    const int heading = headingHeight(chart_, viewport().width());
    QMargins margins = axisRect()->margins();
    margins.setTop(heading);
    margins.setRight(18);
    axisRect()->setMargins(margins);
    yAxis->setLabel(folded(toQt(axisLabel(chart_.y)), viewport().height() - heading - 36));
    QCustomPlot::updateLayout();
}

} // namespace clgauge::gui
