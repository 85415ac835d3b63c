#pragma once

#include "model/run.h"

#include <string>

namespace clgauge::test {

/// With every figure of the device, its interval and its samples worse by this share: 0.05 takes 5% off
/// rates and adds 5% to times. Only that benchmark's, if one is named.
Run slowed(Run run, const std::string& device, double loss, const std::string& benchmark = {});

/// With five rounds of tight samples behind each figure. The outer rounds lie this share above and below it.
Run inRounds(Run run, double scatter = 0.002);

} // namespace clgauge::test
