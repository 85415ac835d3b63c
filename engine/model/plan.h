#pragma once

#include "model/benchmark.h"
#include "model/local_size.h"
#include "model/queue_mode.h"

#include <chrono>
#include <string>
#include <vector>

namespace clgauge {

/// What to measure.
struct Plan {
    static constexpr std::chrono::seconds usualDuration{60};

    std::vector<std::string> devices; ///< Ids.
    /// Picks the benchmarks where none are named. The quick suite measures headline figures only; the
    /// full suite, and any benchmark that is named, also measures its curves.
    Suite suite = Suite::Quick;
    std::vector<std::string> benchmarks;           ///< Ids, where the user named any.
    std::vector<QueueMode> queues;                 ///< Empty for each benchmark's default.
    std::vector<LocalSizeRequest> localSizes;      ///< Empty for auto.
    std::chrono::seconds duration = usualDuration; ///< Of compute.sustained.

    bool operator==(const Plan&) const = default;
};

/// The unit of work that a worker is given, and that a crash or a hang can cost.
struct Case {
    std::string benchmark;
    QueueMode queue;
    LocalSizeRequest localSize;
    bool headlineOnly = false;
    std::chrono::seconds duration = Plan::usualDuration;

    bool operator==(const Case&) const = default;
};

/// The cases that the plan asks of each of its devices, in running order.
std::vector<Case> casesOf(const Plan& plan, const std::vector<Benchmark>& catalogue);

} // namespace clgauge
