#include "analysis/compare/comparison_charts.h"

#include "analysis/charts/axis_fitting.h"
#include "analysis/charts/plotted_results.h"
#include "analysis/charts/roofline_charts.h"
#include "analysis/plot/colours.h"
#include "analysis/results/results_table.h"
#include "rules/result_selection.h"
#include "rules/size_ranking.h"
#include "rules/trust.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>
#include <set>

namespace clgauge {
namespace {

/// Tells the chart's caption of the marks on these results of one column. Nothing where they have none.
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

/// The columns whose figures of this row can share an axis. Tells the chart's caption of the others.
std::vector<std::size_t> drawableColumns(const Comparison& comparison, const FigureRow& row, Chart& chart) {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const FigureCell& cell = row.cells[column];
        if (!cell.result || !cell.result->value)
            continue;
        if (cell.judgement != Judgement::NotComparable &&
            (columns.empty() || cell.result->unit == row.cells[columns.front()].result->unit)) {
            columns.push_back(column);
            continue;
        }
        chart.gaps.push_back(fmt::format("{} is left out: it is not comparable{}.",
                                         comparison.columns[column].heading,
                                         cell.marks.empty() ? "" : " (" + cell.marks + ')'));
        chart.caption += ' ' + chart.gaps.back();
    }
    return columns;
}

/// A place along the axis of a chart of ratios.
struct RatioCategory {
    const FigureRow* row;
    std::string label;
};

struct RatioSection {
    std::string title;
    std::vector<RatioCategory> categories;
    bool ofModes = false;
};

/// A section for each group, and one for each benchmark that has several queue modes.
std::vector<RatioSection> ratioSections(const Comparison& comparison) {
    std::vector<RatioSection> sections;
    for (const FigureRow& row : comparison.rows) {
        if (std::ranges::none_of(row.cells, [](const FigureCell& cell) { return cell.ratio.has_value(); }))
            continue;
        const auto sibling = [&](const FigureRow& other) {
            return other.key.benchmark == row.key.benchmark && !isUnshared(other);
        };
        const bool modes = std::ranges::count_if(comparison.rows, sibling) > 1;
        const std::string title = modes ? row.title.substr(0, row.title.rfind(", ")) : row.group;
        if (sections.empty() || sections.back().title != title)
            sections.push_back({title, {}, modes});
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

/// Small groups share a chart, rather than have one with a single bar each.
std::vector<RatioSection> joinSmallSections(const std::vector<RatioSection>& sections, std::size_t columns) {
    std::vector<RatioSection> joined;
    for (const RatioSection& section : sections) {
        RatioSection both = joined.empty() ? RatioSection{.ofModes = true} : joined.back();
        both.title += ", " + section.title;
        both.categories.insert(both.categories.end(), section.categories.begin(), section.categories.end());
        if (both.ofModes || section.ofModes || chartsNeeded(both, columns) > 1)
            joined.push_back(section);
        else
            joined.back() = std::move(both);
    }
    return joined;
}

/// Twice as fast and half as fast lie equally far from 1, and a change of a percent looks small.
void fitAroundOne(Chart& chart) {
    constexpr double leastReach = 1.1;
    Interval span{1 / leastReach, leastReach};
    bool hanging = false;
    for (const Series& series : chart.series) {
        for (const ChartPoint& point : series.points) {
            hanging = hanging || point.y < 1;
            // One wild round must not flatten everything else.
            const Interval interval = point.interval.value_or(Interval{point.y, point.y});
            span = {std::min(span.low, std::max(interval.low, point.y / 1.5)),
                    std::max(span.high, std::min(interval.high, point.y * 1.5))};
        }
    }
    const double roomForLabels = std::pow(span.high / span.low, 0.3);
    fitAxes(chart);
    chart.y.range = {hanging ? span.low / roomForLabels : span.low, span.high * roomForLabels};
}

Chart ratioChart(const Comparison& comparison, const std::vector<RatioCategory>& categories) {
    Chart chart{.caption =
                    "Bars start at the baseline's speed. Above it is faster, also for times. The error "
                    "bars allow for the spread between rounds.",
                .y = {"Speed against the baseline", "×", AxisScale::Log10},
                .guides = {{false, 1, ""}},
                .barBase = 1};
    bool starred = false;
    chart.x.categories = mapped(categories, &RatioCategory::label);
    for (std::size_t column = 0; column < comparison.columns.size(); ++column) {
        const std::string& heading = comparison.columns[column].heading;
        Series series{heading, SeriesStyle::Bars, comparison.columns[column].colour};
        for (std::size_t place = 0; place < categories.size(); ++place) {
            const FigureRow& row = *categories[place].row;
            const FigureCell& cell = row.cells[column];
            if (cell.ratio || cell.judgement == Judgement::Baseline)
                noteMarks(chart, fmt::format("{} on {}", row.title, heading), {cell.result});
            if (!cell.ratio)
                continue;
            series.points.push_back({.x = static_cast<double>(place),
                                     .y = cell.ratio->value,
                                     .interval = cell.ratio->interval,
                                     .tip = fmt::format("{} on {}\n{}", row.title, heading, cell.detail),
                                     .label = comparison.columns.size() > hueCount
                                                  ? columnLetter(column)
                                                  : cell.ratioText + (cell.flags.empty() ? "" : "*")});
            starred = starred || !cell.flags.empty();
        }
        if (!series.points.empty())
            chart.series.push_back(std::move(series));
    }
    chart.caption += starred ? " A star marks what was not measured alike." : "";
    fitAroundOne(chart);
    return chart;
}

/// Columns of one hue differ in their dashes too.
Series seriesOfColumn(const Comparison& comparison, std::size_t column, SeriesStyle style) {
    return {comparison.columns[column].heading, style, comparison.columns[column].colour,
            style == SeriesStyle::Bars ? 0 : column / hueCount % 4};
}

struct ColumnCurves {
    std::size_t column;
    std::vector<Curve> curves;
};

std::vector<std::string> kindsAmong(const std::vector<ColumnCurves>& all) {
    std::vector<std::string> kinds;
    for (const ColumnCurves& one : all) {
        for (const Curve& curve : one.curves)
            addOnce(kinds, curve.kind);
    }
    return kinds;
}

Chart curvesOfKind(Chart chart, const Comparison& comparison, const std::vector<ColumnCurves>& all,
                   const std::string& kind) {
    chart.title += kind.empty() ? "" : ": " + kind;
    chart.caption.insert(0, "The band is the 95% interval of each median.");
    for (const ColumnCurves& one : all) {
        Series series = seriesOfColumn(comparison, one.column, SeriesStyle::Line);
        std::vector<const Result*> drawn;
        for (const Curve& curve : one.curves) {
            for (const CurvePoint& point : curve.points) {
                if (curve.kind != kind || point.x <= 0)
                    continue;
                drawn.push_back(point.result);
                series.points.push_back(pointOf(*comparison.columns[one.column].run, *point.result, point.x,
                                                fmt::format("{}, {}: {}", series.name, chart.x.title,
                                                            coordinateLabel(chart.x, point.x))));
            }
        }
        noteMarks(chart, series.name, drawn);
        if (!series.points.empty())
            chart.series.push_back(std::move(series));
    }
    return chart;
}

Chart barsOfKinds(Chart chart, const Comparison& comparison, const std::vector<ColumnCurves>& all) {
    const std::vector<std::string>& kinds = chart.x.categories = kindsAmong(all);
    chart.caption.insert(0, "The error bars are the 95% interval of each median.");
    for (const ColumnCurves& one : all) {
        Series series = seriesOfColumn(comparison, one.column, SeriesStyle::Bars);
        for (const Curve& curve : one.curves) {
            series.points.push_back(pointOf(*comparison.columns[one.column].run, *curve.points.front().result,
                                            static_cast<double>(placeIn(kinds, curve.kind)),
                                            series.name + ", " + curve.kind));
            noteMarks(chart, series.name + ", " + curve.kind, {curve.points.front().result});
        }
        chart.series.push_back(std::move(series));
    }
    return chart;
}

/// Of the shapes with one number of work-items, the best stands for all.
Series sweepOfColumn(Chart& chart, const Comparison& comparison, std::size_t column,
                     const SizeRanking& ranking) {
    const Run& run = *comparison.columns[column].run;
    std::map<std::size_t, const Result*> bestByItems;
    for (const Result* result : ranking.sizes) {
        if (!result->value)
            continue;
        const Result*& kept = bestByItems[itemsIn(result->localSize)];
        kept = !kept || isPreferred(run, *result, *kept) ? result : kept;
    }
    Series series = seriesOfColumn(comparison, column, SeriesStyle::Line);
    std::vector<const Result*> drawn;
    for (const auto& [items, result] : bestByItems) {
        drawn.push_back(result);
        series.points.push_back(pointOf(run, *result, static_cast<double>(items),
                                        series.name + ", local size " + toString(result->localSize)));
        if (result == ranking.best)
            series.points.back().label = "best: " + toString(result->localSize);
    }
    noteMarks(chart, series.name, drawn);
    return series;
}

} // namespace

std::vector<Chart> ratioCharts(const Comparison& comparison) {
    std::vector<Chart> charts;
    for (const RatioSection& section :
         joinSmallSections(ratioSections(comparison), comparison.columns.size())) {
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

std::vector<Chart> figureCharts(const Comparison& comparison, const FigureRow& row) {
    Chart chart{.title = row.title,
                .caption = fmt::format("{} is better. The error bars are the 95% interval of each median.",
                                       row.lowerIsBetter ? "Lower" : "Higher")};
    const bool lettered = comparison.columns.size() > hueCount;
    for (const std::size_t column : drawableColumns(comparison, row, chart)) {
        const FigureCell& cell = row.cells[column];
        const std::string& heading = comparison.columns[column].heading;
        chart.y = figureAxis(cell.result->unit);
        noteMarks(chart, heading, {cell.result});
        // Each bar is a stack of its own, which leaves room for its figure above it.
        Series series{heading, SeriesStyle::StackedBars, comparison.columns[column].colour};
        series.points.push_back({.x = static_cast<double>(chart.x.categories.size()),
                                 .y = *cell.result->value,
                                 .interval = cell.result->interval,
                                 .tip = heading + '\n' + cell.detail,
                                 .label = lettered ? columnLetter(column) : cell.figure});
        chart.series.push_back(std::move(series));
        chart.x.categories.push_back(lettered ? columnLetter(column) : heading);
    }
    if (chart.empty())
        return {};
    fitAxes(chart);
    return {chart};
}

std::vector<Chart> overlaidCurves(const Comparison& comparison, const FigureRow& row) {
    Chart frame{.title = row.title};
    std::vector<ColumnCurves> all;
    const Benchmark* benchmark = nullptr;
    for (const std::size_t column : drawableColumns(comparison, row, frame)) {
        const ComparisonColumn& shown = comparison.columns[column];
        benchmark = benchmark ? benchmark : findBenchmark(*shown.run, row.key.benchmark);
        frame.y = figureAxis(row.cells[column].result->unit);
        all.push_back({column, curvesOf(*shown.run, *shown.device, row.key)});
    }
    std::vector<Chart> charts;
    if (benchmark && benchmark->axis) {
        frame.x = {benchmark->axis->title, benchmark->axis->unit, AxisScale::Log2};
        for (const std::string& kind : kindsAmong(all))
            charts.push_back(curvesOfKind(frame, comparison, all, kind));
    } else {
        charts.push_back(barsOfKinds(frame, comparison, all));
    }
    std::erase_if(charts, [](const Chart& chart) {
        return std::ranges::none_of(chart.series,
                                    [](const Series& series) { return series.points.size() > 1; });
    });
    for (Chart& chart : charts) {
        // Levels of a hierarchy lie orders of magnitude apart.
        if (benchmark->traits.role == Role::CacheLatency)
            chart.y = {"Latency", chart.y.unit, AxisScale::Log10};
        fitAxesToAll(chart);
    }
    return charts;
}

std::vector<Chart> overlaidSweeps(const Comparison& comparison, const FigureRow& row) {
    Chart chart{.title = row.title + " by local size",
                .caption = "The band is the 95% interval of each median.",
                .x = {"Local size", "work-items", AxisScale::Log2}};
    bool shapes = false;
    bool hollow = false;
    for (const std::size_t column : drawableColumns(comparison, row, chart)) {
        const ComparisonColumn& shown = comparison.columns[column];
        const std::optional<SizeRanking> ranking = rankSizes(*shown.run, *shown.device, row.key);
        Series series = ranking ? sweepOfColumn(chart, comparison, column, *ranking) : Series{};
        if (series.points.empty())
            continue;
        shapes = shapes || ranking->dimensions > 1;
        hollow = hollow || std::ranges::any_of(series.points, &ChartPoint::hollow);
        chart.y = figureAxis(row.cells[column].result->unit);
        chart.series.push_back(std::move(series));
    }
    if (chart.empty())
        return {};
    chart.caption += shapes ? " Each point is the best shape with that many work-items." : "";
    chart.caption += hollow ? " Hollow points are never recommended." : "";
    fitAxesToAll(chart);
    return {chart};
}

std::vector<Chart> overlaidRooflines(const Comparison& comparison) {
    std::vector<std::pair<std::size_t, Roof>> roofs;
    Interval reach{HUGE_VAL, 0};
    for (std::size_t column = 0; column < comparison.columns.size(); ++column) {
        if (auto roof = roofOf(*comparison.columns[column].run, *comparison.columns[column].device)) {
            reach = {std::min(reach.low, roof->reach.low), std::max(reach.high, roof->reach.high)};
            roofs.emplace_back(column, std::move(*roof));
        }
    }
    if (roofs.empty())
        return {};
    Chart chart = roofs.front().second.frame();
    chart.title = "Rooflines";
    chart.caption =
        "Each roof is made of its device's measured peaks. Memory limits a kernel to the left of the "
        "corner, arithmetic to the right.";
    bool labelled = false;
    for (auto& [column, roof] : roofs) {
        noteMarks(chart, "The roof of " + comparison.columns[column].heading, {roof.memory, roof.compute});
        Series outline = seriesOfColumn(comparison, column, SeriesStyle::Outline);
        outline.points = roof.outline(reach);
        Series kernels = seriesOfColumn(comparison, column, SeriesStyle::Points);
        kernels.points = std::move(roof.kernels);
        for (Series* series : {&outline, &kernels}) {
            for (ChartPoint& point : series->points) {
                point.tip.insert(0, series->name + '\n');
                // A kernel is at the same x on every device, so one label names them all.
                point.label.erase(labelled ? 0 : std::min(point.label.rfind(", "), point.label.size()));
            }
        }
        chart.series.push_back(std::move(outline));
        if (kernels.points.empty())
            continue;
        chart.caption += labelled ? "" : " The points are real kernels.";
        labelled = true;
        chart.series.push_back(std::move(kernels));
    }
    fitAxes(chart);
    return {chart};
}

} // namespace clgauge
