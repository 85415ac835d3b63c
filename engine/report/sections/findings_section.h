#pragma once

#include "model/run.h"
#include "report/document/document.h"

#include <span>

namespace clgauge::doc {

/// The gravest first. Of many that are of one kind, only the first few.
std::vector<Card> findingCards(std::span<const Finding> findings, Medium medium);
Section findingsSection(std::span<const Finding> findings, Medium medium);

/// For a terminal that shows a run: without empty platforms and earlier probes, unless it is verbose.
Section findingsBesideRun(std::span<const Finding> findings, Medium medium);

/// The run's findings but for the first `known`. A verbose terminal also gets the drivers' logs.
Section findingsAndLogs(const Run& run, Medium medium, std::size_t known = 0);

} // namespace clgauge::doc
