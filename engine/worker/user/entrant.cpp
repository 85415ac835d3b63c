#include "worker/user/entrant.h"

#include "kernel/launch/kernel_plan.h"
#include "kernel/launch/launch_conditions.h"
#include "kernel/outputs/output_flags.h"
#include "kernel/setup/macros.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "worker/measure/trials/lanes.h"

#include <fmt/core.h>

#include <utility>

namespace clgauge {
namespace {

const PreparedKernel& builtKernelOf(const KeptProgram& program) {
    if (program.failure)
        std::rethrow_exception(program.failure);
    return program.kernel.value();
}

/// A program's launches among those of others that share its watch.
class ProgramTurn final : public Workload {
public:
    ProgramTurn(std::unique_ptr<Workload> lanes, OutputWatch& watch, std::size_t program,
                const ColdStart* cold)
        : lanes_(std::move(lanes)), watch_(watch), program_(program), cold_(cold) {}

    void useLocalSize(const LocalSize& size) override { lanes_->useLocalSize(size); }
    std::vector<Command> commands() override { return lanes_->commands(); }
    Work work() const override { return lanes_->work(); }

    void poison() override {
        lanes_->poison();
        if (cold_)
            cold_->emptyCaches();
    }

    void verify() override {
        watch_.turnTo(program_);
        lanes_->verify();
    }

private:
    std::unique_ptr<Workload> lanes_;
    OutputWatch& watch_;
    std::size_t program_;
    const ColdStart* cold_;
};

} // namespace

Result userBlankOf(const protocol::KernelTask& task) {
    Result blank{.localSize = task.localSize.size, .localSizeChoice = task.localSize.choice, .unit = "us"};
    if (const std::string defines = combinationName(task.setup, task.combination); !defines.empty())
        blank.parameters.emplace(definesParameter, defines);
    return blank;
}

Failure currentUserFailure(Bench& bench, const std::string& kernel) {
    try {
        throw;
    } catch (const InputError& error) {
        return {Status::Failed, error.what()};
    } catch (const cl::BuildError& error) {
        return {error.code() == CL_COMPILER_NOT_AVAILABLE ? Status::Skipped : Status::Failed,
                buildProblem(error)};
    } catch (const OutOfBounds& error) {
        bench.spoil();
        bench.report({.kind = "kernel-out-of-bounds",
                      .severity = Severity::Error,
                      .message = kernel + " writes out of bounds. clgauge gives no figure where it does.",
                      .advice =
                          "If a buffer is only too short, give its length, as in --arg 'out=[4*global]'. "
                          "Otherwise Oclgrind finds the line (--oclgrind)."});
        return {Status::Wrong, error.what()};
    } catch (const std::exception&) {
        Failure found = currentFailure(bench);
        if (cl::driverLost)
            found.reason +=
                " The usual cause is an access out of bounds, or a launch that outlasts a watchdog.";
        return found;
    }
}

Entrant::Entrant(UserStage& stage, const KeptProgram& program)
    : stage_(stage), kernel_(builtKernelOf(program)), number_(stage.admitProgram()),
      blank_(userBlankOf(program.task)),
      work_(statedWork(program.task.setup, kernel_.rules.arguments().quantities)) {
    const Bench& bench = stage.bench();
    blank_.kernel = kernel_.rules.limits().kernel;
    blank_.parameters["global"] = toString(kernel_.rules.global());
    if (stage.mode().outOfOrder && !bench.device().advertises(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))
        blank_.marks.push_back(Mark::Unadvertised);
    if (bytes() > bench.mostMemory())
        throw Unsupported(
            fmt::format("The buffers take {} with the copies that restore them, and clgauge uses at "
                        "most {} of this device's memory.",
                        formatBytes(bytes()), formatBytes(bench.mostMemory())));
    stage.watch().turnTo(number_);
    stage.watch().expect(program.task, kernel_);
    // Restoring the buffers leaves them in a cache, and a rate would be that cache's.
    if (!work_.empty() && canStartCold(bench.device()))
        noteColdStart(blank_);
}

std::unique_ptr<Workload> Entrant::makeWorkload() const {
    Bench& bench = stage_.bench();
    std::size_t lane = 0;
    const auto make = [&](Bench& /*bench*/, std::size_t /*scale*/) {
        return std::make_unique<UserWorkload>(bench, kernel_, &stage_.watch(), stage_.shelfOf(lane++));
    };
    std::unique_ptr<Workload> lanes = makeLanes(bench, {.make = make}, 1);
    return std::make_unique<ProgramTurn>(std::move(lanes), stage_.watch(), number_,
                                         startedCold(blank_) ? &stage_.coldStart(bench.mostMemory() - bytes())
                                                             : nullptr);
}

Result Entrant::blankAt(const LocalSize& size, LocalSizeChoice choice) const {
    Result result = blank_;
    result.localSize = size;
    result.localSizeChoice = choice;
    result.kernel = kernel_.rules.limitsAt(size);
    result.writtenFor = kernel_.rules.writtenFor(size);
    if (beyondKernelLimit(size, kernel_.rules.limits()) && kernel_.rules.broken(size).empty())
        result.marks.push_back(Mark::BeyondKernelLimit);
    return result;
}

const SizeOutput& Entrant::outputAt(const LocalSize& size) const {
    stage_.watch().turnTo(number_);
    return stage_.watch().at(size);
}

void Entrant::complete(Result& result) const {
    const SizeOutput& output = outputAt(result.localSize);
    stage_.watch().describe(result, kernel_);
    if (!output.variation.empty()) {
        result.marks.push_back(Mark::Unrepeatable);
        stage_.bench().reportOnce(unrepeatableFinding(blank_.kernel->name, result, output.variation));
    } else if (output.idle()) {
        result.marks.push_back(Mark::NoOutput);
    }
    addRates(result);
}

void Entrant::addRates(Result& result) const {
    result.work = {};
    if (hasMark(result, Mark::NoOutput))
        return;
    for (const auto& [unit, amount] : work_) {
        result.rates[unit] = amount / (1e3 * result.value.value());
        (unit == "GB/s" ? result.work.bytes : result.work.operations) +=
            amount * static_cast<double>(stage_.bench().lanes());
    }
}

} // namespace clgauge
