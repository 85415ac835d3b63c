#pragma once

#include "analysis/timeline/timeline.h"
#include "report/document/markup.h"

namespace clgauge {

/// A figure of the tracks one above the other, on one scale. Kernels have the device's colour.
Markup timelineFigure(const Timeline& timeline, const std::string& title, std::size_t device);

} // namespace clgauge
