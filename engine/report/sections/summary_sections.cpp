#include "analysis/verdicts/verdicts.h"
#include "model/names.h"
#include "report/sections/run_sections.h"
#include "text/figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

namespace clgauge::doc {
namespace {

/// The first figure of each of the first groups, and what became of the device's cases.
Card deviceCard(const Run& run, const ResultsTable& table, std::size_t column) {
    constexpr std::size_t mostFigures = 4;
    Card card{.byline = {deviceTag(run, run.devices[table.columns[column].device])}};
    std::vector<std::string> groups;
    std::map<Status, std::size_t> counts;
    std::size_t notRun = 0;
    for (const ResultRow& row : table.rows) {
        const ResultCell& cell = row.cells[column];
        ++(cell.status ? counts[*cell.status] : notRun);
        if (cell.status != Status::Ok || groups.size() == mostFigures ||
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

Cell figureCell(const ResultCell& cell, std::size_t device) {
    if (!cell.status)
        return plainCell("not run", Tone::Faint);
    if (cell.status != Status::Ok)
        return {{{cell.figure, wentWrong(*cell.status) ? Tone::Bad : Tone::Plain}, {cell.note, Tone::Faint}},
                cell.detail};
    const std::string aside =
        cell.spread + (cell.spread.empty() || cell.note.empty() ? "" : " · ") + cell.note;
    return {{{cell.figure, Tone::Strong}, {aside, Tone::Faint}}, cell.detail, Bar{cell.bar, device}};
}

} // namespace

std::vector<Card> deviceCards(const Run& run, const ResultsTable& table) {
    std::vector<Card> cards;
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        cards.push_back(deviceCard(run, table, column));
    return cards;
}

std::vector<Card> verdictCards(const Run& run, Medium medium) {
    // Evidence is open for the first few; a sweep of every benchmark would otherwise bury the results.
    constexpr std::size_t mostOpen = 4;
    std::vector<Card> cards;
    std::size_t withEvidence = 0;
    for (Verdict& verdict : verdictsOf(run)) {
        Card card{verdict.severity,
                  {deviceTag(run, *findDevice(run, verdict.device)),
                   {"·"},
                   {.text = verdict.benchmark, .link = verdict.benchmark}},
                  std::move(verdict.sentence)};
        if (medium != Medium::Forum && !verdict.evidence.empty()) {
            card.evidence = std::move(verdict.evidence);
            card.evidenceOpen = withEvidence++ < mostOpen;
        }
        cards.push_back(std::move(card));
    }
    return cards;
}

std::vector<Card> findingCards(const Run& run, Medium medium) {
    constexpr std::size_t mostOfAKind = 10;
    std::vector<Card> cards;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        const auto byline = [&](const std::string& kind) {
            return words(fmt::format("{} · {}", nameOf(severity), kind));
        };
        std::map<std::string, std::size_t> counts;
        for (const Finding& finding : run.findings) {
            if (knownOr(finding.severity, Severity::Warning) != severity ||
                ++counts[finding.kind] > mostOfAKind)
                continue;
            cards.push_back({.severity = severity,
                             .byline = byline(finding.kind),
                             .answer = finding.message,
                             .remark = finding.advice,
                             .log = logFor(finding.details, medium)});
        }
        for (const auto& [kind, count] : counts) {
            if (count > mostOfAKind)
                cards.push_back({severity, byline(kind),
                                 fmt::format("{} more of this kind.", count - mostOfAKind),
                                 "The run file has them all."});
        }
    }
    return cards;
}

void enterGroup(Table& table, std::string& current, const std::string& group) {
    if (std::exchange(current, group) != group)
        table.rows.push_back({plainCell(group)});
}

Section resultsSection(const Run& run, const ResultsTable& results, const Section& benchmarks,
                       Medium medium) {
    Section section{words("Results"), "results"};
    if (results.rows.empty() || results.columns.empty()) {
        section.blocks.emplace_back(Paragraph{words("This run has no results.")});
        return section;
    }

    Table table{.kind = Table::Kind::Figures, .head = {plainCell("Benchmark")}};
    for (const ResultColumn& column : results.columns)
        table.head.push_back({.text = {deviceTag(run, run.devices[column.device])}});
    std::string group;
    for (const ResultRow& row : results.rows) {
        enterGroup(table, group, row.group);
        Row cells{
            Cell{{Span{.text = row.title, .link = benchmarks.linkTo(row.key.benchmark)}}, row.explanation}};
        for (std::size_t column = 0; column < results.columns.size(); ++column)
            cells.push_back(figureCell(row.cells[column], results.columns[column].device));
        table.rows.push_back(std::move(cells));
    }
    section.addTable(std::move(table));

    std::string key = "Each figure is a median, with half the width of its 95% interval.";
    if (medium != Medium::Forum)
        key += results.columns.size() > 1
                   ? " A longer bar is better, also for times."
                   : " Bars compare the rates of one group, or the modes of one study.";
    section.blocks.emplace_back(Paragraph{words(key, Tone::Faint)});

    std::vector<Chart> rooflines = rooflineCharts(run);
    // A roof with no kernel under it says nothing that the table does not.
    std::erase_if(rooflines, [](const Chart& chart) { return chart.series.size() < 2; });
    section.addCharts(std::move(rooflines));
    return section;
}

} // namespace clgauge::doc
