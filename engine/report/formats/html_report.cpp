#include "report/formats/html_report.h"

#include "embedded/report_css.h"
#include "model/names.h"
#include "report/svg/svg_drawing.h"
#include "text/figures.h"
#include "text/strings.h"

#include <algorithm>

namespace clgauge::doc {
namespace {

Markup htmlLines(std::string_view text) {
    Markup html;
    bool first = true;
    for (const std::string_view line : split(text, '\n')) {
        html.add("{}{}", first ? Markup() : Markup::of("<br>"),
                 line.substr(0, line.find_last_not_of('\r') + 1));
        first = false;
    }
    return html;
}

Markup htmlTip(const std::string& tip) {
    return tip.empty() ? Markup() : Markup::of(R"( title="{}")", tip);
}

Markup htmlToned(const Span& span) {
    const Markup text = htmlLines(span.text);
    switch (span.tone) {
    case Tone::Strong:
        return Markup::of("<b>{}</b>", text);
    case Tone::Faint:
        return Markup::of("<small>{}</small>", text);
    case Tone::Good:
    case Tone::Warning:
    case Tone::Bad:
        return Markup::of(R"(<span class="{}">{}</span>)",
                          span.tone == Tone::Good  ? "good"
                          : span.tone == Tone::Bad ? "bad"
                                                   : "doubt",
                          text);
    case Tone::Code:
        return Markup::of("<code>{}</code>", text);
    case Tone::Plain:
        break;
    }
    return span.tip.empty() ? text : Markup::of("<span{}>{}</span>", htmlTip(span.tip), text);
}

Markup html(const Text& text) {
    Markup line;
    for (const Span& span : text) {
        if (span.text.empty())
            continue;
        line.add("{}", line.empty() ? "" : " ");
        if (span.colour)
            line.add(R"(<span class="dot {}"></span>)", colourClass(*span.colour));
        line.add("{}", span.link.empty() ? htmlToned(span)
                                         : Markup::of(R"(<a href="#{}">{}</a>)", span.link, htmlToned(span)));
    }
    return line;
}

Markup html(const Paragraph& paragraph) {
    return Markup::of("<p>{}</p>\n", html(paragraph.text));
}

Markup html(const List& list) {
    Markup items;
    for (const Text& item : list.items)
        items.add("<li>{}</li>\n", html(item));
    return Markup::of("<ul{}>{}</ul>\n", list.bulleted ? Markup() : Markup::of(R"( class="bare")"), items);
}

Markup html(const Code& code) {
    return Markup::of("<pre>{}</pre>\n", code.text);
}

Markup htmlRow(const Row& row, std::size_t columns, bool head) {
    if (row.size() == 1)
        return Markup::of(R"(<tr class="group"><th colspan="{}">{}</th></tr>)", columns, html(row[0].text));
    Markup cells;
    for (const Cell& cell : row) {
        Markup contents = html(cell.text);
        if (cell.bar)
            contents.add(R"(<div class="bar {}"><div style="width:{:.1f}%"></div></div>)",
                         colourClass(cell.bar->colour), 100 * cell.bar->share);
        cells.add("<{0}{1}>{2}</{0}>", head || cells.empty() ? "th" : "td", htmlTip(cell.tip), contents);
    }
    return Markup::of("<tr>{}</tr>\n", cells);
}

Markup html(const Table& table) {
    const std::size_t columns = std::max<std::size_t>(table.head.size(), 2);
    Markup rows;
    if (!table.head.empty())
        rows.add("<thead>{}</thead>", htmlRow(table.head, columns, true));
    for (const Row& row : table.rows)
        rows.add("{}", htmlRow(row, columns, false));
    const Markup title = table.title.empty() ? Markup() : Markup::of("<h4>{}</h4>", table.title);
    if (table.head.empty())
        return Markup::of("<div>{}<table class=\"facts\">{}</table></div>\n", title, rows);
    return Markup::of(
        "{}<div class=\"scrolls\"><table class=\"{} wide\" style=\"--columns:{}\">{}</table></div>\n", title,
        table.kind == Table::Kind::Figures ? "results" : "facts", columns, rows);
}

Markup html(const Tables& tables) {
    Markup all;
    for (const Table& table : tables.tables)
        all.add("{}", html(table));
    return Markup::of("<div class=\"columns\">{}</div>\n", all);
}

Markup html(const Cards& cards) {
    Markup all;
    for (const Card& card : cards.cards) {
        all.add(R"(<article class="{}">)", nameOf(card.severity));
        if (!card.byline.empty())
            all.add(R"(<p class="byline">{}</p>)", html(card.byline));
        if (card.chart)
            all.add("{}", chartFigure(*card.chart));
        all.add(R"(<p class="answer">{}</p>)", htmlLines(card.answer));
        if (!card.remark.empty())
            all.add(R"(<p class="remark">{}</p>)", htmlLines(card.remark));
        Markup evidence;
        for (const std::string& line : card.evidence)
            evidence.add("<li>{}</li>", line);
        if (!evidence.empty())
            all.add("<details{}><summary>{}</summary><ul>{}</ul></details>", card.evidenceOpen ? " open" : "",
                    card.evidenceTitle, evidence);
        if (!card.log.empty())
            all.add("<details><summary>Details</summary><pre>{}</pre></details>", card.log);
        all.add("</article>\n");
    }
    if (cards.layout == Cards::Layout::Stacked)
        return all;
    return Markup::of("<div class=\"pairs\">{}</div>\n", all);
}

Markup html(const Banner& banner) {
    const char* look = banner.tone == Tone::Good      ? "sound"
                       : banner.tone == Tone::Warning ? "warning"
                       : banner.tone == Tone::Bad     ? "error"
                                                      : "note";
    Markup all =
        Markup::of(R"(<div class="banner {}"><p><b>{}</b> {}</p>)", look, banner.heading, banner.text);
    if (!banner.command.empty())
        all.add("<p>Run again: <code>{}</code></p>", banner.command);
    if (!banner.evidence.empty())
        all.add("<details><summary>Evidence</summary>{}</details>", html(listOf(banner.evidence)));
    return all.add("</div>\n");
}

Markup htmlGauge(const CeilingShare& reach, std::size_t colour) {
    return Markup::of(R"(<svg class="gauge {}" viewBox="0 0 72 72"><circle cx="36" cy="36" r="32"/>)"
                      R"(<circle cx="36" cy="36" r="32" pathLength="100" stroke-dasharray="{:.1f} 100"/>)"
                      R"(<text x="36" y="37">{}</text><text x="36" y="50">of {}</text></svg>)",
                      colourClass(colour), 100 * std::clamp(reach.share, 0.0, 1.0),
                      formatPercent(reach.share), reach.ceiling);
}

Markup html(const Tiles& tiles) {
    const bool changes =
        std::ranges::any_of(tiles.tiles, [](const Tile& tile) { return !tile.change.empty(); });
    Markup all;
    for (const Tile& tile : tiles.tiles) {
        all.add(R"(<a class="tile" href="#{}"{}>{}<h4>{}</h4>)", tile.row.benchmark, htmlTip(tile.detail),
                tile.reach ? htmlGauge(*tile.reach, tiles.colour) : Markup(), tile.group);
        all.add(R"(<p class="figure"><b{}>{}</b> {}</p><p>{}</p>)",
                wentWrong(tile.result->status) ? Markup::of(R"( class="bad")") : Markup(), tile.number,
                tile.unit,
                html(Text{{tile.title},
                          {tile.spread, Tone::Faint},
                          {tile.remark, tile.doubted ? Tone::Warning : Tone::Faint}}));
        if (changes)
            all.add(R"(<p class="change">{}</p>)", html(words(tile.change, toneOf(tile.trend))));
        Markup others;
        for (const auto& [title, figure] : tile.others)
            others.add("<dt>{}</dt><dd>{}</dd>", title, figure);
        all.add("{}</a>\n", others.empty() ? Markup() : Markup::of("<dl>{}</dl>", others));
    }
    return Markup::of("<div class=\"tiles\">{}</div>\n", all);
}

Markup html(const Charts& charts) {
    Markup figures;
    for (const Chart& chart : charts.charts)
        figures.add("{}", chartFigure(chart));
    return Markup::of("<div class=\"pairs\">{}</div>\n", figures);
}

Markup html(const TimelineFigure& figure) {
    return timelineFigure(figure.timeline, figure.title, figure.colour);
}

Markup htmlBlocks(const Section& section) {
    Markup all;
    for (const Block& block : section.blocks)
        all.add("{}", std::visit([](const auto& held) { return html(held); }, block));
    return all;
}

Markup htmlSections(const Section& parent, int level) {
    Markup all;
    for (const Section& section : parent.sections) {
        const Markup id = section.id.empty() ? Markup() : Markup::of(R"( id="{}")", section.id);
        const Markup contents = htmlBlocks(section).add("{}", htmlSections(section, level + 1));
        if (section.folded)
            all.add("<details{}><summary>{}</summary>\n{}</details>\n", id, html(section.title), contents);
        else
            all.add("<section{0}><h{1}>{2}</h{1}>\n{3}</section>\n", id, level, html(section.title),
                    contents);
    }
    return all;
}

} // namespace
} // namespace clgauge::doc

std::string clgauge::toHtml(const doc::Document& document) {
    Markup links;
    for (const doc::Section& section : document.body.sections)
        links.add(R"(<a href="#{}">{}</a>)", section.id, doc::plainText(section.title));
    return Markup::of(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>clgauge: {}</title>
<style>
{}{}</style>
</head>
<body>
<header><p class="byline">{}</p><h1>{}</h1>{}<nav>{}</nav></header>
<main>
{}</main>
</body>
</html>
)",
                      document.subject, Markup::trusted(embedded::report_css), colourRules(), document.byline,
                      document.title, doc::htmlBlocks(document.body), links,
                      doc::htmlSections(document.body, 2))
        .text();
}
