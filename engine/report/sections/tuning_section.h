#pragma once

#include "model/run.h"
#include "report/document/document.h"

namespace clgauge::doc {

/// For each device and queue mode of a user's kernel: its combinations and local sizes, and the winner to
/// paste.
Section tuningSection(const Run& run, Medium medium);

} // namespace clgauge::doc
