#pragma once

#include "supervisor/device_worker.h"
#include "supervisor/kernel_files.h"

namespace clgauge {

/// A user's kernel with all the files that it needs, read once, so that any worker can be given it.
class KernelSender {
public:
    enum class Files { SourceOnly, All };

    /// Throws InputError.
    KernelSender(const KernelSetup& setup, Files files);

    /// With the set-up and the source.
    protocol::KernelTask task(protocol::KernelTask::Action action) const;

    /// Sends the raw files first to a worker that turns out to lack them. Safe from any thread.
    Outcome ask(DeviceWorker& worker, const protocol::KernelTask& task,
                const WorkerLink::Handler& handler) const;

    const KernelSetup& setup() const { return setup_; }

private:
    KernelSetup setup_;
    ExpandedSource source_;
    KernelData data_;
};

} // namespace clgauge
