#include "kernel/arguments/image_format.h"

#include "model/spec/image_format_table.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <CL/cl.h>

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

constexpr auto imageTypes = std::to_array<ImageType>({
    {"image1d_t", CL_MEM_OBJECT_IMAGE1D, 1},
    {"image1d_buffer_t", CL_MEM_OBJECT_IMAGE1D_BUFFER, 1},
    {"image1d_array_t", CL_MEM_OBJECT_IMAGE1D_ARRAY, 2},
    {"image2d_t", CL_MEM_OBJECT_IMAGE2D, 2},
    {"image2d_depth_t", CL_MEM_OBJECT_IMAGE2D, 2, true},
    {"image2d_array_t", CL_MEM_OBJECT_IMAGE2D_ARRAY, 3},
    {"image2d_array_depth_t", CL_MEM_OBJECT_IMAGE2D_ARRAY, 3, true},
    {"image3d_t", CL_MEM_OBJECT_IMAGE3D, 3},
});

const ChannelType& channelTypeOf(const ImageFormat& format) {
    return channelTypeCoded(format.channelType);
}

std::size_t storedChannelsOf(const ImageFormat& format) {
    return channelTypeOf(format).use == ChannelType::Use::Packed ? 1
                                                                 : channelOrderCoded(format.order).channels;
}

} // namespace

std::optional<ImageFormat> parseImageFormat(std::string_view text) {
    std::string words = lowerCase(trimmed(text));
    std::ranges::replace(words, ' ', '_');
    for (std::size_t at = words.find("cl_"); at != std::string::npos; at = words.find("cl_"))
        words.erase(at, 3);
    for (std::uint32_t order = CL_R; order <= CL_ABGR; ++order) {
        if (!words.starts_with(lowerCase(channelOrderCoded(order).name)))
            continue;
        for (std::uint32_t type = CL_SNORM_INT8; type <= CL_UNORM_INT_101010_2; ++type) {
            if (const ImageFormat format{order, type}; toString(format) == words)
                return format;
        }
    }
    return std::nullopt;
}

std::string toString(const ImageFormat& format) {
    return lowerCase(channelOrderCoded(format.order).name) + '_' + lowerCase(channelTypeOf(format).name);
}

std::size_t pixelBytesOf(const ImageFormat& format) {
    return elementTypeOf(format).laneBytes * storedChannelsOf(format);
}

ElementType elementTypeOf(const ImageFormat& format) {
    ElementType type = parseElementType(channelTypeOf(format).stored).value();
    const std::size_t channels = storedChannelsOf(format);
    type.lanes = channels == 3 ? 1 : channels;
    return type;
}

bool holdsIntegers(const ImageFormat& format) {
    return channelTypeOf(format).use == ChannelType::Use::Integer;
}

std::optional<ImageFormat> formatHolding(const ElementType& type, bool normalised) {
    const ChannelType::Use use = type.kind == ElementType::Kind::Real ? ChannelType::Use::Real
                                 : normalised && type.laneBytes <= 2  ? ChannelType::Use::Normalised
                                                                      : ChannelType::Use::Integer;
    for (const int order : {CL_R, CL_RG, CL_RGBA}) {
        for (std::uint32_t channel = CL_SNORM_INT8; channel <= CL_FLOAT; ++channel) {
            const ImageFormat format{static_cast<std::uint32_t>(order), channel};
            if (channelTypeOf(format).use == use && elementTypeOf(format) == type)
                return format;
        }
    }
    return std::nullopt;
}

const ImageType* findImageType(std::string_view name) {
    return firstWhere(imageTypes, [&](const ImageType& type) { return type.name == name; });
}

const ImageType& imageTypeCoded(std::uint32_t memoryType) {
    const ImageType* found =
        firstWhere(imageTypes, [&](const ImageType& type) { return type.memoryType == memoryType; });
    if (!found)
        throw InputError("An image of an unknown type cannot be passed.");
    return *found;
}

} // namespace clgauge
