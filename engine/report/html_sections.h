#pragma once

#include "model/run.h"
#include "report/markup.h"

// The bodies of the report's sections. Each is empty where the run has nothing for it.
namespace clgauge {

Markup conclusionsSection(const Run& run);
Markup findingsSection(const Run& run);
Markup resultsSection(const Run& run);
Markup benchmarksSection(const Run& run);
Markup devicesSection(const Run& run);
Markup methodSection(const Run& run);

/// The device's title behind a dot of its colour.
Markup deviceTag(const Run& run, const Device& device);

} // namespace clgauge
