#include "gui/shell/pages.h"

#include "gui/compare/compare_page.h"
#include "gui/inspect/inspect_page.h"
#include "gui/kernel/kernel_page.h"
#include "gui/machines/fleet_view.h"
#include "gui/machines/host_page.h"
#include "gui/recording/program_page.h"
#include "gui/run/run_page.h"

namespace clgauge::gui {

void Pages::display() {
    switch (selection_.page()) {
    case Page::Inspect:
        setCurrentWidget(displayInspected(selection_.place()));
        break;
    case Page::Results:
        setCurrentWidget(results());
        results_->display(selection_.run());
        break;
    case Page::Compare:
        setCurrentWidget(compare());
        break;
    case Page::Kernel:
        setCurrentWidget(kernel());
        break;
    case Page::Program:
        setCurrentWidget(program());
        program_->display();
        break;
    }
}

QWidget* Pages::displayInspected(const Place& place) {
    if (place.kind == Place::Kind::Host) {
        if (host_ == nullptr)
            addWidget(host_ = new HostPage(workspace_, actions_));
        host_->display(place.host);
        return host_;
    }
    if (place.kind == Place::Kind::Fleet) {
        if (fleet_ == nullptr) {
            addWidget(fleet_ = new FleetView);
            connect(fleet_, &FleetView::deviceActivated, this, &Pages::pickDevice);
        }
        fleet_->display(workspace_.machine());
        return fleet_;
    }
    inspect()->display(place);
    return inspect_;
}

void Pages::pickDevice(const std::string& device) {
    selection_.pick({Place::Kind::Device, selection_.place().record, device});
}

InspectPage* Pages::inspect() {
    if (inspect_ == nullptr)
        addWidget(inspect_ = new InspectPage(workspace_, actions_.refresh, actions_.addMachine));
    return inspect_;
}

RunPage* Pages::results() {
    if (results_ == nullptr) {
        addWidget(results_ = new RunPage(workspace_, actions_));
        connect(results_, &RunPage::deviceActivated, this, &Pages::pickDevice);
    }
    return results_;
}

KernelPage* Pages::kernel() {
    if (kernel_ == nullptr) {
        addWidget(kernel_ = new KernelPage(workspace_));
        connect(kernel_, &KernelPage::plotsWanted, this, [this](int run) {
            if (workspace_.findRecord(run) != nullptr)
                selection_.showRun(run, false);
        });
    }
    return kernel_;
}

ProgramPage* Pages::program() {
    if (program_ == nullptr) {
        addWidget(program_ = new ProgramPage(workspace_, actions_));
        connect(program_, &ProgramPage::changed, this, [this] { selection_.turnTo(Page::Program); });
    }
    return program_;
}

ComparePage* Pages::compare() {
    if (compare_ == nullptr) {
        addWidget(compare_ = new ComparePage(workspace_, actions_.runQuick));
        connect(compare_, &ComparePage::comparisonChanged, this, &Pages::comparisonChanged);
    }
    return compare_;
}

} // namespace clgauge::gui
