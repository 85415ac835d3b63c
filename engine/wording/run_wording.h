#pragma once

#include "model/run.h"

#include <string>
#include <string_view>

// Results, queue modes and devices as people read them, the same in every view and locale.
namespace clgauge {

/// Half the width of the interval, as "±0.4%", or each side of a lopsided one, as "−37% +5.0%"; empty without
/// one.
std::string formatSpread(double value, const std::optional<Interval>& interval);

/// "3.098 to 3.101 GOP/s": with up to two more digits than a figure, where its ends need them.
std::string formatInterval(Interval interval, std::string_view unit);

/// "3.19 TB/s ±0.1%". Needs a value.
std::string formatMeasured(const Result& result);

/// "12.3 GB/s, 2.05 GFLOP/s"; empty for a result without rates.
std::string formatRates(const Result& result);

/// "In-order", "Out-of-order", "8 queues".
std::string formatQueueMode(QueueMode mode);

/// " on 8 queues", to follow a benchmark's title; empty for in-order.
std::string formatModeClause(QueueMode mode);

/// The device's name, with its platform or its index where that tells it from another, and its host.
std::string deviceTitle(const Run& run, const Device& device);

/// The benchmark's title, or its id where it has none.
std::string benchmarkTitle(const Run& run, const std::string& id);

} // namespace clgauge
