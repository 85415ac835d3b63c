#pragma once

#include "kernel/arguments/buffer_contents.h"
#include "model/kernel_build.h"
#include "model/kernel_setup.h"

#include <optional>
#include <string>
#include <vector>

namespace clgauge {

/// Where a scalar's or a vector's value comes from.
enum class ValueOrigin {
    Stated, ///< Also for every buffer.
    Guessed,
    Missing, ///< It cannot be guessed, so the user has to state it.
    Waiting, ///< What the user has stated uses one that is missing.
};

/// What one of a kernel's parameters is given.
struct BoundArgument {
    KernelParameter parameter;        ///< From the argument's own notation where the driver cannot tell.
    std::optional<std::size_t> given; ///< Index into KernelSetup::arguments.
    std::string problem;              ///< A sentence. With one, nothing below counts.
    ValueOrigin origin = ValueOrigin::Stated;

    ElementType type;
    std::vector<std::uint8_t> value; ///< Of a scalar or vector.
    std::size_t count = 0;           ///< Of a buffer's elements. Zero for as many as its file holds.
    std::size_t reach = 0; ///< How many of them the launch needs at least, as far as the source shows.
    BufferContents contents;
    std::string localLength; ///< An expression, since it may depend on the local size.
    std::string text;        ///< All of this in the notation.

    /// Empty unless it is `given`.
    std::string typedIn(const KernelSetup& setup) const { return given ? setup.arguments[*given].value : ""; }
    bool isBuffer() const {
        return parameter.kind == ParameterKind::Global || parameter.kind == ParameterKind::Constant;
    }
};

struct BoundArguments {
    std::vector<BoundArgument> list;  ///< One for each parameter.
    std::vector<std::size_t> surplus; ///< Indices into KernelSetup::arguments that no parameter takes.
    Quantities quantities;            ///< The macros, the global size and the scalars.
};

/// Gives each parameter its value, with defaults for what is left out. Throws InputError only for a global
/// size that cannot be used.
BoundArguments bindArguments(const KernelSetup& setup, const BuiltKernel& kernel, std::size_t combination);

/// The size of a local argument at this local size. Throws InputError.
std::size_t localBytesOf(const BoundArgument& argument, Quantities quantities, const LocalSize& local);

} // namespace clgauge
