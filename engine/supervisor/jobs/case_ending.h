#pragma once

#include "model/result.h"
#include "supervisor/workers/worker_link.h"

namespace clgauge {

/// The result as it is recorded where its case ended in this way before there was a figure.
Result endedBy(Result result, const Outcome& outcome);

/// "The driver crashed in clFinish."
std::string reasonFor(const Outcome& outcome);

} // namespace clgauge
