#pragma once

#include "model/run.h"

#include <string>

namespace clgauge {

/// One page that needs no script, no other file and no network.
std::string toHtml(const Run& run);

} // namespace clgauge
