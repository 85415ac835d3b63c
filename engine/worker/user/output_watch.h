#pragma once

#include "kernel/outputs/answers.h"
#include "kernel/outputs/output_summary.h"
#include "worker/user/argument_buffer.h"

#include <map>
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

    const SizeOutput& at(const LocalSize& size) const { return sizes_.at(size); }
    const Answers& answers() const { return answers_; }

private:
    Tally tally_;
    Answers answers_;
    std::map<std::uint32_t, SizeOutput> seen_; ///< What each fingerprint stands for.
    std::map<LocalSize, SizeOutput> sizes_;
};

} // namespace clgauge
