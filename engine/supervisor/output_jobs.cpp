#include "supervisor/output_jobs.h"

#include "analysis/results/kernel_bound.h"
#include "kernel/launch/kernel_plan.h"
#include "kernel/launch/launch_conditions.h"
#include "supervisor/kernel_jobs.h"
#include "supervisor/kernels/kernel_sender.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <random>

namespace clgauge {
namespace {

using KernelAction = protocol::KernelTask::Action;

protocol::KernelTask singleTask(const KernelSender& sender, const KernelPlan& plan, KernelAction action,
                                std::size_t combination) {
    protocol::KernelTask task = sender.task(action);
    task.parameters = chosenKernel(plan.setup, plan.builds).parameters;
    task.combination = combination;
    return task;
}

const KernelPlan& runnableKernelOf(const Plan& plan) {
    if (!plan.kernel || !plan.kernel->runnable)
        throw InputError("The source in a saved run is never built. Open the kernel's own file instead.");
    return *plan.kernel;
}

std::vector<OutputArray> arraysFrom(const KernelOutput& listed,
                                    const std::map<std::uint64_t, std::vector<std::uint8_t>>& blocks) {
    return mapped(listed, [&](const OutputBuffer& buffer) {
        OutputArray array{buffer.name, parseElementType(buffer.type).value_or(ElementType{}), buffer.shape};
        for (const std::uint64_t digest : buffer.blocks) {
            if (const auto block = blocks.find(digest); block != blocks.end())
                array.bytes.insert(array.bytes.end(), block->second.begin(), block->second.end());
        }
        return array;
    });
}

} // namespace

void checkReference(Supervisor& supervisor, Run& run, const Plan& plan) {
    const KernelPlan& kernel = runnableKernelOf(plan);
    if (!kernel.setup.reference)
        return;
    const KernelSender sender(kernel.setup, KernelSender::Files::All);
    sender.digests(kernel);
    std::string problem;
    for (const KernelBuild& build : kernel.builds) {
        if (!build.problem.empty())
            continue;
        bool works = false;
        supervisor.withWorkers(run, {build.device}, [&](DeviceWorker& worker, Run& /*part*/, const Device&) {
            const Outcome outcome =
                sender.ask(worker, singleTask(sender, kernel, KernelAction::Reference, build.combination),
                           [](protocol::Message&&) {});
            const std::string own = problemOfKernelJob(outcome, "The reference kernel");
            works = own.empty() || outcome.kind == Outcome::Kind::Lost;
            problem = problem.empty() ? own : problem;
        });
        if (works || supervisor.stopped())
            return;
    }
    if (!problem.empty())
        throw InputError(problem);
}

LaunchOutputs readOutputs(Supervisor& supervisor, Run& run, const Plan& plan, const Result& result) {
    const KernelPlan& kernel = runnableKernelOf(plan);
    const KernelSender sender(kernel.setup, KernelSender::Files::All);
    protocol::KernelTask task =
        singleTask(sender, kernel, KernelAction::Read, combinationOf(kernel.setup, result));
    task.localSize = {LocalSizeChoice::Fixed, result.localSize};
    LaunchOutputs found{.problem = "The device could not be reached."};
    supervisor.withWorkers(run, {result.device}, [&](DeviceWorker& worker, Run& /*part*/, const Device&) {
        std::map<std::uint64_t, std::vector<std::uint8_t>> blocks;
        std::size_t lists = 0;
        const Outcome outcome = sender.ask(worker, task, [&](protocol::Message&& message) {
            if (auto* block = std::get_if<protocol::OutputBlock>(&message))
                blocks[block->digest] = std::move(block->bytes);
            else if (const auto* listed = std::get_if<protocol::OutputListed>(&message))
                (lists++ == 0 ? found.outputs : found.reference) = arraysFrom(listed->output, blocks);
        });
        found.problem = problemOfKernelJob(outcome, "The launch");
    });
    return found;
}

void addNvidiaRegisters(Supervisor& supervisor, Run& run, const Plan& plan) {
    std::map<std::string, Result> winners;
    for (const Device& device : run.devices) {
        const Result* winner = winnerOn(run, device);
        if (winner && winner->kernel && numberOf(device.properties, "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV"))
            winners[device.id] = *winner;
    }
    if (winners.empty())
        return;
    // The driver logs nothing for code that its cache holds, so the program gets a kernel that it has never
    // seen. With -cl-kernel-arg-info, it fails to build one that has no parameter.
    KernelSetup setup = runnableKernelOf(plan).setup;
    setup.options += " -cl-nv-verbose";
    setup.source += fmt::format("\n__kernel void clgauge_{}(int unused) {{}}\n", std::random_device()());
    const KernelSender sender(setup, KernelSender::Files::SourceOnly);
    // Each thread writes the entries of its own devices.
    supervisor.withWorkers(
        run, mapped(winners, [](const auto& winner) { return winner.first; }),
        [&](DeviceWorker& worker, Run& /*part*/, const Device& device) {
            Result& winner = winners.at(device.id);
            sender.ask(
                worker, singleTask(sender, *plan.kernel, KernelAction::Build, combinationOf(setup, winner)),
                [&](protocol::Message&& message) {
                    const auto* built = std::get_if<protocol::KernelBuilt>(&message);
                    if (const BuiltKernel* kernel = built ? findKernel(built->build, setup.kernel) : nullptr)
                        winner.kernel = kernel->limits;
                });
        });
    for (Result& result : run.results) {
        const auto winner = winners.find(result.device);
        if (winner != winners.end() && result.kernel && result.benchmark == winner->second.benchmark &&
            definesOf(result) == definesOf(winner->second)) {
            result.kernel->registers = winner->second.kernel->registers;
            result.kernel->spillBytes = winner->second.kernel->spillBytes;
        }
    }
}

} // namespace clgauge
