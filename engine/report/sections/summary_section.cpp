#include "report/sections/summary_section.h"

#include "analysis/health/device_verdicts.h"
#include "analysis/health/glance.h"
#include "report/sections/method.h"
#include "report/sections/tags.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge::doc {
namespace {

void addVerdict(Section& section, const Run& run, const DeviceGlance& glance, Medium medium) {
    const DeviceVerdict& verdict = glance.verdict;
    section.addBlock(Paragraph{{deviceTag(run, *glance.device, Tone::Strong),
                                {isTerminal(medium) ? "" : glance.description, Tone::Faint}}});
    const bool brief = medium == Medium::Forum || medium == Medium::Terminal;
    section.addBlock(Banner{
        .tone = verdict.standing == Health::Healthy ? Tone::Good : toneOf(severityOf(verdict.standing)),
        .heading = verdict.message,
        .evidence = brief ? std::vector<std::string>() : verdict.evidence});
}

Section everyVerdict(const Run& run, const std::vector<DeviceVerdict>& verdicts) {
    Table table{.head = headOf({"Device", "Verdict"})};
    for (const DeviceVerdict& verdict : verdicts)
        table.rows.push_back(
            cellsOf({{deviceTitle(run, *findDevice(run, verdict.device))}, {verdict.message}}));
    return {
        .title = words(fmt::format("All {} verdicts", verdicts.size())), .folded = true, .blocks = {table}};
}

void addGravest(Section& section, const Run& run, std::vector<DeviceVerdict> verdicts, Medium medium) {
    section.addText(tallyOf(verdicts), Tone::Strong);
    std::ranges::stable_sort(verdicts, {}, &DeviceVerdict::standing);
    if (medium == Medium::Screen)
        section.add(everyVerdict(run, verdicts));
    if (medium != Medium::VerboseTerminal) {
        verdicts.resize(std::min(verdicts.size(), mostVerdictsShown));
        std::erase_if(verdicts, [](const DeviceVerdict& one) { return one.standing == Health::Healthy; });
    }
    for (const DeviceVerdict& verdict : verdicts)
        addVerdict(section, run, {.device = findDevice(run, verdict.device), .verdict = verdict}, medium);
}

} // namespace

Section summarySection(const Run& run, Medium medium) {
    Section section{isTerminal(medium) ? Text() : words("Summary"), "summary"};
    if (!isTerminal(medium))
        section.blocks = disturbanceSection(run).blocks;
    const std::vector<DeviceVerdict> verdicts = deviceVerdicts(run);
    const std::vector<DeviceGlance> glances = glancesAt(run, verdicts);
    if (glances.empty() && !verdicts.empty())
        addGravest(section, run, verdicts, medium);
    for (const DeviceGlance& glance : glances) {
        Section own;
        Section& part = isTerminal(medium) ? own : section;
        // Whoever tunes a kernel has not asked about the device's health.
        if (medium != Medium::Terminal ||
            glance.verdict.message.find(noPeakForUserKernel) == std::string::npos)
            addVerdict(part, run, glance, medium);
        // On a terminal a lone tile would only say again what follows at once.
        if (glance.tiles.size() > (isTerminal(medium) && run.previous.empty() ? 1U : 0U))
            part.addBlock(Tiles{glance.tiles, *deviceTag(run, *glance.device).colour});
        if (!isTerminal(medium) && !glance.tally.empty())
            part.addText(glance.tally, Tone::Faint);
        section.add(std::move(own));
    }
    return section;
}

Section disturbanceSection(const Run& run) {
    const std::optional<Disturbance> disturbance = disturbanceOf(run);
    if (!disturbance)
        return {};
    return sectionWith(Banner{.tone = Tone::Warning,
                              .heading = disturbance->heading + '.',
                              .text = disturbance->advice,
                              .command = repeatCommand(run)});
}

} // namespace clgauge::doc
