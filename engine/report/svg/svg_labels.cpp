#include "report/svg/svg_labels.h"

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

constexpr double lineHeight = 14;

double sharedArea(const Box& a, const Box& b) {
    return std::max(0.0, std::min(a.right, b.right) - std::max(a.left, b.left)) *
           std::max(0.0, std::min(a.bottom, b.bottom) - std::max(a.top, b.top));
}

Box lying(std::string_view text, double left, double top) {
    return {left, top, left + textWidth(text), top + lineHeight};
}

} // namespace

void Labels::avoid(Box box) {
    taken_.push_back(box);
}

void Labels::avoidLine(double fromX, double fromY, double toX, double toY) {
    const int steps = static_cast<int>(std::hypot(toX - fromX, toY - fromY) / 6) + 1;
    for (int step = 0; step <= steps; ++step) {
        const double x = fromX + (toX - fromX) * step / steps;
        const double y = fromY + (toY - fromY) * step / steps;
        avoid({x - 1.5, y - 1.5, x + 1.5, y + 1.5});
    }
}

Box Labels::choose(const std::vector<Box>& candidates) {
    const auto cost = [&](const Box& box) {
        double hidden = 10 * (box.width() * box.height() - sharedArea(box, plot_));
        for (const Box& other : taken_)
            hidden += sharedArea(box, other);
        return std::round(hidden);
    };
    const Box best = *std::min_element(candidates.begin(), candidates.end(),
                                       [&](const Box& a, const Box& b) { return cost(a) < cost(b); });
    avoid(best);
    return best;
}

void Labels::write(std::string_view text, Box box, const char* look) {
    markup_.add(R"(<text class="{}" x="{:.1f}" y="{:.1f}" text-anchor="middle">{}</text>)", look,
                (box.left + box.right) / 2, box.bottom - 3, text);
}

void Labels::besidePoint(std::string_view text, double x, double y) {
    std::vector<Box> candidates;
    const double width = textWidth(text);
    for (const double left : {x - width / 2, x + 4, x - width - 4}) {
        for (const double top : {y - lineHeight - 6, y + 6, y - lineHeight / 2})
            candidates.push_back(lying(text, left, top));
    }
    write(text, choose(candidates), "label");
}

void Labels::aboveBar(std::string_view text, double x, double top, double room) {
    if (textWidth(text) <= room + 4)
        write(text, lying(text, x - textWidth(text) / 2, std::max(top - lineHeight - 2, 0.0)), "label");
}

void Labels::alongHorizontal(std::string_view text, double y) {
    std::vector<Box> candidates;
    for (const double along : {0.0, 1.0, 0.5, 0.25, 0.75}) {
        for (const double top : {y - lineHeight - 2, y + 2})
            candidates.push_back(
                lying(text, std::lerp(plot_.left + 2, plot_.right - textWidth(text), along), top));
    }
    // Samples crowd around their median, and then only the edge of the plot is free.
    const Box corner = lying(text, plot_.right - textWidth(text), plot_.top);
    candidates.push_back(corner);
    const Box box = choose(candidates);
    if (box.top == corner.top)
        markup_.add(R"(<path class="guide" d="M{:.1f} {:.1f}h-18"/>)", box.left - 2,
                    box.top + lineHeight / 2);
    write(text, box, "note");
}

void Labels::alongVertical(std::string_view text, double x) {
    std::vector<Box> candidates;
    const double length = textWidth(text);
    for (const double top : {plot_.bottom - length - 2, plot_.top, (plot_.top + plot_.bottom - length) / 2}) {
        for (const double left : {x - lineHeight - 2, x + 2})
            candidates.push_back({left, top, left + lineHeight, top + length});
    }
    const Box box = choose(candidates);
    markup_.add(
        R"svg(<text class="note" transform="translate({:.1f} {:.1f}) rotate(-90)" text-anchor="middle">{}</text>)svg",
        box.right - 3, (box.top + box.bottom) / 2, text);
}

} // namespace clgauge
