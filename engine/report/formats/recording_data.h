#pragma once

#include "analysis/recording/recording_comparison.h"

#include <string>

// Recordings for scripts and spreadsheets.
namespace clgauge {

/// The document "clgauge-recording".
std::string toExplainedJson(const Recording& recording);

/// The document "clgauge-recording-comparison".
std::string toJson(const RecordingComparison& comparison);

/// A row for each kernel, kind of transfer, program, part of the time, function and finding.
std::string toCsv(const Recording& recording);

/// A row for each kernel.
std::string toCsv(const RecordingComparison& comparison);

} // namespace clgauge
