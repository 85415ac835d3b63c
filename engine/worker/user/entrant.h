#pragma once

#include "worker/measure/bench/failure.h"
#include "worker/user/user_stage.h"

#include <map>
#include <memory>
#include <string>

namespace clgauge {

/// What every result of a task's combination starts from.
Result userBlankOf(const protocol::KernelTask& task);

/// In a catch block. Unlike with a benchmark of ours, the driver is not the first suspect.
Failure currentUserFailure(Bench& bench, const std::string& kernel);

/// One program on the stage, for the length of a task.
class Entrant {
public:
    /// Throws what building it threw, Unsupported, InputError or cl::Error.
    Entrant(UserStage& stage, const KeptProgram& program);

    const PreparedKernel& kernel() const { return kernel_; }
    /// Of its buffers, in all lanes and with the copies that restore them.
    std::uint64_t bytes() const { return stage_.bench().lanes() * kernel_.bytes(2); }

    /// One launch in each lane, on the stage's buffers. Throws InputError or cl::Error.
    std::unique_ptr<Workload> makeWorkload() const;

    /// Before a size is in hand.
    const Result& blank() const { return blank_; }
    Result blankAt(const LocalSize& size, LocalSizeChoice choice) const;

    /// After a launch at that size.
    const SizeOutput& outputAt(const LocalSize& size) const;

    /// Adds to a result with a figure what its launches wrote, and its rates.
    void complete(Result& result) const;

private:
    void addRates(Result& result) const;

    UserStage& stage_;
    const PreparedKernel& kernel_;
    std::size_t number_;
    Result blank_;
    std::map<std::string, double> work_;
};

} // namespace clgauge
