#include "report/formats/markdown_report.h"

#include "report/document/markup.h"
#include "text/inert_text.h"
#include "text/markdown_text.h"
#include "text/strings.h"

#include <fmt/core.h>

namespace clgauge::doc {
namespace {

/// `separator` stands for each line break.
std::string markdownLines(std::string_view text, std::string_view separator) {
    std::string joined;
    for (const std::string_view line : split(text, '\n')) {
        if (!trimmed(line).empty())
            joined.append(joined.empty() ? "" : separator).append(markdownText(trimmed(line)));
    }
    return joined;
}

std::string markdown(const Text& text, std::string_view lineBreak = "<br>") {
    std::string line;
    for (const Span& span : text) {
        const std::string part = markdownLines(span.text, lineBreak);
        if (part.empty())
            continue;
        const char* mark = span.tone == Tone::Strong || span.tone == Tone::Bad ? "**" : "";
        line += fmt::format("{0}{1}{2}{1}",
                            line.empty()                  ? ""
                            : span.text.starts_with('\n') ? lineBreak
                                                          : " ",
                            mark, part);
    }
    return line;
}

std::string markdown(const Paragraph& paragraph) {
    return markdown(paragraph.text, "  \n") + "\n\n";
}

std::string markdown(const List& list) {
    std::string items;
    for (const Text& item : list.items)
        items += "- " + markdown(item) + '\n';
    return items + '\n';
}

std::string markdown(const Code& code) {
    return markdownBlock(code.text) + '\n';
}

std::string markdownRow(const Row& row, std::size_t columns) {
    std::string line = "|";
    for (const Cell& cell : row)
        line +=
            ' ' + markdown(row.size() == 1 ? words(plainText(cell.text), Tone::Strong) : cell.text) + " |";
    for (std::size_t column = row.size(); column < columns; ++column)
        line += " |";
    return line + '\n';
}

std::string markdown(const Table& table) {
    const Row head = table.head.empty() ? Row{plainCell(table.title), Cell{}} : table.head;
    std::string text;
    if (!table.head.empty() && !table.title.empty())
        text = markdown(Paragraph{words(table.title, Tone::Strong)});
    text += markdownRow(head, head.size()) + '|';
    for (std::size_t column = 0; column < head.size(); ++column)
        text += "---|";
    text += '\n';
    for (const Row& row : table.rows)
        text += markdownRow(row, head.size());
    return text + '\n';
}

std::string markdown(const Tables& tables) {
    std::string text;
    for (const Table& table : tables.tables)
        text += markdown(table);
    return text;
}

/// Markdown does not reach into <summary>, so that takes HTML's escapes. <code> keeps a forge from linking
/// it.
std::string markdownFold(const std::string& title, const std::string& contents) {
    const bool tempting = title.find_first_of("@#") != std::string::npos;
    return fmt::format(
        "<details><summary>{}</summary>\n\n{}</details>\n\n",
        (tempting ? Markup::of("<code>{}</code>", inertLine(title)) : Markup::of("{}", inertLine(title)))
            .text(),
        contents);
}

std::string markdown(const Cards& cards) {
    std::string text;
    for (const Card& card : cards.cards) {
        text += "- ";
        if (!card.byline.empty())
            text += markdown(words(plainText(card.byline), Tone::Strong)) + "  \n  ";
        text += markdownLines(card.answer + '\n' + card.remark, "  \n  ") + '\n';
        if (!card.evidence.empty())
            text += '\n' + markdownFold(card.evidenceTitle, markdown(listOf(card.evidence)));
        if (!card.log.empty())
            text += '\n' + markdownFold("Details", markdown(Code{card.log}));
    }
    return text.ends_with("\n\n") ? text : text + '\n';
}

std::string markdown(const Banner& banner) {
    return "> " + markdown(Paragraph{{{banner.heading, Tone::Strong}, {banner.text}}}) +
           (banner.command.empty() ? "" : markdown(Code{banner.command}));
}

std::string markdown(const Tiles& tiles) {
    Table table = tableOf(tiles);
    table.head = headOf({"Group", "Benchmark", "Figure", "Reaches", "Note"});
    return markdown(table);
}

std::string markdown(const Charts& /*charts*/) {
    return {};
}

std::string markdown(const TimelineFigure& /*figure*/) {
    return {};
}

std::string markdownContents(const Section& parent, std::size_t level) {
    std::string text;
    for (const Block& block : parent.blocks)
        text += std::visit([](const auto& held) { return markdown(held); }, block);
    for (const Section& section : parent.sections) {
        const std::string contents = markdownContents(section, level + 1);
        text += section.folded ? markdownFold(plainText(section.title), contents)
                               : fmt::format("{} {}\n\n{}", std::string(level, '#'),
                                             markdown(section.title, " "), contents);
    }
    return text;
}

} // namespace
} // namespace clgauge::doc

std::string clgauge::toMarkdown(const doc::Document& document) {
    std::string text = fmt::format("# {}\n\n{}\n\n{}", markdownText(document.title),
                                   markdownText(document.byline), doc::markdownContents(document.body, 2));
    text.pop_back();
    return text;
}
