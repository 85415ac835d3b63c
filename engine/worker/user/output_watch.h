#pragma once

#include "kernel/outputs/answers.h"
#include "worker/user/argument_buffer.h"

#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace clgauge {

struct PreparedKernel;

/// What the launches at one local size have given.
struct SizeOutput {
    std::size_t answer = 0;                       ///< Of its first launch. See Answers::numberOf().
    std::map<std::string, OutputSummary> outputs; ///< What that launch did to each output.
    std::vector<std::string> verified;            ///< The outputs that agree with their reference.
    double writtenBytes = 0;                      ///< That it changed.
    double changedOutputBytes = 0;                ///< The whole length of the outputs that it changed.
    std::string variation;                        ///< How a later launch differed, if one did.

    /// The first launch left every element as it was.
    bool idle() const;
};

/// Checks every launch of a user's kernel. Buffers are summed up on the device, and read back only when that
/// gives something new.
class OutputWatch {
public:
    using Buffers = std::vector<const ArgumentBuffer*>;

    OutputWatch(Bench& bench, const KernelSetup& setup);

    /// After turnTo(), and before that program's workload is made: works out what its outputs should be,
    /// unless that is known for the same arguments. Throws InputError.
    void expect(const protocol::KernelTask& task, const PreparedKernel& kernel);

    /// Says whose launches follow, and whom at() is about, where several programs take turns.
    void turnTo(std::size_t program) { program_ = program; }
    /// Keeps the answers, but not which launch gave which.
    void forgetLaunches();

    /// With the writable buffers. Throws OutOfBounds, WrongOutput where they differ from their reference, or
    /// Unsupported for a size that the kernel is plainly not written for.
    void afterLaunch(const Buffers& buffers, const LocalSize& size);

    const SizeOutput& at(const LocalSize& size) const { return sizes_.at({program_, size}); }
    const Answers& answers() const { return answers_; }

    /// Gives the result all that is known of the output at its local size, but no marks.
    void describe(Result& result, const PreparedKernel& kernel) const;

private:
    struct Reference {
        explicit Reference(double tolerance) : answers(tolerance) {}

        Answers answers;
        std::map<std::string, std::string> origins; ///< By output. See ReferenceOutput.
    };

    void holdAgainstReference(const Reference& reference, const std::string& name, const ElementType& type,
                              std::span<const std::uint8_t> before,
                              std::span<const std::uint8_t> after) const;
    void refuseIfOffStride(const LocalSize& size) const;
    SizeOutput readBack(const Buffers& buffers, KernelOutput& output, Answers::Blocks& blocks) const;

    Bench& bench_;
    KernelSetup setup_;
    Tally tally_;
    Answers answers_;
    std::map<std::uint32_t, SizeOutput> seen_; ///< What each fingerprint stands for.
    std::map<std::pair<std::size_t, LocalSize>, SizeOutput> sizes_;
    std::size_t program_ = 0;
    /// Of each program that steps by a fixed stride, while clgauge chooses its sizes: the size that suits
    /// that.
    std::map<std::size_t, LocalSize> strideSizes_;
    /// By the arguments that they were worked out for. Programs that take turns may differ in those.
    std::map<std::string, std::weak_ptr<const Reference>> references_;
    std::map<std::size_t, std::shared_ptr<const Reference>> referenceOfProgram_;
    std::shared_ptr<const Reference> latest_;
};

} // namespace clgauge
