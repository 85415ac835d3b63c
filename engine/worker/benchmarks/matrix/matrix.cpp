// The benchmarks of the matrix units, one for each type.

#include "model/matrix_parameters.h"
#include "worker/benchmarks/catalogue.h"
#include "worker/benchmarks/matrix/matrix_workloads.h"
#include "worker/measure/bench/failure.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge::benchmarks {
namespace {

// Enough that a team's start and end do not count, and few enough that a short launch fills the device.
std::size_t usualMatrixRounds(MatrixFamily family) {
    return family == MatrixFamily::WarpGroup ? 128 : family == MatrixFamily::Warp ? 4 : 32;
}

Variant matrixVariant(const Bench& bench, const MatrixInstruction& instruction) {
    const bool ptx = instruction.family <= MatrixFamily::Warp;
    const auto products = !ptx                                       ? builtInProducts
                          : instruction.family == MatrixFamily::Warp ? warpProducts
                                                                     : warpGroupProducts;
    const auto inHalves = [&instruction, products](std::size_t halves) {
        return [&instruction, products, halves](Bench& own, std::size_t scale) {
            // It starts with one team for each compute unit, where other kernels have four work-items.
            const Spread spread = spreadOf(own, scale, usualMatrixRounds(instruction.family));
            return products(own, instruction, {spread.items / 4, halves * spread.rounds});
        };
    };
    Variant variant = spreading(bench, {}, mostMatrixRounds / 2, inHalves(2));
    variant.halved = inHalves(1);
    if (ptx)
        variant.marks.push_back(Mark::Unadvertised);
    if (instruction.quirk == MatrixQuirk::Emulated)
        variant.marks.push_back(Mark::Emulated);
    return variant;
}

std::string whyNoMatrixUnits(const DeviceFacts& device, const MatrixType& wanted) {
    const auto types = matrixTypes();
    if (std::any_of(types.begin(), types.end(),
                    [&](const MatrixType& type) { return !matrixInstructionsOf(device, type.peak).empty(); }))
        return fmt::format("Its matrix units have no instruction for {}.", wanted.title);
    return "OpenCL reaches no matrix units here. It does on NVIDIA's GPUs from Turing on, on AMD's CDNA, "
           "RDNA 3 "
           "and RDNA 4 with AMD's driver, and on Intel's with XMX.";
}

Point matrixPoint(const Bench& bench, const Case& job, const MatrixType& type) {
    const auto instructions = matrixInstructionsOf(bench.device(), type.peak);
    if (instructions.empty())
        throw Unsupported(whyNoMatrixUnits(bench.device(), type));
    const MatrixInstruction& instruction = *(job.fallback ? instructions.back() : instructions.front());
    const bool ptx = instruction.family <= MatrixFamily::Warp;
    return {.parameters = {{std::string(instructionParameter), instructionName(instruction)},
                           {std::string(operandsParameter), std::string(ptx ? ptxOperands : builtInOperands)},
                           {std::string(loadParameter), std::string(burstLoad)}},
            .variants = {matrixVariant(bench, instruction)},
            .unproven = !ptx,
            .hasFallback = &instruction != instructions.back(),
            .sustainedToo = true};
}

} // namespace

Definition matrixUnits(Peak peak) {
    const auto types = matrixTypes();
    const MatrixType& type =
        *std::find_if(types.begin(), types.end(), [&](const MatrixType& each) { return each.peak == peak; });
    return {{.id = fmt::format("compute.matrix-{}", type.id),
             .revision = type.revision,
             .title = fmt::format("{} matrix units", type.title),
             .explanation = fmt::format(
                 "The peak rate of the matrix units, multiplying {}, with the best instruction that OpenCL "
                 "reaches. The headline is a short burst. The sustained rate is lower where a card meets its "
                 "power limit, which is healthy.",
                 type.description),
             .unit = type.exponentBits == 0 ? "GOP/s" : "GFLOP/s",
             .dimensions = 1,
             .series = std::string(loadParameter),
             .traits = {.group = BenchmarkGroup::Compute, .peak = peak}},
            [&type](Bench& bench, const Case& job) { return std::vector{matrixPoint(bench, job, type)}; }};
}

} // namespace clgauge::benchmarks
