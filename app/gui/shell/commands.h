#pragma once

#include "gui/shell/pages.h"
#include "gui/shell/run_files.h"

namespace clgauge::gui {

class SetupDialog;

/// Carries out the menus' commands on what is selected, and enables those that can be.
class Commands {
public:
    Commands(QWidget* window, Workspace& workspace, Selection& selection, const WindowActions& actions,
             RunFiles& files, Pages& pages);

    void enable();
    /// They follow what the page shows, so this comes after it is displayed.
    void enableExports();

private:
    void connectRunActions();
    void connectMachineActions();
    void enableProgramExports();
    void search();
    void setUpRun();
    void exportAs(const ExportFormat& format);
    void askForMachines(const Machine* changed);
    void setMachines(const std::vector<Machine>& machines);

    QWidget* window_;
    Workspace& workspace_;
    Selection& selection_;
    const WindowActions& actions_;
    RunFiles& files_;
    Pages& pages_;
    SetupDialog* setup_ = nullptr;
};

} // namespace clgauge::gui
