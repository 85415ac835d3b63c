#pragma once

#include "model/run.h"

#include <cstdint>
#include <string>
#include <string_view>

// Figures and names as people read them, the same in every view and locale.
namespace clgauge {

/// Three significant digits under the prefix that suits: (66412, "GFLOP/s") gives "66.4 TFLOP/s".
std::string formatFigure(double value, std::string_view unit);

/// "48 KiB", "79.2 GiB".
std::string formatBytes(std::uint64_t bytes);

/// "850 ns", "4.12 ms".
std::string formatDuration(Nanoseconds duration);

/// "In-order", "Out-of-order", "8 queues".
std::string formatQueueMode(QueueMode mode);

/// The device's name, with its platform or its index where that tells it from another.
std::string deviceTitle(const Run& run, const Device& device);

/// The `clgauge run` command line that asks for this plan.
std::string commandFor(const Run& run, const Plan& plan);

} // namespace clgauge
