#pragma once

#include "model/device.h"

#include <string>
#include <string_view>

namespace clgauge {

/// CL_DEVICE_NAME, or a stand-in. AMD's driver answers with the instruction set, such as "gfx1100".
std::string reportedName(const Properties& device);

/// What Device::name holds: the name that a card is sold under, where the driver knows it.
std::string ownersName(const Properties& device);

/// The same for all devices of one model, whichever release of the driver named them.
std::string_view modelName(const Device& device);

} // namespace clgauge
