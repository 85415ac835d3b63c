#pragma once

#include "worker/user/user_workload.h"

#include <exception>
#include <list>
#include <optional>

namespace clgauge {

/// One combination of a user's kernel, built or not.
struct KeptProgram {
    protocol::KernelTask task; ///< That it was built for.
    std::optional<PreparedKernel> kernel;
    std::exception_ptr failure; ///< Why there is none.
};

/// The programs that a worker has built lately, so that building and timing can be tasks of their own.
class KeptPrograms {
public:
    /// Null unless it is kept.
    const KeptProgram* find(protocol::ProgramKey key) const;

    /// Builds it unless it is kept. That may drop the one that has gone longest without being asked for.
    const KeptProgram& prepare(Bench& bench, const protocol::KernelTask& task, const KernelData& files);

private:
    std::list<KeptProgram> kept_; ///< The latest first.
};

/// How many workers can each build and hold such a program, by this machine's cores and the device's memory.
std::size_t roomForWorkers(const Bench& bench, const KeptProgram& program);

} // namespace clgauge
