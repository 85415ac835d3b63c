#pragma once

#include "model/run.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Figures and names as people read them, the same in every view and locale.
namespace clgauge {

/// Three significant digits under the prefix that suits: (66412, "GFLOP/s") gives "66.4 TFLOP/s".
std::string formatFigure(double value, std::string_view unit);

/// A unit of the same kind, and what to multiply by to get there.
struct ScaledUnit {
    std::string unit;
    double factor = 1;
};

/// The unit that formatFigure() would pick: (66412, "GFLOP/s") gives "TFLOP/s" and 0.001.
ScaledUnit unitFor(double value, std::string_view unit);

/// Three significant digits, never with an exponent in everyday ranges: "0.0123", "7.50", "215,000".
std::string formatNumber(double value);

/// "1234567.5" becomes "1,234,567.5".
std::string withThousands(std::string number);

/// "0.98", "7.41", "12.3".
std::string formatRatio(double ratio);

/// Half the width of the interval, as "±0.4%"; empty without one.
std::string formatSpread(double value, const std::optional<Interval>& interval);

/// "3.098 to 3.101 GOP/s": with up to two more digits than a figure, where its ends need them.
std::string formatInterval(Interval interval, std::string_view unit);

/// "3.19 TB/s ±0.1%". Needs a value.
std::string formatMeasured(const Result& result);

/// "12.3 GB/s, 2.05 GFLOP/s"; empty for a result without rates.
std::string formatRates(const Result& result);

/// A share as "0.4%", "12%" or "99.6%".
std::string formatPercent(double share);

/// "1 sample", "12 samples".
std::string formatCount(std::size_t count, std::string_view noun);

/// "a, b and c".
std::string formatList(const std::vector<std::string>& items);

/// "48 KiB", "79.2 GiB".
std::string formatBytes(std::uint64_t bytes);

/// "850 ns", "4.12 ms".
std::string formatDuration(Nanoseconds duration);

/// "In-order", "Out-of-order", "8 queues".
std::string formatQueueMode(QueueMode mode);

/// " on 8 queues", to follow a benchmark's title; empty for in-order.
std::string formatModeClause(QueueMode mode);

/// The device's name, with its platform or its index where that tells it from another, and its host.
std::string deviceTitle(const Run& run, const Device& device);

/// The benchmark's title, or its id where it has none.
std::string benchmarkTitle(const Run& run, const std::string& id);

enum class Shell { Posix, PowerShell };
#ifdef _WIN32
constexpr Shell usualShell = Shell::PowerShell;
#else
constexpr Shell usualShell = Shell::Posix;
#endif

/// A word that the shell takes literally. What a run file holds is somebody else's text.
std::string shellWord(const std::string& word, Shell shell = usualShell);

/// The `clgauge run` or `clgauge kernel` command line that asks for this plan, quoted by shellWord().
std::string commandFor(const Run& run, const Plan& plan);

} // namespace clgauge
