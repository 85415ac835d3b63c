#pragma once

#include "recording/capture/captured_launch.h"

#include <nlohmann/json.hpp>

namespace clgauge::captured {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Unit, source, options, folder, headers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Memory, bytes, root, offset, svm, type, order, channelType, extents)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Argument, kind, value, size, memory, normalised, addressing, filter)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Launch, platform, device, units, linkOptions, global, offset, local,
                                   arguments, memories)

} // namespace clgauge::captured
