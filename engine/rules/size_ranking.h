#pragma once

#include "model/run.h"
#include "rules/result_selection.h"

#include <cstddef>
#include <optional>
#include <vector>

namespace clgauge {

/// The local sizes at which one device ran one benchmark, in a sweep or one by one.
struct SizeRanking {
    std::vector<const Result*> sizes;  ///< Of any status, one for each size, the smallest first.
    const Result* driver = nullptr;    ///< Where the driver chose; of any status.
    const Result* preferred = nullptr; ///< Of `sizes`, however little it is trusted.
    const Result* best = nullptr;      ///< Only ever a sound one.
    std::vector<const Result*> ties;   ///< Sound, and not to be told from the best.
    KernelLimits kernel;
    std::size_t deviceLimit = 0; ///< Zero where it is unknown.
    std::size_t dimensions = 1;
};

/// Nothing unless there is a figure, and at least two sizes to compare, the driver's choice included.
std::optional<SizeRanking> rankSizes(const Run& run, const Device& device, const RowKey& row);

/// Whether two figures differ by over 1% with intervals that do not meet.
bool canBeToldApart(const Run& run, const Result& one, const Result& other);

} // namespace clgauge
