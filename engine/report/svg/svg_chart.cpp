#include "report/svg/svg_chart.h"

#include "analysis/plot/colours.h"
#include "report/svg/svg_frame.h"
#include "report/svg/svg_labels.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

namespace clgauge {
namespace {

constexpr double chartWidth = 540;
constexpr double chartHeight = 290;

std::string hex(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

bool isBars(const Series& series) {
    return series.style == SeriesStyle::Bars || series.style == SeriesStyle::StackedBars;
}

/// Series of one colour differ in the shape of their markers as well as in their dashes.
Markup marker(const Series& series, double x, double y, const ChartPoint& point) {
    constexpr std::array shapes{"m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0", "m-3-3h6v6h-6z",
                                "m0-4.2l4 7h-8z", "m0-4l4 4l-4 4l-4-4z"};
    return Markup::of(R"(<path class="{}" d="M{:.1f} {:.1f}{}"><title>{}</title></path>)",
                      point.hollow ? "hollow" : "mark", x, y, shapes.at(series.dash % shapes.size()),
                      point.tip);
}

class Plot {
public:
    explicit Plot(const Chart& chart)
        : chart_(chart), frame_(chart.x, chart.y, chartWidth, chartHeight), labels_(frame_.plot()) {}

    Markup draw() {
        for (const Guide& guide : chart_.guides)
            drawGuide(guide);
        for (const Series& series : chart_.series) {
            svg_.add(R"(<g class="{}">)", colourClass(series.colour));
            if (series.style == SeriesStyle::Line)
                drawBand(series);
            if (series.style == SeriesStyle::Line || series.style == SeriesStyle::Outline)
                drawLine(series);
            if (isBars(series))
                drawBars(series);
            else if (series.style != SeriesStyle::Outline)
                drawMarkers(series);
            svg_.add("</g>");
        }
        placeLabels();
        return frame_.around(svg_.add("{}", labels_.markup()), chart_.title);
    }

private:
    void drawGuide(const Guide& guide) {
        Box line = frame_.plot();
        if (guide.vertical)
            line.left = line.right = frame_.x(guide.at);
        else
            line.top = line.bottom = frame_.y(guide.at);
        svg_.add(R"(<path class="guide" d="M{:.1f} {:.1f}L{:.1f} {:.1f}"/>)", line.left, line.top, line.right,
                 line.bottom);
        labels_.avoidLine(line.left, line.top, line.right, line.bottom);
    }

    void drawBand(const Series& series) {
        Markup corners;
        const auto corner = [&](const ChartPoint& point, double Interval::*end) {
            corners.add("{:.1f},{:.1f} ", frame_.x(point.x),
                        frame_.y(point.interval ? *point.interval.*end : point.y));
        };
        for (const ChartPoint& point : series.points)
            corner(point, &Interval::high);
        std::for_each(series.points.rbegin(), series.points.rend(),
                      [&](const ChartPoint& point) { corner(point, &Interval::low); });
        svg_.add(R"(<polygon class="band" points="{}"/>)", corners);
    }

    void drawLine(const Series& series) {
        Markup corners;
        const ChartPoint* previous = nullptr;
        for (const ChartPoint& point : series.points) {
            corners.add("{:.1f},{:.1f} ", frame_.x(point.x), frame_.y(point.y));
            if (previous)
                labels_.avoidLine(frame_.x(previous->x), frame_.y(previous->y), frame_.x(point.x),
                                  frame_.y(point.y));
            previous = &point;
        }
        svg_.add(R"(<polyline class="line dash{}" points="{}"/>)", series.dash, corners);
    }

    void drawErrorBar(double x, const std::optional<Interval>& interval) {
        if (interval)
            svg_.add(R"(<path class="error" d="M{:.1f} {:.1f}h6m-3 0V{:.1f}m-3 0h6"/>)", x - 3,
                     frame_.y(interval->low), frame_.y(interval->high));
    }

    void drawMarkers(const Series& series) {
        for (const ChartPoint& point : series.points) {
            const double x = frame_.x(point.x);
            const double y = frame_.y(point.y);
            if (series.style == SeriesStyle::Points)
                drawErrorBar(x, point.interval);
            svg_.add("{}", marker(series, x, y, point));
            labels_.avoid({x - 4, y - 4, x + 4, y + 4});
        }
    }

    void drawBars(const Series& series) {
        const bool stacked = series.style == SeriesStyle::StackedBars;
        const auto neighbours = static_cast<double>(
            stacked ? 1 : std::count_if(chart_.series.begin(), chart_.series.end(), [](const Series& other) {
                return other.style == SeriesStyle::Bars;
            }));
        const double place = stacked ? 0 : barsDrawn_++;
        const double category = frame_.plot().width() / (chart_.x.range.high - chart_.x.range.low);
        const double width = std::min(0.8 * category / neighbours, 56.0);
        for (const ChartPoint& point : series.points) {
            const double base = stacked ? std::exchange(stacks_[point.x], stacks_[point.x] + point.y) : 0;
            const double x = frame_.x(point.x) + (place - (neighbours - 1) / 2) * width;
            const double top = frame_.y(base + point.y);
            svg_.add(R"(<rect class="mark" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}">)"
                     "<title>{}</title></rect>",
                     x - 0.47 * width, top, 0.94 * width, std::max(frame_.y(base) - top, 0.0), point.tip);
            drawErrorBar(x, point.interval);
            if (!point.label.empty())
                labels_.aboveBar(point.label, x, point.interval ? frame_.y(point.interval->high) : top,
                                 neighbours > 1 ? width : category);
        }
    }

    void placeLabels() {
        for (const Series& series : chart_.series) {
            for (const ChartPoint& point : series.points) {
                if (!point.label.empty() && !isBars(series))
                    labels_.besidePoint(point.label, frame_.x(point.x), frame_.y(point.y));
            }
        }
        for (const Guide& guide : chart_.guides) {
            if (guide.vertical)
                labels_.alongVertical(guide.label, frame_.x(guide.at));
            else
                labels_.alongHorizontal(guide.label, frame_.y(guide.at));
        }
    }

    const Chart& chart_;
    Frame frame_;
    Labels labels_;
    Markup svg_;
    std::map<double, double> stacks_;
    double barsDrawn_ = 0;
};

Markup hatching(const Box& box) {
    Markup strokes;
    const double reach = std::min(box.width(), box.height()) / 2;
    for (const double share : {0.35, 0.7, 1.05})
        strokes.add("M{0:.1f} {1:.1f}m0 {4:.1f}l{4:.1f} -{4:.1f}M{2:.1f} {3:.1f}m0 -{4:.1f}l-{4:.1f} {4:.1f}",
                    box.left, box.top, box.right, box.bottom, share * reach);
    return Markup::of(R"(<path class="hatch" d="{}"/>)", strokes);
}

Markup heatMap(const Chart& chart) {
    const double height = std::clamp(52 + 26 * static_cast<double>(chart.y.categories.size()), 220.0, 420.0);
    const Frame frame(chart.x, chart.y, chartWidth, height);
    Markup cells;
    Markup outline;
    for (const HeatCell& cell : chart.cells) {
        const auto column = static_cast<double>(cell.column);
        const auto row = static_cast<double>(cell.row);
        const Box box{frame.x(column - 0.5) + 0.5, frame.y(row + 0.5) + 0.5, frame.x(column + 0.5) - 0.5,
                      frame.y(row - 0.5) - 0.5};
        const Markup place = Markup::of(R"(x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}")", box.left,
                                        box.top, box.width(), box.height());
        const char* ink = cell.share > 0.55 ? "bright" : "dim";
        cells.add(R"(<g class="cell {}"><title>{}</title><rect {} fill="{}"/>{})", cell.share ? ink : "void",
                  cell.tip, place, hex(heatColour(cell.share.value_or(0))),
                  cell.hollow ? hatching(box) : Markup());
        if (0.8 * textWidth(cell.label) <= box.width())
            cells.add(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="middle">{}</text>)", frame.x(column),
                      frame.y(row) + 3.5, cell.label);
        cells.add("</g>");
        if (cell.best)
            outline.add(R"(<rect class="best" {}/>)", place);
    }
    return frame.around(cells.add("{}", outline), chart.title, false);
}

Markup legendOf(const Chart& chart) {
    Markup legend;
    std::set<std::string_view> named;
    for (const Series& series : chart.series) {
        if (chart.series.size() == 1 && chart.title.ends_with(series.name))
            return legend;
        if (series.name.empty() || !named.insert(series.name).second)
            continue;
        Markup key;
        if (isBars(series))
            key.add(R"(<rect class="mark" x="14" y="1" width="10" height="10"/>)");
        if (series.style == SeriesStyle::Line || series.style == SeriesStyle::Outline)
            key.add(R"(<path class="line dash{}" d="M0 6h26"/>)", series.dash);
        if (series.style == SeriesStyle::Line || series.style == SeriesStyle::Points)
            key.add("{}", marker(series, series.style == SeriesStyle::Line ? 13 : 20, 6, {}));
        legend.add(R"(<span><svg class="key {}" viewBox="0 0 26 12">{}</svg>{}</span>)",
                   colourClass(series.colour), key, series.name);
    }
    return legend.empty() ? legend : Markup::of(R"(<p class="legend">{}</p>)", legend);
}

} // namespace

std::string colourClass(std::size_t colour) {
    return fmt::format("c{}", colour % colourCount);
}

Markup colourRules() {
    const auto rules = [](Theme theme) {
        Markup text;
        for (std::size_t colour = 0; colour < colourCount; ++colour)
            text.add(".{}{{color:{}}}", colourClass(colour), hex(colourOf(colour, theme)));
        return text;
    };
    return Markup::of("{}\n@media screen and (prefers-color-scheme:dark){{{}}}\n", rules(Theme::Light),
                      rules(Theme::Dark));
}

Markup chartFigure(const Chart& chart) {
    return Markup::of("<figure><h4>{}</h4>{}{}<figcaption>{}</figcaption></figure>\n", chart.title,
                      legendOf(chart), chart.cells.empty() ? Plot(chart).draw() : heatMap(chart),
                      chart.caption);
}

} // namespace clgauge
