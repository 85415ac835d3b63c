#pragma once

#include "kernel/answers.h"
#include "worker/user/argument_buffer.h"

#include <map>
#include <optional>

namespace clgauge {

/// What the launches at one local size have given.
struct SizeOutput {
    std::size_t answer = 0; ///< Of its first launch. See Answers::numberOf().
    bool unchanged = false; ///< That launch left every buffer as it was.
    std::string variation;  ///< How a later launch differed, if one did.
};

/// Checks every launch of one case. Buffers are summed up on the device, and read back only when that gives
/// something new.
class OutputWatch {
public:
    using Buffers = std::vector<const ArgumentBuffer*>;

    OutputWatch(Bench& bench, double tolerance) : tally_(bench), answers_(tolerance) {}

    /// With the writable buffers, once they are restored.
    void beforeLaunch(const Buffers& buffers);

    /// Throws OutOfBounds.
    void afterLaunch(const Buffers& buffers, const LocalSize& size);

    const SizeOutput& at(const LocalSize& size) const { return sizes_.at(size); }
    const Answers& answers() const { return answers_; }

private:
    std::uint32_t fingerprintOf(const Buffers& buffers);

    Tally tally_;
    Answers answers_;
    std::optional<std::uint32_t> initial_;
    std::map<std::uint32_t, std::size_t> seen_; ///< The answer that each fingerprint stands for.
    std::map<LocalSize, SizeOutput> sizes_;
};

} // namespace clgauge
