#include "rules/peak.h"

#include "text/unknown_word.h"

#include <array>

namespace clgauge {
namespace {

// Multiply-adds that one NVIDIA multiprocessor finishes each clock, by compute capability. No other vendor's
// properties identify the arithmetic units. Zero where models of one capability differ.
struct Multiprocessor {
    std::uint64_t capability;
    double fp16;
    double fp32;
    double fp64;
    double int32;
};

constexpr auto multiprocessors = std::to_array<Multiprocessor>({
    {60, 128, 64, 32, 0},
    {61, 0, 128, 4, 0},
    {70, 128, 64, 32, 64},
    {75, 128, 64, 2, 64},
    {80, 256, 64, 32, 64},
    {86, 128, 128, 2, 64},
    {89, 128, 128, 2, 64},
    {90, 256, 128, 64, 64},
});

// In the benchmark's own operations.
double workPerClock(const Multiprocessor& unit, Peak peak) {
    // In the order of Peak.
    const std::array work{
        0.0, 2 * unit.fp16, 2 * unit.fp32, 2 * unit.fp64, 2 * unit.int32, 8 * unit.int32, 0.0, 0.0};
    return work.at(static_cast<std::size_t>(knownOr(peak, Peak::None)));
}

} // namespace

std::uint64_t nvidiaCapabilityOf(const Device& device) {
    return 10 * numberOf(device.properties, "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV").value_or(0) +
           numberOf(device.properties, "CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV").value_or(0);
}

std::optional<double> shareOfPeak(const Device& device, Peak kind, const Result& result) {
    const auto number = [&](std::string_view name) { return numberOf(device.properties, name).value_or(0); };
    const std::uint64_t capability = nvidiaCapabilityOf(device);
    const double gigaClocks = static_cast<double>(number("CL_DEVICE_MAX_COMPUTE_UNITS")) *
                              static_cast<double>(number("CL_DEVICE_MAX_CLOCK_FREQUENCY")) / 1000;
    for (const Multiprocessor& unit : multiprocessors) {
        const double peak = gigaClocks * workPerClock(unit, kind);
        // Consumer cards boost past the clock that they report, and then that clock gives no peak.
        if (unit.capability == capability && result.value && peak > 0 && *result.value <= 1.01 * peak)
            return *result.value / peak;
    }
    return std::nullopt;
}

} // namespace clgauge
