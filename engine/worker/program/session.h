#pragma once

#include "model/protocol/messages.h"
#include "worker/measure/bench/bench.h"
#include "worker/measure/conditions/condition_watch.h"
#include "worker/program/turn_keeper.h"
#include "worker/user/user_kernels.h"

#include <optional>

namespace clgauge {

/// Does a worker's jobs, one after the other. All that concern a device concern the same one.
class Session {
public:
    explicit Session(protocol::Send send);

    /// Sends the answers, and Done last.
    void serve(const protocol::Request& request);

private:
    protocol::Done perform(const protocol::Request& request);
    Bench& benchFor(const protocol::Target& target);
    Bench& watchedBenchFor(const protocol::Target& target);

    protocol::Send send_;
    CoreAllowance cores_; ///< As it was before any driver ran.
    std::optional<TurnKeeper> turn_;
    std::optional<ConditionWatch> watch_;
    std::optional<Bench> bench_;
    UserKernels userKernels_;
};

} // namespace clgauge
