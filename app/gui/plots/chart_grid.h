#pragma once

#include "analysis/plot/chart.h"

#include <QScrollArea>

#include <vector>

namespace clgauge::gui {

class ChartView;

/// Charts side by side, as many as the width allows; further rows scroll.
class ChartGrid final : public QScrollArea {
public:
    explicit ChartGrid(QWidget* parent = nullptr);

    void setCharts(std::vector<Chart> charts);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();

    std::vector<ChartView*> views_; ///< Spare ones are hidden, not deleted: a dialog may belong to one.
    int shown_ = 0;
};

} // namespace clgauge::gui
