#pragma once

#include "analysis/compare/comparison.h"

#include <string>

namespace clgauge {

/// A row for each result.
std::string toCsv(const Run& run);

/// A row for each headline result of each compared device.
std::string toCsv(const Comparison& comparison, Shown shown);

} // namespace clgauge
