#pragma once

#include "model/device.h"

#include <string>
#include <vector>

namespace clgauge {

/// Whether the device does not do as its driver says, for better or worse.
bool isSurprise(const Claim& claim);

/// The broken, the exceeded, and then the rest as they were tried.
std::vector<Claim> surprisesFirst(std::vector<Claim> claims);

/// "Of 28 claims, 1 is broken, 2 are exceeded, 20 hold and 5 are absent." Empty for none.
std::string claimTally(const std::vector<Claim>& claims);

} // namespace clgauge
