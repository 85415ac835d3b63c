#pragma once

#include "model/finding.h"
#include "report/sharing/shareable.h"

namespace clgauge {

/// Without its details. The message and the advice pass only for a kind that is listed as harmless.
Finding shareable(const Finding& finding, const ShareableWords& words, Disclosure disclosure = {});

} // namespace clgauge
