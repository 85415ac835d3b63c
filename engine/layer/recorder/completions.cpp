#include "layer/recorder/completions.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

namespace clgauge::layer {
namespace {

using logged::Completion;

struct CompletedCommand {
    PendingCommand command;
    Completion completion = Completion::Unfinished;
    std::array<std::uint64_t, 4> stamps{};
};

CompletedCommand examine(const PendingCommand& command) {
    CompletedCommand found{command};
    cl_int status = CL_COMPLETE;
    if (driver.clGetEventInfo(command.event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                              nullptr) != CL_SUCCESS) {
        found.completion = Completion::Untimed;
    } else if (status < 0) {
        found.completion = Completion::Failed;
    } else if (status == CL_COMPLETE) {
        cl_profiling_info point = CL_PROFILING_COMMAND_QUEUED;
        for (std::uint64_t& stamp : found.stamps)
            stamp = queried<cl_ulong>(driver.clGetEventProfilingInfo, command.event, point++);
        // No clock is this young. Some drivers answer with zeros, and Rusticl has with 0, 1, 2 and 3.
        constexpr std::uint64_t earliestEnd = 1000;
        found.completion = found.stamps.back() >= earliestEnd ? Completion::Timed : Completion::Untimed;
    }
    return found;
}

void logCompleted(Ledger& ledger, const KnownQueue& queue, const CompletedCommand& done, std::int64_t seen) {
    ledger.log.begin(logged::Tag::Completed).numbers(ledger.commands - done.command.id, done.completion);
    if (done.completion == Completion::Timed)
        ledger.log.numbers(queue.deviceNumber)
            .time(seen)
            .numbers(seen - done.command.began)
            .timestamps(done.stamps);
    ledger.log.commit();
    if (done.command.shared) {
        if (const auto known = ledger.events.find(done.command.event); known != ledger.events.end())
            known->second.held = false;
    }
}

// `misses` is how many unfinished commands to look past.
void collectWaiting(KnownQueue& queue, std::size_t misses) {
    constexpr std::size_t mostAtOnce = 256;
    std::vector<CompletedCommand> batch;
    for (std::size_t left = queue.waiting.size(); left > 0; batch.clear()) {
        while (left > 0 && batch.size() < mostAtOnce) {
            --left;
            const CompletedCommand found = examine(queue.waiting.front());
            if (found.completion != Completion::Unfinished) {
                batch.push_back(found);
            } else if (misses > 0) {
                --misses;
                queue.waiting.push_back(found.command);
            } else {
                left = 0;
                break;
            }
            queue.waiting.pop_front();
        }
        if (batch.empty())
            return;
        {
            const std::int64_t seen = logged::hostClock();
            const LockedLedger ledger;
            for (const CompletedCommand& done : batch)
                logCompleted(*ledger, queue, done, seen);
        }
        for (const CompletedCommand& done : batch)
            driver.clReleaseEvent(done.command.event);
    }
}

void collectQueue(const std::shared_ptr<KnownQueue>& queue, bool thoroughly) {
    // Another thread may ask for more meanwhile, but must not keep this one here.
    for (int round = 0; round < 3; ++round) {
        std::size_t added = 0;
        {
            const LockedLedger ledger;
            queue->collectAgain = queue->collecting;
            if (queue->collecting)
                return;
            added = queue->issued.size();
            queue->waiting.insert(queue->waiting.end(), queue->issued.begin(), queue->issued.end());
            queue->issued.clear();
            queue->collecting = true;
        }
        // Out of order, one command may wait for ever. Looking at all each time would take quadratic time.
        const std::size_t misses = thoroughly ? queue->waiting.size() : added + 16;
        CallTime spent;
        quietly([&] { collectWaiting(*queue, queue->outOfOrder ? misses : 0); });
        spent.end();
        logHostCall(logged::HostWork::Layer, spent);

        const LockedLedger ledger;
        queue->collecting = false;
        if (queue->busy && queue->waiting.empty() && queue->issued.empty()) {
            queue->busy = false;
            std::erase(ledger->busyQueues, queue);
        }
        if (!queue->collectAgain)
            return;
    }
}

void collectBusyQueues(bool thoroughly) {
    const std::vector<std::shared_ptr<KnownQueue>> busy = LockedLedger()->busyQueues;
    for (const std::shared_ptr<KnownQueue>& queue : busy)
        collectQueue(queue, thoroughly);
}

} // namespace

// Deeper than one call, the driver has called the program back, and may be holding locks.

void collect(const std::shared_ptr<KnownQueue>& queue) noexcept {
    if (callDepth <= 1)
        quietly([&] { collectQueue(queue, false); });
}

void collectAll() noexcept {
    if (callDepth <= 1)
        quietly([] { collectBusyQueues(false); });
}

// Windows has ended the driver's threads before it runs a library's exit handlers.
void collectAtExit() {
#ifndef _WIN32
    static std::atomic<bool> registered;
    if (registered.exchange(true))
        return;
    std::atexit([] {
        // Not where the driver or a signal's handler exits in the middle of a call.
        if (callDepth++ == 0)
            quietly([] { collectBusyQueues(true); });
        --callDepth;
    });
#endif
}

} // namespace clgauge::layer
