#include "analysis/results_table.h"
#include "analysis/verdicts.h"
#include "model/names.h"
#include "report/html_sections.h"
#include "report/svg_chart.h"

#include <utility>

namespace clgauge {
namespace {

Markup cellOf(const ResultCell& cell, std::size_t device) {
    if (!cell.status)
        return Markup::of("<td><small>not run</small></td>");
    if (cell.status != Status::Ok)
        return Markup::of(R"(<td title="{}"><span class="{}">{}</span> <small>{}</small></td>)", cell.detail,
                          wentWrong(*cell.status) ? "bad" : "absent", cell.figure, cell.note);
    return Markup::of(R"(<td title="{}"><b>{}</b> <small>{}{}{}</small>)"
                      R"(<div class="bar {}"><div style="width:{:.1f}%"></div></div></td>)",
                      cell.detail, cell.figure, cell.spread, cell.note.empty() ? "" : " · ", cell.note,
                      colourClass(device), 100 * cell.bar);
}

} // namespace

Markup conclusionsSection(const Run& run) {
    // Evidence is open for the first few; a sweep of every benchmark would otherwise bury the results.
    constexpr std::size_t mostOpen = 4;
    Markup cards;
    std::size_t count = 0;
    for (const Verdict& verdict : verdictsOf(run)) {
        Markup evidence;
        for (const std::string& line : verdict.evidence)
            evidence.add("<li>{}</li>", line);
        cards.add(
            R"(<article class="{}"><p class="byline">{} · <a href="#{}">{}</a></p><p class="answer">{}</p>)",
            nameOf(verdict.severity), deviceTag(run, *findDevice(run, verdict.device)), verdict.benchmark,
            verdict.benchmark, verdict.sentence);
        if (!evidence.empty())
            cards.add("<details{}><summary>Evidence</summary><ul>{}</ul></details>",
                      count++ < mostOpen ? " open" : "", evidence);
        cards.add("</article>\n");
    }
    return cards.empty() ? cards : Markup::of("<div class=\"pairs\">{}</div>\n", cards);
}

Markup findingsSection(const Run& run) {
    Markup cards;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        for (const Finding& finding : run.findings) {
            if (finding.severity != severity)
                continue;
            cards.add(R"(<article class="{0}"><p class="byline">{0} · {1}</p><p class="answer">{2}</p>)",
                      nameOf(severity), finding.kind, finding.message);
            if (!finding.advice.empty())
                cards.add("<p>{}</p>", finding.advice);
            if (!finding.details.empty())
                cards.add("<details><summary>Details</summary><pre>{}</pre></details>", finding.details);
            cards.add("</article>\n");
        }
    }
    return cards;
}

Markup resultsSection(const Run& run) {
    const ResultsTable table = resultsTable(run);
    if (table.rows.empty() || table.columns.empty())
        return Markup::of("<p>This run has no results.</p>\n");

    Markup html = Markup::of(R"(<div class="scrolls"><table class="results"><thead><tr><th>Benchmark</th>)");
    for (const ResultColumn& column : table.columns)
        html.add("<th>{}</th>", deviceTag(run, run.devices[column.device]));
    html.add("</tr></thead><tbody>\n");
    std::string group;
    for (const ResultRow& row : table.rows) {
        if (std::exchange(group, row.group) != row.group)
            html.add(R"(<tr class="group"><th colspan="{}">{}</th></tr>)", table.columns.size() + 1,
                     row.group);
        html.add(R"(<tr><th><a href="#{}" title="{}">{}</a></th>)", row.key.benchmark, row.explanation,
                 row.title);
        for (std::size_t column = 0; column < table.columns.size(); ++column)
            html.add("{}", cellOf(row.cells[column], table.columns[column].device));
        html.add("</tr>\n");
    }
    html.add("</tbody></table></div>\n<p><small>Each figure is a median, with half the width of its 95% "
             "interval. {}</small></p>\n",
             table.columns.size() > 1 ? "A longer bar is better, also for times."
                                      : "Bars compare the rates of one group, or the modes of one study.");

    Markup rooflines;
    for (const Chart& chart : rooflineCharts(run)) {
        // A roof with no kernel under it says nothing that the table does not.
        if (chart.series.size() > 1)
            rooflines.add("{}", chartFigure(chart));
    }
    return rooflines.empty() ? html : html.add("<div class=\"pairs\">{}</div>\n", rooflines);
}

} // namespace clgauge
