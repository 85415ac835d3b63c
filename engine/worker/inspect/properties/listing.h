#pragma once

#include "model/protocol/messages.h"

namespace clgauge {

/// Sends the driver's platforms and devices, announcing each query first. Returns why there is no
/// platform, if so.
std::string listDevices(const protocol::ListDevices& request, const protocol::Send& send);

} // namespace clgauge
