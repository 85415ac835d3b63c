#pragma once

#include "kernel/launch/launch_rules.h"
#include "worker/measure/trials/workload.h"
#include "worker/user/argument_image.h"
#include "worker/user/argument_shelf.h"
#include "worker/user/output_watch.h"
#include "worker/user/user_program.h"

#include <map>
#include <memory>
#include <string>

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
    cl::Offset offset;
    bool pad;
};

/// One launch of a user's kernel, on buffers from the shelf. Without a watch they have no guards, and are
/// neither restored nor checked.
class UserWorkload final : public Workload {
public:
    UserWorkload(Bench& bench, const PreparedKernel& prepared, OutputWatch* watch, ArgumentShelf& shelf);

    void useLocalSize(const LocalSize& size) override;
    std::vector<Command> commands() override;
    /// One launch, whatever the user says that it does, since the figure is its time.
    Work work() const override { return {.operations = 1}; }
    void poison() override;
    void verify() override;

    /// Sets a parameter of another kernel to the argument at `index`, which is no local one.
    void give(const cl::Kernel& kernel, cl_uint position, std::size_t index);
    /// The memory that the argument at `index` is given; null where it has none.
    const ArgumentBuffer* bufferOf(std::size_t index) const;

private:
    Bench& bench_;
    const LaunchRules& rules_;
    const KernelData& files_;
    cl::Offset offset_;
    bool pad_;
    OutputWatch* watch_;
    cl::Kernel kernel_;
    std::vector<std::shared_ptr<const ArgumentBuffer>> buffers_;
    std::map<std::size_t, const ArgumentBuffer*> bufferAt_; ///< By the index of the argument that owns it.
    OutputWatch::Buffers writable_;
    std::vector<Sampler> samplers_;
    LocalSize size_;
};

} // namespace clgauge
