#pragma once

#include "model/run.h"

#include <string>
#include <string_view>

namespace clgauge {

inline constexpr std::string_view runFormat = "clgauge-run";
inline constexpr int runFormatVersion = 1;

/// Written by the reports, and never read.
inline constexpr std::string_view comparisonFormat = "clgauge-comparison";

/// The document as indented JSON. Always valid UTF-8: bytes that are not become U+FFFD.
std::string toJson(const Run& run);

/// Ignores unknown fields. Throws InputError, naming the cause, for anything that is not a whole and
/// consistent run of a version that this release knows.
Run runFromJson(std::string_view json);

} // namespace clgauge
