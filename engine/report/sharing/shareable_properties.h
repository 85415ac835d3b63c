#pragma once

#include "model/property.h"
#include "report/sharing/shareable.h"

namespace clgauge {

/// The numbers and flags that the property tables know, and the texts and marks of identity that are listed
/// as harmless.
Properties shareable(const Properties& properties, Disclosure disclosure);

} // namespace clgauge
