#pragma once

#include "model/run.h"
#include "report/document/document.h"

namespace clgauge::doc {

/// The machines, their drivers and the time.
Section environmentSection(const Run& run);

} // namespace clgauge::doc
