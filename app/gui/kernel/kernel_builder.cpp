#include "gui/kernel/kernel_builder.h"

#include "supervisor/kernel_jobs.h"
#include "text/strings.h"

#include <algorithm>

namespace clgauge::gui {

KernelBuilder::KernelBuilder(Workspace& workspace)
    : workspace_(workspace), devices_(workspace.checkedDevices()) {
    pause_.setSingleShot(true);
    pause_.setInterval(700);
    connect(&pause_, &QTimer::timeout, this, &KernelBuilder::build);
    connect(&workspace_, &Workspace::checksChanged, this, [this] {
        if (std::exchange(devices_, workspace_.checkedDevices()) != workspace_.checkedDevices())
            invalidate();
    });
}

void KernelBuilder::follow(const KernelSetup& setup) {
    KernelSetup compiled{.file = setup.file,
                         .source = setup.source,
                         .options = setup.options,
                         .includeFolders = setup.includeFolders,
                         .defines = setup.defines};
    if (compiled == setup_)
        return;
    setup_ = std::move(compiled);
    invalidate();
}

void KernelBuilder::invalidate() {
    workspace_.cancelSideJob(this);
    pause_.stop();
    const bool remote = std::any_of(devices_.begin(), devices_.end(), [this](const std::string& id) {
        const Device* device = findDevice(*workspace_.machine(), id);
        return device != nullptr && !device->host.empty();
    });
    if (!hasWork())
        builds_.clear();
    else if (!remote)
        pause_.start();
    enter(!hasWork() ? State::Idle : remote ? State::Stale : State::Building);
}

void KernelBuilder::build() {
    pause_.stop();
    if (!hasWork())
        return;
    enter(State::Building);
    workspace_.startSideJob(
        this,
        [this, setup = setup_, devices = devices_](Supervisor& supervisor, Run& machine) {
            return [this, builds = buildKernel(supervisor, machine, devices, setup)] {
                builds_ = builds;
                enter(State::Built);
            };
        },
        [this](const QString& reason) {
            builds_.clear();
            problem_ = reason;
            enter(State::Failed);
        });
}

void KernelBuilder::forget() {
    builds_.clear();
}

bool KernelBuilder::hasWork() const {
    return !devices_.empty() && !trimmed(setup_.source).empty();
}

void KernelBuilder::enter(State state) {
    state_ = state;
    emit changed();
}

} // namespace clgauge::gui
