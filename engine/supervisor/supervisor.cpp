#include "supervisor/supervisor.h"

#include "supervisor/discovery/discovery.h"
#include "supervisor/discovery/gpu_search.h"
#include "supervisor/discovery/same_machine.h"
#include "supervisor/fleet/fleet_job.h"
#include "supervisor/jobs/continuation.h"
#include "supervisor/jobs/inspection.h"
#include "supervisor/jobs/measurement.h"
#include "supervisor/workers/device_worker.h"
#include "system/machine/environment.h"
#include "system/machine/wakefulness.h"

#include <algorithm>
#include <map>

namespace clgauge {
namespace {

SupervisorOptions withWorker(SupervisorOptions options) {
#ifdef _WIN32
    constexpr const char* name = "clgauge-worker.exe";
#else
    constexpr const char* name = "clgauge-worker";
#endif
    if (options.worker.empty())
        options.worker = thisProgram().parent_path() / name;
    return options;
}

} // namespace

/// The devices that a job was asked for.
class ChosenDevices {
public:
    explicit ChosenDevices(const std::vector<std::string>& ids) {
        for (const std::string& id : ids)
            places_.emplace(id, places_.size());
    }

    /// Those that the run has, in the order in which they were given.
    std::vector<std::string> in(const Run& run) const {
        std::vector<std::string> ids;
        for (const Device& device : run.devices) {
            if (places_.contains(device.id))
                ids.push_back(device.id);
        }
        std::ranges::sort(ids, {}, [&](const std::string& id) { return places_.at(id); });
        return ids;
    }

    bool has(const Device& device) const { return places_.contains(device.id); }

private:
    std::map<std::string, std::size_t> places_;
};

struct Supervisor::State {
    using DeviceJob =
        std::function<void(const Launcher&, Run&, Device&, const std::function<void()>& changed)>;

    explicit State(SupervisorOptions given) : options(withWorker(std::move(given))) {}

    void perform(Run& run, const FleetJob& job, const Observer& observer) {
        if (run.hosts.empty())
            job.work(local, run, observer);
        else
            runFleetJob(local, roster, run, job, observer);
    }

    void forEachDevice(Run& run, const std::vector<std::string>& ids, const Observer& observer,
                       const DeviceJob& job) {
        const ChosenDevices chosen(ids);
        const auto work = [&](const Launcher& launcher, Run& part, const Observer& partObserver) {
            Progress progress{.total = chosen.in(part).size()};
            const auto changed = [&] {
                if (partObserver)
                    partObserver(part, progress);
            };
            for (Device& device : part.devices) {
                if (!chosen.has(device))
                    continue;
                progress.device = device.id;
                job(launcher, part, device, changed);
                progress.fraction =
                    static_cast<double>(++progress.done) / static_cast<double>(progress.total);
                changed();
            }
        };
        perform(run, {[&](const Run& part) { return chosen.in(part).size(); }, work}, observer);
    }

    const SupervisorOptions options;
    std::atomic<bool> stopped = false;
    const Launcher local{options, stopped};
    HostRoster roster{local};
};

Supervisor::Supervisor(SupervisorOptions options) : state_(std::make_unique<State>(std::move(options))) {}

Supervisor::~Supervisor() = default;

Run Supervisor::catalogue() {
    return {.environment = currentEnvironment(), .benchmarks = WorkerLink(state_->local, "").benchmarks()};
}

Run Supervisor::discover(const Observer& observer) {
    state_->local.spares.clear();
    const std::vector<Host>& hosts = state_->roster.entries();
    // The hosts' catalogues are checked against this machine's.
    Run run =
        hosts.empty() && state_->options.thisMachine ? Run{.environment = currentEnvironment()} : catalogue();
    run.hosts = hosts;
    const auto steps = [&](const Run& part) -> std::size_t {
        return part.hosts.empty() && !state_->options.thisMachine ? 0 : 1;
    };
    const auto work = [](const Launcher& launcher, Run& part, const Observer& partObserver) {
        part = discoverDevices(launcher, part, partObserver);
    };
    if (steps(run) > 0)
        state_->perform(run, {steps, work}, observer);
    markSameMachines(run);
    return run;
}

void Supervisor::inspect(Run& run, const std::vector<std::string>& devices, const Observer& observer) {
    state_->forEachDevice(run, devices, observer,
                          [](const Launcher& launcher, Run& part, Device& device, const auto&) {
                              inspectDevice(launcher, part, device);
                          });
    state_->local.spares.clear();
}

void Supervisor::probe(Run& run, const std::vector<std::string>& devices, const Observer& observer) {
    state_->forEachDevice(run, devices, observer, probeDevice);
}

void Supervisor::findUnlistedGpus(Run& run) {
    const auto steps = [](const Run& part) -> std::size_t { return part.drivers.empty() ? 0 : 1; };
    const auto work = [](const Launcher& launcher, Run& part, const Observer&) {
        searchForGpus(launcher, part);
    };
    state_->perform(run, {steps, work}, {});
}

void Supervisor::withWorkers(Run& run, const std::vector<std::string>& devices,
                             const std::function<void(DeviceWorker&, Run&, const Device&)>& job) {
    state_->forEachDevice(run, devices, {},
                          [&](const Launcher& launcher, Run& part, Device& device, const auto&) {
                              DeviceWorker worker(launcher, part, device);
                              job(worker, part, device);
                          });
}

void Supervisor::measure(Run& run, const Plan& plan, const Observer& observer,
                         const Remeasuring& remeasuring) {
    KernelMeasurement kernel(run, plan);
    measure(run, plan, kernel, observer, remeasuring);
}

void Supervisor::measure(Run& run, const Plan& plan, KernelMeasurement& kernel, const Observer& observer,
                         const Remeasuring& remeasuring) {
    const Wakefulness awake;
    // An idle driver may hold device memory, or poll.
    state_->local.spares.clear();
    std::vector<Case> cases = casesOf(plan, run.benchmarks);
    std::vector<std::string> devices = plan.devices;
    std::chrono::milliseconds before{};
    if (run.results.empty()) {
        run.environment.started = currentTime();
    } else {
        before = run.environment.elapsed;
        keepWhatIsLeft(run, devices, cases);
    }
    const ChosenDevices chosen(devices);
    const auto steps = [&](const Run& part) { return cases.size() * chosen.in(part).size(); };
    const auto work = [&](const Launcher& launcher, Run& part, const Observer& partObserver) {
        measureDevices(launcher, part, chosen.in(part), cases, kernel, partObserver, remeasuring);
    };
    state_->perform(run, {steps, work, true}, observer);
    run.environment.elapsed += before;
    kernel.conclude(run);
}

void Supervisor::stop() {
    state_->stopped = true;
}

bool Supervisor::stopped() const {
    return state_->stopped;
}

} // namespace clgauge
