#pragma once

#include "layer/recorder/ledger.h"

#include <memory>

namespace clgauge::layer {

struct LaunchShape {
    const KnownKernel* kernel = nullptr;
    cl_uint dimensions = 0;
    const std::size_t* offset = nullptr;
    const std::size_t* global = nullptr;
    const std::size_t* local = nullptr;
    logged::Resize resize = logged::Resize::NotAsked;
};

struct CommandFacts {
    logged::CommandKind kind = logged::CommandKind::Other;
    cl_command_type type = 0;
    std::uint64_t bytes = 0;
    bool blocking = false;
    logged::HostMemory hostMemory = logged::HostMemory::None;
    LaunchShape launch;
    std::shared_ptr<KnownQueue> queue; ///< Where it has been looked up already.
};

/// The arguments that every enqueue has.
struct Enqueue {
    cl_command_queue queue = nullptr;
    cl_uint waitCount = 0;
    const cl_event* waits = nullptr;
    cl_event* event = nullptr;
};

/// Takes over the reference to `event`, which may be null.
void logCommand(const Enqueue& enqueue, const CommandFacts& facts, const CallTime& spent,
                cl_event event) noexcept;

/// Logs the command that `issue` enqueues. That is given a place for the event, and returns the status.
cl_int issueCommand(const Enqueue& enqueue, const CommandFacts& facts, const auto& issue) {
    // Not the program's place, which may be a part of its wait list.
    cl_event event = nullptr;
    CallTime spent;
    const cl_int status = issue(&event);
    spent.end();
    if (event && enqueue.event && status == CL_SUCCESS)
        driver.clRetainEvent(event);
    // What a driver leaves there after a failure is undefined, so it is passed on and not used.
    if (status == CL_SUCCESS)
        logCommand(enqueue, facts, spent, event);
    if (event && enqueue.event)
        *enqueue.event = event;
    return status;
}

/// The same for a function that takes the queue, `arguments`, the wait list and the event.
cl_int forwardCommand(const Enqueue& enqueue, const CommandFacts& facts, auto function, auto... arguments) {
    return issueCommand(enqueue, facts, [&](cl_event* event) {
        return function(enqueue.queue, arguments..., enqueue.waitCount, enqueue.waits, event);
    });
}

/// Markers, barriers, and the commands that are neither launches nor transfers.
void hookOtherCommands(cl_icd_dispatch& table);

} // namespace clgauge::layer
