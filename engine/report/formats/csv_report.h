#pragma once

#include "analysis/compare/comparison.h"

#include <string>

// RFC 4180 in UTF-8, with the byte order mark without which Excel takes another encoding. No cell is a
// formula.
namespace clgauge {

/// A row for each result.
std::string toCsv(const Run& run);

/// A row for each headline result of each compared device.
std::string toCsv(const Comparison& comparison, Shown shown);

} // namespace clgauge
