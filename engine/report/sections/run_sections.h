#pragma once

#include "analysis/results/results_table.h"
#include "analysis/sheets/device_sheet.h"
#include "model/run.h"
#include "report/document/document.h"

// The sections of a run's report. Each is empty where the run has nothing for it.
namespace clgauge::doc {

std::vector<Card> deviceCards(const Run& run, const ResultsTable& table);
std::vector<Card> verdictCards(const Run& run, Medium medium);

/// Its rows link to the parts of `benchmarks`.
Section resultsSection(const Run& run, const ResultsTable& results, const Section& benchmarks, Medium medium);
Section benchmarksSection(const Run& run, Medium medium);
Section devicesSection(const Run& run, Medium medium);

/// One device's overview, claims and properties.
Section devicePart(const Run& run, const Device& device, Medium medium);

/// The user's own kernel: its best combination, its set-up and its builds.
Section kernelSection(const Run& run, Medium medium);
Table kernelSetupTable(const Run& run);
/// Empty where the run has none, as in an export that was not asked for it.
Section sourceSection(const Run& run, Medium medium);

/// The gravest first. Of many that are of one kind, only the first few.
std::vector<Card> findingCards(const Run& run, Medium medium);

/// The machines, their drivers and the time.
Section environmentSection(const Run& run);

/// Begins with the explanation, and is what links to the benchmark lead to.
Section benchmarkHeading(const Benchmark& benchmark);

/// The device's title behind a dot of its colour.
Span deviceTag(const Run& run, const Device& device, Tone tone = Tone::Plain);

/// A property's value, with its exact form and what is wrong with it.
Cell valueCell(const SheetRow& row);

/// Adds a row that names the group, if the table is not in it yet.
void enterGroup(Table& table, std::string& current, const std::string& group);

} // namespace clgauge::doc
