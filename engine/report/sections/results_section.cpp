#include "report/sections/results_section.h"

#include "analysis/charts/curve_charts.h"
#include "analysis/charts/roofline_charts.h"
#include "analysis/charts/work_group_charts.h"
#include "model/names.h"
#include "report/sections/figure_table.h"
#include "report/sections/tags.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/condition_wording.h"
#include "wording/run_wording.h"
#include "wording/skip_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clgauge::doc {
namespace {

std::string caseName(const Run& run, const Result& result) {
    if (result.status == Status::Cancelled)
        return result.benchmark;
    const std::string defines = textOf(result.parameters, definesParameter);
    std::string name =
        result.benchmark + (defines.empty() ? "" : " with " + defines) + formatModeClause(result.queue);
    if (result.headline)
        return name;
    const bool chosen =
        result.localSizeChoice == LocalSizeChoice::Fixed || result.localSizeChoice == LocalSizeChoice::Sweep;
    if (isUserKernel(run, result.benchmark))
        return result.localSize.empty() ? name : name + " at local size " + toString(result.localSize);
    return chosen ? name + " at local size " + toString(result.localSize) : "part of " + name;
}

/// Why each missing figure is missing. Those with one reason share a line, as after Ctrl-C.
Section reasonsPart(const Run& run, const ResultColumn& column, Medium medium) {
    struct Reason {
        const Result* result;
        std::vector<std::string> benchmarks;
    };
    std::vector<Reason> reasons;
    for (const Result& result : run.results) {
        if (result.device != run.devices[column.device].id || result.status == Status::Ok ||
            !(result.headline || wentWrong(result.status) ||
              result.localSizeChoice == LocalSizeChoice::Fixed))
            continue;
        // The table has said all there is to say of a feature that the device lacks.
        if (medium != Medium::VerboseTerminal && !missingFeature(run, result).empty())
            continue;
        auto same = std::find_if(reasons.begin(), reasons.end(), [&](const Reason& other) {
            return other.result->status == result.status && other.result->reason == result.reason;
        });
        // The ranking of a search has every combination's reason.
        constexpr std::size_t mostReasons = 16;
        const bool ofSearch = !textOf(result.parameters, definesParameter).empty();
        if (same == reasons.end() && ofSearch && reasons.size() >= mostReasons)
            continue;
        if (same == reasons.end())
            same = reasons.insert(same, {&result});
        if (ofSearch)
            same->benchmarks.push_back(caseName(run, result));
        else
            addOnce(same->benchmarks, caseName(run, result));
    }
    List list{.bulleted = false};
    for (auto& [result, benchmarks] : reasons) {
        // A kernel that is wrong at one local size is often wrong at all of them.
        constexpr std::size_t mostNamed = 4;
        if (const std::size_t count = benchmarks.size();
            count > mostNamed && isUserKernel(run, result->benchmark)) {
            benchmarks.resize(mostNamed);
            benchmarks.back() = fmt::format("{} more", count - mostNamed + 1);
        }
        list.items.push_back({{fmt::format("{:<10}", nameOf(result->status)),
                               wentWrong(result->status) ? Tone::Bad : Tone::Faint},
                              {fmt::format("{}: {}", formatList(benchmarks), result->reason)}});
    }
    return sectionWith(std::move(list), words("Without a figure on " + column.title));
}

Section detailsPart(const ResultsTable& results, std::size_t column) {
    Table table;
    for (const FigureRow& row : results.rows)
        addFact(table, row.title, row.cells[column].measured() ? row.cells[column].detail : "");
    Section section{words("Details on " + results.columns[column].title)};
    section.addTable(std::move(table));
    return section;
}

/// A line for each device that has sensors.
void addConditions(Section& section, const Run& run, const ResultsTable& results) {
    for (const ResultColumn& column : results.columns) {
        const std::string conditions = conditionsInBrief(allWhere(run.results, [&](const Result& result) {
            return result.device == run.devices[column.device].id;
        }));
        if (!conditions.empty())
            section.addText(fmt::format("{} ran at {}.", column.title, conditions), Tone::Faint);
    }
}

/// The long tables of curves and sweeps come first, since a terminal shows the end.
Section terminalResults(const Run& run, const ResultsTable& results, Medium medium) {
    std::vector<Chart> charts;
    for (const FigureRow& row : results.rows) {
        // A kernel's combinations have a ranking of their own.
        if (!isUserKernel(run, row.key.benchmark))
            addDrawable(charts, curveCharts(run, row.key));
        addDrawable(charts, workGroupCharts(run, row.key));
    }
    List devices{.bulleted = false};
    for (const ResultColumn& column : results.columns) {
        const Device& device = run.devices[column.device];
        devices.items.push_back({{fmt::format("Device [{}] ", column.device), Tone::Plain, column.colour},
                                 {fmt::format("{} ({}){}", device.name, platformOf(run, device).name,
                                              whereClause(run, device.host)),
                                  Tone::Strong}});
    }
    Section section = sectionWith(Charts{std::move(charts)});
    section.add({.blocks = {std::move(devices), figureLines(results.rows, [&](std::size_t column) {
                                return fmt::format("[{}]", results.columns[column].device);
                            })}});
    Section conditions;
    addConditions(conditions, run, results);
    section.add(std::move(conditions));
    for (std::size_t column = 0; column < results.columns.size(); ++column) {
        section.add(reasonsPart(run, results.columns[column], medium));
        if (medium == Medium::VerboseTerminal)
            section.add(detailsPart(results, column));
    }
    return section;
}

} // namespace

Section resultsSection(const Run& run, const ResultsTable& results, const Section& benchmarks,
                       Medium medium) {
    Section section{isTerminal(medium) ? Text() : words("Results"), "results"};
    if (results.rows.empty() || results.columns.empty()) {
        section.addText("This run has no results.");
        return section;
    }
    if (isTerminal(medium))
        return terminalResults(run, results, medium);

    Row head = headOf({"Benchmark"});
    for (const ResultColumn& column : results.columns)
        head.push_back({.text = {deviceTag(run, run.devices[column.device])}});
    section.addTable(figureGrid(results.rows, std::move(head), benchmarks));

    std::string key = "Each figure is a median, with its 95% interval.";
    if (medium != Medium::Forum && !results.barKey.empty())
        key += ' ' + results.barKey;
    section.addText(key, Tone::Faint);
    addConditions(section, run, results);

    std::vector<Chart> rooflines = rooflineCharts(run);
    // A roof with no kernel under it says nothing that the table does not.
    std::erase_if(rooflines, [](const Chart& chart) { return chart.series.size() < 2; });
    section.addBlock(Charts{std::move(rooflines)});
    return section;
}

} // namespace clgauge::doc
