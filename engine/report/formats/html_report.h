#pragma once

#include "report/document/document.h"

#include <string>

namespace clgauge {

/// One page that needs no script, no other file and no network.
std::string toHtml(const doc::Document& document);

} // namespace clgauge
