#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Figures as people read them, the same in every view and locale.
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

/// A share as "0.4%", "12%" or "99.6%".
std::string formatPercent(double share);

/// "1 sample", "12 samples".
std::string formatCount(std::size_t count, std::string_view noun);

/// "a, b and c".
std::string formatList(const std::vector<std::string>& items);

/// "48 KiB", "79.2 GiB".
std::string formatBytes(std::uint64_t bytes);

/// "850 ns", "4.12 ms".
std::string formatDuration(std::chrono::nanoseconds duration);

/// "1 logical core", "2.5 logical cores".
std::string formatCores(double cores);

} // namespace clgauge
