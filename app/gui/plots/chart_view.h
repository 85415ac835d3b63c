#pragma once

#include "analysis/plot/axes.h"
#include "analysis/plot/chart.h"
#include "gui/plots/picture.h"

#include <QWidget>

#include <optional>

class QLabel;

namespace clgauge::gui {

/// A Chart above its caption. Hovering shows a value; a drag, Ctrl+wheel, + and - zoom; the arrow keys pan;
/// Ctrl with Left and Right steps through the values; a double click shows it all again.
class ChartView final : public QWidget {
    Q_OBJECT
public:
    explicit ChartView(QWidget* parent = nullptr);

    /// The room that the title and the legend need above the axes.
    static int headingHeight(const Chart& chart, int width);

    /// Keeps the user's zoom if it is the same chart with more in it.
    void setChart(Chart chart);
    /// Its ranges are what is in view.
    const Chart& chart() const { return chart_; }

    bool zoomed() const { return chart_.x.range != wholeX_ || chart_.y.range != wholeY_; }

    /// With its caption.
    Picture picture() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();
    /// Gives back what it painted, for tipAt().
    Drawing paint(QPainter& painter, QSize size, const std::string& title, int titleRoom) const;
    void showZoom();
    void stepThroughValues(int direction);
    void resetZoom();
    Axes axes() const;
    /// Fills the plot with what is now in that part of the widget, or would be beyond it.
    void zoomTo(const QRectF& part);
    void zoom(double factor, QPointF centre);

    Chart chart_;
    Interval wholeX_;
    Interval wholeY_;
    Drawing painted_;
    std::optional<QRectF> dragged_;
    QSize plotSize_;                     ///< What the caption leaves.
    std::optional<std::size_t> stepped_; ///< Index into the tipped spots of what is painted.
    QAction* reset_;
    QWidget* resetButton_;
    QWidget* menu_;
    QWidget* captionHint_;
    QLabel* caption_;
};

} // namespace clgauge::gui
