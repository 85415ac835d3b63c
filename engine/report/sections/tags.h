#pragma once

#include "analysis/compare/comparison.h"
#include "report/document/document.h"

// How sections name a device, in its colour.
namespace clgauge::doc {

Span deviceTag(const Run& run, const Device& device, Tone tone = Tone::Plain);
Span columnTag(const Comparison& comparison, std::size_t column, Tone tone = Tone::Plain);
/// What a column goes by on a terminal.
Span letterTag(std::size_t column, std::size_t colour);

/// Of a table with a column for each compared device.
Row columnsHead(const Comparison& comparison, std::string first);

/// " on gpu1", or " on this machine" in a run that has hosts. Otherwise empty.
std::string whereClause(const Run& run, const std::string& host);

} // namespace clgauge::doc
