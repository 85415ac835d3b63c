#include "report/sections/health_section.h"

#include "analysis/health/device_verdicts.h"
#include "report/sections/tags.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge::doc {
namespace {

void addHealthLines(Section& section, const Run& run, const std::vector<DeviceVerdict>& verdicts,
                    Medium medium) {
    for (const DeviceVerdict& verdict : verdicts) {
        const Tone tone = verdict.standing == Health::Healthy   ? Tone::Good
                          : verdict.standing == Health::Unknown ? Tone::Plain
                                                                : toneOf(severityOf(verdict.standing));
        Span name = deviceTag(run, *findDevice(run, verdict.device), Tone::Strong);
        section.addBlock(Paragraph{{std::move(name)}});
        List lines{{{{" "}, {verdict.message, tone}}}, false};
        if (medium == Medium::VerboseTerminal) {
            for (const std::string& line : verdict.evidence)
                lines.items.push_back({{"    -", Tone::Faint}, {line}});
        }
        section.addBlock(std::move(lines));
    }
}

Cards healthCards(const Run& run, const std::vector<DeviceVerdict>& verdicts, Medium medium) {
    Cards cards;
    for (const DeviceVerdict& verdict : verdicts)
        cards.cards.push_back(
            {.severity = severityOf(verdict.standing),
             .byline = {deviceTag(run, *findDevice(run, verdict.device))},
             .answer = verdict.message,
             .evidence = medium == Medium::Forum ? std::vector<std::string>() : verdict.evidence});
    return cards;
}

Section everyVerdict(const Run& run, const std::vector<DeviceVerdict>& verdicts) {
    Table table{.head = headOf({"Device", "Verdict"})};
    for (const DeviceVerdict& verdict : verdicts)
        table.rows.push_back(
            cellsOf({{deviceTitle(run, *findDevice(run, verdict.device))}, {verdict.message}}));
    return {
        .title = words(fmt::format("All {} verdicts", verdicts.size())), .folded = true, .blocks = {table}};
}

} // namespace

Section healthSection(const Run& run, Medium medium) {
    std::vector<DeviceVerdict> verdicts = deviceVerdicts(run);
    Section section{isTerminal(medium) ? Text() : words("Verdict"), "verdict"};
    if (verdicts.size() > mostVerdictsShown) {
        section.addText(tallyOf(verdicts), Tone::Strong);
        std::ranges::stable_sort(verdicts, {}, &DeviceVerdict::standing);
        if (medium == Medium::Screen)
            section.add(everyVerdict(run, verdicts));
        if (medium != Medium::VerboseTerminal) {
            verdicts.resize(mostVerdictsShown);
            std::erase_if(verdicts, [](const DeviceVerdict& one) { return one.standing == Health::Healthy; });
        }
    }
    if (isTerminal(medium))
        addHealthLines(section, run, verdicts, medium);
    else
        section.addBlock(healthCards(run, verdicts, medium));
    return section;
}

} // namespace clgauge::doc
