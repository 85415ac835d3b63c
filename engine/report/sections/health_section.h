#pragma once

#include "model/run.h"
#include "report/document/document.h"

namespace clgauge::doc {

/// The sentence on each device that a run opens with. Of very many devices, their tally and the gravest.
Section healthSection(const Run& run, Medium medium);

} // namespace clgauge::doc
