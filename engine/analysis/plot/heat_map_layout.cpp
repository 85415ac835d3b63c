#include "analysis/plot/heat_map_layout.h"

#include <algorithm>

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

} // namespace

Drawing layOutHeatMap(const std::vector<HeatCell>& cells, const Axes& axes) {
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
        if (fittingScale(cell, box, axes.text()) >= scale)
            shapes.push_back({cell.share ? Look::Mark : Look::Tick,
                              Lettering{.text = cell.label, .at = box.centre(), .scale = scale}, ink});
        else if (cell.best)
            drawing.front.push_back({Look::Label, Lettering{cell.label, box.centre()}});
    }
    shapes.insert(shapes.end(), overAll.begin(), overAll.end());
    return drawing;
}

} // namespace clgauge
