#pragma once

#include "worker/measure/bench/bench.h"
#include "worker/measure/bench/pattern.h"

#include <cstdint>
#include <optional>
#include <vector>

// Making inputs and checking outputs on the device, where it is quick enough to do around every sample.
// Buffers here are a multiple of 16 bytes.
namespace clgauge {

/// A sum, modulo 2^32, that work-items add to: each in a slot of its own, or atomically in shared ones
/// (ADD_TO_TALLY in prelude.cl).
class Tally {
public:
    static constexpr std::size_t sharedSlots = 1024;

    explicit Tally(Bench& bench, std::size_t slots = sharedSlots);

    cl_mem get() const { return buffer_.get(); }

    std::size_t slots() const { return words_.size(); }

    /// Starts from a new random value, so that neither a stale sum nor an unread one can pass.
    void reset();
    std::uint32_t total();

    /// Throws WrongOutput.
    void expect(std::uint32_t sum);

private:
    Bench& bench_;
    Buffer buffer_;
    std::vector<std::uint32_t> words_;
    std::uint32_t start_ = 0;
};

/// A Pattern with its table on the device.
class DevicePattern {
public:
    DevicePattern(Bench& bench, const Pattern& pattern);

    void fill(const Buffer& buffer);

    /// Throws WrongOutput unless every word of the buffer agrees.
    void expectIn(const Buffer& buffer);

private:
    Bench& bench_;
    Buffer table_;
    std::optional<Tally> tally_;
};

/// A kernel's output, with what it should hold.
class CheckedBuffer {
public:
    CheckedBuffer(Bench& bench, std::size_t bytes, const Pattern& expected);

    cl_mem get() const { return buffer_.get(); }
    std::size_t bytes() const { return buffer_.bytes; }

    void poison() { poison_.fill(buffer_); }
    void verify() { expected_.expectIn(buffer_); }

private:
    Buffer buffer_;
    DevicePattern poison_;
    DevicePattern expected_;
};

Buffer filledBuffer(Bench& bench, std::size_t bytes, const Pattern& pattern);

/// A buffer with a copy of a few words, made without a kernel.
Buffer uploaded(Bench& bench, std::span<const std::uint32_t> words);

inline constexpr std::size_t largestReach = std::size_t{1} << 30;

/// The largest buffer, a power of two up to largestReach, that the device fills within one short launch. It
/// bounds working sets that calibration does not choose.
std::size_t reachOf(Bench& bench);

} // namespace clgauge
