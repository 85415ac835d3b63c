#pragma once

#include "kernel/data/data_files.h"
#include "kernel/files/headers.h"
#include "supervisor/workers/device_worker.h"

#include <map>
#include <mutex>
#include <string>

namespace clgauge {

/// A user's kernel with all the files that it needs, read once, so that any worker can be given it.
class KernelSender {
public:
    enum class Files { SourceOnly, All };

    /// Throws InputError.
    KernelSender(const KernelSetup& setup, Files files);

    /// With the set-up and the source.
    protocol::KernelTask task(protocol::KernelTask::Action action) const;

    /// Sends the data files and the headers that a worker turns out to lack. Safe from any thread.
    Outcome ask(DeviceWorker& worker, const protocol::KernelTask& task,
                const WorkerLink::Handler& handler) const;

    /// For KernelPlan::digests. Throws InputError where a data file does not suit its argument in this plan.
    std::map<std::string, std::string> digests(const KernelPlan& plan) const;
    /// Those of the source and its headers. One that a macro names counts once a compiler has asked for it.
    std::map<std::string, std::string> sourceDigests() const;

    /// As KernelHeaders gives them, with those that compilers have asked for.
    SourceFiles filesUnderOwnNames() const;

    /// Whether the source or one of its headers calls printf.
    bool prints() const;

    const KernelSetup& setup() const { return setup_; }

private:
    SourceFiles sourceFiles() const;
    Outcome askWithData(DeviceWorker& worker, const protocol::KernelTask& task,
                        const WorkerLink::Handler& handler) const;

    KernelSetup setup_;
    KernelData data_;
    SourceFiles referenceSource_;
    mutable std::mutex mutex_;
    mutable KernelHeaders headers_; ///< Grows by those that compilers ask for.
};

} // namespace clgauge
