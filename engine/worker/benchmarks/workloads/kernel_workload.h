#pragma once

#include "worker/measure/bench/checking.h"
#include "worker/measure/trials/workload.h"

#include <optional>
#include <vector>

namespace clgauge {

/// The usual workload: one launch of one kernel, whose result is a buffer or a checksum that the host knows
/// beforehand. A benchmark sets it up in its constructor.
class KernelWorkload : public Workload {
public:
    std::vector<Command> commands() override;
    Work work() const override { return work_; }
    void poison() override;
    void verify() override;

protected:
    explicit KernelWorkload(Bench& bench) : bench_(bench) {}

    /// These make the kernel's arguments, which live as long as the workload. It has one output or one
    /// checksum.
    cl_mem input(std::size_t bytes, const Pattern& contents);
    cl_mem table(const Pattern& contents);
    cl_mem output(std::size_t bytes, const Pattern& expected);
    cl_mem checksum(std::uint32_t expected, std::size_t slots = Tally::sharedSlots);

    void launch(cl::Kernel kernel, cl::Range global, Work work, std::size_t groupMultiple = 1);

private:
    Bench& bench_;
    std::vector<Buffer> inputs_;
    std::optional<CheckedBuffer> output_;
    std::optional<Tally> tally_;
    std::uint32_t expectedSum_ = 0;
    std::optional<cl::Kernel> kernel_;
    Launch launch_;
    Work work_;
};

/// For a count that a kernel takes as an argument.
cl_uint narrow(std::size_t count);

/// For a count that stands in Parameters or Defines.
std::int64_t whole(std::size_t count);

/// How a kernel that only computes is scaled. Its work-items fill every compute unit equally.
struct Spread {
    std::size_t items;
    std::size_t rounds;
};

/// Rounds grow first, up to `usualRounds`, so that a work-item's start and end do not count. Then the
/// work-items grow until the device is full several times over, and then the rounds again.
Spread spreadOf(const Bench& bench, std::size_t scale, std::size_t usualRounds);

/// A variant that is scaled by spreadOf(), up to this many rounds on a full device.
Variant spreading(const Bench& bench, Parameters parameters, std::size_t rounds,
                  decltype(Variant::make) make);

/// A variant that streams through `buffers` buffers, each of `blockBytes` times its scale. It grows until
/// they are far larger than any cache.
Variant streaming(const Bench& bench, Parameters parameters, std::size_t buffers, std::size_t blockBytes,
                  decltype(Variant::make) make);

/// Splits a power of two into `parts` powers of two that differ as little as they can, the largest first.
std::vector<std::size_t> factorsOf(std::size_t scale, std::size_t parts);

} // namespace clgauge
