#include "worker/benchmarks/compute/chains.h"

#include "embedded/chains_cl.h"
#include "text/strings.h"
#include "worker/benchmarks/workloads/kernel_workload.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace clgauge {
namespace {

// Each vector's lanes are drawn from this many pairs too. Few, because the host repeats their work.
constexpr std::size_t seedCount = 8;
constexpr std::size_t stepsInItem = 16384;

class Chains final : public KernelWorkload {
public:
    Chains(Bench& bench, std::size_t scale, const Arithmetic* arithmetic, const ChainShape& shape)
        : KernelWorkload(bench) {
        const auto [items, rounds] =
            spreadOf(bench, scale, std::bit_floor(stepsInItem / shape.unroll / shape.chains));
        const std::size_t words = shape.width * arithmetic->bytes / 4;
        std::vector<Pair> pairs(seedCount);
        std::generate(pairs.begin(), pairs.end(), arithmetic->seed);
        const Pattern first = laidOut(pairs, *arithmetic, shape.width);
        arithmetic->advance(pairs, rounds * shape.unroll);
        const Pattern last = laidOut(pairs, *arithmetic, shape.width);
        const Pattern expected(seedCount, [&](std::size_t item) {
            std::uint32_t sum = 0;
            for (std::size_t word = 0; word < shape.chains * 2 * words; ++word)
                sum += last[item * 2 * words + word];
            return sum;
        });

        Defines defines{{"TYPE", std::string(arithmetic->type)},
                        {"STEP", shape.step},
                        {"WIDTH", whole(shape.width)},
                        {"WORDS", whole(words)},
                        {"CHAINS", whole(shape.chains)},
                        {"UNROLL", whole(shape.unroll)},
                        {"SEEDS", whole(seedCount)}};
        if (!shape.extension.empty())
            defines["ENABLE_" + shape.extension] = 1;
        const auto steps =
            static_cast<double>(shape.width * shape.chains * shape.unroll) * static_cast<double>(rounds);
        cl::Kernel kernel(bench.program(embedded::chains_cl, defines, shape.options), "chains");
        kernel.setArguments(table(first), output(items * 4, expected), narrow(items), narrow(rounds));
        launch(std::move(kernel), {items},
               {.operations = arithmetic->operationsInStep * steps * static_cast<double>(items)});
    }

private:
    // As the kernel reads them: for each seed a vector of x, then one of y.
    static Pattern laidOut(const std::vector<Pair>& pairs, const Arithmetic& arithmetic, std::size_t width) {
        const auto halfWord = [&](std::size_t index) {
            const std::size_t element = index * 2 / arithmetic.bytes;
            const std::size_t vector = element / width;
            const Pair& pair = pairs[(vector / 2 + element % width) % seedCount];
            return static_cast<std::uint32_t>((vector % 2 == 0 ? pair.x : pair.y) >>
                                              (index * 2 % arithmetic.bytes * 8)) &
                   0xffff;
        };
        return {seedCount * 2 * width * arithmetic.bytes / 4,
                [&](std::size_t word) { return halfWord(2 * word) | halfWord(2 * word + 1) << 16; }};
    }
};

} // namespace

Variant chains(const Bench& bench, const Arithmetic& arithmetic, const ChainShape& shape) {
    return spreading(
        bench,
        {{"width", whole(shape.width)}, {"chains", whole(shape.chains)}, {"variant", lowerCase(shape.step)}},
        4096, maker<Chains>(&arithmetic, shape));
}

} // namespace clgauge
