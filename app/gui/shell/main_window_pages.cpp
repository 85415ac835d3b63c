// The part of MainWindow that decides what is in view.

#include "gui/shell/main_window.h"

#include "gui/compare/compare_page.h"
#include "gui/inspect/inspect_page.h"
#include "gui/kernel/kernel_page.h"
#include "gui/machines/fleet_view.h"
#include "gui/machines/host_page.h"
#include "gui/run/run_page.h"
#include "gui/sidebar/sidebar.h"

#include <QTabBar>

#include <algorithm>

namespace clgauge::gui {

void MainWindow::display() {
    if (files_.adding())
        return;
    settleShownRun();
    settleInspected();
    Place selected;
    if (page() == Page::Inspect)
        selected = inspected_;
    else if (page() == Page::Results)
        selected = {Place::Kind::Run, shownRecord_};
    sidebar_->display(selected, shownRecord_);
    workspace_.setCheckedDevices(sidebar_->checkedDevices());
    enableActions();

    switch (page()) {
    case Page::Inspect:
        pages_->setCurrentWidget(displayInspected());
        break;
    case Page::Results:
        pages_->setCurrentWidget(runPage());
        results_->display(shownRecord_);
        break;
    case Page::Compare:
        pages_->setCurrentWidget(comparePage());
        break;
    case Page::Kernel:
        pages_->setCurrentWidget(kernelPage());
        break;
    }
}

void MainWindow::settleShownRun() {
    if (workspace_.findRecord(shownRecord_) == nullptr)
        shownRecord_ = workspace_.findRecord(afterShown_) != nullptr ? afterShown_ : 0;
    const std::vector<RunRecord>& records = workspace_.records();
    if (shownRecord_ == 0 && page() == Page::Results && !records.empty() &&
        records.back().source != RunRecord::Source::Reference)
        shownRecord_ = records.back().id;
    workspace_.library().hold(shownRecord_);
}

void MainWindow::settleInspected() {
    const RunRecord* record = workspace_.findRecord(inspected_.record);
    const Run& machine = *workspace_.machine();
    // A machine that has answered is shown by its first device.
    if (const Host* host = findHost(machine, inspected_.host); host != nullptr && host->problem.empty()) {
        const auto first = std::find_if(machine.devices.begin(), machine.devices.end(),
                                        [&](const Device& device) { return device.host == host->label; });
        if (first != machine.devices.end())
            inspected_ = {Place::Kind::Device, 0, first->id};
    }
    if (pickedByUser_ && inspected_.record == 0 && isListed(inspected_, machine))
        return;
    if (record != nullptr && record->run && isListed(inspected_, *record->run))
        return;
    inspected_ =
        machine.devices.empty() ? Place{} : Place{Place::Kind::Device, 0, machine.devices.front().id};
}

QWidget* MainWindow::displayInspected() {
    if (inspected_.kind == Place::Kind::Host) {
        if (host_ == nullptr)
            pages_->addWidget(host_ = new HostPage(workspace_, actions_));
        host_->display(inspected_.host);
        return host_;
    }
    if (inspected_.kind == Place::Kind::Fleet) {
        if (fleet_ == nullptr) {
            pages_->addWidget(fleet_ = new FleetView);
            connect(fleet_, &FleetView::deviceActivated, this, [this](const std::string& device) {
                pick({Place::Kind::Device, 0, device});
            });
        }
        fleet_->display(workspace_.machine());
        return fleet_;
    }
    inspectPage()->display(inspected_);
    if (inspected_.kind == Place::Kind::Device && inspected_.record == 0)
        workspace_.inspect(inspected_.device);
    return inspect_;
}

void MainWindow::pick(const Place& place) {
    if (place.record != 0)
        shownRecord_ = place.record;
    if (place.kind != Place::Kind::Run) {
        inspected_ = place;
        pickedByUser_ = true;
    }
    turnTo(place.kind == Place::Kind::Run ? Page::Results : Page::Inspect);
}

void MainWindow::showRun(int id) {
    const RunRecord& record = *workspace_.findRecord(id);
    const SharedRun run = record.run;
    shownRecord_ = id;
    // A file that is opened on the Compare page is meant to be compared.
    if (page() == Page::Compare && record.source == RunRecord::Source::File) {
        comparePage()->add(id);
        display();
    } else if (run && !run->plan && run->results.empty() && !run->devices.empty() && !isFleet(*run)) {
        pick({Place::Kind::Device, id, run->devices.front().id});
    } else {
        turnTo(Page::Results);
    }
}

void MainWindow::turnTo(Page page) {
    {
        const QSignalBlocker once(tabs_);
        tabs_->setCurrentIndex(static_cast<int>(page));
    }
    display();
}

Page MainWindow::page() const {
    return static_cast<Page>(tabs_->currentIndex());
}

InspectPage* MainWindow::inspectPage() {
    if (inspect_ == nullptr)
        pages_->addWidget(inspect_ = new InspectPage(workspace_, actions_.refresh, actions_.addMachine));
    return inspect_;
}

RunPage* MainWindow::runPage() {
    if (results_ == nullptr) {
        pages_->addWidget(results_ = new RunPage(workspace_, actions_));
        connect(results_, &RunPage::deviceActivated, this, [this](const std::string& device) {
            pick({Place::Kind::Device, shownRecord_, device});
        });
    }
    return results_;
}

ComparePage* MainWindow::comparePage() {
    if (compare_ == nullptr) {
        pages_->addWidget(compare_ = new ComparePage(workspace_, actions_.runQuick));
        connect(compare_, &ComparePage::comparisonChanged, this, &MainWindow::enableActions);
    }
    return compare_;
}

KernelPage* MainWindow::kernelPage() {
    if (kernel_ == nullptr)
        pages_->addWidget(kernel_ = new KernelPage(workspace_));
    return kernel_;
}

} // namespace clgauge::gui
