#include "cli/terminal/section_text.h"

#include "cli/terminal/chart_table.h"
#include "cli/terminal/table.h"
#include "text/strings.h"

#include <utility>
#include <variant>

namespace clgauge::cli {
namespace {

/// Prints the blocks of one section.
struct BlockPrinter {
    Terminal& terminal;
    std::string indent;

    void operator()(const doc::Paragraph& paragraph) const { terminal.wrap(paragraph.text, {indent}); }

    void operator()(const doc::List& list) const {
        for (const doc::Text& item : list.items) {
            if (list.bulleted)
                terminal.wrap(item, bullet(indent));
            else
                terminal.wrap({item.begin() + 1, item.end()}, hanging(item.front()));
        }
    }

    void operator()(const doc::Code& code) const {
        for (const std::string_view line : split(trimmed(code.text), '\n'))
            terminal.paragraph({std::string(line.substr(0, line.find_last_not_of('\r') + 1)), Tone::Faint},
                               {"  | ", Tone::Faint});
    }

    void operator()(const doc::Table& table) const {
        if (!table.title.empty())
            terminal.paragraph({table.title, Tone::Strong});
        printTable(terminal, table);
    }

    /// As one table, so that their columns line up.
    void operator()(const doc::Tables& tables) const {
        doc::Table all;
        for (const doc::Table& table : tables.tables) {
            if (!all.rows.empty())
                all.rows.emplace_back();
            all.rows.push_back({doc::plainCell(table.title)});
            all.rows.insert(all.rows.end(), table.rows.begin(), table.rows.end());
        }
        printTable(terminal, std::move(all));
    }

    /// Stacked cards hang from their bylines. Others are set apart, and their section's title must do for
    /// those.
    void operator()(const doc::Cards& cards) const {
        for (const doc::Card& card : cards.cards) {
            const Tone tone = doc::toneOf(card.severity);
            Span lead{indent};
            if (cards.layout != doc::Cards::Layout::Stacked) {
                terminal.line();
                terminal.paragraph({card.answer, tone == Tone::Plain ? Tone::Strong : tone}, lead);
            } else {
                lead = card.byline.empty() ? bullet(indent) : hanging(card.byline.front());
                terminal.paragraph({card.answer, card.byline.empty() ? tone : Tone::Plain}, lead);
            }
            if (!card.remark.empty())
                terminal.paragraph({card.remark}, {std::string(lead.text.size(), ' ')});
            for (const std::string& line : card.evidence)
                terminal.paragraph({line}, bullet(indent + "  "));
            if (!card.log.empty())
                (*this)(doc::Code{card.log});
        }
    }

    void operator()(const doc::Banner& banner) const {
        terminal.wrap({{banner.heading, banner.tone}, {banner.text}}, {"  "});
        for (const std::string& line : banner.evidence)
            terminal.paragraph({line}, bullet("    "));
        if (!banner.command.empty())
            terminal.line({{"  Run again: ", Tone::Strong}, {banner.command}});
    }

    void operator()(const doc::Tiles& tiles) const { printTable(terminal, doc::tableOf(tiles)); }

    void operator()(const doc::Charts& charts) const {
        for (const Chart& chart : charts.charts) {
            if (&chart != charts.charts.data())
                terminal.line();
            printChart(terminal, chart);
        }
    }

    void operator()(const doc::TimelineFigure& /*figure*/) const {}

    static Span bullet(const std::string& before) { return {before + "- ", Tone::Faint}; }
    Span hanging(const Span& lead) const { return {indent + lead.text + ' ', lead.tone, lead.colour}; }
};

} // namespace

void printSection(Terminal& terminal, const doc::Section& section) {
    if (!section.title.empty() || !section.blocks.empty())
        terminal.gap();
    doc::Text title = section.title;
    for (Span& span : title)
        span.tone = span.tone == Tone::Plain ? Tone::Strong : span.tone;
    if (!title.empty())
        terminal.wrap(title, {});
    for (const doc::Block& block : section.blocks) {
        // A table is set apart from a block before it, and tables with titles from the section's.
        if (std::holds_alternative<doc::Tables>(block)
                ? !title.empty()
                : std::holds_alternative<doc::Table>(block) && &block != section.blocks.data())
            terminal.line();
        std::visit(BlockPrinter{terminal, title.empty() ? "" : "  "}, block);
    }
    for (const doc::Section& part : section.sections)
        printSection(terminal, part);
}

} // namespace clgauge::cli
