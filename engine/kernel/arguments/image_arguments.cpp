#include "kernel/arguments/image_arguments.h"

#include "kernel/code/kernel_code.h"
#include "kernel/setup/extents.h"
#include "model/local_size.h"
#include "text/figures.h"
#include "text/input_error.h"

#include <CL/cl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

ImageFormat formatFor(const KernelParameter& parameter, const ImageType& type,
                      const ArgumentNotation& notation) {
    if (notation.format)
        return *notation.format;
    const std::optional<ElementType> pixel = parseElementType(parameter.pixel);
    if (!notation.type && parameter.pixel.empty())
        throw InputError(fmt::format("The source does not show whether its pixels are integers. Give its "
                                     "format, as in {0}=rgba_float or {0}=rgba_unsigned_int8.",
                                     parameter.name));
    if (!notation.type && type.depth)
        return {CL_DEPTH, CL_FLOAT};
    const ElementType stored = notation.type.value_or(pixel.value_or(ElementType{.lanes = 4}));
    const auto format = formatHolding(stored, !pixel || pixel->kind == ElementType::Kind::Real);
    if (!format)
        throw InputError(fmt::format("No image has pixels of {}. Give a type with 1, 2 or 4 numbers, or a "
                                     "format such as rgba_unorm_int8.",
                                     toString(stored)));
    return *format;
}

std::vector<std::size_t> usualExtents(const ImageType& type, const Quantities& quantities,
                                      std::array<double, 3> range, std::size_t dimensions) {
    constexpr auto names = std::to_array<std::string_view>(
        {"width imagewidth imgwidth nx w", "height imageheight imgheight ny h", "depth nz layers"});
    if (type.memoryType == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        range[0] *= range[1] * range[2];
    // A launch of fewer dimensions walks along the others, or has them folded into its own.
    for (std::size_t axis = dimensions == 1 ? 0 : dimensions; dimensions < type.dimensions && axis < 3;
         ++axis) {
        for (const auto& [name, value] : quantities) {
            if (value >= 1 && value <= 0x1p32 && nameIsOneOf(name, names[axis]))
                range[axis] = value;
        }
    }
    std::vector<std::size_t> extents;
    for (std::size_t axis = 0; axis < type.dimensions; ++axis)
        extents.push_back(evaluateCount(fmt::format("{:.0f}", range[axis]), {}));
    return extents;
}

} // namespace

void chooseImageFormat(BoundArgument& argument, const ArgumentNotation& notation) {
    const KernelParameter& parameter = argument.parameter;
    const ImageType* type = findImageType(parameter.type);
    if (!type)
        throw InputError(fmt::format("The type {} is not supported.", parameter.declared));
    if (notation.imageType && notation.imageType != type)
        throw InputError(fmt::format("Its type is {}, not {}.", type->name, notation.imageType->name));
    argument.image = ImageShape{type};
    if (notation.sameAs)
        return;
    const ImageFormat format = formatFor(parameter, *type, notation);
    const std::optional<ElementType> pixel = parseElementType(parameter.pixel);
    if (pixel && !notation.raw && (pixel->kind == ElementType::Kind::Real) == holdsIntegers(format))
        throw InputError(fmt::format("The kernel takes its pixels for {}, which is undefined for {}. Give a "
                                     "format such as {}.",
                                     holdsIntegers(format) ? "floating-point numbers" : "integers",
                                     toString(format),
                                     holdsIntegers(format) ? "rgba_float or rgba_unorm_int8"
                                     : pixel->kind == ElementType::Kind::Signed ? "rgba_signed_int8"
                                                                                : "rgba_unsigned_int8"));
    argument.image->format = format;
    argument.type = elementTypeOf(format);
}

void bindImage(BoundArgument& argument, const ArgumentNotation& notation, const Quantities& quantities,
               const std::array<double, 3>& range, std::size_t dimensions) {
    ImageShape& image = argument.image.value();
    image.extents = notation.length.empty() ? usualExtents(*image.type, quantities, range, dimensions)
                                            : imageExtentsIn(notation.length, quantities);
    if (image.extents.size() != image.type->dimensions)
        throw InputError(fmt::format("An {} has {}, as in [{}], but [{}] has {}.", image.type->name,
                                     formatCount(image.type->dimensions, "extent"),
                                     toString(LocalSize(image.type->dimensions, 64)), notation.length,
                                     image.extents.size()));
    double pixels = 1;
    for (const std::size_t extent : image.extents)
        pixels *= static_cast<double>(extent);
    if (pixels > 0x1p32)
        throw InputError(fmt::format("No device takes an image of {} pixels.", toString(image.extents)));
    argument.count = itemsIn(image.extents) * (pixelBytesOf(image.format) / argument.type.bytes());

    const std::string contents = notation.contents.empty() ? "random" : notation.contents;
    argument.contents = parseBufferContents(contents, argument.type, quantities);
    // Normalised integers stand for 0 to 1, so they take their whole range.
    if (contents == "random" && !holdsIntegers(image.format) && argument.type.kind != ElementType::Kind::Real)
        argument.contents.high =
            std::ldexp(1.0, static_cast<int>(8 * argument.type.laneBytes) -
                                (argument.type.kind == ElementType::Kind::Signed ? 1 : 0)) -
            1;
    argument.text = fmt::format("{}{}[{}]:{}", notation.raw ? "bytes " : "", toString(image.format),
                                toString(image.extents), contents);
}

} // namespace clgauge
