#pragma once

#include "analysis/compare/comparison.h"
#include "report/document/document.h"

namespace clgauge::doc {

/// The compared devices' properties side by side.
Section capabilitiesSection(const Comparison& comparison, Shown shown, Medium medium,
                            std::string_view search = {});

} // namespace clgauge::doc
