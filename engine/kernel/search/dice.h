#pragma once

#include "text/digest.h"

#include <cstddef>
#include <cstdint>

namespace clgauge {

/// Random numbers that a seed makes the same with every compiler, which <random>'s distributions are not.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(scrambled(seed + 1)) {}

    std::size_t below(std::size_t count) { return static_cast<std::size_t>(next() % count); }
    /// From 0 to below 1.
    double share() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

private:
    std::uint64_t next() { return scrambled(state_ += 0x9E3779B97F4A7C15U); }

    std::uint64_t state_;
};

} // namespace clgauge
