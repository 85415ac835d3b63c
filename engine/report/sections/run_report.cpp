#include "report/sections/run_report.h"

#include "analysis/results/results_table.h"
#include "analysis/verdicts/verdicts.h"
#include "model/names.h"
#include "report/sections/benchmarks_section.h"
#include "report/sections/devices_section.h"
#include "report/sections/environment_section.h"
#include "report/sections/findings_section.h"
#include "report/sections/fleet_section.h"
#include "report/sections/health_section.h"
#include "report/sections/kernel_section.h"
#include "report/sections/method.h"
#include "report/sections/results_section.h"
#include "report/sections/tags.h"
#include "report/sections/tuning_section.h"
#include "report/sections/types_section.h"
#include "rules/result_selection.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/strings.h"
#include "wording/run_wording.h"

#include <map>

#include <fmt/core.h>

namespace clgauge::doc {
namespace {

void introduceDevices(Document& document, const Run& run) {
    std::vector<std::string> names;
    List devices{.bulleted = false};
    for (const Device* device : measuredDevices(run)) {
        names.push_back(deviceTitle(run, *device));
        devices.items.push_back({deviceTag(run, *device, Tone::Strong),
                                 {deviceSummary(*device) + ", " + driverTitle(run, *device), Tone::Faint}});
    }
    document.subject = names.empty() ? "OpenCL devices" : formatList(names);
    if (!names.empty())
        document.body.blocks.emplace_back(std::move(devices));
}

Section methodSection(const Run& run) {
    Section section = sectionWith(listOf(methodOf(run)), words("Method"), "method");
    section.add({.title = words("To repeat this run"), .blocks = {Code{repeatCommand(run)}}});
    section.add(environmentSection(run));
    return section;
}

/// The first figure of each of the first groups, and what became of the device's cases.
Card deviceCard(const Run& run, const ResultsTable& table, std::size_t column) {
    constexpr std::size_t mostFigures = 4;
    Card card{.byline = {deviceTag(run, run.devices[table.columns[column].device])}};
    std::vector<std::string> groups;
    std::map<Status, std::size_t> counts;
    std::size_t notRun = 0;
    for (const FigureRow& row : table.rows) {
        const FigureCell& cell = row.cells[column];
        ++(cell.result ? counts[cell.result->status] : notRun);
        if (!cell.measured() || groups.size() == mostFigures || contains(groups, row.group))
            continue;
        card.answer += fmt::format("{}{}: {}", groups.empty() ? "" : "\n", row.title, cell.figure);
        groups.push_back(row.group);
    }
    if (groups.empty())
        card.answer = "No figures.";
    card.remark =
        fmt::format("{} of {} measured", counts[Status::Ok], formatCount(table.rows.size(), "case"));
    for (const auto& [status, count] : counts) {
        if (status != Status::Ok)
            card.remark +=
                fmt::format(", {} {}", count, status == Status::Timeout ? "timed out" : nameOf(status));
        if (wentWrong(status))
            card.severity = Severity::Error;
    }
    card.remark += notRun > 0 ? fmt::format(", {} not run.", notRun) : ".";
    return card;
}

Cards verdictCards(const Run& run, const std::vector<Verdict>& verdicts, Medium medium) {
    // Evidence is open for the first few; a sweep of every benchmark would otherwise bury the results.
    constexpr std::size_t mostOpen = 4;
    Cards cards{.layout = Cards::Layout::Paired};
    std::size_t withEvidence = 0;
    for (const Verdict& verdict : verdicts) {
        Card card{verdict.severity,
                  {deviceTag(run, *findDevice(run, verdict.device)),
                   {"·"},
                   {.text = verdict.benchmark, .link = verdict.benchmark}},
                  verdict.sentence};
        if (medium != Medium::Forum && !verdict.evidence.empty()) {
            card.evidence = verdict.evidence;
            card.evidenceOpen = withEvidence++ < mostOpen;
        }
        cards.cards.push_back(std::move(card));
    }
    return cards;
}

/// Each device's first figures, and what became of its cases.
std::vector<Card> deviceCards(const Run& run, const ResultsTable& table) {
    std::vector<Card> cards;
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        cards.push_back(deviceCard(run, table, column));
    return cards;
}

/// The verdicts with their evidence.
Section conclusionsSection(const Run& run, Medium medium) {
    const std::vector<Verdict> verdicts = verdictsOf(run);
    if (!isTerminal(medium))
        return sectionWith(verdictCards(run, verdicts, medium), words("Conclusions"), "conclusions");
    Section section;
    for (const Device* device : measuredDevices(run)) {
        std::vector<Verdict> own = verdicts;
        std::erase_if(own, [&](const Verdict& verdict) { return verdict.device != device->id; });
        Span title = deviceTag(run, *device);
        title.text.insert(0, "Conclusions for ");
        section.add(sectionWith(verdictCards(run, own, medium), {title}));
    }
    return section;
}

} // namespace

Document runReport(const Run& run, Medium medium) {
    const std::string name(trimmed(run.name));
    Document document{.title = name.empty() ? "OpenCL report" : name,
                      .byline = "clgauge " + run.environment.version + " · " + run.environment.started};
    Section& body = document.body;
    if (!trimmed(run.note).empty())
        body.addText(run.note);
    const Fleet fleet = isFleet(run) ? fleetOf(run) : Fleet{};
    // A column, a series and a card for each of hundreds of devices would say nothing.
    const bool oneByOne = !isLargeFleet(run);
    if (oneByOne)
        introduceDevices(document, run);
    else
        introduceFleet(document, fleet);
    if (!name.empty())
        document.subject = name;

    body.add(healthSection(run, medium));
    Section summary{words("Summary"), "summary"};
    summary.addBlock(Cards{fleetCards(fleet)});
    const ResultsTable results = oneByOne ? resultsTable(run) : ResultsTable{};
    summary.addBlock(Cards{deviceCards(run, results), Cards::Layout::Tiled});
    body.add(std::move(summary));
    body.add(findingsSection(run.findings, medium));
    if (oneByOne)
        body.add(conclusionsSection(run, medium));
    body.add(kernelSection(run, medium));
    body.add(fleetSection(run, fleet, medium));
    if (oneByOne) {
        Section benchmarks = benchmarksSection(run, medium);
        body.add(resultsSection(run, results, benchmarks, medium));
        body.add(typesSection(run, medium));
        body.add(std::move(benchmarks));
    }
    body.add(oneByOne ? devicesSection(run, medium) : modelsSection(run, fleet, medium));
    body.add(methodSection(run));
    return document;
}

Section runOnTerminal(const Run& run, Medium medium) {
    Section all;
    all.add(healthSection(run, medium));
    if (!isLargeFleet(run) || run.results.empty()) {
        all.add(resultsSection(run, resultsTable(run), {}, medium));
        all.add(typesSection(run, medium));
        all.add(conclusionsSection(run, medium));
        all.add(tuningSection(run, medium));
    }
    if (isFleet(run))
        all.add(fleetSection(run, fleetOf(run), medium));
    return all;
}

} // namespace clgauge::doc
