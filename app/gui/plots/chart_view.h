#pragma once

#include "analysis/plot/chart.h"
#include "gui/plots/picture.h"

#include <QWidget>

class QLabel;

namespace clgauge::gui {

class ChartPlot;

/// A Chart above its caption. Hovering shows a value; a drag, Ctrl+wheel, + and - zoom; the arrow keys pan;
/// a double click shows it all again.
class ChartView final : public QWidget {
    Q_OBJECT
public:
    explicit ChartView(QWidget* parent = nullptr);

    /// Keeps the user's zoom if it is the same chart with more in it.
    void setChart(Chart chart);
    const Chart& chart() const;

    /// With its caption.
    Picture picture() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();

    ChartPlot* plot_;
    QWidget* menu_;
    QWidget* captionHint_;
    QLabel* caption_;
};

} // namespace clgauge::gui
