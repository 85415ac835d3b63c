#include "analysis/plot/heat_map_layout.h"

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

constexpr double smallestCellText = 0.65;
constexpr Colour bestCellFrame{0xe5, 0x34, 0x2c};

Box boxOfCell(const HeatCell& cell, const Axes& axes) {
    const auto column = static_cast<double>(cell.column);
    const auto row = static_cast<double>(cell.row);
    const Box whole{axes.x(column - 0.5), axes.y(row + 0.5), axes.x(column + 0.5), axes.y(row - 0.5)};
    return whole.grown(-std::min({1.0, whole.width() / 16, whole.height() / 16}));
}

/// How far the cell's number must shrink to fit.
double fittingScale(const HeatCell& cell, const Box& box, const TextMeasure& text) {
    return std::min({1.0, (box.width() - 3) / std::max(text.width(cell.label), 1.0),
                     box.height() / (0.8 * text.lineHeight)});
}

/// Across two corners, so that the number stays clear.
void addHatching(std::vector<Shape>& shapes, const Box& box, Colour ink) {
    for (const double share : {0.18, 0.35, 0.52}) {
        const double reach = share * std::min(box.width(), box.height());
        shapes.push_back(
            {Look::Hatch, Corners{{box.left, box.top + reach}, {box.left + reach, box.top}}, ink});
        shapes.push_back(
            {Look::Hatch, Corners{{box.right, box.bottom - reach}, {box.right - reach, box.bottom}}, ink});
    }
}

constexpr double scaleGap = 10;
constexpr double scaleBarWidth = 10;

/// Where two labels would collide, the earlier stays.
void addColourScale(std::vector<Shape>& shapes, const Chart& chart, const Axes& axes) {
    const double line = axes.text().lineHeight;
    const Box bar{std::round(axes.plot().right + scaleGap), std::round(axes.plot().top),
                  std::round(axes.plot().right + scaleGap) + scaleBarWidth, std::round(axes.plot().bottom)};
    const auto heightOf = [&](double share) { return std::round(std::lerp(bar.bottom, bar.top, share)); };
    constexpr int steps = 48;
    // Each reaches under the next, or a scaled picture would show seams.
    for (int step = 0; step < steps; ++step)
        shapes.push_back({Look::Mark,
                          Box{bar.left, heightOf(std::min(step + 2.0, 1.0 * steps) / steps), bar.right,
                              heightOf(1.0 * step / steps)},
                          heatColour((step + 0.5) / steps)});
    std::vector<double> taken;
    for (const Tick& tick : chart.cellScale) {
        const double y = heightOf(tick.at);
        if (std::any_of(taken.begin(), taken.end(), [&](double other) { return std::abs(other - y) < line; }))
            continue;
        taken.push_back(y);
        shapes.push_back({Look::Submitted, Box{bar.right, y, bar.right + 3, y + 1}});
        shapes.push_back({Look::Tick, Lettering{tick.label, {bar.right + 6, y}, Lettering::Anchor::Start}});
    }
    const double right = axes.plot().right + colourScaleWidth(chart, axes.text());
    shapes.push_back(
        {Look::Tick,
         Lettering{.text = chart.cellUnit, .at = {right - line / 2, bar.centre().y}, .upright = true}});
}

} // namespace

double colourScaleWidth(const Chart& chart, const TextMeasure& text) {
    double widest = 0;
    for (const Tick& tick : chart.cellScale)
        widest = std::max(widest, text.width(tick.label));
    return chart.cellScale.empty() ? 0 : std::ceil(scaleGap + scaleBarWidth + 9 + widest + text.lineHeight);
}

Drawing layOutHeatMap(const Chart& chart, const Axes& axes) {
    const std::vector<HeatCell>& cells = chart.cells;
    Drawing drawing = axes.draw();
    std::vector<Shape>& shapes = drawing.clipped;
    const auto inView = [&](const Box& box) { return sharedArea(box, axes.plot()) > 0; };
    double scale = 1;
    for (const HeatCell& cell : cells) {
        if (const Box box = boxOfCell(cell, axes); inView(box))
            scale = std::max(std::min(scale, fittingScale(cell, box, axes.text())), smallestCellText);
    }

    std::vector<Shape> overAll;
    for (const HeatCell& cell : cells) {
        const Box box = boxOfCell(cell, axes);
        if (!inView(box))
            continue;
        const Colour ink = !cell.share          ? Colour{0x80, 0x88, 0x92}
                           : *cell.share > 0.55 ? Colour{0x11, 0x11, 0x11}
                                                : Colour{0xff, 0xff, 0xff};
        shapes.push_back(
            {cell.share ? Look::Mark : Look::Grid, box, heatColour(cell.share.value_or(0)), cell.tip});
        if (cell.hollow)
            addHatching(shapes, box, ink);
        if (cell.best)
            overAll.push_back({Look::Best, box.grown(0.5), bestCellFrame});
        if (cell.label.empty())
            continue;
        if (fittingScale(cell, box, axes.text()) >= scale)
            shapes.push_back({cell.share ? Look::Mark : Look::Tick,
                              Lettering{.text = cell.label, .at = box.centre(), .scale = scale}, ink});
        else if (cell.best)
            drawing.front.push_back({Look::Label, Lettering{cell.label, box.centre()}});
    }
    shapes.insert(shapes.end(), overAll.begin(), overAll.end());
    if (!chart.cellScale.empty())
        addColourScale(drawing.back, chart, axes);
    return drawing;
}

} // namespace clgauge
