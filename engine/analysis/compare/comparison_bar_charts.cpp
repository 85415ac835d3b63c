#include "analysis/charts/chart_parts.h"
#include "analysis/compare/comparison_charts.h"
#include "analysis/compare/comparison_parts.h"
#include "analysis/plot/colours.h"
#include "analysis/results/results_table.h"
#include "wording/run_wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace clgauge {
namespace {

/// A place along the axis of a chart of ratios.
struct RatioCategory {
    const ComparisonRow* row;
    std::string label;
};

struct RatioSection {
    std::string title;
    std::vector<RatioCategory> categories;
};

/// A section for each group, and one for each benchmark that has several queue modes.
std::vector<RatioSection> ratioSections(const Comparison& comparison) {
    std::vector<RatioSection> sections;
    for (const ComparisonRow& row : comparison.rows) {
        if (std::none_of(row.cells.begin(), row.cells.end(),
                         [](const ComparisonCell& cell) { return cell.ratio; }))
            continue;
        const auto sibling = [&](const ComparisonRow& other) {
            return other.key.benchmark == row.key.benchmark;
        };
        const bool modes = std::count_if(comparison.rows.begin(), comparison.rows.end(), sibling) > 1;
        const std::string title = modes ? row.title.substr(0, row.title.rfind(", ")) : row.group;
        if (sections.empty() || sections.back().title != title)
            sections.push_back({title});
        sections.back().categories.push_back({&row, modes ? formatQueueMode(row.key.queue) : row.title});
    }
    return sections;
}

/// How many charts it takes for every category to keep its label, and every bar some width.
std::size_t chartsNeeded(const RatioSection& section, std::size_t columns) {
    constexpr std::size_t lettersAcross = 66;
    constexpr std::size_t barsAcross = 24;
    std::size_t longest = 0;
    for (const RatioCategory& category : section.categories)
        longest = std::max(longest, category.label.size());
    const std::size_t most =
        std::max<std::size_t>(std::min(lettersAcross / (longest + 1), barsAcross / columns), 1);
    return (section.categories.size() + most - 1) / most;
}

Chart ratioChart(const Comparison& comparison, const std::vector<RatioCategory>& categories) {
    Chart chart{.caption =
                    "Higher is faster, also for times. The error bars allow for the spread between runs.",
                .y = {"Speed against the baseline", "×"},
                .guides = {{false, 1, ""}}};
    bool starred = false;
    for (const RatioCategory& category : categories)
        chart.x.categories.push_back(category.label);
    for (std::size_t column = 0; column < comparison.columns.size(); ++column) {
        Series series{comparison.columns[column].title, SeriesStyle::Bars, column};
        for (std::size_t place = 0; place < categories.size(); ++place) {
            const ComparisonRow& row = *categories[place].row;
            const ComparisonCell& cell = row.cells[column];
            if (!cell.ratio && cell.judgement != Judgement::Baseline)
                continue;
            series.points.push_back(
                {.x = static_cast<double>(place),
                 .y = cell.ratio ? cell.ratio->value : 1,
                 .interval = cell.ratio ? std::optional(cell.ratio->interval) : std::nullopt,
                 .tip = fmt::format("{} on {}\n{}", row.title, series.name, cell.detail),
                 .label = comparison.columns.size() > hueCount
                              ? columnLetter(column)
                              : cell.ratioText + (cell.flags.empty() ? "" : "*")});
            starred = starred || !cell.flags.empty();
            noteMarks(chart, fmt::format("{} on {}", row.title, series.name), {cell.result});
        }
        if (!series.points.empty())
            chart.series.push_back(std::move(series));
    }
    chart.caption += starred ? " A star marks what was not measured alike." : "";
    fitAxesToAll(chart);
    return chart;
}

} // namespace

std::vector<Chart> ratioCharts(const Comparison& comparison) {
    std::vector<Chart> charts;
    for (const RatioSection& section : ratioSections(comparison)) {
        const std::size_t parts = chartsNeeded(section, comparison.columns.size());
        const auto start = [&](std::size_t part) {
            return section.categories.begin() +
                   static_cast<std::ptrdiff_t>(section.categories.size() * part / parts);
        };
        for (std::size_t part = 0; part < parts; ++part) {
            charts.push_back(ratioChart(comparison, {start(part), start(part + 1)}));
            charts.back().title =
                section.title + (parts > 1 ? fmt::format(", {} of {}", part + 1, parts) : "");
        }
    }
    return charts;
}

std::vector<Chart> figureCharts(const Comparison& comparison, const ComparisonRow& row) {
    Chart chart{.title = row.title,
                .caption = fmt::format("{} is better. The error bars are the 95% interval of each median.",
                                       row.lowerIsBetter ? "Lower" : "Higher"),
                .x = {.categories = {row.title}}};
    for (const std::size_t column : drawableColumns(comparison, row, chart)) {
        const ComparisonCell& cell = row.cells[column];
        const std::string& title = comparison.columns[column].title;
        chart.y = figureAxis(cell.result->unit);
        noteMarks(chart, title, {cell.result});
        const std::string label = comparison.columns.size() > hueCount ? columnLetter(column)
                                  : cell.ratio                         ? cell.ratioText
                                                                       : cell.figure;
        chart.series.push_back({title,
                                SeriesStyle::Bars,
                                column,
                                0,
                                {{.y = *cell.result->value,
                                  .interval = cell.result->interval,
                                  .tip = title + '\n' + cell.detail,
                                  .label = label}}});
    }
    if (chart.empty())
        return {};
    fitAxesToAll(chart);
    return {chart};
}

void noteMarks(Chart& chart, const std::string& subject, const std::vector<const Result*>& results) {
    std::set<std::string> marks;
    std::size_t marked = 0;
    for (const Result* result : results) {
        if (std::string own = marksInBrief(*result); !own.empty()) {
            marks.insert(std::move(own));
            ++marked;
        }
    }
    if (marked == 0)
        return;
    const std::string part =
        results.size() > 1 ? fmt::format(", at {} of {} points", marked, results.size()) : "";
    chart.gaps.push_back(fmt::format("{}{}: {}.", subject, part, fmt::join(marks, "; ")));
    chart.caption += ' ' + chart.gaps.back();
}

std::vector<std::size_t> drawableColumns(const Comparison& comparison, const ComparisonRow& row,
                                         Chart& chart) {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const ComparisonCell& cell = row.cells[column];
        if (!cell.result || !cell.result->value)
            continue;
        if (cell.judgement != Judgement::NotComparable &&
            (columns.empty() || cell.result->unit == row.cells[columns.front()].result->unit)) {
            columns.push_back(column);
            continue;
        }
        chart.gaps.push_back(fmt::format("{} is left out: it is not comparable{}.",
                                         comparison.columns[column].title,
                                         cell.marks.empty() ? "" : " (" + cell.marks + ')'));
        chart.caption += ' ' + chart.gaps.back();
    }
    return columns;
}

} // namespace clgauge
