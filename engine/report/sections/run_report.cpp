#include "report/sections/run_report.h"

#include "report/sections/benchmarks_section.h"
#include "report/sections/conclusions.h"
#include "report/sections/devices_section.h"
#include "report/sections/environment_section.h"
#include "report/sections/findings_section.h"
#include "report/sections/fleet_section.h"
#include "report/sections/kernel_section.h"
#include "report/sections/method.h"
#include "report/sections/results_section.h"
#include "report/sections/tags.h"
#include "rules/result_selection.h"
#include "text/figures.h"
#include "text/strings.h"
#include "wording/run_wording.h"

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
    Section section{words("Method"), "method"};
    section.addList(methodOf(run));
    section.add({.title = words("To repeat this run"), .blocks = {Code{repeatCommand(run)}}});
    section.add(environmentSection(run));
    return section;
}

} // namespace

Document runReport(const Run& run, Medium medium) {
    const std::string name(trimmed(run.name));
    Document document{.title = name.empty() ? "OpenCL report" : name,
                      .byline = "clgauge " + run.environment.version + " · " + run.environment.started};
    Section& body = document.body;
    if (!trimmed(run.note).empty())
        body.blocks.emplace_back(Paragraph{words(run.note)});
    const Fleet fleet = isFleet(run) ? fleetOf(run) : Fleet{};
    // A column, a series and a card for each of hundreds of devices would say nothing.
    const bool oneByOne = !isLargeFleet(run);
    if (oneByOne)
        introduceDevices(document, run);
    else
        introduceFleet(document, fleet);
    if (!name.empty())
        document.subject = name;

    Section summary{words("Summary"), "summary"};
    summary.addCards({fleetCards(fleet)});
    const ResultsTable results = oneByOne ? resultsTable(run) : ResultsTable{};
    summary.addCards({deviceCards(run, results), Cards::Layout::Tiled});
    body.add(std::move(summary));
    body.add(findingsSection(run.findings, medium));
    if (oneByOne)
        body.add(conclusionsSection(run, medium));
    body.add(kernelSection(run, medium));
    body.add(fleetSection(run, fleet, medium));
    if (oneByOne) {
        Section benchmarks = benchmarksSection(run, medium);
        body.add(resultsSection(run, results, benchmarks, medium));
        body.add(std::move(benchmarks));
    }
    body.add(oneByOne ? devicesSection(run, medium) : modelsSection(run, fleet, medium));
    body.add(methodSection(run));
    return document;
}

Section runOnTerminal(const Run& run, Medium medium) {
    Section all;
    if (!isLargeFleet(run) || run.results.empty()) {
        all.add(resultsSection(run, resultsTable(run), {}, medium));
        all.add(conclusionsSection(run, medium));
    }
    if (isFleet(run))
        all.add(fleetSection(run, fleetOf(run), medium));
    return all;
}

} // namespace clgauge::doc
