#include "worker/benchmarks/workloads/kernel_workload.h"

#include "worker/measure/tuning/widening.h"

#include <algorithm>

namespace clgauge {
namespace {

// A multiple of four, for the size of a checked buffer.
constexpr std::size_t fewestItemsInUnit = 4;

std::size_t mostGrowth(const Bench& bench) {
    return bench.experience.widening.value_or(1) * mostItemsInUnit / fewestItemsInUnit;
}

} // namespace

std::vector<Command> KernelWorkload::commands() {
    return {{.launch = launch_}};
}

void KernelWorkload::poison() {
    if (output_)
        output_->poison();
    else
        tally_.value().reset();
}

void KernelWorkload::verify() {
    if (output_)
        output_->verify();
    else
        tally_.value().expect(expectedSum_);
}

cl_mem KernelWorkload::input(std::size_t bytes, const Pattern& contents) {
    return inputs_.emplace_back(filledBuffer(bench_, bytes, contents)).get();
}

cl_mem KernelWorkload::table(const Pattern& contents) {
    return inputs_.emplace_back(uploaded(bench_, contents.table())).get();
}

cl_mem KernelWorkload::output(std::size_t bytes, const Pattern& expected) {
    return output_.emplace(bench_, bytes, expected).get();
}

cl_mem KernelWorkload::checksum(std::uint32_t expected, std::size_t slots) {
    expectedSum_ = expected;
    return tally_.emplace(bench_, slots).get();
}

void KernelWorkload::launch(cl::Kernel kernel, cl::Range global, Work work, std::size_t groupMultiple) {
    launch_ = {.kernel = &kernel_.emplace(std::move(kernel)),
               .global = std::move(global),
               .groupMultiple = groupMultiple};
    work_ = work;
}

cl_uint narrow(std::size_t count) {
    return static_cast<cl_uint>(count);
}

std::int64_t whole(std::size_t count) {
    return static_cast<std::int64_t>(count);
}

Spread spreadOf(const Bench& bench, std::size_t scale, std::size_t usualRounds) {
    const std::size_t growth = std::clamp<std::size_t>(scale / usualRounds, 1, mostGrowth(bench));
    return {bench.device().computeUnits() * fewestItemsInUnit * growth, scale / growth};
}

Variant spreading(const Bench& bench, Parameters parameters, std::size_t rounds,
                  decltype(Variant::make) make) {
    return {.parameters = std::move(parameters),
            .largest = rounds * mostGrowth(bench),
            .make = std::move(make),
            .spread = true};
}

Variant streaming(const Bench& bench, Parameters parameters, std::size_t buffers, std::size_t blockBytes,
                  decltype(Variant::make) make) {
    return {.parameters = std::move(parameters),
            .largest = bench.largestBuffer(buffers) / blockBytes,
            .make = std::move(make),
            .wanted = static_cast<std::size_t>(bench.device().beyondCache() / bench.lanes() / buffers /
                                               blockBytes)};
}

std::vector<std::size_t> factorsOf(std::size_t scale, std::size_t parts) {
    std::vector<std::size_t> factors(parts, 1);
    for (std::size_t turn = 0; scale > 1; scale /= 2, ++turn)
        factors[turn % parts] *= 2;
    return factors;
}

} // namespace clgauge
