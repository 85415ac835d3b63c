#include "analysis/plot/axes.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace clgauge {
namespace {

double placeAlong(const ChartAxis& axis, double value, double from, double to) {
    const auto scaled = [&](double at) { return axis.scale == AxisScale::Linear ? at : std::log(at); };
    const double share =
        (scaled(value) - scaled(axis.range.low)) / (scaled(axis.range.high) - scaled(axis.range.low));
    // Far out of view, pixels would overflow a painter's integers.
    constexpr double reach = 30000;
    return std::isnan(share) ? from : std::clamp(from + share * (to - from), -reach, reach);
}

double valueAlong(const ChartAxis& axis, double share) {
    const auto [low, high] = axis.range;
    return axis.scale == AxisScale::Linear ? std::lerp(low, high, share) : low * std::pow(high / low, share);
}

/// On two lines if one would be longer than `room`, as it is beside a low plot.
std::vector<std::string> foldedTitle(const std::string& title, double room, const TextMeasure& text) {
    const std::size_t space = std::min(title.find(' ', title.size() / 2 - 2), title.rfind(' '));
    if (space == std::string::npos || text.width(title) <= room)
        return {title};
    return {title.substr(0, space), title.substr(space + 1)};
}

std::size_t ticksWithin(double length, double pitch, double most) {
    return static_cast<std::size_t>(std::clamp(length / pitch, 3.0, most));
}

} // namespace

Axes::Axes(ChartAxis x, ChartAxis y, Box whole, TextMeasure text)
    : x_(std::move(x)), y_(std::move(y)), whole_(whole), text_(std::move(text)), plot_(whole) {
    const double line = text_.lineHeight;
    plot_.bottom = std::max(whole.bottom - (x_.title.empty() ? line + 7 : 2 * line + 11), whole.top + 1);
    ticksUp_ = ticksFor(y_, y_.range,
                        y_.categories.empty() ? ticksWithin(plot_.height(), 1.5 * line, 10)
                                              : ticksWithin(plot_.height(), 0.75 * line, 64));
    if (!y_.title.empty())
        titleUp_ = foldedTitle(axisLabel(y_), plot_.height() + line, text_);
    double widest = 0;
    for (const Tick& tick : ticksUp_)
        widest = std::max(widest, text_.width(tick.label));
    plot_.left += std::ceil(static_cast<double>(titleUp_.size()) * line + widest + 14);
    plot_.right = std::max(whole.right - 16, plot_.left + 1);
}

double Axes::x(double value) const {
    return placeAlong(x_, value, plot_.left, plot_.right);
}

double Axes::y(double value) const {
    return placeAlong(y_, value, plot_.bottom, plot_.top);
}

double Axes::xAt(double place) const {
    return valueAlong(x_, (place - plot_.left) / plot_.width());
}

double Axes::yAt(double place) const {
    return valueAlong(y_, (plot_.bottom - place) / plot_.height());
}

double Axes::placeOf(const Tick& tick) const {
    const double half = text_.width(tick.label) / 2;
    return std::max(std::min(x(tick.at), whole_.right - half), half);
}

bool Axes::collide(const Tick& one, const Tick& next) const {
    return placeOf(next) - placeOf(one) < (text_.width(one.label) + text_.width(next.label)) / 2 + 6;
}

std::vector<Tick> Axes::ticksAcross() const {
    std::size_t most = x_.categories.empty()
                           ? ticksWithin(plot_.width(), x_.scale == AxisScale::Linear ? 50 : 36, 16)
                           : ticksWithin(plot_.width(), 18, 64);
    for (;; most -= 1 + most / 16) {
        std::vector<Tick> ticks = ticksFor(x_, x_.range, most);
        if (std::adjacent_find(ticks.begin(), ticks.end(), std::bind_front(&Axes::collide, this)) ==
            ticks.end())
            return ticks;
    }
}

Drawing Axes::draw() const {
    const double line = text_.lineHeight;
    std::vector<Shape> shapes;
    const auto write = [&](Lettering lettering) { shapes.push_back({Look::Tick, std::move(lettering)}); };
    for (const Tick& tick : ticksUp_) {
        const double at = std::round(y(tick.at));
        if (y_.categories.empty())
            shapes.push_back({Look::Grid, Box{plot_.left, at, plot_.right, at + 1}});
        write({tick.label, {plot_.left - 6, at}, Lettering::Anchor::End});
    }
    std::vector<Tick> across = ticksAcross();
    // A number that is left out can be told from its neighbours, and a name cannot. So crowded names take
    // turns on two lines, the second being the title's.
    bool staggered = false;
    if (!x_.categories.empty() && !x_.title.empty() &&
        x_.categories.front().find_first_of("0123456789") != 0) {
        std::vector<Tick> all = ticksFor(x_, x_.range, x_.categories.size() + 1);
        staggered = all.size() > across.size();
        for (std::size_t index = 2; index < all.size(); ++index)
            staggered = staggered && !collide(all[index - 2], all[index]);
        if (staggered)
            across = std::move(all);
    }
    for (std::size_t index = 0; index < across.size(); ++index) {
        const Tick& tick = across[index];
        const double at = std::round(x(tick.at));
        if (x_.categories.empty())
            shapes.push_back({Look::Grid, Box{at, plot_.top, at + 1, plot_.bottom}});
        const double drop = staggered && index % 2 == 1 ? line : 0;
        write({tick.label, {placeOf(tick), plot_.bottom + 5 + line / 2 + drop}});
    }
    if (y_.categories.empty())
        shapes.push_back({Look::Axis, Box{plot_.left, plot_.bottom, plot_.right, plot_.bottom + 1}});
    if (!x_.title.empty() && !staggered)
        write({axisLabel(x_), {plot_.centre().x, whole_.bottom - 2 - line / 2}});
    double left = whole_.left + 2;
    for (const std::string& part : titleUp_) {
        write({.text = part, .at = {left + line / 2, plot_.centre().y}, .upright = true});
        left += line;
    }
    return {std::move(shapes), plot_.grown(1)};
}

} // namespace clgauge
