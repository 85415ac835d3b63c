#include "report/sections/comparison_report.h"

#include "analysis/compare/comparison.h"
#include "analysis/compare/comparison_charts.h"
#include "analysis/plot/colours.h"
#include "analysis/results/results_table.h"
#include "command_lines/plan_command.h"
#include "model/version.h"
#include "report/sections/benchmarks_section.h"
#include "report/sections/capabilities_section.h"
#include "report/sections/environment_section.h"
#include "report/sections/figure_table.h"
#include "report/sections/findings_section.h"
#include "report/sections/kernel_section.h"
#include "report/sections/method.h"
#include "report/sections/slowdown_section.h"
#include "report/sections/tags.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace clgauge::doc {
namespace {

/// With more columns than colours, as when two fleets are compared, no chart could be read.
bool drawsCharts(const Comparison& comparison, Medium medium) {
    return medium != Medium::Forum && comparison.columns.size() <= colourCount;
}

/// Those that a column comes from.
std::vector<const Source*> usedSources(const Comparison& comparison) {
    std::vector<const Source*> sources;
    for (const ComparisonColumn& column : comparison.columns)
        addOnce(sources, &comparison.sources.at(column.source));
    return sources;
}

std::vector<std::string> marksOfFigure(const FigureCell& cell) {
    return cell.measured() ? marksInFull(*cell.result) : std::vector<std::string>{};
}

/// Sentences in the order in which they came up, each once, with the titles of the rows that it is about.
struct Remarks {
    std::vector<std::pair<std::string, std::vector<std::string>>> all;

    void add(const std::string& sentence, const FigureRow& row) {
        auto same =
            std::find_if(all.begin(), all.end(), [&](const auto& one) { return one.first == sentence; });
        (same == all.end() ? all.insert(same, {sentence, {}}) : same)->second.push_back(row.title);
    }
    void addFlags(const FigureRow& row, const FigureCell& cell) {
        for (const Flag& flag : cell.flags)
            add(flag.message, row);
    }
};

std::vector<std::string> flagLines(const Comparison& comparison, std::size_t column) {
    Remarks flags;
    for (const FigureRow& row : comparison.rows)
        flags.addFlags(row, row.cells[column]);
    std::sort(flags.all.begin(), flags.all.end());
    std::vector<std::string> lines;
    for (const auto& [message, titles] : flags.all)
        lines.push_back(fmt::format("{} ({})", message, fmt::join(titles, "; ")));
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
    return sectionWith(std::move(cards), words("Summary"), "summary");
}

/// A finding that several runs share is given once.
Section sourcesFindings(const Comparison& comparison, Medium medium) {
    std::vector<Card> cards;
    for (const Source* source : usedSources(comparison)) {
        for (Card& card : findingCards(source->run->findings, medium)) {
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
    return sectionWith(Cards{std::move(cards)}, words("Findings"), "findings");
}

/// What each mark in the table means, once. Tips do not show on paper.
List markSentences(const Comparison& comparison) {
    std::vector<std::string> marks;
    for (const FigureRow& row : comparison.rows) {
        for (const FigureCell& cell : row.cells) {
            for (const std::string& mark : marksOfFigure(cell))
                addOnce(marks, mark);
        }
    }
    return listOf(marks);
}

/// A comparison with the rows that a report shows, and apart from it those that it folds away.
struct ShownRows {
    ShownRows(const Comparison& whole, Shown shown, Medium medium)
        : comparison(withRows(whole, shown)), description(describeUnshared(comparison)) {
        if (medium == Medium::VerboseTerminal)
            return;
        std::copy_if(comparison.rows.begin(), comparison.rows.end(), std::back_inserter(unshared),
                     isUnshared);
        std::erase_if(comparison.rows, isUnshared);
    }

    Comparison comparison;
    std::string description;
    FigureRows unshared;
};

/// Paper cannot unfold, so it only names them.
void addUnshared(Section& section, const ShownRows& rows, Medium medium) {
    if (rows.unshared.empty())
        return;
    if (medium == Medium::Paper) {
        section.addText(fmt::format("Left out: {}. {}.", rows.description,
                                    fmt::join(mapped(rows.unshared, &FigureRow::title), "; ")),
                        Tone::Faint);
        return;
    }
    Section rest{.title = words(rows.description), .folded = true};
    rest.addTable(figureGrid(rows.unshared, columnsHead(rows.comparison, "Benchmark"), {}));
    section.add(std::move(rest));
}

Section comparedResults(const ShownRows& rows, Shown shown, const Section& benchmarks, Medium medium) {
    const Comparison& comparison = rows.comparison;
    Section section{words("Results"), "results"};
    if (comparison.rows.empty()) {
        section.addText(shown == Shown::Everything ? "These runs have no results."
                                                   : "Every result is the same as its baseline.");
    } else {
        section.addTable(figureGrid(comparison.rows, columnsHead(comparison, "Benchmark"), benchmarks));
        section.addText(
            std::string("Each figure is a median, with its 95% interval. A ratio is speed against "
                        "the baseline: above 1 is faster, also for times.") +
                (shown == Shown::Everything ? "" : " Results that are the same are left out."),
            Tone::Faint);
        section.addBlock(markSentences(comparison));
    }
    addUnshared(section, rows, medium);
    return section;
}

Section comparedCharts(const Comparison& comparison, Medium medium) {
    if (comparison.rows.empty() || !drawsCharts(comparison, medium))
        return {};
    std::vector<Chart> charts = ratioCharts(comparison);
    addDrawable(charts, overlaidRooflines(comparison));
    return sectionWith(Charts{std::move(charts)}, words("Charts"), "charts");
}

/// A curve without another beside it belongs in its run's own report.
bool standsAlone(const Chart& chart) {
    return std::ranges::count_if(chart.series,
                                 [](const Series& series) { return series.points.size() > 1; }) < 2;
}

void addOverlays(std::vector<Chart>& charts, const Comparison& comparison, const FigureRow& row) {
    addDrawable(charts, overlaidCurves(comparison, row));
    addDrawable(charts, overlaidSweeps(comparison, row));
}

Section comparedBenchmarks(const Comparison& comparison, Medium medium) {
    Section section{words("Benchmarks"), "benchmarks"};
    // The rows of a benchmark are adjacent.
    for (auto row = comparison.rows.begin();
         row != comparison.rows.end() && drawsCharts(comparison, medium);) {
        const std::string& id = row->key.benchmark;
        std::vector<Chart> charts;
        for (; row != comparison.rows.end() && row->key.benchmark == id; ++row)
            addOverlays(charts, comparison, *row);
        if (medium == Medium::Paper)
            std::erase_if(charts, standsAlone);
        const Benchmark* benchmark = nullptr;
        for (const ComparisonColumn& column : comparison.columns)
            benchmark = benchmark ? benchmark : findBenchmark(*column.run, id);
        if (!benchmark || charts.empty())
            continue;
        Section part = benchmarkHeading(*benchmark);
        part.addBlock(Charts{std::move(charts)});
        section.add(std::move(part));
    }
    return section;
}

Section comparedMethod(const Comparison& comparison, Medium medium) {
    Section section = sectionWith(listOf(methodOf(comparison)), words("Method"), "method");
    section.add({.title = words("To repeat this comparison"), .blocks = {Code{commandFor(comparison)}}});
    for (const Source* source : usedSources(comparison)) {
        const Run& run = *source->run;
        Section part = environmentSection(run);
        part.title = {{"Run:"}, {source->label}};
        part.folded = medium == Medium::Forum;
        part.addTable(kernelSetupTable(run));
        addSource(part, run, medium);
        part.blocks.insert(part.blocks.begin(), Code{repeatCommand(run)});
        if (!trimmed(run.note).empty())
            part.blocks.insert(part.blocks.begin(), Paragraph{words(run.note)});
        section.add(std::move(part));
    }
    return section;
}

List columnsIntroduced(const Comparison& comparison) {
    List list{.bulleted = false};
    for (std::size_t column = 0; column < comparison.columns.size(); ++column)
        list.items.push_back({columnTag(comparison, column, Tone::Strong),
                              {fmt::format("{}{}", fmt::join(factsBesideHeading(comparison, column), " · "),
                                           comparison.isBaseline(column) ? " · baseline" : ""),
                               Tone::Faint}});
    return list;
}

/// Hangs an item of a terminal's list.
Span paddedLetter(const Comparison& comparison, std::size_t column) {
    return {fmt::format("{:<2}", columnLetter(column)), Tone::Plain, comparison.columns[column].colour};
}

List lettersExplained(const Comparison& comparison) {
    const auto againstAnother = [&](const ComparisonColumn& column) {
        return column.against != comparison.columns.front().against;
    };
    const bool severalBaselines = std::ranges::any_of(comparison.columns, againstAnother);
    List list{.bulleted = false};
    for (std::size_t index = 0; index < comparison.columns.size(); ++index) {
        const ComparisonColumn& column = comparison.columns[index];
        const std::string role = comparison.isBaseline(index) ? " (baseline)"
                                 : severalBaselines
                                     ? fmt::format(" (against {})", columnLetter(column.against))
                                     : "";
        list.items.push_back(
            {paddedLetter(comparison, index),
             {(comparison.columns.size() > hueCount ? column.heading.substr(column.heading.find(' ') + 1)
                                                    : column.heading) +
                  role,
              Tone::Strong}});
        list.items.push_back(
            {{"  "},
             {fmt::format("{}", fmt::join(factsBesideHeading(comparison, index), ", ")), Tone::Faint}});
    }
    return list;
}

Section overlaysByLetter(const Comparison& comparison) {
    const std::vector<std::size_t> colours = mapped(comparison.columns, &ComparisonColumn::colour);
    std::vector<Chart> charts;
    for (const FigureRow& row : comparison.rows)
        addOverlays(charts, comparison, row);
    for (Chart& chart : charts) {
        for (Series& series : chart.series)
            series.name = columnLetter(placeIn(colours, series.colour));
        chart.title += chart.series.size() == 1 ? ", only on " + chart.series.front().name : "";
    }
    return sectionWith(Charts{std::move(charts)});
}

/// What a terminal's table only hints at.
Section remarksSection(const Comparison& comparison) {
    List list{.bulleted = false};
    for (std::size_t column = 0; column < comparison.columns.size(); ++column) {
        Remarks remarks;
        for (const FigureRow& row : comparison.rows) {
            const FigureCell& cell = row.cells[column];
            remarks.addFlags(row, cell);
            for (const std::string& mark : marksOfFigure(cell))
                remarks.add(mark, row);
            if (cell.result && !cell.measured())
                remarks.add(cell.result->reason, row);
        }
        for (const auto& [sentence, titles] : remarks.all)
            list.items.push_back({paddedLetter(comparison, column), {formatList(titles) + ": " + sentence}});
    }
    return sectionWith(std::move(list), words("Remarks"));
}

} // namespace

Document comparisonReport(const Comparison& whole, Shown shown, Medium medium) {
    const ShownRows rows(whole, shown, medium);
    const Comparison& comparison = rows.comparison;
    Document document{.title = "OpenCL comparison", .byline = "clgauge " + std::string(version())};
    document.subject = formatList(mapped(comparison.columns, &ComparisonColumn::title));

    Section& body = document.body;
    body.addBlock(columnsIntroduced(comparison));
    if (whole.limit)
        body.add(gateSection(checkSlowdown(whole, *whole.limit)));
    body.add(columnSummaries(whole));
    body.add(sourcesFindings(comparison, medium));
    Section benchmarks = comparedBenchmarks(comparison, medium);
    body.add(comparedResults(rows, shown, benchmarks, medium));
    body.add(comparedCharts(comparison, medium));
    body.add(std::move(benchmarks));
    body.add(capabilitiesSection(comparison, shown, medium));
    body.add(comparedMethod(comparison, medium));
    return document;
}

Document ledByComparison(Document report, const Comparison& comparison, Medium medium) {
    Section against = comparedResults({comparison, Shown::Everything, medium}, Shown::Everything, {}, medium);
    against.title = words("Against " + comparison.sources.front().label);
    against.id = "against";
    const std::vector<Block> summaries = columnSummaries(comparison).blocks;
    against.blocks.insert(against.blocks.begin(), summaries.begin(), summaries.end());
    std::vector<Section>& sections = report.body.sections;
    sections.insert(sections.begin(), std::move(against));
    if (comparison.limit)
        sections.insert(sections.begin(), gateSection(checkSlowdown(comparison, *comparison.limit)));
    return report;
}

Section comparisonOnTerminal(const Comparison& whole, Shown shown,
                             const std::optional<std::string>& capabilities, Medium medium) {
    const ShownRows rows(whole, shown, medium);
    const Comparison& comparison = rows.comparison;
    const std::size_t columns = comparison.columns.size();
    Section all{.blocks = {lettersExplained(comparison)}};
    if (capabilities || whole.rows.empty())
        all.add(capabilitiesSection(comparison, shown, medium, capabilities.value_or("")));
    if (capabilities && !capabilities->empty())
        return all;
    if (medium == Medium::VerboseTerminal)
        all.add(overlaysByLetter(comparison));
    if (!comparison.rows.empty()) {
        all.add({.blocks = {columns == 2 ? figurePairs(comparison.rows, comparison.isBaseline(0) ? 1 : 0)
                                         : figureLines(comparison.rows, columnLetter)}});
        if (!rows.unshared.empty())
            all.add({.blocks = {Paragraph{words(
                         fmt::format("Left out: {}. Add -v for those.", rows.description), Tone::Faint)}}});
        all.add({.blocks = {Paragraph{words(std::string(comparisonMethod()), Tone::Faint)}}});
        all.add(remarksSection(comparison));
    }
    // Beyond the distinct hues, the titles in the sentences have their letters.
    List summaries{.bulleted = columns > hueCount};
    for (std::size_t column = 0; column < columns && !whole.rows.empty(); ++column) {
        if (!comparison.isBaseline(column))
            summaries.items.push_back({summaries.bulleted ? Span{} : paddedLetter(comparison, column),
                                       {comparison.columns[column].summary}});
    }
    all.add(sectionWith(std::move(summaries), words("Conclusions")));
    return all;
}

} // namespace clgauge::doc
