#pragma once

#include "analysis/results/results_table.h"
#include "report/document/document.h"

namespace clgauge::doc {

/// Each device's first figures, and what became of its cases.
std::vector<Card> deviceCards(const Run& run, const ResultsTable& table);

/// The verdicts with their evidence.
Section conclusionsSection(const Run& run, Medium medium);

} // namespace clgauge::doc
