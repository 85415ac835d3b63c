#include "analysis/compare/comparison_charts.h"
#include "analysis/plot/colours.h"
#include "analysis/results/results_table.h"
#include "model/version.h"
#include "report/sections/comparison_tables.h"
#include "report/sections/method.h"
#include "report/sections/reports.h"
#include "report/sections/run_sections.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/strings.h"
#include "wording/plan_command.h"

#include <algorithm>
#include <map>

namespace clgauge::doc {
namespace {

/// With more columns than colours, as when two fleets are compared, no chart could be read.
bool drawsCharts(const Comparison& comparison, Medium medium) {
    return medium != Medium::Forum && comparison.columns.size() <= colourCount;
}

/// Those that a column comes from.
std::vector<const Source*> usedSources(const Comparison& comparison) {
    std::vector<const Source*> sources;
    for (const ComparisonColumn& column : comparison.columns) {
        const Source* source = &comparison.sources.at(column.source);
        if (std::count(sources.begin(), sources.end(), source) == 0)
            sources.push_back(source);
    }
    return sources;
}

/// Each message once, after the rows that it is about.
std::vector<std::string> flagLines(const Comparison& comparison, std::size_t column) {
    std::map<std::string, std::vector<std::string>> titles;
    for (const ComparisonRow& row : comparison.rows) {
        for (const Flag& flag : row.cells[column].flags)
            titles[flag.message].push_back(row.title);
    }
    std::vector<std::string> lines;
    for (const auto& [message, flagged] : titles) {
        std::string& line = lines.emplace_back(message + " (" + flagged.front());
        for (std::size_t index = 1; index < flagged.size(); ++index)
            line += "; " + flagged[index];
        line += ')';
    }
    return lines;
}

Section columnSummaries(const Comparison& comparison) {
    Cards cards{.layout = comparison.columns.size() > 2 ? Cards::Layout::Paired : Cards::Layout::Stacked};
    for (std::size_t column = 0; column < comparison.columns.size(); ++column) {
        Card card{.byline = {columnTag(comparison, column)}, .answer = comparison.columns[column].summary};
        card.evidence = flagLines(comparison, column);
        card.severity = card.evidence.empty() ? Severity::Note : Severity::Warning;
        card.evidenceTitle = "Not measured alike";
        card.evidenceOpen = card.evidence.size() <= 4;
        if (!card.answer.empty())
            cards.cards.push_back(std::move(card));
    }
    Section section{words("Summary"), "summary"};
    section.addCards(std::move(cards));
    return section;
}

/// A finding that several runs share is given once.
Section sourcesFindings(const Comparison& comparison, Medium medium) {
    std::vector<Card> cards;
    for (const Source* source : usedSources(comparison)) {
        for (Card& card : findingCards(*source->run, medium)) {
            auto same = std::find_if(cards.begin(), cards.end(), [&](const Card& other) {
                return other.answer == card.answer && other.log == card.log;
            });
            if (same == cards.end())
                same = cards.insert(same, std::move(card));
            same->byline.push_back({"· " + source->label});
        }
    }
    std::stable_sort(cards.begin(), cards.end(),
                     [](const Card& one, const Card& other) { return one.severity > other.severity; });
    Section section{words("Findings"), "findings"};
    section.addCards({std::move(cards)});
    return section;
}

Cell comparedCell(const ComparisonCell& cell, std::size_t column) {
    if (!cell.result || !cell.result->value)
        return {{{cell.figure, cell.result && wentWrong(cell.result->status) ? Tone::Bad : Tone::Plain},
                 {cell.note, Tone::Faint}},
                cell.detail};
    Text text{{cell.figure, Tone::Strong}, {cell.spread, Tone::Faint}};
    if (cell.judgement != Judgement::Baseline && !cell.verdict.empty()) {
        const Tone tone = cell.judgement == Judgement::Faster   ? Tone::Good
                          : cell.judgement == Judgement::Slower ? Tone::Bad
                                                                : Tone::Faint;
        // A verdict such as "3.2× faster" says the ratio itself.
        const bool saysRatio = cell.verdict.find("×") != std::string::npos;
        text.push_back({'\n' + cell.verdict, tone});
        text.push_back({saysRatio || cell.ratioText.empty() ? "" : '(' + cell.ratioText + ')', Tone::Faint});
    }
    text.push_back(
        {cell.marks.empty() ? "" : "· " + cell.marks, isSound(*cell.result) ? Tone::Faint : Tone::Bad});
    text.push_back({cell.note.empty() ? "" : "· " + cell.note, Tone::Faint});
    return {std::move(text), cell.detail, Bar{cell.bar, column}};
}

/// What each mark in the table means, once. Tips do not show on paper.
std::vector<std::string> markSentences(const Comparison& comparison) {
    std::vector<std::string> sentences;
    for (const ComparisonRow& row : comparison.rows) {
        for (const ComparisonCell& cell : row.cells) {
            for (std::string& sentence :
                 cell.marks.empty() ? std::vector<std::string>{} : marksInFull(*cell.result)) {
                if (std::count(sentences.begin(), sentences.end(), sentence) == 0)
                    sentences.push_back(std::move(sentence));
            }
        }
    }
    return sentences;
}

Section comparedResults(const Comparison& comparison, Shown shown, const Section& benchmarks, Medium medium) {
    Section section{words("Results"), "results"};
    if (comparison.rows.empty()) {
        section.blocks.emplace_back(Paragraph{words(
            shown == Shown::Everything ? "These runs have no results." : "No result is shown to differ.")});
        return section;
    }
    Table table = columnsTable(comparison, Table::Kind::Figures, "Benchmark");
    std::string group;
    for (const ComparisonRow& row : comparison.rows) {
        enterGroup(table, group, row.group);
        Row cells{
            Cell{{Span{.text = row.title, .link = benchmarks.linkTo(row.key.benchmark)}}, row.explanation}};
        for (std::size_t column = 0; column < row.cells.size(); ++column)
            cells.push_back(comparedCell(row.cells[column], column));
        table.rows.push_back(std::move(cells));
    }
    section.addTable(std::move(table));
    section.blocks.emplace_back(Paragraph{words(
        std::string(
            "Each figure is a median, with half the width of its 95% interval. A ratio is speed against "
            "the baseline: above 1 is faster, also for times.") +
            (shown == Shown::Everything ? "" : " Results that are not shown to differ are left out."),
        Tone::Faint)});
    section.addList(markSentences(comparison));
    if (drawsCharts(comparison, medium)) {
        std::vector<Chart> charts = ratioCharts(comparison);
        addDrawable(charts, overlaidRooflines(comparison));
        section.addCharts(std::move(charts));
    }
    return section;
}

Section comparedBenchmarks(const Comparison& comparison, Medium medium) {
    Section section{words("Benchmarks"), "benchmarks"};
    for (auto row = comparison.rows.begin(); row != comparison.rows.end() && drawsCharts(comparison, medium);
         ++row) {
        const auto sameBenchmark = [&](const ComparisonRow& other) {
            return other.key.benchmark == row->key.benchmark;
        };
        if (std::any_of(comparison.rows.begin(), row, sameBenchmark))
            continue;
        std::vector<Chart> charts;
        for (auto other = row; other != comparison.rows.end(); ++other) {
            if (!sameBenchmark(*other))
                continue;
            addDrawable(charts, overlaidCurves(comparison, *other));
            addDrawable(charts, overlaidSweeps(comparison, *other));
        }
        const Benchmark* benchmark = nullptr;
        for (const ComparisonColumn& column : comparison.columns)
            benchmark = benchmark ? benchmark : findBenchmark(*column.run, row->key.benchmark);
        if (!benchmark || charts.empty())
            continue;
        Section part = benchmarkHeading(*benchmark);
        part.addCharts(std::move(charts));
        section.add(std::move(part));
    }
    return section;
}

Section comparedMethod(const Comparison& comparison, Medium medium) {
    Section section{words("Method"), "method"};
    section.addList(methodOf(comparison));
    section.add({.title = words("To repeat this comparison"), .blocks = {Code{commandFor(comparison)}}});
    for (const Source* source : usedSources(comparison)) {
        const Run& run = *source->run;
        Section part = environmentSection(run);
        part.title = {{"Run:"}, {source->label}};
        part.folded = medium == Medium::Forum;
        part.addTable(kernelSetupTable(run));
        part.add(sourceSection(run, medium));
        part.blocks.insert(part.blocks.begin(), Code{repeatCommand(run)});
        if (!trimmed(run.note).empty())
            part.blocks.insert(part.blocks.begin(), Paragraph{words(run.note)});
        section.add(std::move(part));
    }
    return section;
}

} // namespace

Document comparisonReport(const Comparison& whole, Shown shown, Medium medium) {
    const Comparison comparison = withRows(whole, shown);
    Document document{.title = "OpenCL comparison", .byline = "clgauge " + std::string(version())};
    List columns{.bulleted = false};
    std::vector<std::string> names;
    for (std::size_t index = 0; index < comparison.columns.size(); ++index) {
        const ComparisonColumn& column = comparison.columns[index];
        names.push_back(column.title);
        columns.items.push_back(
            {columnTag(comparison, index, Tone::Strong),
             {column.driver + " · " + column.date + (comparison.isBaseline(index) ? " · baseline" : ""),
              Tone::Faint}});
    }
    document.subject = formatList(names);

    Section& body = document.body;
    body.blocks.emplace_back(std::move(columns));
    body.add(columnSummaries(whole));
    body.add(sourcesFindings(comparison, medium));
    Section benchmarks = comparedBenchmarks(comparison, medium);
    body.add(comparedResults(comparison, shown, benchmarks, medium));
    body.add(std::move(benchmarks));
    body.add(capabilitiesSection(comparison, shown, medium));
    body.add(comparedMethod(comparison, medium));
    return document;
}

} // namespace clgauge::doc
