#include "analysis/plot/chart_layout.h"

#include "analysis/plot/heat_map_layout.h"
#include "analysis/plot/label_placer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace clgauge {
namespace {

bool hasLine(const Series& series) {
    return series.style == SeriesStyle::Line || series.style == SeriesStyle::Outline;
}

// Series of one colour differ in their dashes, in the shape of their markers, or in how pale their bars are.

Shape lineShape(const Series& series, Corners corners) {
    return {Look::Line, std::move(corners), series.colour, {}, series.dash};
}

Shape barShape(const Series& series, Box box, const std::string& tip) {
    constexpr std::array opacities{1.0, 0.6, 0.35, 0.2};
    return {Look::Mark, box, series.colour, tip, 0, opacities.at(series.dash % opacities.size())};
}

Shape markerShape(const Series& series, Spot at, const ChartPoint& point) {
    const bool crowded = series.style == SeriesStyle::Line || series.points.size() > 60;
    const double radius = crowded && !point.hollow ? 2.7 : 3.4;
    const double far = 1.3 * radius;
    const auto [x, y] = at;
    Shape shape{point.hollow ? Look::Hollow : Look::Mark, Disc{at, radius}, series.colour, point.tip};
    if (series.style == SeriesStyle::Outline)
        shape.look = Look::Target;
    else if (series.dash % 4 == 1)
        shape.form = Box{x, y, x, y}.grown(0.92 * radius);
    else if (series.dash % 4 == 2)
        shape.form = Corners{{x, y - far}, {x + far, y + radius}, {x - far, y + radius}};
    else if (series.dash % 4 == 3)
        shape.form = Corners{{x, y - far}, {x + far, y}, {x, y + far}, {x - far, y}};
    return shape;
}

class SeriesLayout {
public:
    SeriesLayout(const Chart& chart, const Axes& axes)
        : chart_(chart), axes_(axes), plot_(axes.plot()), drawing_(axes.draw()),
          placer_({plot_.left, plot_.top - chartHeadroom, plot_.right, plot_.bottom}, axes.text()) {}

    Drawing draw() && {
        for (const Series& series : chart_.series) {
            if (hasLine(series))
                addLine(series);
            if (isBars(series))
                addBars(series);
            else
                addMarkers(series);
        }
        for (const Guide& guide : chart_.guides)
            addGuide(guide);
        addLabels();
        return std::move(drawing_);
    }

private:
    struct Labelled {
        std::string text;
        Spot at;
        bool bar = false;
    };

    void addLine(const Series& series) {
        Corners line;
        Corners band;
        Corners below;
        for (const ChartPoint& point : series.points) {
            const Interval interval = point.interval.value_or(Interval{point.y, point.y});
            line.push_back(axes_.at(point.x, point.y));
            band.push_back(axes_.at(point.x, interval.high));
            below.push_back(axes_.at(point.x, interval.low));
        }
        band.insert(band.end(), below.rbegin(), below.rend());
        if (series.style == SeriesStyle::Line)
            drawing_.clipped.push_back({Look::Band, std::move(band), series.colour});
        placer_.avoid(line);
        drawing_.clipped.push_back(lineShape(series, std::move(line)));
    }

    void addErrorBar(double x, const std::optional<Interval>& interval) {
        if (!interval)
            return;
        const double low = axes_.y(interval->low);
        const double high = axes_.y(interval->high);
        drawing_.clipped.push_back(
            {Look::Error,
             Corners{{x - 3, low}, {x + 3, low}, {x, low}, {x, high}, {x - 3, high}, {x + 3, high}}});
    }

    void addMarkers(const Series& series) {
        // One marker to a pixel, so that drawing costs no more however many points there are.
        std::set<std::tuple<long, long, bool>> marked;
        for (const ChartPoint& point : series.points) {
            const Spot at = axes_.at(point.x, point.y);
            if (series.style == SeriesStyle::Points)
                addErrorBar(at.x, point.interval);
            if (!drawing_.clip.contains(at))
                continue;
            if (!point.label.empty())
                labelled_.push_back({point.label, at});
            if (!marked.emplace(std::lround(at.x), std::lround(at.y), point.hollow).second)
                continue;
            drawing_.front.push_back(markerShape(series, at, point));
            placer_.avoid(Box{at.x, at.y, at.x, at.y}.grown(4));
        }
    }

    /// The pixels that the bars of one x share. Those of a histogram all but touch.
    double slotOf(const Series& series) const {
        if (!chart_.x.categories.empty())
            return 0.8 * plot_.width() / (axes_.xAt(plot_.right) - axes_.xAt(plot_.left));
        return series.points.size() > 1 ? axes_.x(series.points[1].x) - axes_.x(series.points[0].x)
                                        : plot_.width() / 3;
    }

    void addBars(const Series& series) {
        constexpr double widest = 64;
        const bool stacked = series.style == SeriesStyle::StackedBars;
        const auto abreast = static_cast<double>(
            stacked ? 1 : std::count_if(chart_.series.begin(), chart_.series.end(), [](const Series& other) {
                return other.style == SeriesStyle::Bars;
            }));
        const double width = std::min(slotOf(series) / abreast, widest);
        const double shift = stacked ? 0 : (barsAdded_++ - (abreast - 1) / 2) * width;
        const double half = std::max(width - 1, 1.0) / 2;
        for (const ChartPoint& point : series.points) {
            const double base =
                stacked ? std::exchange(stacks_[point.x], stacks_[point.x] + point.y) : chart_.barBase;
            const Spot top{axes_.x(point.x) + shift, axes_.y(stacked ? base + point.y : point.y)};
            const double foot = std::min(axes_.y(base), plot_.bottom);
            const bool hangs = !stacked && point.y < base;
            // One that is level with a base above the axis must still be seen.
            const double least = chart_.barBase != 0 && std::abs(foot - top.y) < 2 ? 1 : 0;
            const Box bar{top.x - half, (hangs ? foot : top.y) - least, top.x + half,
                          std::max(foot, top.y) + least};
            drawing_.clipped.push_back(barShape(series, bar, point.tip));
            placer_.avoid(bar);
            addErrorBar(top.x, point.interval);
            if (!drawing_.clip.contains(top))
                continue;
            if (point.hollow)
                drawing_.front.push_back({Look::Hollow, Disc{top, 3.4}, series.colour, point.tip});
            const Interval reach = point.interval.value_or(Interval{point.y, point.y});
            const double tip = point.interval ? axes_.y(hangs ? reach.low : reach.high) : top.y;
            // A label below a bar is one above a place further down.
            if (!point.label.empty())
                labelled_.push_back(
                    {point.label, {top.x, hangs ? tip + axes_.text().lineHeight + 3 : tip}, true});
        }
    }

    /// Through the middle of a row of pixels, to be sharp.
    double placeOf(const Guide& guide) const {
        return std::floor(guide.vertical ? axes_.x(guide.at) : axes_.y(guide.at)) + 0.5;
    }

    void addGuide(const Guide& guide) {
        const double at = placeOf(guide);
        const Corners line = guide.vertical ? Corners{{at, plot_.top}, {at, plot_.bottom}}
                                            : Corners{{plot_.left, at}, {plot_.right, at}};
        placer_.avoid(line);
        drawing_.clipped.push_back({.look = Look::Guide, .form = line, .dash = 1});
        if (!guide.tip.empty())
            drawing_.clipped.push_back(
                {Look::Target, Box{line[0].x, line[0].y, line[0].x, line[0].y}.grown(8), greyHue, guide.tip});
    }

    void addLabels() {
        for (const auto& [text, at, bar] : labelled_) {
            if (bar)
                placer_.aboveBar(text, at);
            else
                placer_.besidePoint(text, at);
        }
        for (const Guide& guide : chart_.guides) {
            const double at = placeOf(guide);
            if (guide.vertical && drawing_.clip.contains({at, plot_.top}))
                placer_.alongVertical(guide.label, at);
            if (!guide.vertical && drawing_.clip.contains({plot_.left, at}))
                placer_.alongHorizontal(guide.label, at);
        }
        drawing_.front.insert(drawing_.front.end(), placer_.labels().begin(), placer_.labels().end());
    }

    const Chart& chart_;
    const Axes& axes_;
    Box plot_;
    Drawing drawing_;
    LabelPlacer placer_;
    std::vector<Labelled> labelled_;
    std::map<double, double> stacks_;
    double barsAdded_ = 0;
};

} // namespace

Axes axesWithin(const Chart& chart, Box whole, const TextMeasure& text) {
    // The axes leave a margin of their own, which the scale can use.
    constexpr double margin = 12;
    whole.right -= std::max(colourScaleWidth(chart, text) - margin, 0.0);
    return {chart.x, chart.y, whole, text};
}

Drawing layOut(const Chart& chart, const Axes& axes) {
    if (chart.empty())
        return {};
    return chart.cells.empty() ? SeriesLayout(chart, axes).draw() : layOutHeatMap(chart, axes);
}

std::vector<LegendEntry> legendOf(const Chart& chart) {
    if (chart.series.size() == 1 && chart.title.find(chart.series.front().name) != std::string::npos)
        return {};
    const auto [x, y] = LegendEntry::keyBox.centre();
    std::vector<LegendEntry> legend;
    std::set<std::string_view> named;
    for (const Series& series : chart.series) {
        if (series.name.empty() || !named.insert(series.name).second)
            continue;
        legend.push_back({series.name});
        std::vector<Shape>& key = legend.back().key.front;
        if (hasLine(series))
            key.push_back(lineShape(series, {{0, y}, {2 * x, y}}));
        // A key without a line stands close to its name.
        key.push_back(isBars(series) ? barShape(series, {x + 1, y - 5, x + 11, y + 5}, {})
                                     : markerShape(series, {hasLine(series) ? x : x + 6, y}, {}));
    }
    return legend;
}

} // namespace clgauge
