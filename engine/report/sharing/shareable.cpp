#include "report/sharing/shareable.h"

#include "analysis/health/device_verdicts.h"
#include "kernel/setup/setup_paths.h"
#include "kernel/setup/shareable_setup.h"
#include "report/sharing/shareable_findings.h"
#include "report/sharing/shareable_kernel.h"
#include "report/sharing/shareable_properties.h"
#include "rules/peak.h"
#include "text/strings.h"
#include "wording/run_wording.h"

namespace clgauge {
namespace {

// An .icd file, a variable or a registry key.
std::string shareableOrigin(const std::string& origin) {
    return origin.starts_with("HKLM\\") ? "the registry" : std::string(fileNameIn(origin));
}

/// Its members go through the model's structs field by field. Never copy a struct that can hold a text.
class Sharing {
public:
    Sharing(const Run& run, Disclosure disclosure)
        : disclosure_(disclosure), words_(wordsOf(run, disclosure)) {
        if (run.plan && run.plan->kernel)
            combinations_ = shareableCombinations(run, disclosure);
    }

    Run of(const Run& run) const {
        return {.name = run.name,
                .note = run.note,
                .environment = of(run.environment),
                .hosts = each(run.hosts),
                .drivers = each(run.drivers),
                .platforms = each(run.platforms),
                .devices = devicesWithPeaks(run),
                .benchmarks = each(run.benchmarks),
                .plan = run.plan ? std::optional(of(*run.plan)) : std::nullopt,
                .results = each(run.results),
                .findings = each(run.findings),
                .earlier = run.earlier,
                .previous = run.previous};
    }

private:
    template <class Item>
    std::vector<Item> each(const std::vector<Item>& items) const {
        std::vector<Item> shared;
        shared.reserve(items.size());
        for (const Item& item : items)
            shared.push_back(of(item));
        return shared;
    }

    // Worked out anew, so that older runs get them too.
    std::vector<Device> devicesWithPeaks(const Run& run) const {
        std::vector<Device> devices = each(run.devices);
        for (std::size_t index = 0; index < devices.size(); ++index)
            devices[index].peaks = peaksByBenchmark(run, run.devices[index]);
        return devices;
    }

    std::string problem(const std::string& text) const { return words_.of(text, Quoting::AfterColon); }

    static Environment of(const Environment& environment) {
        return {.version = environment.version,
                .system = shareableName(environment.system),
                .processor = shareableName(environment.processor),
                .loader = std::string(fileNameIn(environment.loader)),
                .started = environment.started,
                .elapsed = environment.elapsed,
                .usableCores = environment.usableCores};
    }

    Host of(const Host& host) const {
        return {.label = host.label,
                .system = shareableName(host.system),
                .processor = shareableName(host.processor),
                .loader = std::string(fileNameIn(host.loader)),
                .problem = problem(host.problem),
                .launcher = std::string(fileNameIn(host.launcher)),
                .usableCores = host.usableCores,
                .sameAs = host.sameAs};
    }

    Driver of(const Driver& driver) const {
        return {.library = std::string(fileNameIn(driver.library)),
                .origin = shareableOrigin(driver.origin),
                .direct = driver.direct,
                .problem = problem(driver.problem),
                .host = driver.host};
    }

    Platform of(const Platform& platform) const {
        return {.name = shareableName(platform.name),
                .driver = platform.driver,
                .ordinal = platform.ordinal,
                .properties = shareable(platform.properties, disclosure_),
                .problem = problem(platform.problem)};
    }

    Claim of(const Claim& claim) const {
        return {.id = claim.id,
                .title = claim.title,
                .claimed = words_.of(claim.claimed, Quoting::InMarks),
                .observed = words_.of(claim.observed, Quoting::InMarks),
                .agreement = claim.agreement};
    }

    static CoreGroup of(const CoreGroup& group) {
        return {.vendor = shareableName(group.vendor),
                .name = shareableName(group.name),
                .family = group.family,
                .model = group.model,
                .efficient = group.efficient,
                .virtualised = group.virtualised,
                .cores = group.cores,
                .threads = group.threads,
                .vectorBits = group.vectorBits,
                .megahertz = group.megahertz};
    }

    // The id is a digest, from which no UUID can be had.
    Device of(const Device& device) const {
        return {.id = device.id,
                .name = shareableName(device.name),
                .platform = device.platform,
                .ordinal = device.ordinal,
                .duplicateOf = device.duplicateOf,
                .properties = shareable(device.properties, disclosure_),
                .kernel = device.kernel ? std::optional(shareable(*device.kernel)) : std::nullopt,
                .kernelProblem = problem(device.kernelProblem),
                .claims = each(device.claims),
                .host = device.host,
                .cores = each(device.cores)};
    }

    static Benchmark of(const Benchmark& benchmark) {
        const std::optional<Axis>& axis = benchmark.axis;
        return {.id = benchmark.id,
                .revision = benchmark.revision,
                .title = benchmark.title,
                .explanation = shareableName(benchmark.explanation),
                .unit = benchmark.unit,
                .lowerIsBetter = benchmark.lowerIsBetter,
                .suite = benchmark.suite,
                .queueUse = benchmark.queueUse,
                .dimensions = benchmark.dimensions,
                .axis = axis ? std::optional(Axis{axis->parameter, axis->title, axis->unit}) : std::nullopt,
                .series = benchmark.series,
                .traits = benchmark.traits};
    }

    Plan of(const Plan& plan) const {
        Plan shared{.devices = plan.devices,
                    .suite = plan.suite,
                    .benchmarks = plan.benchmarks,
                    .queues = plan.queues,
                    .localSizes = plan.localSizes,
                    .duration = plan.duration};
        if (plan.kernel)
            shared.kernel = shareable(*plan.kernel, !plan.benchmarks.empty(), words_, disclosure_);
        return shared;
    }

    Parameters of(Parameters parameters) const {
        for (auto& [name, parameter] : parameters) {
            auto* text = std::get_if<std::string>(&parameter);
            if (text == nullptr)
                continue;
            const auto macros = name == definesParameter ? combinations_.find(*text) : combinations_.end();
            *text = macros != combinations_.end() ? macros->second : words_.of(*text, Quoting::InMarks);
        }
        return parameters;
    }

    Result of(const Result& read) const {
        if (read.withheld) {
            Result shared = of(withoutWithholding(read));
            withholdIfUnknown(shared);
            return shared;
        }
        return {.device = read.device,
                .benchmark = read.benchmark,
                .queue = read.queue,
                .localSize = read.localSize,
                .localSizeChoice = read.localSizeChoice,
                .parameters = of(read.parameters),
                .headline = read.headline,
                .status = read.status,
                .reason = words_.of(read.reason, quotingIn(read.status)),
                .value = read.value,
                .unit = read.unit,
                .interval = read.interval,
                .timer = read.timer,
                .marks = read.marks,
                .conditions = read.conditions,
                .memory = read.memory,
                .work = read.work,
                .kernel = read.kernel ? std::optional(shareable(*read.kernel)) : std::nullopt,
                .samples = read.samples,
                .rejectedSamples = read.rejectedSamples,
                .events = read.events,
                .rates = read.rates,
                .answer = read.answer,
                .written = read.written,
                .sums = read.sums,
                .checks = read.checks,
                .verified = read.verified,
                .writtenFor = read.writtenFor,
                .leastBytes = read.leastBytes};
    }

    Finding of(const Finding& finding) const { return shareable(finding, words_, disclosure_); }

    Disclosure disclosure_;
    ShareableWords words_;
    std::map<std::string, std::string> combinations_;
};

void letInKernel(ShareableWords& words, const Run& run, const KernelPlan& kernel, Disclosure disclosure) {
    for (const auto& [whole, shared] : shareableCombinations(run, disclosure))
        words.letIn(whole, shared);
    for (const std::string& text : {kernel.setup.kernel, sourceNameOf(kernel.setup), kernel.setup.global})
        words.letIn(text);
    for (const KernelBuild& build : kernel.builds) {
        if (const Device* device = findDevice(run, build.device); device && !build.problem.empty())
            words.letIn(deviceTitle(run, *device), shareableName(deviceTitle(run, *device)));
    }
}

} // namespace

Run shareable(const Run& run, Disclosure disclosure) {
    Run shared = Sharing(run, disclosure).of(run);
    // Worked out anew, so that older runs get them too, and so that they quote only what is shared.
    shared.verdicts = deviceVerdicts(shared);
    return shared;
}

ShareableWords wordsOf(const Run& run, Disclosure disclosure) {
    ShareableWords words;
    const auto letInName = [&](const std::string& name) { words.letIn(name, shareableName(name)); };
    words.letIn("The system's OpenCL");
    for (const Host& host : run.hosts)
        words.letIn(host.label);
    for (const Driver& driver : run.drivers) {
        const std::string library(fileNameIn(driver.library));
        words.letIn(library);
        words.letIn(driver.library, library);
        words.letIn(driver.origin, shareableOrigin(driver.origin));
    }
    for (const Platform& platform : run.platforms) {
        letInName(platform.name);
        letInName(textOf(platform.properties, "CL_PLATFORM_VERSION"));
    }
    for (const Device& device : run.devices) {
        letInName(device.name);
        letInName(textOf(device.properties, "CL_DEVICE_NAME"));
        letInName(textOf(device.properties, "CL_DRIVER_VERSION"));
        for (const Claim& claim : device.claims)
            words.letIn(claim.title);
    }
    if (run.plan && run.plan->kernel)
        letInKernel(words, run, *run.plan->kernel, disclosure);
    return words;
}

// Only a failure is explained by whatever ended it, such as a login or a compiler.
Quoting quotingIn(Status status) {
    const bool own = status == Status::Skipped || status == Status::Wrong || status == Status::Cancelled;
    return own ? Quoting::InMarks : Quoting::AfterColon;
}

KernelLimits shareable(const KernelLimits& limits) {
    return {.name = limits.name,
            .maxGroupSize = limits.maxGroupSize,
            .preferredMultiple = limits.preferredMultiple,
            .requiredSize = limits.requiredSize,
            .localBytes = limits.localBytes,
            .privateBytes = limits.privateBytes,
            .registers = limits.registers,
            .spillBytes = limits.spillBytes};
}

bool holdsSource(const Run& run) {
    return run.plan && run.plan->kernel && !run.plan->kernel->setup.source.empty();
}

} // namespace clgauge
