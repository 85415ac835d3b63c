#pragma once

#include "model/run.h"
#include "report/document/document.h"

namespace clgauge::doc {

/// What a run opens with: each device's verdict and tiles. Of very many devices, their tally and the gravest.
Section summarySection(const Run& run, Medium medium);

/// Empty unless the run was busy or noisy. A page has it in its summary, but a terminal is read from its end.
Section disturbanceSection(const Run& run);

} // namespace clgauge::doc
