#include "model/run_summary.h"

#include "model/names.h"

#include <fmt/core.h>

#include <algorithm>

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
    const LocalSizeRequest sweep{LocalSizeChoice::Sweep};
    if (std::find(plan.localSizes.begin(), plan.localSizes.end(), sweep) != plan.localSizes.end())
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
    const bool stopped = std::any_of(run.results.begin(), run.results.end(),
                                     [](const Result& result) { return result.status == Status::Cancelled; });
    return stopped ? RunEnding::Stopped : RunEnding::Finished;
}

} // namespace

RunSummary summarise(const Run& run) {
    RunSummary summary{run.name, run.note, run.environment.started, subjectOf(run), endingOf(run)};
    for (std::size_t index = 0; index < run.devices.size(); ++index) {
        const Device& device = run.devices[index];
        if (!run.plan || std::count(run.plan->devices.begin(), run.plan->devices.end(), device.id) > 0)
            summary.devices.push_back({device.id, device.name, device.host, platformOf(run, device).name,
                                       textOf(device.properties, "CL_DRIVER_VERSION"), index});
    }
    return summary;
}

} // namespace clgauge
