#include "worker/user/user_kernels.h"

#include "kernel/building/build_log.h"
#include "kernel/outputs/expected_outputs.h"
#include "kernel/setup/argument_text.h"
#include "kernel/setup/macros.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "worker/measure/case_runner.h"
#include "worker/measure/trials/trial.h"
#include "worker/user/entrant.h"
#include "worker/user/output_reading.h"
#include "worker/user/user_case.h"
#include "worker/user/user_final.h"
#include "worker/user/user_workload.h"

#include <fmt/core.h>
#include <uv.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace clgauge {
namespace {

KernelBuild buildUserSource(Bench& bench, const protocol::KernelTask& task) {
    try {
        const UserProgram program(bench, task);
        return {.log = program.log(), .kernels = program.describe(program.program().kernelNames())};
    } catch (const cl::BuildError& error) {
        bench.context().forgetMessages();
        return {.problem = buildProblem(error), .log = error.log()};
    } catch (const InputError& error) {
        return {.problem = error.what()};
    }
}

// Only the compiler knows which header a macro names.
bool reportMissedHeader(Bench& bench, const protocol::KernelTask& task) {
    try {
        const UserProgram program(bench, task);
    } catch (const cl::BuildError& error) {
        bench.context().forgetMessages();
        if (missedHeaderIn(error.log())) {
            bench.send(protocol::KernelBuilt{{.log = error.log()}});
            return true;
        }
    } catch (const std::exception&) {
        // The task itself meets this again, and reports it.
    }
    return false;
}

/// An empty value removes the variable.
void setForDriver(const char* name, const char* value) {
    *value != '\0' ? uv_os_setenv(name, value) : uv_os_unsetenv(name);
#ifdef _WIN32
    // The driver's getenv reads a copy that its C runtime made when it was loaded.
    if (const HMODULE runtime = GetModuleHandleW(L"ucrtbase.dll"))
        std::bit_cast<decltype(&_putenv_s)>(GetProcAddress(runtime, "_putenv_s"))(name, value);
#endif
}

// Oclgrind reads these when a context is made, and the first when a kernel is launched.
void configureOclgrind(bool everyGroup, bool races) {
    const auto set = [](const char* name, bool on) { setForDriver(name, on ? "1" : ""); };
    set("OCLGRIND_QUICK", !everyGroup);
    set("OCLGRIND_DATA_RACES", races);
    set("OCLGRIND_INTERACTIVE", false);
    set("OCLGRIND_LOG", false);
    // As many as fit a driver's log. Every work-item repeats the faults of the first.
    setForDriver("OCLGRIND_MAX_ERRORS", "24");
}

std::string simulateUserKernel(Bench& first, const protocol::KernelTask& task, const KernelData& files,
                               const protocol::Send& send) {
    // The simulator does about a million instructions a second, and keeps tens of bytes for each that it
    // watches for races.
    constexpr std::size_t mostItems = 4096;
    constexpr std::uint64_t mostWatchedBytes = 16 << 20;
    const PreparedKernel sized(first, task, files);
    const std::vector<std::size_t>& global = sized.rules.global();
    const LocalSize size = sized.rules.sizesFor(task.localSize, true).front();
    if (const LaunchCheck check = sized.rules.check(size); !check.rule.empty())
        return check.rule + ' ' + check.advice;
    const bool everyGroup = itemsIn(global) <= mostItems;
    const bool races = sized.bytes(1) <= mostWatchedBytes;
    configureOclgrind(everyGroup, races);

    Bench bench(first.context().platform(), first.context().device(), first.device(), send);
    const PreparedKernel kernel(bench, task, files);
    const std::string defines = combinationName(task.setup, task.combination);
    send(protocol::Measuring{
        {.status = Status::Cancelled,
         .reason = fmt::format(
             "Oclgrind ran {} of {}{} at global size {} and local size {}.{}",
             everyGroup ? "every work-group" : "the first and the last work-group", task.setup.kernel,
             defines.empty() ? "" : " with " + defines, toString(global), toString(size),
             races ? ""
                   : fmt::format(" With over {} of buffers, it did not look for data races.",
                                 formatBytes(mostWatchedBytes)))}});
    ArgumentShelf shelf;
    UserWorkload workload(bench, kernel, nullptr, shelf);
    const Queues queues(bench, QueueMode::inOrder(), Profiling::Off);
    runTrial(bench, {&workload, &queues, size});
    return {};
}

} // namespace

UserStage& UserKernels::stageFor(Bench& bench, const protocol::KernelTask& task) {
    // Others may be building beside a worker that prepares.
    if (task.action != protocol::KernelTask::Action::Prepare)
        judgeTimer(bench);
    // A measurement that is repeated must not count on what the attempt before has sent.
    if (!stage_ || stage_->mode() != task.queue || task.action == protocol::KernelTask::Action::Measure)
        stage_.emplace(bench, task);
    stage_->beginTask();
    return *stage_;
}

// A worker's buffers are filled along with its first build, since workers are screened only one at a time.
void UserKernels::prepare(Bench& bench, const protocol::KernelTask& task) {
    const KeptProgram& program = programs_.prepare(bench, task, files_);
    try {
        if (!stage_ && program.kernel)
            Entrant(stageFor(bench, task), program).makeWorkload();
    } catch (const std::runtime_error&) {
        // Screening meets this again, and reports it.
    }
    bench.send(protocol::KernelKept{roomForWorkers(bench, program)});
}

protocol::Done UserKernels::holdFinal(Bench& bench, const protocol::KernelTask& task) {
    try {
        timeFinalists(stageFor(bench, task), task, programs_);
        return {};
    } catch (const std::exception&) {
        return {currentUserFailure(bench, task.setup.kernel).reason};
    }
}

protocol::Done UserKernels::perform(const protocol::KernelTask& task, const std::function<Bench&()>& open) {
    using Action = protocol::KernelTask::Action;
    if (task.action == Action::Store) {
        files_[task.file].layout = task.layout;
        std::vector<std::uint8_t>& file = files_[task.file].bytes;
        file.resize(std::min(task.offset, file.size()));
        file.insert(file.end(), task.piece.begin(), task.piece.end());
        return {};
    }
    for (const KernelArgument& argument : task.setup.arguments) {
        if (const std::string_view file = dataFileOf(argument); !file.empty() && !files_.contains(file))
            return {"The worker lacks the kernel's data files.", protocol::Shortfall::DataMissing};
    }
    if (lacksExpectedData(task.setup, files_))
        return {"The worker lacks the kernel's expected files.", protocol::Shortfall::DataMissing};
    Bench& bench = open();
    if (task.action == Action::Final)
        return holdFinal(bench, task);
    if (task.source.computedIncludes && !programs_.find({task.old, task.combination}) &&
        reportMissedHeader(bench, task))
        return {"The worker lacks one of the kernel's headers.", protocol::Shortfall::HeaderMissing};
    if (task.action == Action::Prepare) {
        prepare(bench, task);
        return {};
    }
    if (task.action == Action::Measure || task.action == Action::Screen) {
        protocol::Done done = measureUserKernel(bench, task, programs_.prepare(bench, task, files_),
                                                [&]() -> UserStage& { return stageFor(bench, task); });
        // Only a search goes on with the same buffers.
        if (task.action == Action::Measure)
            stage_.reset();
        return done;
    }
    if (task.action == Action::Build) {
        bench.send(protocol::KernelBuilt{buildUserSource(bench, task)});
        return {};
    }
    try {
        if (task.action == Action::Read || task.action == Action::Reference) {
            readUserOutputs(bench, task, files_);
            return {};
        }
        return {simulateUserKernel(bench, task, files_,
                                   [&](const protocol::Message& message) { bench.send(message); })};
    } catch (const InputError& error) {
        return {error.what()};
    } catch (const std::exception&) {
        return {currentFailure(bench).reason};
    }
}

} // namespace clgauge
