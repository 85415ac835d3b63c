#include "model/spec/image_format_table.h"

#include <CL/cl.h>
#include <fmt/core.h>

#include <array>

namespace clgauge {
namespace {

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

std::string constantNameIn(const auto& table, std::uint32_t first, std::uint32_t value) {
    return value >= first && value - first < table.size() ? "CL_" + std::string(table[value - first].name)
                                                          : fmt::format("{:#x}", value);
}

} // namespace

const ChannelOrder& channelOrderCoded(std::uint32_t order) {
    return channelOrders.at(order - CL_R);
}

const ChannelType& channelTypeCoded(std::uint32_t type) {
    return channelTypes.at(type - CL_SNORM_INT8);
}

std::string channelOrderName(std::uint32_t order) {
    return constantNameIn(channelOrders, CL_R, order);
}

std::string channelTypeName(std::uint32_t type) {
    return constantNameIn(channelTypes, CL_SNORM_INT8, type);
}

} // namespace clgauge
