#pragma once

#include "kernel/expressions/element_type.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// As in cl_image_format.
struct ImageFormat {
    std::uint32_t order = 0;
    std::uint32_t channelType = 0;

    bool operator==(const ImageFormat&) const = default;
};

/// Takes "rgba_unorm_int8", or "CL_RGBA CL_UNORM_INT8".
std::optional<ImageFormat> parseImageFormat(std::string_view text);

// These three are for a format that parseImageFormat() or formatHolding() has given.
std::string toString(const ImageFormat& format);
std::size_t pixelBytesOf(const ImageFormat& format);
/// A pixel as it is stored. Channels that are packed make one integer, and three are three elements.
ElementType elementTypeOf(const ImageFormat& format);

/// Whether read_imagei or read_imageui reads it.
bool holdsIntegers(const ImageFormat& format);

/// The usual format whose pixels are of this type. Small integers can be `normalised`, for read_imagef.
std::optional<ImageFormat> formatHolding(const ElementType& type, bool normalised);

/// One of OpenCL C's image types.
struct ImageType {
    std::string_view name;    ///< "image2d_t".
    std::uint32_t memoryType; ///< CL_MEM_OBJECT_IMAGE2D.
    std::size_t dimensions;   ///< An array's layers are the last.
    bool depth = false;
};

/// Null for any other name.
const ImageType* findImageType(std::string_view name);

/// For a CL_MEM_TYPE that is an image's. Throws InputError for any other.
const ImageType& imageTypeCoded(std::uint32_t memoryType);

struct ImageShape {
    const ImageType* type = nullptr;
    ImageFormat format;
    std::vector<std::size_t> extents; ///< One for each of the type's dimensions.
};

} // namespace clgauge
