#pragma once

#include "gui/widgets/notices.h"
#include "gui/workspace/window_actions.h"
#include "gui/workspace/workspace.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QScrollArea;
class QStackedWidget;
class QTabBar;

namespace clgauge::gui {

class FleetView;
class NoticePanel;
class Placeholder;
class ResultsPage;

/// A run's name and note above its results, its fleet, or the reason why it has neither.
class RunPage final : public QWidget {
    Q_OBJECT
public:
    RunPage(Workspace& workspace, const WindowActions& actions);

    /// Shows that record as it is now, or that there is none.
    void display(int id);
    /// False where no figures are in view.
    bool focusFilter();

signals:
    void deviceActivated(const std::string& device);

private:
    void showHeader(const RunRecord& record);
    void showBody(const RunRecord& record);
    void showFleet(const SharedRun& run, bool measuring);
    void showInstead(const QString& title, const Notices& notices);
    FleetView* fleetView();

    Workspace& workspace_;
    int id_ = 0;
    Notices shownInstead_;
    bool viewChosen_ = false;
    /// In a large fleet, the run as far as one device goes, and what that was cut from.
    SharedRun oneDevice_;
    std::pair<SharedRun, std::string> cutFrom_;

    QLabel* title_;
    QLabel* subtitle_;
    QLabel* note_;
    QTabBar* views_;
    QPushButton* reword_;
    QPushButton* keep_;
    QPushButton* reopen_;
    QPushButton* continue_;
    QWidget* header_;
    NoticePanel* saving_;
    QStackedWidget* body_;
    Placeholder* placeholder_;
    QScrollArea* instead_;
    ResultsPage* results_;
    FleetView* fleet_ = nullptr;
};

} // namespace clgauge::gui
