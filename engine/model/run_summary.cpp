#include "model/run_summary.h"

#include "model/names.h"
#include "text/lists.h"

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

RunSummary summarise(const Run& run) {
    RunSummary summary{run.name, run.note, run.environment.started, subjectOf(run), endingOf(run)};
    for (std::size_t index = 0; index < run.devices.size(); ++index) {
        const Device& device = run.devices[index];
        if (!run.plan || contains(run.plan->devices, device.id))
            summary.devices.push_back({device.id, device.name, device.host, platformOf(run, device).name,
                                       textOf(device.properties, "CL_DRIVER_VERSION"), index});
    }
    return summary;
}

} // namespace clgauge
