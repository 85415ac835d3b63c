#include "report/svg/svg_frame.h"

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

double shareAlong(const ChartAxis& axis, double value) {
    const auto placed = [&](double at) { return axis.scale == AxisScale::Linear ? at : std::log(at); };
    const double share =
        (placed(value) - placed(axis.range.low)) / (placed(axis.range.high) - placed(axis.range.low));
    return share > 0 ? std::min(share, 1.0) : 0;
}

} // namespace

double textWidth(std::string_view text) {
    const auto startsCharacter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80; };
    return 6.6 * static_cast<double>(std::count_if(text.begin(), text.end(), startsCharacter));
}

Frame::Frame(const ChartAxis& x, const ChartAxis& y, double width, double height, double leastLeft)
    : x_(x), y_(y), width_(width), height_(height),
      yTicks_(ticksFor(y, y.range, static_cast<std::size_t>(height / (y.categories.empty() ? 36 : 16)))),
      plot_{leastLeft, 8, width - 20, height - (x.title.empty() ? 24 : 44)} {
    for (const Tick& tick : yTicks_)
        plot_.left = std::max(plot_.left, textWidth(tick.label) + 30);
}

double Frame::x(double value) const {
    return std::lerp(plot_.left, plot_.right, shareAlong(x_, value));
}

double Frame::y(double value) const {
    return std::lerp(plot_.bottom, plot_.top, shareAlong(y_, value));
}

std::vector<Tick> Frame::fittingTicks() const {
    const auto collide = [&](const Tick& one, const Tick& next) {
        return x(next.at) - x(one.at) < (textWidth(one.label) + textWidth(next.label)) / 2 + 6;
    };
    for (std::size_t most = x_.categories.empty() ? 13 : 24;; --most) {
        std::vector<Tick> ticks = ticksFor(x_, x_.range, most);
        if (std::adjacent_find(ticks.begin(), ticks.end(), collide) == ticks.end())
            return ticks;
    }
}

Markup Frame::around(const Markup& contents, std::string_view description, bool grid) const {
    Markup svg = Markup::of(R"(<svg class="chart" viewBox="0 0 {:.0f} {:.0f}" role="img" aria-label="{}">)",
                            width_, height_, description);
    for (const Tick& tick : yTicks_) {
        if (grid)
            svg.add(R"(<path class="grid" d="M{:.1f} {:.1f}H{:.1f}"/>)", plot_.left, y(tick.at), plot_.right);
        svg.add(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="end">{}</text>)", plot_.left - 7, y(tick.at) + 4,
                tick.label);
    }
    for (const Tick& tick : fittingTicks()) {
        if (grid && x_.categories.empty())
            svg.add(R"(<path class="grid" d="M{:.1f} {:.1f}V{:.1f}"/>)", x(tick.at), plot_.top, plot_.bottom);
        svg.add(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="middle">{}</text>)",
                std::min(x(tick.at), width_ - textWidth(tick.label) / 2), plot_.bottom + 17, tick.label);
    }
    if (grid)
        svg.add(R"(<path class="axis" d="M{:.1f} {:.1f}H{:.1f}"/>)", plot_.left, plot_.bottom, plot_.right);
    svg.add(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="middle">{}</text>)", (plot_.left + plot_.right) / 2,
            height_ - 6, axisLabel(x_));
    svg.add(R"svg(<text transform="translate(12 {:.1f}) rotate(-90)" text-anchor="middle">{}</text>)svg",
            (plot_.top + plot_.bottom) / 2, axisLabel(y_));
    return svg.add("{}</svg>\n", contents);
}

} // namespace clgauge
