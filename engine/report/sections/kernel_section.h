#pragma once

#include "model/run.h"
#include "report/document/document.h"

namespace clgauge::doc {

/// The user's own kernel: its best combination, its set-up and its builds.
Section kernelSection(const Run& run, Medium medium);
Table kernelSetupTable(const Run& run);

/// The kernel's source, or a line that says that it is left out. Nothing for a run without a kernel.
void addSource(Section& section, const Run& run, Medium medium);

} // namespace clgauge::doc
