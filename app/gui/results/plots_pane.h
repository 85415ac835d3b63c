#pragma once

#include "analysis/results/results_table.h"
#include "analysis/verdicts/verdicts.h"
#include "gui/workspace/workspace.h"

#include <QFrame>

#include <functional>
#include <optional>
#include <utility>

class QLabel;
class QStackedWidget;

namespace clgauge::gui {

class ChartGrid;
class NoticePanel;
class Placeholder;
class PlotTabs;
class TimelinePane;
class TypesPane;

/// The plots of one row of the results, a tab for each kind. Only the open tab is drawn.
class PlotsPane final : public QFrame {
public:
    /// Calls `used` whenever the user turns to a tab.
    PlotsPane(Workspace& workspace, QAction* enlarge, std::function<void()> used);

    /// `measuring`: more results may come.
    void display(SharedRun run, const FigureRow& row, const std::vector<Verdict>& verdicts, bool measuring);

    /// Opens that tab for each row that has data for it, from the next display() on.
    void prefer(RowPlot plot);
    /// An empty tab stays open only because the user chose it for this benchmark. This ends that.
    void forgetChoice() { chosenFor_.clear(); }
    /// Whether it has started a run since it was last asked, to fill an empty tab.
    bool awaitsRun() { return std::exchange(awaitsRun_, false); }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    RowPlot tab() const;
    void turnToData();
    void redraw();
    void showContext();
    void showEmpty(const std::string& caption);
    /// What would fill the open tab, if this machine can measure it now.
    std::optional<Plan> planForTab() const;

    Workspace& workspace_;
    SharedRun run_;
    FigureRow row_;
    std::vector<Verdict> verdicts_;
    bool measuring_ = false;
    RowPlot preferred_;
    std::string chosenFor_; ///< The benchmark for which the user opened the tab.
    bool awaitsRun_ = false;

    PlotTabs* tabs_;
    QLabel* explanation_;
    NoticePanel* verdict_;
    QStackedWidget* views_;
    ChartGrid* charts_;
    TimelinePane* timeline_;
    TypesPane* types_;
    Placeholder* placeholder_;
};

} // namespace clgauge::gui
