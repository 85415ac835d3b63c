#pragma once

#include "supervisor/workers/worker_link.h"

#include <memory>

namespace clgauge {

/// The worker of one device: started when first needed, and replaced after a fault. What the driver prints
/// and what the worker finds go into the run.
class DeviceWorker {
public:
    DeviceWorker(const Launcher& launcher, Run& run, const Device& device);

    /// Another worker of the same device, which writes to a run with the same drivers and platforms.
    DeviceWorker sibling(Run& run) const { return {launcher_, run, device_}; }

    protocol::Target target() const;

    /// Throws WorkerError.
    Outcome ask(const protocol::Request& request, const WorkerLink::Handler& handler);

    /// Ends the process, so that the next request starts a new one.
    void dismiss() { link_.reset(); }

private:
    void lookForCause();

    const Launcher& launcher_;
    Run& run_;
    const Device& device_;
    std::unique_ptr<WorkerLink> link_;
};

} // namespace clgauge
