#pragma once

#include "model/run.h"

#include <map>
#include <string>

// Machines answer at their own pace, so the window keeps a listing of each and joins them.
namespace clgauge::gui {

/// Each machine's drivers, platforms, devices and findings, by its label. This machine's label is empty, and
/// its part also has the environment and the benchmarks. `listing` has no results.
std::map<std::string, Run> splitByHost(const Run& listing);

void appendHost(Run& listing, const Run& part);

} // namespace clgauge::gui
