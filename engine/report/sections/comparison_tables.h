#pragma once

#include "analysis/compare/comparison.h"
#include "report/document/document.h"

// Tables with a column for each compared device.
namespace clgauge::doc {

/// The column's title behind a dot of its colour.
Span columnTag(const Comparison& comparison, std::size_t column, Tone tone = Tone::Plain);

/// Has its head, and no rows yet.
Table columnsTable(const Comparison& comparison, Table::Kind kind, std::string first);

Section capabilitiesSection(const Comparison& comparison, Shown shown, Medium medium);

} // namespace clgauge::doc
