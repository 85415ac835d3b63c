#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace clgauge {

/// A short table of 32-bit words, repeated without end. Inputs are patterns, and so are the outputs that
/// they should give: that is how the host can know gigabytes of results without computing each.
class Pattern {
public:
    /// The period of random data: prime, so that no stride or block size falls into step with it.
    static constexpr std::size_t randomPeriod = 1021;
    /// Not a number as a float, and no plausible result as anything else.
    static constexpr std::uint32_t poisonWord = 0x7fc5a5a5;

    Pattern(std::size_t period, const std::function<std::uint32_t(std::size_t)>& wordAt);

    /// Different on every call.
    static Pattern random();
    /// Whole numbers from 1 to `most`, as floats, so that their sums and products are exact.
    static Pattern smallFloats(std::size_t period, std::uint32_t most);
    static Pattern constant(std::uint32_t word);

    std::size_t period() const { return period_; }
    std::uint32_t operator[](std::size_t index) const { return table_[index % period_]; }
    float floatAt(std::size_t index) const;

    /// Whole periods, and a multiple of four words.
    std::span<const std::uint32_t> table() const { return table_; }

    /// Of `count` words, `stride` apart, modulo 2^32.
    std::uint32_t sum(std::size_t count, std::size_t stride = 1) const;

    void fill(std::span<std::uint32_t> words) const;
    bool matches(std::span<const std::uint32_t> words) const;

private:
    std::size_t period_;
    std::vector<std::uint32_t> table_;
};

/// The bits of a float.
std::uint32_t wordOf(float value);

/// Different on every call, and the same sequence in every worker.
std::uint32_t randomWord();

} // namespace clgauge
