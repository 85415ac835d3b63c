#pragma once

#include "kernel/arguments/buffer_contents.h"
#include "kernel/arguments/image_format.h"
#include "kernel/arguments/sampler_settings.h"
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

/// Where a member lies in its struct.
struct FieldOfStruct {
    std::vector<std::size_t> offsets;   ///< Of each of its elements.
    std::optional<std::size_t> element; ///< The one struct of a buffer that it is set in, if not in all.
    bool overlaid = false;              ///< Another member has some of its bytes, so it needs no default.
};

/// What one of a kernel's parameters is given, or one field of it.
struct BoundArgument {
    KernelParameter parameter;        ///< From the argument's own notation where the driver cannot tell.
    std::optional<std::size_t> given; ///< Index into KernelSetup::arguments.
    std::string problem;              ///< A sentence. With one, nothing below counts.
    ValueOrigin origin = ValueOrigin::Stated;

    ElementType type; ///< Of an image, that of its pixels as they are stored. Bytes for a struct.
    std::vector<std::uint8_t> value; ///< What is passed by value, unless a file has it. A member's numbers.
    std::size_t count = 0;           ///< Of the elements. Zero for as many as its file holds.
    bool usualCount = false;         ///< The user has not stated that.
    std::size_t reach = 0; ///< How many of them the launch needs at least, as far as the source shows.
    BufferContents contents;
    std::string localLength; ///< An expression, since it may depend on the local size.
    std::string text;        ///< All of this in the notation. Empty for a member that keeps what it has.

    std::optional<ImageShape> image;
    SamplerSettings sampler;
    bool null = false;
    std::optional<std::size_t> sameAs; ///< The position of the argument whose memory it gets.

    bool ofStructs = false;              ///< Its elements are the parameter's own structs.
    std::vector<BoundArgument> members;  ///< Their fields, which are put over the contents.
    std::vector<BoundArgument> misnamed; ///< Fields that were given, and do not exist.
    std::optional<FieldOfStruct> field;  ///< Of a member.

    /// Empty unless it is `given`.
    std::string typedIn(const KernelSetup& setup) const { return given ? setup.arguments[*given].value : ""; }
    bool isBuffer() const {
        return parameter.kind == ParameterKind::Global || parameter.kind == ParameterKind::Constant;
    }
    /// A buffer or an image has to be made for it.
    bool ownsMemory() const { return (isBuffer() || image) && !null && !sameAs; }
    std::size_t elementBytes() const { return ofStructs ? parameter.structBytes : type.bytes(); }
};

struct BoundArguments {
    std::vector<BoundArgument> list;  ///< One for each parameter.
    std::vector<std::size_t> surplus; ///< Indices into KernelSetup::arguments that no parameter takes.
    Quantities quantities;            ///< The macros, the global size and the scalars.

    /// Each of the list, followed by its fields.
    std::vector<const BoundArgument*> withFields() const;
};

/// The same for two arguments whose memory starts out the same.
std::string contentsKeyOf(const BoundArgument& argument);

/// Gives each parameter its value, with defaults for what is left out. Throws InputError only for a global
/// size that cannot be used.
BoundArguments bindArguments(const KernelSetup& setup, const BuiltKernel& kernel, std::size_t combination);

/// The size of a local argument at this local size. Throws InputError.
std::size_t localBytesOf(const BoundArgument& argument, Quantities quantities, const LocalSize& local);

} // namespace clgauge
