#include "gui/kernel/kernel_builder.h"

#include "supervisor/kernel_jobs.h"
#include "text/strings.h"

#include <algorithm>

namespace clgauge::gui {

KernelBuilder::KernelBuilder(Workspace& workspace) : workspace_(workspace) {
    pause_.setSingleShot(true);
    pause_.setInterval(700);
    connect(&pause_, &QTimer::timeout, this, &KernelBuilder::build);
    connect(&workspace_, &Workspace::checksChanged, this, &KernelBuilder::invalidate);
}

void KernelBuilder::follow(const KernelSetup& setup) {
    KernelSetup compiled{.file = setup.file,
                         .source = setup.source,
                         .filesBefore = setup.filesBefore,
                         .options = setup.options,
                         .includeFolders = setup.includeFolders,
                         .defines = setup.defines,
                         .where = setup.where};
    if (compiled == setup_)
        return;
    setup_ = std::move(compiled);
    invalidate();
}

void KernelBuilder::invalidate() {
    workspace_.jobs().cancelSideJob(this);
    pause_.stop();
    const std::vector<std::string>& devices = workspace_.checkedDevices();
    const bool remote = std::ranges::any_of(devices, [this](const std::string& id) {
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
    workspace_.jobs().startSideJob(
        this,
        [this, setup = setup_, devices = workspace_.checkedDevices()](Supervisor& supervisor, Run& machine) {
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

bool KernelBuilder::hasWork() const {
    return !workspace_.checkedDevices().empty() && !trimmed(setup_.source).empty();
}

void KernelBuilder::enter(State state) {
    state_ = state;
    emit changed();
}

} // namespace clgauge::gui
