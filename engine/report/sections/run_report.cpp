#include "report/sections/run_report.h"

#include "analysis/results/results_table.h"
#include "analysis/verdicts/conclusions.h"
#include "analysis/verdicts/run_findings.h"
#include "report/sections/benchmarks_section.h"
#include "report/sections/devices_section.h"
#include "report/sections/environment_section.h"
#include "report/sections/findings_section.h"
#include "report/sections/fleet_section.h"
#include "report/sections/kernel_section.h"
#include "report/sections/method.h"
#include "report/sections/results_section.h"
#include "report/sections/slowdown_section.h"
#include "report/sections/summary_section.h"
#include "report/sections/tags.h"
#include "report/sections/tuning_section.h"
#include "report/sections/types_section.h"
#include "report/sections/version_check.h"
#include "rules/result_selection.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/strings.h"
#include "wording/run_wording.h"

#include <algorithm>

namespace clgauge::doc {
namespace {

std::string devicesSubject(const Run& run) {
    const auto names =
        mapped(measuredDevices(run), [&](const Device* device) { return deviceTitle(run, *device); });
    return names.empty() ? "OpenCL devices" : formatList(names);
}

/// What was found of the machine, but has no bearing on the figures.
Section otherNotes(const Run& run, Medium medium) {
    std::vector<Finding> findings = run.findings;
    std::erase_if(findings, [&](const Finding& finding) {
        return concernsRun(run, finding) || (medium != Medium::Screen && isAboutEmptyPlatform(finding));
    });
    Section section =
        sectionWith(Cards{findingCards(findings, medium)}, words("Notes on the rest of the machine"));
    section.folded = true;
    return section;
}

Section ownFindings(const Run& run, Medium medium) {
    std::vector<Finding> findings = run.findings;
    std::erase_if(findings, [&](const Finding& finding) {
        return !concernsRun(run, finding) || (isConcluded(run, finding) && !isLargeFleet(run));
    });
    return findingsSection(findings, medium);
}

Section methodSection(const Run& run, Medium medium) {
    Section section = sectionWith(listOf(methodOf(run)), words("Method"), "method");
    section.add({.title = words("To repeat this run"), .blocks = {Code{repeatCommand(run)}}});
    section.add(environmentSection(run));
    section.add(otherNotes(run, medium));
    return section;
}

Card conclusionCard(const Run& run, const Conclusion& conclusion, Medium medium) {
    Card card{.byline = {{benchmarkTitle(run, conclusion.benchmark), Tone::Strong}}};
    if (medium == Medium::Screen)
        card.byline.push_back({.text = "All its charts ›", .link = conclusion.benchmark});
    if (medium != Medium::Forum)
        card.chart = conclusion.chart;
    const bool several = measuredDevices(run).size() > 1;
    for (const Verdict& verdict : conclusion.verdicts) {
        const std::string whose = several ? deviceTitle(run, *findDevice(run, verdict.device)) + ": " : "";
        card.severity = std::max(card.severity, verdict.severity);
        card.answer += (card.answer.empty() ? "" : "\n") + whose + verdict.sentence;
        // On paper nothing folds, so there the evidence stands with the benchmark.
        for (const std::string& line :
             medium == Medium::Screen ? verdict.evidence : std::vector<std::string>())
            card.evidence.push_back(whose + line);
    }
    return card;
}

/// The verdicts with their evidence.
Section conclusionsSection(const Run& run, Medium medium) {
    const std::vector<Verdict> verdicts = verdictsOf(run);
    if (!isTerminal(medium)) {
        const auto card = [&](const Conclusion& one) { return conclusionCard(run, one, medium); };
        return sectionWith(Cards{mapped(conclusionsFrom(run, verdicts), card), Cards::Layout::Paired},
                           words("Conclusions"), "conclusions");
    }
    Section section;
    for (const Device* device : measuredDevices(run)) {
        Cards cards{.layout = Cards::Layout::Paired};
        for (const Verdict& verdict : verdicts) {
            if (verdict.device == device->id)
                cards.cards.push_back(
                    {.severity = verdict.severity, .answer = verdict.sentence, .evidence = verdict.evidence});
        }
        Span title = deviceTag(run, *device);
        title.text.insert(0, "Conclusions for ");
        section.add(sectionWith(std::move(cards), {title}));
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
        document.subject = devicesSubject(run);
    else
        introduceFleet(document, fleet);
    if (!name.empty())
        document.subject = name;

    if (const std::optional<SlowdownCheck> check = versionCheckOf(run))
        body.add(gateSection(*check));
    Section summary = summarySection(run, medium);
    summary.addBlock(Cards{fleetCards(fleet)});
    body.add(std::move(summary));
    body.add(ownFindings(run, medium));
    if (oneByOne)
        body.add(conclusionsSection(run, medium));
    body.add(kernelSection(run, medium));
    body.add(fleetSection(run, fleet, medium));
    if (oneByOne) {
        Section benchmarks = benchmarksSection(run, medium);
        body.add(resultsSection(run, resultsTable(run), benchmarks, medium));
        body.add(typesSection(run, medium));
        body.add(std::move(benchmarks));
    }
    body.add(oneByOne ? devicesSection(run, medium) : modelsSection(run, fleet, medium));
    body.add(methodSection(run, medium));
    return document;
}

Section runOnTerminal(const Run& run, Medium medium) {
    Section all;
    all.add(summarySection(run, medium));
    if (!isLargeFleet(run) || run.results.empty()) {
        all.add(resultsSection(run, resultsTable(run), {}, medium));
        all.add(typesSection(run, medium));
        all.add(conclusionsSection(run, medium));
        all.add(tuningSection(run, medium));
    }
    if (isFleet(run))
        all.add(fleetSection(run, fleetOf(run), medium));
    all.add(disturbanceSection(run));
    return all;
}

} // namespace clgauge::doc
