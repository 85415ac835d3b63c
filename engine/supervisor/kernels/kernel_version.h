#pragma once

#include "supervisor/kernels/kernel_sender.h"

#include <map>
#include <string>
#include <vector>

namespace clgauge {

/// A planned kernel, or the old one that it is set against, ready to be given to workers.
struct KernelVersion {
    /// Reads and checks its files. Throws InputError.
    KernelVersion(const KernelPlan& plan, std::string id, bool isOld);

    protocol::KernelTask task(protocol::KernelTask::Action action, std::size_t combination,
                              QueueMode queue) const;

    KernelSender sender;
    std::vector<KernelParameter> parameters;
    std::map<std::string, std::string> digests; ///< As KernelPlan::digests.
    std::string benchmark;                      ///< The id that its results get.
    bool old;
};

} // namespace clgauge
