#pragma once

#include "analysis/compare/slowdown_check.h"
#include "report/document/document.h"

namespace clgauge::doc {

/// The outcome comes last, with its reasons and what to do.
Section slowdownSection(const SlowdownCheck& check);

/// The same for the top of a page.
Section gateSection(const SlowdownCheck& check);

} // namespace clgauge::doc
