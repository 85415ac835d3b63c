#include "analysis/device_sheet.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

/// Without control characters, which would break a line or drive the terminal that it is pasted into.
std::string oneLine(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return text;
}

std::string fullValue(const SheetRow& row) {
    std::string value = row.failed ? "failed: " + row.value : row.value;
    if (!row.exact.empty())
        value += fmt::format(" ({})", row.exact);
    if (!row.warning.empty())
        value += fmt::format(" [{}]", row.warning);
    return oneLine(value);
}

void addLine(std::string& text, const std::string& title, const SheetRow& row) {
    const std::string value = fullValue(row);
    text += value.empty() ? oneLine(title) + "\n" : fmt::format("{:<38}  {}\n", oneLine(title), value);
}

std::string markdownText(const std::string& text) {
    std::string escaped;
    for (const char character : oneLine(text)) {
        if (std::string_view("\\`*_[]<>|&~#!$@").find(character) != std::string_view::npos)
            escaped += '\\';
        escaped += character;
    }
    return escaped;
}

void addTableRow(std::string& text, std::string_view indent, const SheetRow& row) {
    text += fmt::format("| {}{} | {} | {} |\n", indent, markdownText(row.title), markdownText(fullValue(row)),
                        markdownText(row.key));
}

} // namespace

std::string toPlainText(const Sheet& sheet) {
    std::string text;
    for (const SheetGroup& group : sheet) {
        text += fmt::format("{}{}\n", text.empty() ? "" : "\n", oneLine(group.title));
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
