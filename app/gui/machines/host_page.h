#pragma once

#include "gui/widgets/notices.h"
#include "gui/workspace/window_actions.h"
#include "gui/workspace/workspace.h"

#include <QStackedWidget>

class QScrollArea;

namespace clgauge::gui {

class Placeholder;

/// Another machine that has given no device: that it can be reached or is being, or why it could not be and
/// what to do.
class HostPage final : public QStackedWidget {
public:
    HostPage(Workspace& workspace, const WindowActions& actions);

    void display(const std::string& label);

private:
    void offerToConnect(const Machine& machine);
    void showConnecting(const Machine& machine);
    void showFailure(const Machine& machine, const Host& host);

    Workspace& workspace_;
    const WindowActions& actions_;
    std::string label_;
    Notices notices_;
    Placeholder* placeholder_;
    QScrollArea* failure_;
};

} // namespace clgauge::gui
