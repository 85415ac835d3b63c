#include "supervisor/jobs/continuation.h"

#include "analysis/verdicts/verdicts.h"
#include "model/json/consistency.h"
#include "model/run_summary.h"
#include "supervisor/jobs/device_sharing.h"
#include "system/machine/environment.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace clgauge {
namespace {

/// A device, a benchmark and a queue mode.
using MeasuredRow = std::tuple<std::string, std::string, QueueMode>;

MeasuredRow measuredRowOf(const Result& result) {
    return {result.device, result.benchmark, result.queue};
}

std::vector<Result> finishedResults(const Run& run) {
    std::set<MeasuredRow> unfinished;
    std::set<std::string> cutShort;
    std::map<std::string, MeasuredRow> lastBegun;
    for (const Result& result : run.results) {
        if (result.status == Status::Cancelled) {
            unfinished.insert(measuredRowOf(result));
            cutShort.insert(result.device);
        } else {
            lastBegun[result.device] = measuredRowOf(result);
        }
    }
    // Only a stop marks the case in hand. After a crash, half a curve looks like a whole one.
    const RunEnding ending = summarise(run).ending;
    for (const auto& [device, row] : lastBegun) {
        if (ending == RunEnding::Failed || (ending == RunEnding::Interrupted && cutShort.contains(device)))
            unfinished.insert(row);
    }
    std::vector<Result> finished;
    std::copy_if(run.results.begin(), run.results.end(), std::back_inserter(finished),
                 [&](const Result& result) { return !unfinished.contains(measuredRowOf(result)); });
    return finished;
}

[[noreturn]] void refuseToContinue(const std::string& cause) {
    throw InputError("That run cannot be continued: " + cause);
}

void checkUnchanged(const Run& listed, const Run& earlier) {
    for (const std::string& id : earlier.plan->devices) {
        const Device& then = *findDevice(earlier, id);
        const Device* now = findDevice(listed, id);
        if (now == nullptr)
            refuseToContinue(fmt::format("{} is not among the devices.{}", deviceTitle(earlier, then),
                                         then.host.empty() ? "" : " Add its machine first."));
        const std::string before = textOf(then.properties, "CL_DRIVER_VERSION");
        const std::string after = textOf(now->properties, "CL_DRIVER_VERSION");
        if (before != after)
            refuseToContinue(fmt::format("the driver of {} was {}, and is now {}. Start a new run.",
                                         deviceTitle(earlier, then), before, after));
    }
    for (const Case& job : casesOf(*earlier.plan, earlier.benchmarks)) {
        const Benchmark* now = findBenchmark(listed, job.benchmark);
        if (now == nullptr || now->revision != findBenchmark(earlier, job.benchmark)->revision)
            refuseToContinue(fmt::format("this clgauge does not measure {} as the one that began it did. "
                                         "Start a new run.",
                                         job.benchmark));
    }
}

/// Leaves out what the new listing says again, and what will be drawn anew from a device's results.
void carryFindingsOver(Run& run, const Run& earlier) {
    std::set<std::pair<std::string, std::string>> superseded;
    const auto supersede = [&](const std::vector<Finding>& findings) {
        for (const Finding& finding : findings)
            superseded.emplace(finding.kind, finding.device);
    };
    supersede(run.findings);
    for (const std::string& id : run.plan->devices) {
        if (casesLeft(run, id, casesOf(*run.plan, run.benchmarks)).empty())
            continue;
        supersede(findingsFromResults(earlier, *findDevice(earlier, id)));
        supersede(hindranceFindings(earlier, *findDevice(earlier, id)));
    }
    for (const Finding& finding : earlier.findings) {
        if (!superseded.contains({finding.kind, finding.device}) && finding.kind != runInterrupted &&
            finding.kind != runFailed &&
            (finding.device.empty() || findDevice(run, finding.device) != nullptr))
            run.findings.push_back(finding);
    }
}

} // namespace

bool canBeContinued(const Run& run) {
    if (!run.plan || run.plan->kernel)
        return false;
    return std::ranges::count(run.results, Status::Cancelled, &Result::status) > 0 ||
           std::ranges::count(run.findings, runFailed, &Finding::kind) > 0;
}

Run continuedRun(Run listed, const Run& earlier) {
    if (earlier.plan && earlier.plan->kernel)
        refuseToContinue(
            "the source in a saved run is never built. Measure the kernel again; a search resumes "
            "by itself.");
    if (!canBeContinued(earlier))
        refuseToContinue("it has no case left to measure.");
    checkUnchanged(listed, earlier);

    Run run = std::move(listed);
    run.name = earlier.name;
    run.note = earlier.note;
    run.plan = earlier.plan;
    run.earlier = earlier.earlier;
    run.results = finishedResults(earlier);
    checkConsistency(run);
    carryFindingsOver(run, earlier);
    if (run.results.empty()) {
        run.environment.started = currentTime();
        return run;
    }
    run.environment.started = earlier.environment.started;
    run.environment.elapsed = earlier.environment.elapsed;
    const auto kept = static_cast<std::size_t>(std::ranges::count(run.results, true, &Result::headline));
    run.findings.push_back(
        {.kind = "run-continued",
         .severity = Severity::Note,
         .message = fmt::format("This run was cut short after {}, and continued at {}. Those from before may "
                                "have only their first round.",
                                formatCount(kept, "result"), currentTime())});
    return run;
}

std::vector<Case> casesLeft(const Run& run, const std::string& device, std::vector<Case> cases) {
    for (const Result& result : run.results) {
        if (result.headline && result.device == device)
            std::erase_if(cases, [&](const Case& job) {
                return job.benchmark == result.benchmark && job.queue == result.queue;
            });
    }
    return cases;
}

void keepWhatIsLeft(const Run& run, std::vector<std::string>& devices, std::vector<Case>& cases) {
    std::vector<Case> left;
    std::erase_if(devices, [&](const std::string& device) {
        const std::vector<Case> own = casesLeft(run, device, cases);
        for (const Case& job : own)
            addOnce(left, job);
        return own.empty();
    });
    std::erase_if(cases, [&](const Case& job) { return !contains(left, job); });
}

} // namespace clgauge
