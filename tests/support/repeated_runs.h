#pragma once

#include "model/run.h"

#include <map>
#include <string>
#include <vector>

namespace clgauge::test {

/// The headline figures of real runs, by set-up: nothing changed between the runs of one. A set-up's name is
/// its device's id.
std::map<std::string, std::vector<Run>> repeatedRuns();

/// With every figure of the device, its interval and its samples worse by this share: 0.05 takes 5% off
/// rates and adds 5% to times. Only that benchmark's, if one is named.
Run slowed(Run run, const std::string& device, double loss, const std::string& benchmark = {});

} // namespace clgauge::test
