#include "worker/measure/sampling/transfer_timer.h"

#include "worker/measure/sampling/timer_check.h"
#include "worker/measure/trials/lanes.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace clgauge {
namespace {

constexpr std::size_t transfersInARow = 3;

std::unique_ptr<Workload> rowOf(const MakeTransfer& make, std::size_t bytes) {
    std::vector<std::unique_ptr<Workload>> transfers;
    while (transfers.size() < transfersInARow)
        transfers.push_back(make(bytes));
    return sideBySide(std::move(transfers));
}

Uncovered usualLoss(Bench& bench, const Queues& queues, const MakeTransfer& make) {
    const std::unique_ptr<Workload> row = rowOf(make, 4096);
    std::optional<Uncovered> least;
    for (int attempt = 0; attempt < 8; ++attempt) {
        if (const auto found = uncoveredTime(runTrial(bench, {row.get(), &queues})))
            least = Uncovered{std::min(least.value_or(*found).between, found->between),
                              std::min(least.value_or(*found).inAll, found->inAll)};
    }
    return least.value_or(Uncovered{});
}

// A short transfer cannot show that its event is too short, so a few long ones in a row speak for all. Noise
// only ever adds to what their events leave out, so one good trial acquits.
bool eventsTellLength(Bench& bench, const MakeTransfer& make) {
    const Queues queues(bench, QueueMode::inOrder());
    const std::unique_ptr<Workload> row =
        rowOf(make, std::min<std::size_t>(bench.largestBuffer(2 * transfersInARow), 8 << 20));
    const auto acquitted = [&](int attempts, const Uncovered& usual) {
        for (; attempts > 0; --attempts) {
            if (eventsCoverWork(runTrial(bench, {row.get(), &queues}), usual))
                return true;
        }
        return false;
    };
    return acquitted(2, {}) || acquitted(16, usualLoss(bench, queues, make));
}

} // namespace

void judgeTransferTimer(Bench& bench, cl_command_type type, const MakeTransfer& make) {
    if (bench.experience.timerTrusted != true || bench.experience.transferTimers.contains(type))
        return;
    try {
        if (eventsTellLength(bench, make))
            bench.experience.transferTimers[type] = true;
        else
            distrustTransferTimer(bench, type);
    } catch (const std::runtime_error&) {
        if (cl::driverLost)
            throw;
    }
}

void distrustTransferTimer(Bench& bench, cl_command_type type) {
    static const std::map<cl_command_type, std::string_view> calls{
        {CL_COMMAND_WRITE_BUFFER, "clEnqueueWriteBuffer"},
        {CL_COMMAND_READ_BUFFER, "clEnqueueReadBuffer"},
        {CL_COMMAND_MAP_BUFFER, "clEnqueueMapBuffer"},
        {CL_COMMAND_UNMAP_MEM_OBJECT, "clEnqueueUnmapMemObject"},
        {CL_COMMAND_SVM_MEMCPY, "clEnqueueSVMMemcpy"}};
    bench.experience.transferTimers[type] = false;
    bench.report({.kind = "timer-transfers",
                  .message = fmt::format("The events of {} do not tell how long it takes, though those of "
                                         "kernels do. clgauge timed it with the host's clock at every size.",
                                         calls.at(type)),
                  .advice = "Time this driver's transfers with the host's clock, around clFinish.",
                  .call = "clGetEventProfilingInfo"});
}

} // namespace clgauge
