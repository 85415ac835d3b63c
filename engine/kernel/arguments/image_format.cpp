#include "kernel/arguments/image_format.h"

#include "text/lists.h"
#include "text/strings.h"

#include <CL/cl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

struct ChannelOrder {
    std::string_view name;
    std::size_t channels;
};

struct ChannelType {
    enum class Use { Real, Normalised, Packed, Integer };

    std::string_view name;
    std::string_view stored;
    Use use;
};

// Each list runs on from its first constant without a gap.
constexpr auto channelOrders = std::to_array<ChannelOrder>(
    {{"R", 1},    {"A", 1},     {"RG", 2},    {"RA", 2},        {"RGB", 3},
     {"RGBA", 4}, {"BGRA", 4},  {"ARGB", 4},  {"INTENSITY", 1}, {"LUMINANCE", 1},
     {"Rx", 2},   {"RGx", 3},   {"RGBx", 4},  {"DEPTH", 1},     {"DEPTH_STENCIL", 2},
     {"sRGB", 3}, {"sRGBx", 4}, {"sRGBA", 4}, {"sBGRA", 4},     {"ABGR", 4}});
constexpr auto channelTypes = std::to_array<ChannelType>({
    {"SNORM_INT8", "char", ChannelType::Use::Normalised},
    {"SNORM_INT16", "short", ChannelType::Use::Normalised},
    {"UNORM_INT8", "uchar", ChannelType::Use::Normalised},
    {"UNORM_INT16", "ushort", ChannelType::Use::Normalised},
    {"UNORM_SHORT_565", "ushort", ChannelType::Use::Packed},
    {"UNORM_SHORT_555", "ushort", ChannelType::Use::Packed},
    {"UNORM_INT_101010", "uint", ChannelType::Use::Packed},
    {"SIGNED_INT8", "char", ChannelType::Use::Integer},
    {"SIGNED_INT16", "short", ChannelType::Use::Integer},
    {"SIGNED_INT32", "int", ChannelType::Use::Integer},
    {"UNSIGNED_INT8", "uchar", ChannelType::Use::Integer},
    {"UNSIGNED_INT16", "ushort", ChannelType::Use::Integer},
    {"UNSIGNED_INT32", "uint", ChannelType::Use::Integer},
    {"HALF_FLOAT", "half", ChannelType::Use::Real},
    {"FLOAT", "float", ChannelType::Use::Real},
    {"UNORM_INT24", "uint", ChannelType::Use::Packed},
    {"UNORM_INT_101010_2", "uint", ChannelType::Use::Packed},
});
static_assert(CL_R + channelOrders.size() - 1 == CL_ABGR &&
              CL_SNORM_INT8 + channelTypes.size() - 1 == CL_UNORM_INT_101010_2);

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

std::string constantNameIn(const auto& table, std::uint32_t first, std::uint32_t value) {
    return value >= first && value - first < table.size() ? "CL_" + std::string(table[value - first].name)
                                                          : fmt::format("{:#x}", value);
}

const ChannelType& channelTypeOf(const ImageFormat& format) {
    return channelTypes.at(format.channelType - CL_SNORM_INT8);
}

std::size_t storedChannelsOf(const ImageFormat& format) {
    return channelTypeOf(format).use == ChannelType::Use::Packed
               ? 1
               : channelOrders.at(format.order - CL_R).channels;
}

} // namespace

std::string channelOrderName(std::uint32_t order) {
    return constantNameIn(channelOrders, CL_R, order);
}

std::string channelTypeName(std::uint32_t type) {
    return constantNameIn(channelTypes, CL_SNORM_INT8, type);
}

std::optional<ImageFormat> parseImageFormat(std::string_view text) {
    std::string words = lowerCase(trimmed(text));
    std::ranges::replace(words, ' ', '_');
    for (std::size_t at = words.find("cl_"); at != std::string::npos; at = words.find("cl_"))
        words.erase(at, 3);
    for (std::uint32_t order = CL_R; order <= CL_ABGR; ++order) {
        if (!words.starts_with(lowerCase(channelOrders[order - CL_R].name)))
            continue;
        for (std::uint32_t type = CL_SNORM_INT8; type <= CL_UNORM_INT_101010_2; ++type) {
            if (const ImageFormat format{order, type}; toString(format) == words)
                return format;
        }
    }
    return std::nullopt;
}

std::string toString(const ImageFormat& format) {
    return lowerCase(channelOrders.at(format.order - CL_R).name) + '_' +
           lowerCase(channelTypeOf(format).name);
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

} // namespace clgauge
