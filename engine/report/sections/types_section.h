#pragma once

#include "model/run.h"
#include "report/document/document.h"

namespace clgauge::doc {

/// Types against scalar and matrix units, for each device whose matrix units were tried.
Section typesSection(const Run& run, Medium medium);

} // namespace clgauge::doc
