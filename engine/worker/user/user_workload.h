#pragma once

#include "kernel/launch/launch_rules.h"
#include "kernel/outputs/answers.h"
#include "worker/measure/trials/workload.h"
#include "worker/user/argument_shelf.h"
#include "worker/user/argument_image.h"
#include "worker/user/user_program.h"

#include <map>
#include <memory>
#include <string>

namespace clgauge {

/// What the launches at one local size have given.
struct SizeOutput {
    std::size_t answer = 0;                       ///< Of its first launch. See Answers::numberOf().
    std::map<std::string, OutputSummary> outputs; ///< What that launch did to each writable buffer.
    std::string variation;                        ///< How a later launch differed, if one did.

    /// The first launch left every element as it was.
    bool idle() const;
};

/// Checks every launch of one case. Buffers are summed up on the device, and read back only when that gives
/// something new.
class OutputWatch {
public:
    using Buffers = std::vector<const ArgumentBuffer*>;

    OutputWatch(Bench& bench, double tolerance) : tally_(bench), answers_(tolerance) {}

    /// With the writable buffers. Throws OutOfBounds.
    void afterLaunch(const Buffers& buffers, const LocalSize& size);

    /// Says whose launches follow, and whom at() is about, where several programs take turns.
    void turnTo(std::size_t program) { program_ = program; }
    /// Keeps the answers, but not which launch gave which.
    void forgetLaunches() { sizes_.clear(); }

    const SizeOutput& at(const LocalSize& size) const { return sizes_.at({program_, size}); }
    const Answers& answers() const { return answers_; }

private:
    Tally tally_;
    Answers answers_;
    std::map<std::uint32_t, SizeOutput> seen_; ///< What each fingerprint stands for.
    std::map<std::pair<std::size_t, LocalSize>, SizeOutput> sizes_;
    std::size_t program_ = 0;
};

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

private:
    void pass(cl_uint position, cl_mem memory, const KernelData& files);

    Bench& bench_;
    const LaunchRules& rules_;
    cl::Offset offset_;
    bool pad_;
    OutputWatch* watch_;
    cl::Kernel kernel_;
    std::vector<std::shared_ptr<const ArgumentBuffer>> buffers_;
    OutputWatch::Buffers writable_;
    std::vector<Sampler> samplers_;
    LocalSize size_;
};

} // namespace clgauge
