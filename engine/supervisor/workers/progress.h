#pragma once

#include "model/run.h"

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace clgauge {

struct Progress {
    std::size_t done = 0; ///< Drivers listed, devices inspected or cases finished.
    std::size_t total = 0;
    std::string device;    ///< The id of the device in hand, if any.
    std::string benchmark; ///< The id of the benchmark in hand, if any.
    double fraction = 0;   ///< From 0 to 1, weighted by how long each case is expected to take.
    std::optional<std::chrono::seconds> left;
    bool repeating = false; ///< The device's cases are done, and their headlines are getting further rounds.
    /// Ready to show while others have the device or machines are slow to start, and otherwise empty:
    /// "Waiting for gpu1 and 2 others (srun: job 12 queued and waiting for resources)".
    std::string waiting;
    std::string search; ///< During a search: "412 of 5,120 combinations, best 431 us".
    /// What the run would gain, marked as partial, if the cases in hand ended now.
    std::vector<std::shared_ptr<const Result>> partial;
};

/// Called on the supervising thread whenever the run or the progress has changed. With other machines,
/// changes are gathered so that the calls take a small share of the time.
using Observer = std::function<void(const Run&, const Progress&)>;

} // namespace clgauge
