#include "analysis/sheets/device_sheet.h"

#include "text/inert_text.h"
#include "text/markdown_text.h"

#include <fmt/core.h>

namespace clgauge {
namespace {

std::string fullValue(const SheetRow& row) {
    std::string value = row.failed ? "failed: " + row.value : row.value;
    if (!row.exact.empty())
        value += fmt::format(" ({})", row.exact);
    if (!row.source.empty())
        value += fmt::format(" ({})", row.source);
    if (!row.warning.empty())
        value += fmt::format(" [{}]", row.warning);
    return inertLine(value);
}

void addLine(std::string& text, const std::string& title, const SheetRow& row) {
    const std::string value = fullValue(row);
    text += value.empty() ? inertLine(title) + "\n" : fmt::format("{:<38}  {}\n", inertLine(title), value);
}

void addTableRow(std::string& text, std::string_view indent, const SheetRow& row) {
    text += fmt::format("| {}{} | {} | {} |\n", indent, markdownText(row.title), markdownText(fullValue(row)),
                        markdownText(row.key));
}

} // namespace

std::string toPlainText(const Sheet& sheet) {
    std::string text;
    for (const SheetGroup& group : sheet) {
        text += fmt::format("{}{}\n", text.empty() ? "" : "\n", inertLine(group.title));
        for (const SheetRow& row : group.rows) {
            addLine(text, "  " + row.title, row);
            for (const SheetRow& child : row.children)
                addLine(text, "    " + child.title, child);
        }
    }
    return text;
}

std::string toMarkdown(const Sheet& sheet) {
    std::string text;
    for (const SheetGroup& group : sheet) {
        text += fmt::format("{}### {}\n\n| Property | Value | Query |\n|---|---|---|\n",
                            text.empty() ? "" : "\n", markdownText(group.title));
        for (const SheetRow& row : group.rows) {
            addTableRow(text, "", row);
            for (const SheetRow& child : row.children)
                addTableRow(text, "&emsp;", child);
        }
    }
    return text;
}

} // namespace clgauge
