#include "report/sections/benchmarks_section.h"

#include "analysis/charts/curve_charts.h"
#include "analysis/charts/queue_charts.h"
#include "analysis/charts/sample_charts.h"
#include "analysis/charts/work_group_charts.h"
#include "analysis/results/results_table.h"
#include "analysis/verdicts/verdicts.h"
#include "model/names.h"
#include "report/sections/tags.h"
#include "rules/device_colours.h"
#include "rules/result_selection.h"
#include "text/strings.h"
#include "wording/run_wording.h"

namespace clgauge::doc {
namespace {

/// Each headline in full, and whatever else went wrong. Tips do not show on paper or on a touch screen.
Table particulars(const Run& run, const std::vector<RowKey>& rows) {
    Table table;
    for (const Device* device : measuredDevices(run)) {
        for (const RowKey& row : rows) {
            for (const Result* result : resultsOf(run, *device, row)) {
                if (!result->headline && !wentWrong(result->status) &&
                    result->localSizeChoice != LocalSizeChoice::Fixed)
                    continue;
                // A search has a ranking of its own.
                if (!result->headline && result->parameters.contains(definesParameter))
                    continue;
                Span name = deviceTag(run, *device);
                name.text += formatModeClause(row.queue);
                Text text;
                if (!result->value)
                    text.push_back({std::string(nameOf(result->status)),
                                    wentWrong(result->status) ? Tone::Bad : Tone::Strong});
                for (const std::string details = describe(run, *result);
                     const std::string_view line : split(details, '\n'))
                    text.push_back({std::string(line) + (line.empty() || line.ends_with('.') ? "" : ".")});
                table.rows.push_back({Cell{.text = {name}}, Cell{std::move(text)}});
            }
        }
    }
    return table;
}

void addTimelines(Section& section, const Run& run, const Benchmark& benchmark) {
    for (const Device* device : measuredDevices(run)) {
        Timeline timeline = timelineOf(run, {device->id, benchmark.id});
        if (timeline.tracks.size() > (benchmark.queueUse == QueueUse::Study ? 0U : 1U))
            section.blocks.emplace_back(TimelineFigure{
                std::move(timeline), "Timeline of a typical batch: " + deviceTitle(run, *device),
                deviceColour(run, *device)});
    }
}

Section benchmarkPart(const Run& run, const Benchmark& benchmark, const std::vector<RowKey>& rows,
                      Medium medium) {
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

    Section section = benchmarkHeading(benchmark);
    section.addTable(particulars(run, rows));
    section.addBlock(Charts{std::move(shown)});
    addTimelines(section, run, benchmark);
    if (medium == Medium::Screen) {
        Section more{.title = words("More samples and phases"), .folded = true};
        more.addBlock(Charts{std::move(folded)});
        section.add(std::move(more));
    }
    return section;
}

} // namespace

Section benchmarkHeading(const Benchmark& benchmark) {
    return {.title = {{benchmark.title.empty() ? benchmark.id : benchmark.title}, {benchmark.id, Tone::Code}},
            .id = benchmark.id,
            .blocks = {Paragraph{words(benchmark.explanation)}}};
}

Section benchmarksSection(const Run& run, Medium medium) {
    Section section{words("Benchmarks"), "benchmarks"};
    if (medium == Medium::Forum)
        return section;
    const std::vector<Verdict> verdicts = medium == Medium::Paper ? verdictsOf(run) : std::vector<Verdict>();
    const std::vector<RowKey> measured = measuredRows(run);
    for (const Benchmark& benchmark : run.benchmarks) {
        std::vector<RowKey> rows = measured;
        std::erase_if(rows, [&](const RowKey& row) { return row.benchmark != benchmark.id; });
        if (rows.empty())
            continue;
        Section part = benchmarkPart(run, benchmark, rows, medium);
        for (const Verdict& verdict : verdicts) {
            if (verdict.benchmark == benchmark.id && !verdict.evidence.empty())
                part.addBlock(Cards{{{.byline = {{"Behind the conclusion for"},
                                                 deviceTag(run, *findDevice(run, verdict.device))},
                                      .evidence = verdict.evidence}}});
        }
        section.add(std::move(part));
    }
    return section;
}

} // namespace clgauge::doc
