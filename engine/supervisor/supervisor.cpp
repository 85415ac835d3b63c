#include "supervisor/supervisor.h"

#include "supervisor/discovery.h"
#include "supervisor/environment.h"
#include "supervisor/inspection.h"
#include "supervisor/measurement.h"

#include <uv.h>

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

std::filesystem::path workerBesideThisProgram() {
    std::array<char, 4096> text{};
    std::size_t length = text.size();
    if (uv_exepath(text.data(), &length) != 0)
        throw WorkerError("Cannot tell which folder clgauge is in, so its worker cannot be found.");
    const std::filesystem::path program(
        std::u8string(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(length)));
#ifdef _WIN32
    return program.parent_path() / "clgauge-worker.exe";
#else
    return program.parent_path() / "clgauge-worker";
#endif
}

using DeviceJob = std::function<void(Device&, const std::function<void()>& changed)>;

void forEachDevice(Run& run, const std::vector<std::string>& ids, const Observer& observer,
                   const DeviceJob& job) {
    Progress progress{.total = ids.size()};
    const auto changed = [&] {
        if (observer)
            observer(run, progress);
    };
    for (Device& device : run.devices) {
        if (std::find(ids.begin(), ids.end(), device.id) == ids.end())
            continue;
        progress.device = device.id;
        job(device, changed);
        progress.fraction = static_cast<double>(++progress.done) / static_cast<double>(progress.total);
        changed();
    }
}

} // namespace

struct Supervisor::State {
    Launcher launcher;
};

Supervisor::Supervisor(SupervisorOptions options) : state_(std::make_unique<State>()) {
    if (options.worker.empty())
        options.worker = workerBesideThisProgram();
    state_->launcher.options = std::move(options);
}

Supervisor::~Supervisor() = default;

Run Supervisor::catalogue() {
    return {.environment = currentEnvironment(), .benchmarks = WorkerLink(state_->launcher, "").benchmarks()};
}

Run Supervisor::discover(const Observer& observer) {
    state_->launcher.spares.clear();
    return discoverDevices(state_->launcher, observer);
}

void Supervisor::inspect(Run& run, const std::vector<std::string>& devices, const Observer& observer) {
    forEachDevice(run, devices, observer,
                  [&](Device& device, const auto&) { inspectDevice(state_->launcher, run, device); });
    state_->launcher.spares.clear();
}

void Supervisor::probe(Run& run, const std::vector<std::string>& devices, const Observer& observer) {
    forEachDevice(run, devices, observer, [&](Device& device, const auto& changed) {
        probeDevice(state_->launcher, run, device, changed);
    });
}

void Supervisor::measure(Run& run, const Plan& plan, const Observer& observer) {
    // An idle driver may hold device memory, or poll.
    state_->launcher.spares.clear();
    measurePlan(state_->launcher, run, plan, observer);
}

void Supervisor::stop() {
    state_->launcher.stopped = true;
}

bool Supervisor::stopped() const {
    return state_->launcher.stopped;
}

} // namespace clgauge
