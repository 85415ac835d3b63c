#pragma once

#include "model/saved_runs.h"

#include <string>
#include <string_view>

namespace clgauge {

inline constexpr std::string_view runFormat = "clgauge-run";
inline constexpr int runFormatVersion = 1;

inline constexpr std::string_view comparisonFormat = "clgauge-comparison";
inline constexpr int comparisonFormatVersion = 1;

/// The document as indented JSON. Always valid UTF-8: bytes that are not become U+FFFD.
std::string toJson(const Run& run);

/// Ignores unknown fields. Throws InputError, naming the cause, for anything that is not a whole and
/// consistent run of a version that this release knows.
Run runFromJson(std::string_view json);

/// The same, of a run or of a comparison.
SavedRuns runsFromJson(std::string_view text);

} // namespace clgauge
