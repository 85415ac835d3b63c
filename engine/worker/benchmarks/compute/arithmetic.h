#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

// The host's copy of the steps of chains.cl, exact to the bit.
namespace clgauge {

/// The bits of a pair's two numbers, in the low end of each word.
struct Pair {
    std::uint64_t x;
    std::uint64_t y;
};

struct Arithmetic {
    std::string_view type; ///< In OpenCL C.
    std::size_t bytes;
    double operationsInStep;
    Pair (*seed)();
    void (*advance)(std::vector<Pair>& pairs, std::size_t steps);
};

namespace arithmetic {

extern const Arithmetic half;
extern const Arithmetic single;
extern const Arithmetic twice; ///< Double precision.
extern const Arithmetic singleSwing;
extern const Arithmetic twiceSwing;
extern const Arithmetic short16;
extern const Arithmetic int32;
extern const Arithmetic long64;
extern const Arithmetic dot8;

} // namespace arithmetic
} // namespace clgauge
