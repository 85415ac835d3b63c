#include "gui/machines/host_page.h"

#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/plain_text.h"
#include "gui/widgets/notice_panel.h"
#include "gui/widgets/placeholder.h"

#include <QAction>
#include <QPushButton>
#include <QScrollArea>

#include <algorithm>

namespace clgauge::gui {

HostPage::HostPage(Workspace& workspace, const WindowActions& actions)
    : workspace_(workspace), actions_(actions), placeholder_(new Placeholder), failure_(scrolling()) {
    addWidget(placeholder_);
    addWidget(failure_);
}

void HostPage::display(const std::string& label) {
    if (std::exchange(label_, label) != label)
        notices_.clear();
    const Machine* machine = workspace_.machines().machineOf(label);
    const Host* host = findHost(*workspace_.machine(), label);
    if (machine == nullptr || host == nullptr)
        return;
    if (workspace_.machines().uncontacted().contains(label))
        offerToConnect(*machine);
    else if (workspace_.machines().connecting(label))
        showConnecting(*machine);
    else
        showFailure(*machine, *host);
}

void HostPage::offerToConnect(const Machine& machine) {
    placeholder_->say(
        toQt(label_) + " is not connected",
        machine.launcher.empty()
            ? QString("Connecting lists its devices through ssh, with your own keys.")
            : "Connecting lists its devices, which may cost a scheduler a short job. It runs: " +
                  toQt(machine.launcher));
    placeholder_->offer("Connect", [this] { workspace_.machines().reconnect({label_}); });
    if (const std::size_t count = workspace_.machines().uncontacted().size(); count > 1)
        placeholder_->offerInstead(QString("Connect to all %1").arg(count),
                                   [this] { actions_.connectMachines->trigger(); });
    setCurrentWidget(placeholder_);
}

void HostPage::showConnecting(const Machine& machine) {
    const MachineListing& machines = workspace_.machines();
    QString text = machine.launcher.empty()
                       ? QString("Starting clgauge-worker there through ssh, with your own keys.")
                       : "Starting clgauge-worker through: " + toQt(machine.launcher);
    if (machines.paused())
        text = "This waits until the run has ended, so as not to disturb it.";
    else if (!machines.waiting().empty())
        text += "\n\n" + toQt(machines.waiting());
    placeholder_->say("Connecting to " + toQt(label_), text);
    if (actions_.removeMachine->isEnabled())
        placeholder_->offer("Give up and remove it", [this] { actions_.removeMachine->trigger(); });
    setCurrentWidget(placeholder_);
}

void HostPage::showFailure(const Machine& machine, const Host& host) {
    Notices notices = findingNotices(*workspace_.machine(),
                                     [&](const Finding& finding) { return finding.host == host.label; });
    if (notices.empty())
        notices.push_back(
            {Severity::Warning, host.problem.empty() ? "Its drivers list no device." : host.problem});
    const Run& listing = *workspace_.machine();
    if (std::ranges::any_of(listing.findings,
                            [&](const Finding& finding) {
                                return finding.host == host.label && (finding.kind == "worker-missing" ||
                                                                      finding.kind == "worker-mismatch");
                            }) &&
        !machine.launcher.empty())
        notices.front().advice +=
            "\nIn this window, the worker's path goes into the Worker field, under Change.";
    setCurrentWidget(failure_);
    // Other machines answer all the while, and the user may be selecting a command to copy.
    if (std::exchange(notices_, notices) == notices)
        return;
    QPushButton* again = styledButton("Try again", "primary");
    connect(
        again, &QPushButton::clicked, this, [this] { workspace_.machines().reconnect({label_}); },
        Qt::QueuedConnection);
    const QString title =
        toQt(host.label) + (host.problem.empty() ? " has no OpenCL device" : " cannot be used");
    setScrolled(failure_, problemPage(title, notices,
                                      rowOf({again,
                                             boundTo(styledButton("Change…", ""), actions_.changeMachine),
                                             boundTo(styledButton("Remove", ""), actions_.removeMachine),
                                             {}})));
}

} // namespace clgauge::gui
