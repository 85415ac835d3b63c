#include "report/formats/csv_table.h"

#include "text/inert_text.h"
#include "text/spreadsheet_text.h"

namespace clgauge {

std::string csvCell(std::string_view raw) {
    const std::string text = inertLine(raw);
    std::string cell;
    for (std::size_t at = 0; at < text.size(); ++at) {
        // Where the decimal mark is a comma, a spreadsheet starts a cell after each semicolon, quoted or not.
        if ((at == 0 || text[at - 1] == ';') && startsFormula(std::string_view(text).substr(at)))
            cell += '\'';
        cell.append(text[at] == '"' ? 2 : 1, text[at]);
    }
    return cell.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

} // namespace clgauge
