#include "report/sections/conclusions.h"

#include "analysis/verdicts/verdicts.h"
#include "model/names.h"
#include "report/sections/tags.h"
#include "text/figures.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace clgauge::doc {
namespace {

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
        if (!cell.measured() || groups.size() == mostFigures ||
            std::count(groups.begin(), groups.end(), row.group) > 0)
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

} // namespace

std::vector<Card> deviceCards(const Run& run, const ResultsTable& table) {
    std::vector<Card> cards;
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        cards.push_back(deviceCard(run, table, column));
    return cards;
}

Section conclusionsSection(const Run& run, Medium medium) {
    const std::vector<Verdict> verdicts = verdictsOf(run);
    Section section{isTerminal(medium) ? Text() : words("Conclusions"), "conclusions"};
    if (!isTerminal(medium)) {
        section.addCards(verdictCards(run, verdicts, medium));
        return section;
    }
    for (const Device* device : measuredDevices(run)) {
        std::vector<Verdict> own = verdicts;
        std::erase_if(own, [&](const Verdict& verdict) { return verdict.device != device->id; });
        Section part{{deviceTag(run, *device)}};
        part.title.front().text.insert(0, "Conclusions for ");
        part.addCards(verdictCards(run, own, medium));
        section.add(std::move(part));
    }
    return section;
}

} // namespace clgauge::doc
