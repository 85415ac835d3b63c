#include "report/sections/tags.h"

#include "rules/device_colours.h"
#include "wording/run_wording.h"

namespace clgauge::doc {

Span deviceTag(const Run& run, const Device& device, Tone tone) {
    return {deviceTitle(run, device), tone, deviceColour(run, device)};
}

std::string whereClause(const Run& run, const std::string& host) {
    if (run.hosts.empty())
        return {};
    return " on " + (host.empty() ? "this machine" : host);
}

Span columnTag(const Comparison& comparison, std::size_t column, Tone tone) {
    return {comparison.columns[column].heading, tone, comparison.columns[column].colour};
}

Span letterTag(std::size_t column, std::size_t colour) {
    return {columnLetter(column), Tone::Plain, colour};
}

Row columnsHead(const Comparison& comparison, std::string first) {
    Row head{plainCell(std::move(first))};
    for (std::size_t column = 0; column < comparison.columns.size(); ++column)
        head.push_back({.text = {columnTag(comparison, column),
                                 {comparison.isBaseline(column) ? "(baseline)" : "", Tone::Faint}}});
    return head;
}

} // namespace clgauge::doc
