#include "gui/plots/chart_grid.h"

#include "gui/plots/chart_view.h"

#include <algorithm>

namespace clgauge::gui {

ChartGrid::ChartGrid(QWidget* parent) : QScrollArea(parent) {
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidget(new QWidget);
    widget()->setProperty("look", "clear");
    viewport()->setProperty("look", "clear");
}

void ChartGrid::setCharts(std::vector<Chart> charts) {
    while (views_.size() < charts.size())
        views_.push_back(new ChartView(widget()));
    shown_ = static_cast<int>(charts.size());
    for (std::size_t index = 0; index < views_.size(); ++index) {
        views_[index]->setChart(index < charts.size() ? std::move(charts[index]) : Chart{});
        views_[index]->setVisible(index < charts.size());
    }
    arrange();
}

void ChartGrid::resizeEvent(QResizeEvent* event) {
    arrange();
    QScrollArea::resizeEvent(event);
}

void ChartGrid::arrange() {
    if (shown_ == 0)
        return;
    constexpr int gap = 16;
    constexpr int narrowest = 420;
    const QSize room = viewport()->size();
    // From the outer size, which does not depend on whether a scroll bar is needed.
    const int columns = std::clamp(width() / narrowest, 1, shown_);
    const int rows = (shown_ + columns - 1) / columns;
    // Where there is more below, the next title peeps out to say so.
    int height = rows == 1 ? room.height()
                           : std::max((room.height() + gap) / rows - gap, std::min(room.height() - 36, 340));
    const int each = (room.width() + gap) / columns - gap;
    for (const ChartView* view : views_) {
        const Chart& chart = view->chart();
        height = std::max(height, chart.cells.empty()
                                      ? std::max(90, 44 + 17 * static_cast<int>(chart.y.ticks.size())) +
                                            ChartView::headingHeight(chart, each)
                                      : 70 + 14 * static_cast<int>(chart.y.categories.size()));
    }
    for (int index = 0; index < shown_; ++index)
        views_[static_cast<std::size_t>(index)]->setGeometry(index % columns * (each + gap),
                                                             index / columns * (height + gap), each, height);
    widget()->resize(room.width(), rows * (height + gap) - gap);
}

} // namespace clgauge::gui
