#include "cli/views/results_view.h"

#include "analysis/fleet/fleet.h"
#include "analysis/results/results_table.h"
#include "analysis/verdicts/verdicts.h"
#include "cli/terminal/table.h"
#include "cli/views/chart_view.h"
#include "cli/views/fleet_view.h"
#include "model/names.h"
#include "rules/result_selection.h"
#include "text/figures.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clgauge::cli {
namespace {

Style styleOf(const ResultCell& cell) {
    if (cell.status == Status::Ok)
        return Style::Strong;
    return cell.status && wentWrong(*cell.status) ? Style::Bad : Style::Faint;
}

/// A line for each device under each benchmark, which keeps their bars together at any width.
Table figures(const ResultsTable& results, std::size_t barWidth) {
    Table table{.columns = {Align::Left, Align::Left, Align::Right, Align::Right, Align::Left, Align::Left},
                .indent = 2};
    std::string group;
    for (const ResultRow& row : results.rows) {
        if (std::exchange(group, row.group) != row.group)
            table.rows.push_back({{row.group, Style::Strong}});
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const ResultCell& cell = row.cells[column];
            const std::size_t device = results.columns[column].device;
            table.rows.push_back(
                {{column == 0 ? row.title : ""},
                 {row.cells.size() > 1 ? fmt::format("[{}]", device) : "", styleOfDevice(device)},
                 {cell.status ? cell.figure : "not run", styleOf(cell)},
                 {cell.spread, Style::Faint},
                 {bar(cell.bar, barWidth), styleOfDevice(device)},
                 {cell.status == Status::Ok ? cell.note : cell.partial, Style::Faint}});
        }
    }
    return table;
}

void printFigures(Terminal& terminal, const Run& run, const ResultsTable& results) {
    terminal.gap();
    for (const ResultColumn& column : results.columns) {
        const Device& device = run.devices[column.device];
        terminal.paragraph({fmt::format("{} ({}){}", device.name, platformOf(run, device).name,
                                        whereClause(run, device.host)),
                            Style::Strong},
                           {fmt::format("Device [{}]  ", column.device), styleOfDevice(column.device)});
    }
    terminal.line();
    figures(results, barWidthBeside(terminal, figures(results, 0))).print(terminal);
}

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
void printReasons(Terminal& terminal, const Run& run, const ResultColumn& column) {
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
        auto same = std::find_if(reasons.begin(), reasons.end(), [&](const Reason& other) {
            return other.result->status == result.status && other.result->reason == result.reason;
        });
        if (same == reasons.end())
            same = reasons.insert(same, {&result});
        const std::string name = caseName(run, result);
        if (std::count(same->benchmarks.begin(), same->benchmarks.end(), name) == 0)
            same->benchmarks.push_back(name);
    }
    if (!reasons.empty())
        terminal.heading("Without a figure on " + column.title);
    for (auto& [result, benchmarks] : reasons) {
        // A kernel that is wrong at one local size is often wrong at all of them.
        constexpr std::size_t mostNamed = 4;
        if (const std::size_t count = benchmarks.size();
            count > mostNamed && isUserKernel(run, result->benchmark)) {
            benchmarks.resize(mostNamed);
            benchmarks.back() = fmt::format("{} more", count - mostNamed + 1);
        }
        terminal.paragraph({fmt::format("{}: {}", formatList(benchmarks), result->reason)},
                           {fmt::format("  {:<11}", nameOf(result->status)),
                            wentWrong(result->status) ? Style::Bad : Style::Faint});
    }
}

void printDetails(Terminal& terminal, const ResultsTable& results, std::size_t column) {
    Table table{.columns = {Align::Left, Align::Left}, .indent = 2};
    for (const ResultRow& row : results.rows) {
        if (row.cells[column].status == Status::Ok)
            table.rows.push_back({{row.title}, {row.cells[column].detail}});
    }
    if (!table.rows.empty())
        terminal.heading("Details on " + results.columns[column].title);
    table.print(terminal);
}

void printVerdicts(Terminal& terminal, const Run& run) {
    const std::vector<Verdict> verdicts = verdictsOf(run);
    for (const Device* device : measuredDevices(run)) {
        bool headed = false;
        for (const Verdict& verdict : verdicts) {
            if (verdict.device != device->id)
                continue;
            if (!std::exchange(headed, true))
                terminal.heading("Conclusions for " + deviceTitle(run, *device),
                                 styleOfDevice(indexOf(run, *device)));
            terminal.line();
            terminal.paragraph(
                {verdict.sentence, verdict.severity == Severity::Note ? Style::Strong : Style::Warning},
                {"  "});
            for (const std::string& line : verdict.evidence)
                terminal.paragraph({line}, {"    - ", Style::Faint});
        }
    }
}

} // namespace

void printResults(Terminal& terminal, const Run& run, Detail detail) {
    if (isLargeFleet(run) && !run.results.empty()) {
        printFleet(terminal, run, detail);
        return;
    }
    const ResultsTable results = resultsTable(run);
    if (results.rows.empty() || results.columns.empty()) {
        terminal.paragraph({"This run has no results."});
        return;
    }
    // A terminal shows the end of the output, so the long tables come first and the conclusions last.
    for (const ResultRow& row : results.rows) {
        for (const auto charts : {curveCharts, workGroupCharts}) {
            for (const Chart& chart : charts(run, row.key))
                printChart(terminal, chart);
        }
    }
    printFigures(terminal, run, results);
    for (std::size_t column = 0; column < results.columns.size(); ++column) {
        printReasons(terminal, run, results.columns[column]);
        if (detail == Detail::Verbose)
            printDetails(terminal, results, column);
    }
    printVerdicts(terminal, run);
    if (isFleet(run))
        printFleet(terminal, run, detail);
}

} // namespace clgauge::cli
