#include "report/svg/svg_figures.h"

#include "analysis/plot/chart_layout.h"
#include "analysis/timeline/timeline_layout.h"
#include "report/svg/svg_drawing.h"

#include <algorithm>

namespace clgauge {
namespace {

Markup figureAround(const Drawing& drawing, double width, double height, const std::string& title,
                    const Markup& legend, const std::string& caption) {
    return Markup::of(R"(<figure><h4>{0}</h4>{1}<svg class="chart" viewBox="0 0 {2:.0f} {3:.0f}" role="img" )"
                      "aria-label=\"{0}\">{4}</svg>\n<figcaption>{5}</figcaption></figure>\n",
                      title, legend, width, height, svgOf(drawing), caption);
}

/// As text of the page, which wraps to any width.
Markup legendParagraph(const Chart& chart) {
    Markup entries;
    for (const auto& [name, key] : legendOf(chart))
        entries.add(R"(<span><svg class="key" width="{}" height="{}">{}</svg>{}</span>)",
                    LegendEntry::keyBox.width(), LegendEntry::keyBox.height(), svgOf(key), name);
    return entries.empty() ? entries : Markup::of(R"(<p class="legend">{}</p>)", entries);
}

} // namespace

Markup chartFigure(const Chart& chart) {
    constexpr double width = 540;
    const auto rows = static_cast<double>(chart.y.categories.size());
    const double height = chart.cells.empty() ? 290 : std::clamp(52 + 26 * rows, 220.0, 420.0);
    const Axes axes(chart.x, chart.y, {0, chartHeadroom, width, height}, svgTextMeasure());
    return figureAround(layOut(chart, axes), width, height, chart.title, legendParagraph(chart),
                        chart.caption);
}

Markup timelineFigure(const Timeline& timeline, const std::string& title, std::size_t device) {
    constexpr double width = 1110;
    const auto layout = TimelineLayout::whole(timeline, width, svgTextMeasure());
    return figureAround(layout.draw(device, TimelineLayout::Tips::With), width, layout.wholeHeight(), title,
                        {}, timeline.caption);
}

} // namespace clgauge
