#include "worker/benchmarks/compute/arithmetic.h"

#include "worker/measure/bench/pattern.h"

#include <bit>
#include <utility>

namespace clgauge {
namespace {

// Whole numbers that half precision holds exactly, on a circle so wide that nothing becomes subnormal.
float coordinate() {
    return static_cast<float>(512 + randomWord() % 1024);
}

// Half precision, carried in a float. One addition rounded to 24 bits and then to 11 is rounded correctly.
struct Half {
    using Value = float;

    static float rounded(float value) {
        const auto bits = std::bit_cast<std::uint32_t>(value);
        return std::bit_cast<float>((bits + 0xfff + (bits >> 13 & 1)) & ~0x1fffU);
    }
    static std::uint64_t toBits(float value) {
        const auto bits = std::bit_cast<std::uint32_t>(value);
        const std::uint32_t magnitude = bits & 0x7fffffff;
        return (bits >> 16 & 0x8000) | (magnitude == 0 ? 0 : (magnitude >> 13) - (112 << 10));
    }
    static float fromBits(std::uint64_t word) {
        const auto bits = static_cast<std::uint32_t>(word);
        const std::uint32_t magnitude = bits & 0x7fff;
        return std::bit_cast<float>((bits & 0x8000) << 16 |
                                    (magnitude == 0 ? 0 : (magnitude + (112 << 10)) << 13));
    }
};

template <class Number, class Word>
struct Native {
    using Value = Number;

    static Number rounded(Number value) { return value; }
    static std::uint64_t toBits(Number value) { return std::bit_cast<Word>(value); }
    static Number fromBits(std::uint64_t word) { return std::bit_cast<Number>(static_cast<Word>(word)); }
};

template <class Format>
Pair seedOnCircle() {
    return {Format::toBits(coordinate()), Format::toBits(coordinate())};
}

Pair oddSeed() {
    const auto odd = [] { return (std::uint64_t{randomWord()} << 32 | randomWord()) | 1; };
    return {odd(), odd()};
}

// The pairs advance together, so that the host's pipeline stays full.
template <class Format, class Step>
void advanceAll(std::vector<Pair>& pairs, std::size_t steps, Step step) {
    std::vector<typename Format::Value> xs;
    std::vector<typename Format::Value> ys;
    for (const Pair& pair : pairs) {
        xs.push_back(Format::fromBits(pair.x));
        ys.push_back(Format::fromBits(pair.y));
    }
    for (std::size_t done = 0; done < steps; ++done) {
        for (std::size_t index = 0; index < pairs.size(); ++index) {
            step(xs[index], ys[index]);
        }
    }
    for (std::size_t index = 0; index < pairs.size(); ++index)
        pairs[index] = {Format::toBits(xs[index]), Format::toBits(ys[index])};
}

template <class Format>
void turn(std::vector<Pair>& pairs, std::size_t steps) {
    using Value = typename Format::Value;
    advanceAll<Format>(pairs, steps, [](Value& x, Value& y) {
        x = Format::rounded(x + y / 8);
        y = Format::rounded(y - x / 8);
    });
}

template <class Format>
void swing(std::vector<Pair>& pairs, std::size_t steps) {
    using Value = typename Format::Value;
    advanceAll<Format>(pairs, steps, [](Value& x, Value& y) { y -= std::exchange(x, x + y / 1024) / 1024; });
}

template <class Word>
void multiply(std::vector<Pair>& pairs, std::size_t steps) {
    advanceAll<Native<Word, Word>>(pairs, steps, [](Word& x, Word& y) {
        x = static_cast<Word>(std::uint64_t{x} * y + 2);
        y = static_cast<Word>(std::uint64_t{y} * x + 2);
    });
}

void dot(std::vector<Pair>& pairs, std::size_t steps) {
    const auto product = [](std::uint32_t a) {
        return (a & 255) * 0xd3 + (a >> 8 & 255) * 0x6b + (a >> 16 & 255) * 0x97 + (a >> 24) * 0x35;
    };
    advanceAll<Native<std::uint32_t, std::uint32_t>>(pairs, steps, [&](std::uint32_t& x, std::uint32_t& y) {
        x += product(y);
        y += product(x);
    });
}

using Single = Native<float, std::uint32_t>;
using Double = Native<double, std::uint64_t>;

} // namespace

namespace arithmetic {

const Arithmetic half{"half", 2, 4, seedOnCircle<Half>, turn<Half>};
const Arithmetic single{"float", 4, 4, seedOnCircle<Single>, turn<Single>};
const Arithmetic twice{"double", 8, 4, seedOnCircle<Double>, turn<Double>};
const Arithmetic singleSwing{"float", 4, 4, seedOnCircle<Single>, swing<Single>};
const Arithmetic twiceSwing{"double", 8, 4, seedOnCircle<Double>, swing<Double>};
const Arithmetic short16{"ushort", 2, 4, oddSeed, multiply<std::uint16_t>};
const Arithmetic int32{"uint", 4, 4, oddSeed, multiply<std::uint32_t>};
const Arithmetic long64{"ulong", 8, 4, oddSeed, multiply<std::uint64_t>};
const Arithmetic dot8{"uint", 4, 16, oddSeed, dot};

} // namespace arithmetic
} // namespace clgauge
