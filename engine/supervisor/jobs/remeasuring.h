#pragma once

#include "model/run.h"

#include <chrono>
#include <functional>

namespace clgauge {

/// Asks for more rounds of the headlines that a question still leaves in doubt.
struct Remeasuring {
    /// Called on several threads at once where there are other machines, each with its part of the run.
    std::function<bool(const Run&, const Device&, const Result&)> inDoubt;
    std::chrono::seconds budget{}; ///< For each device.
};

} // namespace clgauge
