#pragma once

#include "kernel/expressions/element_type.h"
#include "model/result.h"

#include <span>

namespace clgauge {

/// What one launch did to one buffer.
struct OutputSummary {
    double written = 0; ///< The share of its elements that changed.
    OutputSum sum;
};

/// From the buffer before and after the launch. Stored runs hold the sums, so their formula must stay as it
/// is.
OutputSummary summaryOfOutput(const ElementType& type, std::span<const std::uint8_t> before,
                              std::span<const std::uint8_t> after);

} // namespace clgauge
