#pragma once

#include "analysis/plot/chart.h"
#include "analysis/verdicts/verdicts.h"
#include "model/run.h"
#include "rules/result_selection.h"

#include <optional>

// The parts of verdictsOf(). Each gives nothing where the results support no answer, and leaves it to its
// caller to fill in the device and the benchmark.
namespace clgauge {

/// The kind of the finding that repeats what queueModeVerdict() says of an out-of-order queue.
inline constexpr const char* outOfOrderNoGain = "out-of-order-no-gain";

std::optional<Verdict> queueModeVerdict(const Run& run, const Device& device, const std::string& benchmark);
std::optional<Verdict> batchingVerdict(const Run& run, const Device& device, const RowKey& row);
std::optional<Verdict> roundTripVerdict(const Run& run, const Device& device, const RowKey& row);
/// Only for the row of the fastest queue mode.
std::optional<Verdict> pipelineVerdict(const Run& run, const Device& device, const RowKey& row);
std::optional<Verdict> profilingVerdict(const Run& run, const Device& device, const RowKey& row);
std::optional<Verdict> workGroupVerdict(const Run& run, const Device& device, const RowKey& row);
std::optional<Verdict> versionVerdict(const Run& run, const Device& device, const RowKey& row);
std::optional<Verdict> combinationVerdict(const Run& run, const Device& device, const RowKey& row);
std::optional<Verdict> cacheVerdict(const Run& run, const Device& device, const RowKey& row);
std::optional<Verdict> tilingVerdict(const Run& run, const Device& device, const RowKey& row);
std::optional<Verdict> integrityVerdict(const Run& run, const Device& device, const RowKey& row);
std::optional<Verdict> throttlingVerdict(const Run& run, const Device& device, const RowKey& row);

} // namespace clgauge
