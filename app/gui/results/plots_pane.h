#pragma once

#include "analysis/results/results_table.h"
#include "analysis/verdicts/verdicts.h"
#include "gui/workspace/workspace.h"

#include <QFrame>

#include <optional>

class QLabel;
class QStackedWidget;
class QTabBar;

namespace clgauge::gui {

class ChartGrid;
class NoticePanel;
class Placeholder;
class TimelinePane;
class TypesPane;

/// The plots of one row of the results, a tab for each kind. Only the open tab is drawn.
class PlotsPane final : public QFrame {
public:
    enum class Tab { Samples, Phases, Curves, WorkGroups, Queues, Timeline, Roofline, Types };

    PlotsPane(Workspace& workspace, QAction* enlarge);

    /// `measuring`: more results may come.
    void display(SharedRun run, const FigureRow& row, const std::vector<Verdict>& verdicts, bool measuring);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    Tab tab() const;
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

    QTabBar* tabs_;
    QLabel* explanation_;
    NoticePanel* verdict_;
    QStackedWidget* views_;
    ChartGrid* charts_;
    TimelinePane* timeline_;
    TypesPane* types_;
    Placeholder* placeholder_;
};

} // namespace clgauge::gui
