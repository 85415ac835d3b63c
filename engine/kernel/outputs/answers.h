#pragma once

#include "kernel/expressions/element_type.h"
#include "model/protocol/kernel_messages.h"
#include "model/result.h"

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace clgauge {

/// The different outputs that a kernel has given. Outputs are compared element by element; a block whose
/// digest is the same is passed over, and stored once.
class Answers {
public:
    static constexpr std::size_t blockBytes = std::size_t{256} << 10;
    /// Blocks past this much are known by their digests alone, so they agree only where they are identical.
    static constexpr std::size_t mostBytes = std::size_t{512} << 20;

    using Blocks = std::map<std::uint64_t, std::vector<std::uint8_t>>;
    /// Outputs that are compared by their sums, although nobody asked for that.
    using Summed = std::set<std::string>;

    explicit Answers(double tolerance) : tolerance_(tolerance) {}

    /// Cuts a buffer into blocks, adds those that are new to `blocks`, and returns the digests of all.
    std::vector<std::uint64_t> cut(std::span<const std::uint8_t> buffer, Blocks& blocks) const;

    /// What a launch made of one buffer, in the form that this check compares. Adds to `blocks` as cut()
    /// does.
    OutputBuffer listed(const std::string& name, const ElementType& type, OutputCheck check,
                        std::span<const std::uint8_t> before, std::span<const std::uint8_t> after,
                        Blocks& blocks) const;

    /// The number, from 1, of the first answer that the output agrees with. It becomes a new one if there is
    /// none. `blocks` holds those of its blocks that are not stored.
    std::size_t numberOf(const KernelOutput& output, Blocks blocks);

    /// "y[17] is 2.5 instead of 3", for the first element beyond the tolerance. Empty where they agree.
    std::string difference(const KernelOutput& output, std::size_t answer, const Blocks& blocks = {},
                           const Summed& summed = {}) const;

    double tolerance() const { return tolerance_; }
    const std::vector<KernelOutput>& all() const { return answers_; }
    const Blocks& stored() const { return stored_; }

private:
    std::string differenceIn(const OutputBuffer& buffer, const OutputBuffer& other, const Blocks& blocks,
                             OutputCheck check) const;

    double tolerance_;
    std::vector<KernelOutput> answers_;
    Blocks stored_;
    std::size_t storedBytes_ = 0;
};

/// What one launch did to one buffer.
struct OutputSummary {
    double written = 0; ///< The share of its elements that changed.
    OutputSum sum;
};

/// From the buffer before and after the launch. Stored runs hold the sums, so their formula must stay as it
/// is.
OutputSummary summaryOfOutput(const ElementType& type, std::span<const std::uint8_t> before,
                              std::span<const std::uint8_t> after);

/// The offset of each lane in which two blocks differ by more than the check allows, up to `most` of them.
std::vector<std::size_t> disagreements(const ElementType& type, std::span<const std::uint8_t> one,
                                       std::span<const std::uint8_t> other, OutputCheck check,
                                       double tolerance, std::size_t most);

} // namespace clgauge
