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

bool isCustom(const Run& run, const Benchmark& benchmark, const Result& result) {
    const bool tuned = benchmark.dimensions == 0 || result.localSizeChoice == LocalSizeChoice::Auto ||
                       result.localSizeChoice == LocalSizeChoice::Sweep;
    return !tuned || result.queue != QueueMode::inOrder() ||
           (benchmark.traits.role == Role::Sustained && run.plan &&
            run.plan->duration != Plan::usualDuration);
}

/// Null unless the result is the headline of a speed.
const Benchmark* speedOf(const Run& run, const Result& result) {
    const Benchmark* benchmark = result.headline ? findBenchmark(run, result.benchmark) : nullptr;
    return benchmark != nullptr && benchmark->traits.role != Role::Integrity ? benchmark : nullptr;
}

/// One for each benchmark: the usual set-up's, or else the first.
void keepFigure(std::vector<KeptFigure>& figures, const Run& run, const Result& result) {
    const Benchmark* benchmark = speedOf(run, result);
    if (benchmark == nullptr || isUserKernel(run, benchmark->id) ||
        (result.value.value_or(0) <= 0 && !wentWrong(result.status)))
        return;
    const KeptFigure figure{benchmark->id, benchmark->revision, result.value.value_or(0),
                            result.status, result.marks,        isCustom(run, *benchmark, result)};
    KeptFigure* known =
        firstWhere(figures, [&](const KeptFigure& one) { return one.benchmark == benchmark->id; });
    if (known == nullptr)
        figures.push_back(figure);
    else if (!figure.custom)
        *known = figure;
}

std::optional<LeadFigure> leadOf(const Run& run) {
    const Result* best = nullptr;
    bool several = false;
    for (const Result& result : run.results) {
        const bool rival =
            best == nullptr || (result.benchmark == best->benchmark && result.queue == best->queue);
        const Benchmark* benchmark = rival && result.value.value_or(0) > 0 ? speedOf(run, result) : nullptr;
        if (benchmark == nullptr)
            continue;
        several = several || (best != nullptr && best->device != result.device);
        if (best == nullptr || (result.value < best->value) == benchmark->lowerIsBetter)
            best = &result;
    }
    if (best == nullptr)
        return std::nullopt;
    return LeadFigure{findBenchmark(run, best->benchmark)->title, *best->value, best->unit, best->marks,
                      several};
}

DeviceLabel bareLabel(const Run& run, const Device& device) {
    return {.id = device.id,
            .name = device.name,
            .host = device.host,
            .platform = platformOf(run, device).name,
            .driverVersion = textOf(device.properties, "CL_DRIVER_VERSION"),
            .computeUnits = numberOf(device.properties, "CL_DEVICE_MAX_COMPUTE_UNITS").value_or(0)};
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
    // Every figure of each run on a thousand devices would soon be more than the cache may hold.
    constexpr std::size_t mostDevicesInFull = 64;
    const bool brief = run.plan && run.plan->devices.size() > mostDevicesInFull;
    std::map<std::string_view, std::vector<KeptFigure>> figures;
    for (const Result& result : run.results) {
        if (brief ? isYardstick(run, result) : result.headline)
            keepFigure(figures[result.device], run, result);
    }
    RunSummary summary{run.name, run.note,   run.environment.started, subjectOf(run), endingOf(run),
                       {},       leadOf(run)};
    for (std::size_t index = 0; index < run.devices.size(); ++index) {
        const Device& device = run.devices[index];
        if (run.plan && !contains(run.plan->devices, device.id))
            continue;
        DeviceLabel& label = summary.devices.emplace_back(bareLabel(run, device));
        label.index = index;
        label.figures = figures[device.id];
    }
    return summary;
}

DeviceLabel labelOf(const Run& run, const Device& device) {
    DeviceLabel label = bareLabel(run, device);
    for (const Result& result : run.results) {
        if (result.device == device.id)
            keepFigure(label.figures, run, result);
    }
    return label;
}

bool isSameDevice(const DeviceLabel& one, const DeviceLabel& other) {
    return one.id == other.id && one.name == other.name && one.computeUnits == other.computeUnits;
}

Result asResult(const KeptFigure& figure, const std::string& device) {
    return {.device = device,
            .benchmark = figure.benchmark,
            .queue = QueueMode::inOrder(),
            .localSizeChoice = figure.custom ? LocalSizeChoice::Fixed : LocalSizeChoice::Auto,
            .headline = true,
            .status = figure.status,
            .value = figure.status == Status::Ok ? std::optional(figure.value) : std::nullopt,
            .marks = figure.marks};
}

} // namespace clgauge
