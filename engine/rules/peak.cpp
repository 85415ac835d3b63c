#include "rules/peak.h"

#include "rules/cpu_share.h"
#include "text/unknown_word.h"

#include <array>

namespace clgauge {
namespace {

// A figure may lie this far above its peak through rounded clocks and data sheets.
constexpr double peakTolerance = 1.01;

// No chip boosts past these, in MHz.
constexpr double fastestGpu = 3600;
constexpr double fastestCpu = 6500;

std::optional<double> peakFor(const Chip& chip, const Benchmark& benchmark) {
    const Peak kind = benchmark.traits.peak;
    return benchmark.unit == peakUnit(kind) ? peakOf(chip, kind) : std::nullopt;
}

} // namespace

std::uint64_t nvidiaCapabilityOf(const Device& device) {
    return 10 * numberOf(device.properties, "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV").value_or(0) +
           numberOf(device.properties, "CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV").value_or(0);
}

double rateOf(const UnitGroup& group, Peak kind) {
    const UnitRates& rates = group.rates;
    const MatrixRates& matrix = rates.matrix;
    // In the order of Peak.
    const std::array all{0.0,           rates.fp16,  rates.fp32,  rates.fp64,  rates.int32,
                         rates.int8Dot, matrix.fp16, matrix.bf16, matrix.tf32, matrix.int8,
                         matrix.fp8,    matrix.fp64, 0.0};
    return all.at(static_cast<std::size_t>(knownOr(kind, Peak::None)));
}

std::optional<double> peakOf(const Chip& chip, Peak kind) {
    if (kind == Peak::Memory)
        return chip.card ? std::optional(chip.card->bandwidth) : std::nullopt;
    if (chip.clock == ClockSource::None)
        return std::nullopt;
    double peak = 0;
    for (const UnitGroup& group : chip.groups) {
        if (rateOf(group, kind) == 0)
            return std::nullopt;
        peak += group.units * rateOf(group, kind) * group.megahertz / 1000;
    }
    return peak;
}

std::string_view peakUnit(Peak kind) {
    if (kind == Peak::Memory)
        return "GB/s";
    return kind == Peak::Int32 || kind == Peak::Int8Dot || kind == Peak::MatrixInt8 ? "GOP/s" : "GFLOP/s";
}

std::map<std::string, double> peaksByBenchmark(const Run& run, const Device& device) {
    std::map<std::string, double> peaks;
    if (const std::optional<Chip> chip = chipOf(run, device)) {
        for (const Benchmark& benchmark : run.benchmarks) {
            if (const auto peak = peakFor(*chip, benchmark))
                peaks[benchmark.id] = *peak;
        }
    }
    return peaks;
}

std::optional<PeakShare> shareOfPeak(const Run& run, const Result& result) {
    const Benchmark* benchmark = findBenchmark(run, result.benchmark);
    if (!result.value || !benchmark || benchmark->traits.peak == Peak::None ||
        hasMark(result, Mark::Emulated))
        return std::nullopt;
    const bool memory = benchmark->traits.peak == Peak::Memory;
    const Device* device = findDevice(run, result.device);
    const std::optional<Chip> chip = device ? chipOf(run, *device) : std::nullopt;
    const std::optional<double> peak = chip ? peakFor(*chip, *benchmark) : std::nullopt;
    if (!peak || (memory && hasMark(result, Mark::ReducedSize)))
        return std::nullopt;

    PeakShare share{.share = *result.value / *peak, .megahertz = chip->groups.front().megahertz};
    if (share.share > peakTolerance) {
        // A quota lets short launches use more cores than it allows in the long run.
        const bool boosts = !memory && chip->clock != ClockSource::Table && !chip->rationed &&
                            share.share * share.megahertz <= (isCpuDevice(*device) ? fastestCpu : fastestGpu);
        share.standing = boosts ? PeakStanding::Boosted : PeakStanding::Beyond;
    }
    return share;
}

} // namespace clgauge
