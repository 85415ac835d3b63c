#pragma once

#include "gui/workspace/window_actions.h"

#include <QStackedWidget>

namespace clgauge::gui {

class ComparePage;
class FleetView;
class HostPage;
class InspectPage;
class KernelPage;
class ProgramPage;
class RunPage;

/// Shows the page that is selected. A page is made when it is first needed.
class Pages final : public QStackedWidget {
    Q_OBJECT
public:
    Pages(Workspace& workspace, Selection& selection, const WindowActions& actions)
        : workspace_(workspace), selection_(selection), actions_(actions) {}

    void display();

    InspectPage* inspect();
    RunPage* results();
    KernelPage* kernel();
    ComparePage* compare();
    ProgramPage* program();

signals:
    void comparisonChanged();

private:
    QWidget* displayInspected(const Place& place);
    void pickDevice(const std::string& device);

    Workspace& workspace_;
    Selection& selection_;
    const WindowActions& actions_;
    InspectPage* inspect_ = nullptr;
    HostPage* host_ = nullptr;
    FleetView* fleet_ = nullptr;
    RunPage* results_ = nullptr;
    ComparePage* compare_ = nullptr;
    KernelPage* kernel_ = nullptr;
    ProgramPage* program_ = nullptr;
};

} // namespace clgauge::gui
