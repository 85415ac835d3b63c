#pragma once

#include "kernel/arguments/bound_arguments.h"
#include "model/kernel_setup.h"

#include <optional>
#include <string>
#include <vector>

namespace clgauge {

/// A __local array that a work-item indexes by its local id, whatever else happens.
struct LocalArrayBound {
    std::string array;
    std::size_t axis = 0;
    std::size_t extent = 0; ///< The most work-items along that axis that stay within the array.
};

/// A buffer that each group indexes a fixed number further on, whatever else happens.
struct StrideBound {
    std::string buffer;
    std::size_t axis = 0;
    std::size_t groups = 0; ///< The most along that axis that start within the buffer.
};

/// What a kernel's source says of the local size that it needs. Only launches can confirm it.
struct SizeClues {
    std::vector<WrittenSize> sizes; ///< A few, the likeliest first.
    /// The kernel looks tied to one size. Otherwise it asks for its local size, and `sizes` are only worth a
    /// try.
    bool binding = false;
    /// A group's work-items share local memory and wait for each other, so not every shape need work.
    bool cooperates = false;
    /// They then tell each other apart along this axis alone, though the range has more.
    std::optional<std::size_t> onlyAxis;
    std::vector<LocalArrayBound> bounds;
    std::vector<StrideBound> strides;
};

SizeClues sizeCluesOf(const KernelSetup& setup, const std::string& kernel, std::size_t combination,
                      const BoundArguments& arguments, std::size_t dimensions);

} // namespace clgauge
