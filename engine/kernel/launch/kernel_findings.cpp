#include "kernel/launch/kernel_findings.h"

#include "kernel/arguments/argument_rows.h"
#include "kernel/launch/kernel_plan.h"
#include "kernel/setup/setup_sizes.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

namespace clgauge {

std::vector<const BuiltKernel*> kernelsConcerned(const KernelSetup& setup, const KernelBuild& build) {
    return allWhere(build.kernels, [&](const BuiltKernel& kernel) {
        return setup.kernel.empty() || kernel.limits.name == setup.kernel;
    });
}

std::vector<CheckedSize> checkSizes(const Device& device, const KernelSetup& setup, const KernelBuild& build,
                                    const BuiltKernel& kernel) {
    std::vector<CheckedSize> checked;
    for (const LocalSizeRequest& request : localSizesOf(setup, build.combination)) {
        const bool oneSize =
            request.choice == LocalSizeChoice::Fixed || request.choice == LocalSizeChoice::Driver;
        if (oneSize && !setup.global.empty())
            checked.push_back(
                {request.size, checkLaunch(device, setup, kernel, request.size, build.combination)});
    }
    return checked;
}

std::vector<Finding> findingsOf(const Run& run, const KernelSetup& setup,
                                const std::vector<KernelBuild>& builds) {
    std::vector<Finding> findings;
    for (const KernelBuild& build : builds) {
        const Device& device = *findDevice(run, build.device);
        const std::string title = deviceTitle(run, device);
        if (!build.problem.empty())
            findings.push_back({.kind = "kernel-build-failed",
                                .severity = Severity::Error,
                                .message = fmt::format("{}: {}", title, build.problem),
                                .device = device.id,
                                .details = build.log});
        for (const BuiltKernel* kernel : kernelsConcerned(setup, build)) {
            for (const CheckedSize& checked : checkSizes(device, setup, build, *kernel)) {
                if (!checked.check.rule.empty())
                    findings.push_back({.kind = "kernel-invalid-size",
                                        .severity = Severity::Error,
                                        .message = fmt::format("{} on {}: {}", kernel->limits.name, title,
                                                               checked.check.rule),
                                        .advice = checked.check.advice,
                                        .device = device.id,
                                        .error = checked.check.error});
            }
        }
    }
    return findings;
}

std::vector<Finding> findingsOf(const Simulation& simulation) {
    std::vector<Finding> findings;
    if (!simulation.summary.empty())
        findings.push_back({.kind = "oclgrind-ran",
                            .severity = Severity::Note,
                            .message = simulation.summary,
                            .details = simulation.log});
    if (!simulation.problem.empty())
        findings.push_back(
            {.kind = "oclgrind-failed", .severity = Severity::Error, .message = simulation.problem});
    for (const Diagnostic& diagnostic : simulation.findings)
        findings.push_back(
            {.kind = "oclgrind-found", .severity = diagnostic.severity, .message = toString(diagnostic)});
    return findings;
}

Plan inspectedPlan(const KernelSetup& setup, const std::vector<KernelBuild>& builds) {
    Plan plan{.kernel = KernelPlan{.setup = setup, .builds = builds}};
    const std::vector<std::string> names = kernelNames(builds);
    if (const BuiltKernel* kernel = findKernel(builds, names.size() == 1 ? names.front() : setup.kernel)) {
        for (const ArgumentRow& row : argumentRows(setup, *kernel))
            plan.kernel->arguments.push_back({row.name, row.value});
    }
    return plan;
}

} // namespace clgauge
