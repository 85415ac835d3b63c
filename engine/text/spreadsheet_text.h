#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// Whether a spreadsheet would work out a cell that begins so.
bool startsFormula(std::string_view text);

/// A line to paste into a spreadsheet: cells between tabs. Numbers stay numbers, and all else stays text.
std::string tabbedLine(const std::vector<std::string>& cells);

} // namespace clgauge
