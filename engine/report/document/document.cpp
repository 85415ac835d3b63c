#include "report/document/document.h"

#include "text/figures.h"
#include "text/lists.h"
#include "text/strings.h"

#include <algorithm>
#include <utility>

namespace clgauge::doc {
namespace {

Row partOfRow(const Row& row, std::size_t from, std::size_t to) {
    Row part;
    for (std::size_t column = 0; column < std::min(to, row.size()); ++column) {
        if (column == 0 || column >= from)
            part.push_back(row[column]);
    }
    return part;
}

bool isEmpty(const Block& block) {
    if (const auto* list = std::get_if<List>(&block))
        return list->items.empty();
    if (const auto* cards = std::get_if<Cards>(&block))
        return cards->cards.empty();
    const auto* charts = std::get_if<Charts>(&block);
    return charts != nullptr && charts->charts.empty();
}

} // namespace

std::string Section::linkTo(const std::string& target) const {
    const auto isTarget = [&](const Section& section) { return section.id == target; };
    return std::ranges::any_of(sections, isTarget) ? target : "";
}

void Section::add(Section section) {
    if (!section.empty())
        sections.push_back(std::move(section));
}

void Section::addBlock(Block block) {
    if (!isEmpty(block))
        blocks.push_back(std::move(block));
}

void Section::addText(std::string text, Tone tone) {
    blocks.emplace_back(Paragraph{words(std::move(text), tone)});
}

void Section::addTable(Table table) {
    constexpr std::size_t mostColumns = 5;
    if (table.rows.empty())
        return;
    if (table.head.size() <= mostColumns + 1) {
        blocks.emplace_back(std::move(table));
        return;
    }
    const std::size_t columns = table.head.size() - 1;
    const std::size_t parts = (columns + mostColumns - 1) / mostColumns;
    for (std::size_t index = 0; index < parts; ++index) {
        const std::size_t from = 1 + (index * columns + parts - 1) / parts;
        const std::size_t to = 1 + ((index + 1) * columns + parts - 1) / parts;
        Table part{table.kind, table.title, partOfRow(table.head, from, to)};
        for (const Row& row : table.rows)
            part.rows.push_back(partOfRow(row, from, to));
        blocks.emplace_back(std::move(part));
    }
}

Section sectionWith(Block block, Text title, std::string id) {
    Section section{std::move(title), std::move(id)};
    section.addBlock(std::move(block));
    return section;
}

List listOf(const std::vector<std::string>& items) {
    return {mapped(items, [](const std::string& item) { return words(item); })};
}

Tone toneOf(Severity severity) {
    return severity == Severity::Note ? Tone::Plain : severity == Severity::Error ? Tone::Bad : Tone::Warning;
}

Tone toneOf(Judgement judgement) {
    return judgement == Judgement::Faster   ? Tone::Good
           : judgement == Judgement::Slower ? Tone::Bad
                                            : Tone::Faint;
}

Table tableOf(const Tiles& tiles) {
    Table table{.kind = Table::Kind::Figures, .flushRight = {2}};
    for (const Tile& tile : tiles.tiles) {
        const Tone tone = tile.result->value               ? Tone::Strong
                          : wentWrong(tile.result->status) ? Tone::Bad
                                                           : Tone::Faint;
        Row row = cellsOf(
            {{tile.group, Tone::Faint},
             {tile.title},
             {tile.number + (tile.unit.empty() ? "" : " ") + tile.unit, tone},
             {tile.reach ? formatPercent(tile.reach->share) + " of " + std::string(tile.reach->ceiling)
                         : ""}});
        row.push_back(
            {.text = {{tile.change + (tile.doubted && !tile.change.empty() ? "," : ""), toneOf(tile.trend)},
                      {tile.doubted ? tile.remark : "", Tone::Warning}}});
        table.rows.push_back(std::move(row));
    }
    return table;
}

std::string plainText(const Text& text) {
    std::string plain;
    for (const Span& span : text)
        plain += (plain.empty() || span.text.empty() ? "" : " ") + span.text;
    return plain;
}

std::string logFor(const std::string& log, Medium medium) {
    constexpr std::size_t longestPosted = 1500;
    std::string bounded;
    appendBounded(bounded, log, medium == Medium::Forum ? longestPosted : log.size());
    return bounded;
}

void addFact(Table& table, std::string name, std::string value, Tone tone) {
    if (!value.empty())
        table.rows.push_back({plainCell(std::move(name)), plainCell(std::move(value), tone)});
}

Cell plainCell(std::string text, Tone tone) {
    return {.text = {Span{std::move(text), tone}}};
}

Row cellsOf(const Text& spans) {
    return mapped(spans, [](const Span& span) { return Cell{.text = {span}}; });
}

Row headOf(std::initializer_list<const char*> titles) {
    return mapped(titles, [](const char* title) { return plainCell(title); });
}

Text words(std::string text, Tone tone) {
    return {Span{std::move(text), tone}};
}

void addDrawable(std::vector<Chart>& charts, std::vector<Chart> more) {
    for (Chart& chart : more) {
        if (!chart.empty())
            charts.push_back(std::move(chart));
    }
}

} // namespace clgauge::doc
