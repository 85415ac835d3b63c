#pragma once

#include "model/run.h"

#include <string>

// A run also holds what was found of the machine before it began. These tell that from its own findings.
namespace clgauge {

/// Not if it is about another device or driver, or about a claim that was tried at another time. All of a
/// mere listing's findings concern it, but for its empty platforms where there are devices.
bool concernsRun(const Run& run, const Finding& finding);

/// Whether one of verdictsOf() says the same, so that a page with both needs only that.
bool isConcluded(const Run& run, const Finding& finding);

/// A note that a driver has no platform, or a platform no device, on a machine that has no such hardware.
bool isAboutEmptyPlatform(const Finding& finding);

} // namespace clgauge
