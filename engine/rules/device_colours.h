#pragma once

#include "model/run.h"

#include <cstddef>
#include <vector>

// Colours are indices for colourOf().
namespace clgauge {

/// That of its kind and vendor, so the same in every run, page and report. Of two alike in one run, the later
/// takes a free one. `device` must be an element of run.devices.
std::size_t deviceColour(const Run& run, const Device& device);

/// Each gets the colour that it wants, unless an earlier one has it: then one that nobody wants.
std::vector<std::size_t> distinctColours(std::vector<std::size_t> wanted);

} // namespace clgauge
