#pragma once

#include "kernel/arguments/bound_arguments.h"

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

// The outputs of one launch, to be shown or saved.
namespace clgauge {

struct OutputArray {
    std::string name; ///< "out", or for a struct's field "bodies.mass".
    ElementType type; ///< Of an image, that of its pixels as they are stored. Bytes for whole structs.
    /// In elements, the outermost first: rows, then columns. A buffer with an element for each work-item has
    /// the shape of the global size, and any other is one row.
    std::vector<std::size_t> shape;
    std::vector<std::uint8_t> bytes;
};

struct LaunchOutputs {
    std::vector<OutputArray> outputs; ///< Structs come whole, and again field by field.
    std::vector<OutputArray>
        reference;       ///< What those should hold that have an expected file or a reference kernel.
    std::string problem; ///< A sentence, where the launch failed.
};

/// Null where there is none of that name.
const OutputArray* findOutput(const std::vector<OutputArray>& arrays, std::string_view name);

/// The whole argument, followed by its fields if it has any.
std::vector<OutputArray> arraysOf(const BoundArgument& argument, const std::vector<std::size_t>& global,
                                  std::vector<std::uint8_t> bytes);

/// The index of each element that differs from the reference's in the same place, as a run would judge it.
std::vector<std::size_t> differingElements(const KernelSetup& setup, const OutputArray& output,
                                           const OutputArray& reference);

/// As a NumPy array where the name ends in .npy, with a vector's lanes as its last index. Else raw. Throws
/// InputError.
void saveOutput(const OutputArray& output, const std::filesystem::path& path);

} // namespace clgauge
