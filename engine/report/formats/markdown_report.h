#pragma once

#include "report/document/document.h"

#include <string>

namespace clgauge {

/// CommonMark with tables, as forges and forums take it. Charts, bars, tips and links are left out.
std::string toMarkdown(const doc::Document& document);

} // namespace clgauge
