#include "supervisor/kernel_jobs.h"

#include "kernel/launch/kernel_plan.h"
#include "kernel/setup/combinations.h"
#include "kernel/setup/setup_sizes.h"
#include "supervisor/kernels/kernel_sender.h"
#include "supervisor/workers/fault_findings.h"
#include "system/files/utf8_path.h"
#include "system/system_text.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

namespace clgauge {
namespace {

KernelBuild buildCombination(DeviceWorker& worker, const KernelSender& sender, std::size_t combination) {
    protocol::KernelTask task = sender.task(protocol::KernelTask::Action::Build);
    task.combination = combination;
    KernelBuild build{.problem = "The worker gave no answer."};
    const Outcome outcome = sender.ask(worker, task, [&](protocol::Message&& message) {
        if (auto* built = std::get_if<protocol::KernelBuilt>(&message))
            build = std::move(built->build);
    });
    if (std::string problem = problemOfKernelJob(outcome, "The driver"); !problem.empty())
        build = {.problem = std::move(problem)};
    if (!build.problem.empty() && build.log.empty())
        build.log = trimmed(outcome.log);
    build.combination = combination;
    return build;
}

// Oclgrind is seldom registered as a driver, and its one device needs no listing.
Run oclgrindAlone() {
    const auto library = findOclgrind();
    if (!library)
        throw InputError(
            "Oclgrind is not installed: there is no oclgrind on the PATH with its driver library "
            "beside it. On Debian and Ubuntu, install the package oclgrind.");
    const Property version{std::string("OpenCL 1.2")};
    return {
        .drivers = {{.library = toUtf8(*library), .direct = true}},
        .platforms = {{.name = "Oclgrind", .properties = {{"CL_PLATFORM_VERSION", version}}}},
        .devices = {{.id = "oclgrind", .name = "Oclgrind", .properties = {{"CL_DEVICE_VERSION", version}}}}};
}

Simulation simulateIn(DeviceWorker& worker, const KernelSender& sender) {
    const KernelSetup& setup = sender.setup();
    protocol::KernelTask task = sender.task(protocol::KernelTask::Action::Simulate);
    task.combination = firstCombination(setup);
    const KernelBuild build = buildCombination(worker, sender, task.combination);
    if (!build.problem.empty())
        return {.problem = build.problem, .findings = parseBuildLog(build.log), .log = build.log};
    const KernelPlan plan = planKernel(setup, {build}).kernel.value();
    // For its check of the data files.
    sender.digests(plan);
    task.setup.kernel = plan.setup.kernel;
    const std::vector<LocalSizeRequest> sizes = localSizesOf(setup, task.combination);
    const auto fixed = std::ranges::find(sizes, LocalSizeChoice::Fixed, &LocalSizeRequest::choice);
    if (fixed != sizes.end())
        task.localSize = *fixed;

    Simulation simulation;
    const Outcome outcome = sender.ask(worker, task, [&](protocol::Message&& message) {
        if (const auto* measuring = std::get_if<protocol::Measuring>(&message))
            simulation.summary = measuring->result.reason;
    });
    simulation.problem = problemOfKernelJob(outcome, "Oclgrind");
    if (outcome.kind == Outcome::Kind::Hung)
        simulation.problem +=
            " The kernel may loop for ever. If it is only slow, give a smaller global size.";
    simulation.log = outcome.log;
    simulation.findings = parseOclgrindLog(outcome.log);
    if (simulation.problem.empty())
        simulation.summary +=
            simulation.findings.empty()
                ? " It found no fault."
                : fmt::format(" It found {}.", formatCount(simulation.findings.size(), "fault"));
    return simulation;
}

} // namespace

std::string problemOfKernelJob(const Outcome& outcome, std::string_view subject) {
    if (outcome.faulted())
        return fmt::format("{} {}.", subject, whatHappened(outcome));
    if (outcome.kind == Outcome::Kind::Stopped)
        return "It was stopped.";
    return outcome.kind == Outcome::Kind::Done ? outcome.done.problem : outcome.how;
}

std::optional<std::filesystem::path> findOclgrind() {
#if defined(_WIN32)
    constexpr char separator = ';';
    constexpr const char* program = "oclgrind.exe";
    constexpr const char* library = "oclgrind-rt-icd.dll";
#elif defined(__APPLE__)
    constexpr char separator = ':';
    constexpr const char* program = "oclgrind";
    constexpr const char* library = "liboclgrind-rt-icd.dylib";
#else
    constexpr char separator = ':';
    constexpr const char* program = "oclgrind";
    constexpr const char* library = "liboclgrind-rt-icd.so";
#endif
    const std::string path = systemVariable("PATH");
    for (const std::string_view folder : split(path, separator)) {
        std::error_code ignored;
        const std::filesystem::path found =
            std::filesystem::canonical(pathFromUtf8(folder) / program, ignored);
        if (found.empty() || !pathFromUtf8(folder).is_absolute())
            continue;
        for (const char* place : {"lib/oclgrind", "lib", "lib64"}) {
            std::filesystem::path driver = found.parent_path().parent_path() / place / library;
            if (std::filesystem::is_regular_file(driver, ignored))
                return driver;
        }
    }
    return std::nullopt;
}

KernelBuild buildKernel(DeviceWorker& worker, const KernelSender& sender) {
    const auto valid = validCombinations(sender.setup());
    KernelBuild first = buildCombination(worker, sender, valid->front());
    std::vector<std::size_t> places{0};
    for (const std::size_t place : {valid->size() - 1, valid->size() / 2, valid->size() / 3}) {
        if (first.problem.empty() || contains(places, place))
            continue;
        places.push_back(place);
        if (KernelBuild other = buildCombination(worker, sender, valid->at(place)); other.problem.empty())
            return other;
    }
    return first;
}

std::vector<std::vector<KernelBuild>> buildKernels(Supervisor& supervisor, Run& run,
                                                   const std::vector<std::string>& devices,
                                                   const std::vector<KernelSetup>& setups) {
    // Half-typed arguments must not keep a source from being built.
    std::deque<KernelSender> senders;
    for (const KernelSetup& setup : setups)
        senders.emplace_back(KernelSetup{.file = setup.file,
                                         .source = setup.source,
                                         .filesBefore = setup.filesBefore,
                                         .options = setup.options,
                                         .includeFolders = setup.includeFolders,
                                         .defines = setup.defines,
                                         .local = setup.where.empty() ? "" : setup.local,
                                         .where = setup.where},
                             KernelSender::Files::SourceOnly);
    std::vector<std::vector<KernelBuild>> builds(
        setups.size(), mapped(devices, [](const std::string& id) {
            return KernelBuild{.device = id, .problem = "The device could not be reached."};
        }));
    // Each thread writes the entries of its own devices.
    supervisor.withWorkers(run, devices, [&](DeviceWorker& worker, Run& /*part*/, const Device& device) {
        for (std::size_t version = 0; version < senders.size(); ++version) {
            KernelBuild& build = builds[version].at(placeIn(devices, device.id));
            build = buildKernel(worker, senders[version]);
            build.device = device.id;
        }
    });
    return builds;
}

std::vector<KernelBuild> buildKernel(Supervisor& supervisor, Run& run,
                                     const std::vector<std::string>& devices, const KernelSetup& setup) {
    return buildKernels(supervisor, run, devices, {setup}).front();
}

Simulation simulateKernel(Supervisor& supervisor, const KernelSetup& setup) {
    Run run = oclgrindAlone();
    const KernelSender sender(setup, KernelSender::Files::All);
    Simulation simulation;
    supervisor.withWorkers(
        run, {run.devices.front().id},
        [&](DeviceWorker& worker, Run& /*part*/, const Device&) { simulation = simulateIn(worker, sender); });
    return simulation;
}

} // namespace clgauge
