#pragma once

#include "model/run.h"

#include <optional>
#include <string_view>
#include <vector>

// A user's kernel against its device's peaks.
namespace clgauge {

enum class Bound { Memory, Arithmetic, Launching };

/// "memory", "arithmetic" or "launching".
std::string_view nameOf(Bound bound);

/// The benchmarks of the run's catalogue whose figure can stand for one roof.
struct RoofSource {
    Bound bound = Bound::Memory;
    std::vector<const Benchmark*> benchmarks; ///< Never empty. The first is the one to measure.
};

/// Memory and launching, and arithmetic of each kind that the set-up states.
std::vector<RoofSource> roofSourcesOf(const Run& run);

/// A launch against one roof.
struct RoofShare {
    Bound bound = Bound::Memory;
    const Benchmark* benchmark = nullptr;
    const DevicePeak* peak = nullptr;
    double rate = 0;    ///< The kernel's, in the benchmark's unit.
    bool stated = true; ///< Otherwise it rests on Result::leastBytes.

    double share() const { return rate / peak->value; }
};

struct KernelBound {
    std::vector<RoofShare> roofs; ///< The nearest first. Never empty.
    /// No roof that is known comes near, and with no operations stated the nearest may be another.
    bool open = false;
};

/// The best sound result of the user's kernel on this device. Null without one.
const Result* winnerOn(const Run& run, const Device& device);

/// Nothing without the device's peaks.
std::optional<KernelBound> boundOf(const Run& run, const Result& winner);

} // namespace clgauge
