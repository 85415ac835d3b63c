#include "clgauge/engine.h"

#include "analysis/results/results_table.h"
#include "model/json/run_json.h"
#include "model/names.h"
#include "report/export.h"
#include "store/run_file.h"
#include "supervisor/jobs/planning.h"
#include "supervisor/supervisor.h"
#include "system/processes/standard_streams.h"
#include "text/input_error.h"

namespace clgauge::api {
namespace {

/// The engine's own exceptions are not exported, so the caller could not name them.
template <class Job>
auto withPublicErrors(const Job& job) {
    try {
        return job();
    } catch (const InputError& error) {
        throw Error(error.what());
    } catch (const WorkerError& error) {
        throw Error(error.what());
    }
}

clgauge::Plan withoutDevices(const Plan& asked) {
    if (asked.suite != nameOf(Suite::Quick) && asked.suite != nameOf(Suite::Full))
        throw Error("Unknown suite \"" + asked.suite + "\". Use quick or full.");
    clgauge::Plan plan{.suite = asked.suite == nameOf(Suite::Full) ? Suite::Full : Suite::Quick,
                       .benchmarks = asked.benchmarks};
    for (const std::string& queue : asked.queues)
        plan.queues.push_back(parseQueueMode(queue));
    for (const std::string& localSize : asked.localSizes)
        plan.localSizes.push_back(parseLocalSizeRequest(localSize));
    return plan;
}

} // namespace

struct Run::Contents {
    explicit Contents(clgauge::Run whole) : run(std::move(whole)) {}
    clgauge::Run run;
};

Run::Run(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

Run Run::open(const std::filesystem::path& file) {
    return withPublicErrors([&] { return Run(std::make_shared<Contents>(readRun(file))); });
}

std::vector<Device> Run::devices() const {
    std::vector<Device> devices;
    for (const clgauge::Device& device : contents_->run.devices)
        devices.push_back({device.id, device.name, platformOf(contents_->run, device).name});
    return devices;
}

std::vector<Figure> Run::figures() const {
    std::vector<Figure> figures;
    for (const Result& result : contents_->run.results) {
        if (!result.headline)
            continue;
        std::string reason = result.reason;
        for (const std::string& sentence : result.value ? marksInFull(result) : std::vector<std::string>())
            reason += (reason.empty() ? "" : " ") + sentence;
        figures.push_back({result.device, result.benchmark, toString(result.queue),
                           std::string(nameOf(result.status)), result.value, result.unit, reason});
    }
    return figures;
}

std::string Run::json() const {
    return json(KernelSource::LeftOut);
}

std::string Run::json(KernelSource source) const {
    return toJson(shareable(contents_->run, {.source = source == KernelSource::Included}));
}

void Run::save(const std::filesystem::path& file) const {
    save(file, KernelSource::LeftOut);
}

void Run::save(const std::filesystem::path& file, KernelSource source) const {
    withPublicErrors([&] { exportRun(contents_->run, file, {.source = source == KernelSource::Included}); });
}

struct Engine::State {
    explicit State(const std::filesystem::path& worker) : supervisor({.worker = worker}) {
        fillClosedStreams();
    }
    Supervisor supervisor;
};

Engine::Engine(const std::filesystem::path& worker)
    : state_(withPublicErrors([&] { return std::make_unique<State>(worker); })) {}

Engine::~Engine() = default;

Run Engine::discover() {
    return withPublicErrors(
        [&] { return Run(std::make_shared<Run::Contents>(state_->supervisor.discover())); });
}

Run Engine::measure(const Plan& plan, const std::function<void(double)>& progress) {
    return withPublicErrors([&] {
        Supervisor& supervisor = state_->supervisor;
        clgauge::Plan checked = withoutDevices(plan);
        clgauge::Run run = supervisor.discover();
        if (!supervisor.stopped()) {
            if (run.devices.empty())
                throw Error("There is no OpenCL device to measure. \"clgauge doctor\" says why.");
            checked.devices = selectDevices(run, plan.devices);
            checkPlan(run, checked);
            supervisor.measure(run, checked, [&](const clgauge::Run&, const Progress& now) {
                if (progress)
                    progress(now.fraction);
            });
            fitInRunFile(run);
        }
        return Run(std::make_shared<Run::Contents>(std::move(run)));
    });
}

void Engine::stop() {
    state_->supervisor.stop();
}

} // namespace clgauge::api
