#include "gui/recording/share_bar.h"

#include "gui/style/theme.h"
#include "text/figures.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace clgauge::gui {
namespace {

constexpr int shareBarHeight = 14;
constexpr int shareLegendTop = shareBarHeight + 5;

} // namespace

ShareBar::ShareBar() {
    setFont(smallFont());
    setFixedHeight(shareLegendTop + fontMetrics().height());
    setAccessibleName("Where the time went");
}

void ShareBar::display(std::vector<TimeShare> shares) {
    shares_ = std::move(shares);
    whole_ = 0;
    for (const TimeShare& share : shares_)
        whole_ += static_cast<double>(share.time.count());
    QStringList lines;
    for (const TimeShare& share : shares_)
        lines << legendOf(share) + ", " + toQt(formatDuration(share.time));
    setToolTip(plainTip(lines.join('\n')));
    setAccessibleDescription(lines.join(". "));
    setVisible(whole_ > 0);
    update();
}

QString ShareBar::legendOf(const TimeShare& share) const {
    return toQt(share.title + ' ' + formatPercent(static_cast<double>(share.time.count()) / whole_));
}

void ShareBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath outline;
    outline.addRoundedRect(QRectF(0, 0, width(), shareBarHeight), 4, 4);
    painter.setClipPath(outline);
    double left = 0;
    for (const TimeShare& share : shares_) {
        const double length = width() * static_cast<double>(share.time.count()) / whole_;
        painter.fillRect(QRectF(left, 0, std::max(length - 1, 0.5), shareBarHeight),
                         seriesColour(share.colour));
        left += length;
    }
    painter.setClipping(false);

    constexpr int beforeText = 13;
    const auto roomFor = [this](const TimeShare& share) {
        return beforeText + fontMetrics().horizontalAdvance(legendOf(share)) + 14;
    };
    std::vector<TimeShare> named = shares_;
    while (named.size() > 1 &&
           std::transform_reduce(named.begin(), named.end(), 0, std::plus(), roomFor) > width())
        named.erase(std::ranges::min_element(named, {}, &TimeShare::time));
    QRect entry(0, shareLegendTop, width(), fontMetrics().height());
    for (const TimeShare& share : named) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(seriesColour(share.colour));
        painter.drawRoundedRect(QRectF(entry.left(), entry.center().y() - 3, 8, 8), 2, 2);
        painter.setPen(colours().text);
        painter.drawText(entry.adjusted(beforeText, 0, 0, 0), Qt::AlignVCenter, legendOf(share));
        entry.setLeft(entry.left() + roomFor(share));
    }
}

} // namespace clgauge::gui
