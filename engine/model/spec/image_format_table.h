#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace clgauge {

struct ChannelOrder {
    std::string_view name; ///< Without its "CL_".
    std::size_t channels;
};

struct ChannelType {
    enum class Use { Real, Normalised, Packed, Integer };

    std::string_view name;
    std::string_view stored; ///< The type of OpenCL C that holds a channel, or all that are packed.
    Use use;
};

/// For the codes from CL_R to CL_ABGR, and from CL_SNORM_INT8 to CL_UNORM_INT_101010_2.
const ChannelOrder& channelOrderCoded(std::uint32_t order);
const ChannelType& channelTypeCoded(std::uint32_t type);

/// "CL_RGBA" and "CL_FLOAT", or the number of one that the specification does not have.
std::string channelOrderName(std::uint32_t order);
std::string channelTypeName(std::uint32_t type);

} // namespace clgauge
