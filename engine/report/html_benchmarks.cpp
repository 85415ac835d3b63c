#include "analysis/format.h"
#include "analysis/result_selection.h"
#include "analysis/results_table.h"
#include "analysis/timeline.h"
#include "model/names.h"
#include "model/text.h"
#include "report/html_sections.h"
#include "report/svg_chart.h"
#include "report/svg_timeline.h"

namespace clgauge {
namespace {

void addDrawable(std::vector<Chart>& charts, std::vector<Chart> more) {
    for (Chart& chart : more) {
        if (!chart.empty())
            charts.push_back(std::move(chart));
    }
}

Markup inPairs(const std::vector<Chart>& charts) {
    Markup figures;
    for (const Chart& chart : charts)
        figures.add("{}", chartFigure(chart));
    return Markup::of("<div class=\"pairs\">{}</div>\n", figures);
}

Markup timelines(const Run& run, const Benchmark& benchmark) {
    Markup figures;
    for (const Device* device : measuredDevices(run)) {
        const Timeline timeline = timelineOf(run, {device->id, benchmark.id});
        if (timeline.tracks.size() > (benchmark.queueUse == QueueUse::Study ? 0U : 1U))
            figures.add("{}",
                        timelineFigure(timeline, "Timeline of a typical batch: " + deviceTitle(run, *device),
                                       indexOf(run, *device)));
    }
    return figures;
}

/// Each headline in full, and whatever else went wrong. Tips do not show on paper or on a touch screen.
Markup particulars(const Run& run, const std::vector<RowKey>& rows) {
    Markup lines;
    for (const Device* device : measuredDevices(run)) {
        for (const RowKey& row : rows) {
            for (const Result* result : resultsOf(run, *device, row)) {
                if (!result->headline && !wentWrong(result->status) &&
                    result->localSizeChoice != LocalSizeChoice::Fixed)
                    continue;
                lines.add("<tr><th>{}{}</th><td>", deviceTag(run, *device), formatModeClause(row.queue));
                if (!result->value)
                    lines.add(R"(<span class="{}">{}</span> )", wentWrong(result->status) ? "bad" : "absent",
                              nameOf(result->status));
                for (const std::string details = describe(run, *result);
                     const std::string_view line : split(details, '\n'))
                    lines.add("{}{} ", line, line.empty() || line.ends_with('.') ? "" : ".");
                lines.add("</td></tr>\n");
            }
        }
    }
    return Markup::of("<table class=\"facts\">{}</table>\n", lines);
}

Markup benchmarkPart(const Run& run, const Benchmark& benchmark, const std::vector<RowKey>& rows) {
    std::vector<Chart> shown;
    std::vector<Chart> folded;
    addDrawable(shown, queueCharts(run, rows.front()));
    for (const RowKey& row : rows) {
        addDrawable(shown, curveCharts(run, row));
        addDrawable(shown, workGroupCharts(run, row));
        addDrawable(folded, sampleCharts(run, row));
        addDrawable(folded, phaseCharts(run, row));
    }
    if (shown.empty()) {
        shown.swap(folded);
    } else if (shown.size() % 2 == 1 && !folded.empty()) {
        shown.push_back(std::move(folded.front()));
        folded.erase(folded.begin());
    }

    Markup html = Markup::of("<section id=\"{0}\"><h3>{1} <code>{0}</code></h3><p>{2}</p>\n{3}{4}{5}",
                             benchmark.id, benchmarkTitle(run, benchmark.id), benchmark.explanation,
                             particulars(run, rows), inPairs(shown), timelines(run, benchmark));
    if (!folded.empty())
        html.add("<details><summary>More samples and phases</summary>{}</details>\n", inPairs(folded));
    return html.add("</section>\n");
}

} // namespace

Markup benchmarksSection(const Run& run) {
    Markup html;
    const std::vector<RowKey> measured = measuredRows(run);
    for (const Benchmark& benchmark : run.benchmarks) {
        std::vector<RowKey> rows = measured;
        std::erase_if(rows, [&](const RowKey& row) { return row.benchmark != benchmark.id; });
        if (!rows.empty())
            html.add("{}", benchmarkPart(run, benchmark, rows));
    }
    return html;
}

} // namespace clgauge
