#include "text/spreadsheet_text.h"

#include "text/inert_text.h"

#include <algorithm>
#include <array>

namespace clgauge {

bool startsFormula(std::string_view text) {
    constexpr auto signs = std::to_array<std::string_view>({"=", "+", "-", "@", "＝", "＋", "－", "＠"});
    text.remove_prefix(std::min(text.find_first_not_of(" \""), text.size()));
    return std::ranges::any_of(signs, [&](std::string_view sign) { return text.starts_with(sign); });
}

std::string tabbedLine(const std::vector<std::string>& cells) {
    std::string line;
    for (const std::string& cell : cells) {
        if (&cell != cells.data())
            line += '\t';
        if (cell.find_first_not_of("0123456789.e-") == std::string::npos) {
            line += cell;
            continue;
        }
        // A quote at the start would run on over the tabs that follow.
        const std::string text = inertLine(cell);
        line += startsFormula(text) || text.starts_with('"') ? '\'' + text : text;
    }
    return line + '\n';
}

} // namespace clgauge
