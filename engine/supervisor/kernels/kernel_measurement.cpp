#include "supervisor/kernels/kernel_measurement.h"

#include "kernel/launch/kernel_plan.h"
#include "kernel/search/old_kernel.h"
#include "kernel/search/unused_macros.h"
#include "kernel/setup/setup_sizes.h"
#include "rules/trust.h"
#include "supervisor/kernels/kernel_search.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

void addUserBenchmark(Run& run, const Benchmark& benchmark) {
    std::erase_if(run.benchmarks, [&](const Benchmark& other) { return other.id == benchmark.id; });
    run.benchmarks.push_back(benchmark);
}

} // namespace

KernelMeasurement::KernelMeasurement(Run& run, const Plan& plan)
    : plan_(plan), answers_(plan.kernel ? plan.kernel->setup.tolerance : 0) {
    if (!plan.kernel) {
        run.plan = plan;
        return;
    }
    const KernelPlan& kernel = *plan.kernel;
    if (!kernel.runnable)
        throw InputError("The source in a saved run is never built. Open the kernel's own file instead.");
    newer_.emplace(kernel, benchmarkIdOf(kernel.setup), false);
    const Benchmark benchmark = benchmarkOf(kernel);
    casesOfDevice_ = casesOf(plan, {benchmark}).size();
    addUserBenchmark(run, benchmark);
    if (kernel.against) {
        older_.emplace(planOf(*kernel.against), oldBenchmarkIdOf(kernel), true);
        addUserBenchmark(run, oldBenchmarkOf(kernel));
    }
    run.plan = recorded(plan);
    run.plan->kernel->digests = newer_->digests;
}

std::optional<std::chrono::milliseconds> KernelMeasurement::budgetOfCase(const Run& part) const {
    const std::optional<double>& budget = plan_.kernel->setup.budget;
    if (!budget)
        return std::nullopt;
    const auto devices = static_cast<std::size_t>(std::ranges::count_if(
        part.devices, [&](const Device& device) { return contains(plan_.devices, device.id); }));
    return std::chrono::ceil<std::chrono::milliseconds>(
        std::chrono::duration<double>(*budget / static_cast<double>(devices * casesOfDevice_)));
}

Outcome KernelMeasurement::ask(DeviceWorker& worker, Run& run, const Device& device, const Case& job,
                               const WorkerLink::Handler& handler, std::string& progress) {
    const LaunchSite site{worker, run, device, answers_, handler};
    if (isSearch(plan_.kernel.value()))
        return searchKernel(
            site, {plan_, job.queue, *newer_, older_ ? &*older_ : nullptr, budgetOfCase(run), progress});

    protocol::KernelTask task = newer_->task(protocol::KernelTask::Action::Measure, 0, job.queue);
    task.localSize = task.setup.local.empty() ? job.localSize : localSizesOf(task.setup, 0).front();
    task.sendOutput = plan_.devices.size() * casesOfDevice_ > 1;
    task.patience = budgetOfCase(run);
    auto [outcome, results] = attemptKernelTask(site, newer_->sender, std::move(task));
    const Benchmark& benchmark = *findBenchmark(run, newer_->benchmark);
    if (!results.empty() && outcome.kind == Outcome::Kind::Done)
        std::ranges::min_element(results, [&](const Result& a, const Result& b) {
            return isPreferred(benchmark, a, b);
        })->headline = true;
    for (Result& result : results)
        handler(protocol::Measured{std::move(result)});
    return outcome;
}

void KernelMeasurement::conclude(Run& run) const {
    if (!newer_)
        return;
    // A header that a macro names is known only once a compiler has asked for it.
    KernelPlan& kernel = run.plan->kernel.value();
    for (const auto& [input, digest] : newer_->sender.sourceDigests())
        kernel.digests[input] = digest;
    kernel.unusedMacros = unusedMacrosOf(newer_->sender.setup(), newer_->sender.task({}).source);
    for (const std::optional<KernelVersion>* version : {&newer_, &older_}) {
        if (!*version)
            continue;
        if (isSearch(kernel))
            dropScreenedFinalists(run, (*version)->benchmark);
        answers_.flag(run, (*version)->benchmark);
    }
}

} // namespace clgauge
