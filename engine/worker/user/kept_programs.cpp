#include "worker/user/kept_programs.h"

#include "system/machine/environment.h"
#include "text/lists.h"
#include "worker/measure/trials/lanes.h"
#include "worker/user/cold_start.h"

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

auto hasProgramKey(protocol::ProgramKey key) {
    return [key](const KeptProgram& program) {
        return program.task.old == key.old && program.task.combination == key.combination;
    };
}

} // namespace

const KeptProgram* KeptPrograms::find(protocol::ProgramKey key) const {
    return firstWhere(kept_, hasProgramKey(key));
}

const KeptProgram& KeptPrograms::prepare(Bench& bench, const protocol::KernelTask& task,
                                         const KernelData& files) {
    // More than a search has in a batch, or among its finalists.
    constexpr std::size_t mostKept = 48;
    if (const auto found = std::ranges::find_if(kept_, hasProgramKey({task.old, task.combination}));
        found != kept_.end()) {
        kept_.splice(kept_.begin(), kept_, found);
        return kept_.front();
    }
    if (kept_.size() == mostKept)
        kept_.pop_back();
    KeptProgram& program = kept_.emplace_front();
    program.task = task;
    try {
        program.kernel.emplace(bench, program.task, files);
    } catch (const cl::BuildError&) {
        bench.context().forgetMessages();
        program.failure = std::current_exception();
    } catch (const std::exception&) {
        program.failure = std::current_exception();
    }
    return program;
}

std::size_t roomForWorkers(const Bench& bench, const KeptProgram& program) {
    // NVIDIA's context on a large GPU, or a CPU driver's compiler.
    constexpr std::uint64_t ofDriver = std::uint64_t{512} << 20;
    if (!program.kernel)
        return 1;
    const KernelSetup& setup = program.task.setup;
    const bool cold = !(setup.flops + setup.operations + setup.bytes).empty();
    const std::uint64_t each = ofDriver + lanesOf(program.task.queue) * program.kernel->bytes(2) +
                               (cold ? bytesOfColdStart(bench.device()) : 0);
    // Other combinations may need more than this one.
    const std::uint64_t room = bench.mostMemory() / 4 * 3;
    return static_cast<std::size_t>(std::max<std::uint64_t>(
        std::min(room / each, static_cast<std::uint64_t>(std::ceil(usableCores()))), 1));
}

} // namespace clgauge
