#pragma once

#include "kernel/outputs/answers.h"
#include "model/run.h"

#include <map>
#include <mutex>
#include <string>

namespace clgauge {

/// The different outputs of a whole run, whichever workers gave them. Safe from any thread.
class RunAnswers {
public:
    explicit RunAnswers(double tolerance) : answers_(tolerance) {}

    std::vector<std::uint64_t> knownBlocks() const;

    /// As Answers::numberOf(). An output that has been listed before needs no blocks.
    std::size_t numberOf(const protocol::OutputListed& listed, const Answers::Blocks& blocks);
    protocol::OutputListed listingOf(std::size_t answer) const;

    /// As Answers::difference().
    std::string difference(std::size_t answer, std::size_t other) const;

    /// As flagOutputs().
    void flag(Run& run, const std::string& benchmark) const;

private:
    mutable std::mutex mutex_;
    Answers answers_;
    std::map<std::string, std::size_t> listed_; ///< By the digest of each listing.
};

} // namespace clgauge
