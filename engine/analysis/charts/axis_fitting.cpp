#include "analysis/charts/axis_fitting.h"

#include "text/figures.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace clgauge {
namespace {

/// The least and the greatest of the values that an axis can show.
class Extent {
public:
    explicit Extent(const ChartAxis& axis) : linear_(axis.scale == AxisScale::Linear) {}

    void add(double value) {
        if (std::abs(value) < 1e100 && (linear_ || value > 1e-100))
            span_ = {std::min(span_.low, value), std::max(span_.high, value)};
    }

    Interval span() const { return span_.low <= span_.high ? span_ : Interval{1, 1}; }

    /// Widened at each end by a share of its length.
    Interval padded(double below, double above) const {
        const auto [low, high] = span();
        if (!linear_) {
            const double ratio = std::max(high / low, 4.0);
            return {low / std::pow(ratio, below), high * std::pow(ratio, above)};
        }
        const double length = high > low ? high - low : std::max(std::abs(high), 1.0);
        return {low - below * length, high + above * length};
    }

private:
    bool linear_;
    Interval span_{HUGE_VAL, -HUGE_VAL};
};

Extent heightsOf(const Chart& chart) {
    Extent heights(chart.y);
    std::map<double, double> stacks;
    for (const Series& series : chart.series) {
        for (const ChartPoint& point : series.points) {
            heights.add(series.style == SeriesStyle::StackedBars ? stacks[point.x] += point.y : point.y);
            // One wild sample must not flatten everything else.
            if (point.interval) {
                heights.add(std::max(point.interval->low, point.y / 1.5));
                heights.add(std::min(point.interval->high, point.y * 1.5));
            }
        }
    }
    for (const Guide& guide : chart.guides) {
        if (!guide.vertical)
            heights.add(guide.at);
    }
    if (chart.barBase != 0)
        heights.add(chart.barBase);
    return heights;
}

Extent positionsOf(const Chart& chart) {
    Extent positions(chart.x);
    for (const Series& series : chart.series) {
        const bool bars = isBars(series);
        for (const ChartPoint& point : series.points) {
            positions.add(point.x - (bars ? 0.5 : 0));
            positions.add(point.x + (bars ? 0.5 : 0));
        }
    }
    for (const Guide& guide : chart.guides) {
        if (guide.vertical)
            positions.add(guide.at);
    }
    return positions;
}

void rescale(Chart& chart) {
    const ScaledUnit scaled = unitFor(heightsOf(chart).span().high, chart.y.unit);
    chart.y.unit = scaled.unit;
    for (Series& series : chart.series) {
        for (ChartPoint& point : series.points) {
            point.y *= scaled.factor;
            if (point.interval)
                point.interval = {point.interval->low * scaled.factor, point.interval->high * scaled.factor};
        }
    }
    for (Guide& guide : chart.guides)
        guide.at *= guide.vertical ? 1 : scaled.factor;
}

Interval categoryRange(const ChartAxis& axis) {
    return {-0.5, static_cast<double>(axis.categories.size()) - 0.5};
}

bool fitTogether(const std::vector<std::pair<std::string, Chart>>& charts) {
    const Chart& first = charts.front().second;
    Interval tops{HUGE_VAL, 0};
    for (const auto& [device, chart] : charts) {
        if (chart.series.size() != 1 || !chart.guides.empty() || chart.x.categories != first.x.categories ||
            chart.y.unit != first.y.unit || chart.caption != first.caption)
            return false;
        const double top = heightsOf(chart).span().high;
        tops = {std::min(tops.low, top), std::max(tops.high, top)};
    }
    return tops.high <= 10 * tops.low;
}

} // namespace

void fitAxes(Chart& chart, Baseline baseline) {
    chart.x.range =
        chart.x.categories.empty() ? positionsOf(chart).padded(0.03, 0.03) : categoryRange(chart.x);
    if (!chart.y.categories.empty()) {
        chart.y.range = categoryRange(chart.y);
        return;
    }
    if (chart.y.scale != AxisScale::Linear) {
        chart.y.range = heightsOf(chart).padded(0.08, 0.12);
        return;
    }
    if (chart.y.unit != "×")
        rescale(chart);
    Extent heights = heightsOf(chart);
    const double middle = (heights.span().low + heights.span().high) / 2;
    heights.add(baseline == Baseline::Zero ? chart.barBase : 0.95 * middle);
    heights.add(1.05 * middle);
    // Room above for the labels of points and guides.
    chart.y.range = heights.padded(0.08, 0.14);
    chart.y.range.low = std::max(chart.y.range.low, std::min(heights.span().low, 0.0));
}

void fitAxesToAll(Chart& chart) {
    Extent tops(chart.y);
    for (const Series& series : chart.series) {
        double top = 0;
        for (const ChartPoint& point : series.points)
            top = std::max(top, point.y);
        if (top > 0)
            tops.add(top);
    }
    const bool apart = tops.span().high > 20 * tops.span().low;
    chart.y.scale = apart ? AxisScale::Log10 : chart.y.scale;
    fitAxes(chart);
    if (!apart)
        return;
    chart.caption += " The scale is logarithmic.";
    // The lowest bar needs some height too.
    if (chart.series.front().style == SeriesStyle::Bars)
        chart.y.range.low /= 2;
}

std::vector<Chart> perDeviceOrTogether(std::vector<std::pair<std::string, Chart>> charts, Baseline baseline) {
    std::vector<Chart> finished;
    const bool together = charts.size() > 1 && fitTogether(charts);
    for (auto& [device, chart] : charts) {
        if (!together)
            chart.title += ": " + device;
        else
            chart.series.front().name = device;
        if (!together || finished.empty())
            finished.push_back(std::move(chart));
        else
            finished.front().series.push_back(std::move(chart.series.front()));
    }
    for (Chart& chart : finished)
        fitAxes(chart, baseline);
    return finished;
}

} // namespace clgauge
