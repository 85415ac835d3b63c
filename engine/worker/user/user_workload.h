#pragma once

#include "kernel/launch/launch_rules.h"
#include "worker/measure/trials/workload.h"
#include "worker/user/output_watch.h"
#include "worker/user/user_program.h"

#include <deque>

namespace clgauge {

/// A user's kernel, built and with its arguments worked out.
struct PreparedKernel {
    /// Throws InputError, Unsupported, cl::BuildError or cl::Error.
    PreparedKernel(Bench& bench, const protocol::KernelTask& task, const KernelData& rawFiles);

    /// Of all its buffers, with this many copies of each that it may write.
    std::uint64_t bytes(std::size_t writableCopies) const;

    const KernelData& files;
    UserProgram program;
    LaunchRules rules;
};

/// One launch of a user's kernel, on buffers of its own. Without a watch they have no guards, and are neither
/// restored nor checked.
class UserWorkload final : public Workload {
public:
    UserWorkload(Bench& bench, const PreparedKernel& prepared, OutputWatch* watch);

    void useLocalSize(const LocalSize& size) override;
    std::vector<Command> commands() override;
    /// One launch, whatever the user says that it does, since the figure is its time.
    Work work() const override { return {.operations = 1}; }
    void poison() override;
    void verify() override;

private:
    Bench& bench_;
    const LaunchRules& rules_;
    OutputWatch* watch_;
    cl::Kernel kernel_;
    std::deque<ArgumentBuffer> buffers_;
    OutputWatch::Buffers writable_;
    LocalSize size_;
};

} // namespace clgauge
