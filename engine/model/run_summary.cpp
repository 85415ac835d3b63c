#include "model/run_summary.h"

#include "model/names.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace clgauge {
namespace {

std::string subjectOf(const Run& run) {
    if (!run.plan)
        return "Devices only";
    const Plan& plan = *run.plan;
    std::string subject = plan.suite == Suite::Quick ? "Quick suite" : "Full suite";
    if (!isKnown(plan.suite))
        subject = "Suite " + std::string(nameOf(plan.suite));
    if (plan.benchmarks.size() == 1) {
        const Benchmark* only = findBenchmark(run, plan.benchmarks.front());
        subject = only != nullptr && !only->title.empty() ? only->title : plan.benchmarks.front();
    } else if (!plan.benchmarks.empty()) {
        subject = fmt::format("{} benchmarks", plan.benchmarks.size());
    }
    if (contains(plan.localSizes, LocalSizeRequest{LocalSizeChoice::Sweep}))
        subject += ", sweep";
    if (plan.queues.size() > 1)
        subject += ", queues";
    return subject;
}

RunEnding endingOf(const Run& run) {
    for (const Finding& finding : run.findings) {
        if (finding.kind == runInterrupted)
            return RunEnding::Interrupted;
        if (finding.kind == runFailed)
            return RunEnding::Failed;
    }
    const bool stopped = std::ranges::count(run.results, Status::Cancelled, &Result::status) > 0;
    return stopped ? RunEnding::Stopped : RunEnding::Finished;
}

} // namespace

bool isYardstick(const Run& run, const Result& result) {
    const auto harmless = [](Mark mark) {
        return mark == Mark::Noisy || mark == Mark::Drifting || mark == Mark::TimerDistrusted;
    };
    const bool tuned =
        result.localSizeChoice == LocalSizeChoice::Auto || result.localSizeChoice == LocalSizeChoice::Sweep;
    if (!result.headline || result.value.value_or(0) <= 0 || !tuned || result.queue != QueueMode::inOrder() ||
        !std::ranges::all_of(result.marks, harmless))
        return false;
    const Role role = traitsOf(run, result.benchmark).role;
    return role == Role::ComputeRoof || role == Role::MemoryRoof || role == Role::Sustained;
}

RunSummary summarise(const Run& run) {
    std::map<std::string_view, std::vector<KeptFigure>> figures;
    for (const Result& result : run.results) {
        if (isYardstick(run, result))
            figures[result.device].push_back(
                {result.benchmark, findBenchmark(run, result.benchmark)->revision, *result.value});
    }
    RunSummary summary{run.name, run.note, run.environment.started, subjectOf(run), endingOf(run)};
    for (std::size_t index = 0; index < run.devices.size(); ++index) {
        const Device& device = run.devices[index];
        if (!run.plan || contains(run.plan->devices, device.id))
            summary.devices.push_back({device.id, device.name, device.host, platformOf(run, device).name,
                                       textOf(device.properties, "CL_DRIVER_VERSION"), index,
                                       numberOf(device.properties, "CL_DEVICE_MAX_COMPUTE_UNITS").value_or(0),
                                       figures[device.id]});
    }
    return summary;
}

} // namespace clgauge
