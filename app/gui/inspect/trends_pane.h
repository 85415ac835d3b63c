#pragma once

#include "analysis/sheets/device_trends.h"

#include <QStackedWidget>

class QTableView;

namespace clgauge::gui {

class ChartView;
class Placeholder;
class TrendModel;

/// Each figure of a device with its course over the history, beside the chart of the selected one.
class TrendsPane final : public QStackedWidget {
public:
    TrendsPane();

    /// The same figure stays selected.
    void setTrends(DeviceTrends trends, std::size_t colour);
    void select(const std::string& benchmark);

private:
    void showChart();

    std::string selected_;
    TrendModel* model_;
    Placeholder* placeholder_;
    QTableView* table_;
    ChartView* chart_;
};

} // namespace clgauge::gui
