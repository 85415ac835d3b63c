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

void addFigures(Markup& figures, const std::vector<Chart>& charts) {
    for (const Chart& chart : charts) {
        if (!chart.empty())
            figures.add("{}", chartFigure(chart));
    }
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
    Markup answers;
    Markup samples;
    addFigures(answers, queueCharts(run, rows.front()));
    for (const RowKey& row : rows) {
        addFigures(answers, curveCharts(run, row));
        addFigures(answers, workGroupCharts(run, row));
        addFigures(samples, sampleCharts(run, row));
        addFigures(samples, phaseCharts(run, row));
    }
    for (const Device* device : measuredDevices(run)) {
        if (benchmark.queueUse != QueueUse::Study && rows.size() < 2)
            break;
        const Timeline timeline = timelineOf(run, {device->id, benchmark.id});
        if (!timeline.tracks.empty())
            answers.add("{}", timelineFigure(timeline, "Timeline of a typical batch: " + deviceTitle(run, *device),
                                             indexOf(run, *device)));
    }

    Markup html = Markup::of("<section id=\"{0}\"><h3>{1} <code>{0}</code></h3><p>{2}</p>\n{3}", benchmark.id,
                             benchmarkTitle(run, benchmark.id), benchmark.explanation, particulars(run, rows));
    html.add("<div class=\"pairs\">{}</div>\n", answers.empty() ? samples : answers);
    if (!answers.empty() && !samples.empty())
        html.add("<details><summary>Samples and phases</summary><div class=\"pairs\">{}</div></details>\n", samples);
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
