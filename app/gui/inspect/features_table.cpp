#include "gui/inspect/features_table.h"

#include "analysis/sheets/device_features.h"
#include "gui/inspect/card_cells.h"
#include "gui/inspect/sparkline.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "text/figures.h"

#include <QAbstractButton>
#include <QLabel>
#include <QPainter>

#include <algorithm>

namespace clgauge::gui {
namespace {

constexpr int sparklineWidth = 76;

class PeakBar final : public QWidget {
public:
    PeakBar(double share, std::size_t colour) : share_(std::clamp(share, 0.0, 1.0)), colour_(colour) {
        setFixedSize(56, fontMetrics().height());
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        for (const auto& [part, colour] : {std::pair{1.0, colours().line}, {share_, seriesColour(colour_)}}) {
            painter.setBrush(colour);
            painter.drawRoundedRect(QRectF(0, height() / 2.0 - 3, part * width(), 6), 3, 3);
        }
    }

private:
    double share_;
    std::size_t colour_;
};

class SparklineButton final : public QAbstractButton {
public:
    SparklineButton(Sparkline line, std::size_t colour) : line_(std::move(line)), colour_(colour) {
        setFixedSize(sparklineWidth, fontMetrics().height() + 2);
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? QPen(colours().accent, 2) : QPen(Qt::NoPen));
        painter.setBrush(underMouse() ? QBrush(colours().track) : QBrush());
        painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 4, 4);
        line_.paint(painter, QRectF(rect()).adjusted(4, 3, -4, -3), seriesColour(colour_));
    }

private:
    Sparkline line_;
    std::size_t colour_;
};

QBoxLayout* featureLine(QWidget* title, QWidget* claimed, QWidget* observed, QLayout* measured, bool narrow) {
    return rowOf({{title, 15}, {claimed, 13}, {observed, 18}, {measured, narrow ? 29 : 54}},
                 narrow ? 8 : gutter);
}

void addTrendColumn(QBoxLayout* line, QWidget* trend) {
    trend->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    trend->setFixedWidth(sparklineWidth);
    line->addWidget(trend, 0, Qt::AlignTop);
}

QLayout* measuredCells(const FeatureRow& row, std::size_t colour, bool narrow) {
    QString standing = row.peak.empty() ? "" : "peak " + toQt(row.peak);
    if (row.share)
        standing = toQt(formatPercent(*row.share) + " of " + (narrow ? "" : row.peak + ' ') + "peak");
    QBoxLayout* beside = rowOf({});
    if (row.share && !narrow)
        beside->addWidget(new PeakBar(*row.share, colour), 0, Qt::AlignTop);
    beside->addWidget(wrappingCell(joinFilled({standing, toQt(row.remark)}, ", "), TextRole::Muted), 1);
    QLabel* figure = row.measured.empty() ? wrappingCell("–", TextRole::Muted)
                                          : wrappingCell(toQt(row.measured), TextRole::Strong);
    return rowOf({{figure, 9}, {beside, narrow ? 10 : 26}}, 6);
}

QWidget* trendCell(const FeatureRow& row, const DeviceTrends& trends, std::size_t colour,
                   const TrendWanted& wanted) {
    const Trend* trend = trends.find(row.benchmark);
    if (trend == nullptr || Sparkline(trends, *trend).empty())
        return new QWidget;
    auto* button = new SparklineButton({trends, *trend}, colour);
    button->setAccessibleName("Trend of " + toQt(row.title));
    button->setToolTip("Show the trend");
    QObject::connect(button, &QAbstractButton::clicked, button, [wanted, id = row.benchmark] { wanted(id); });
    return button;
}

} // namespace

QLayout* featuresTable(const Run& run, const Device& device, const DeviceTrends& trends, std::size_t colour,
                       bool narrow, const TrendWanted& wanted) {
    const auto head = [](const std::string& text) { return wrappingCell(toQt(text), TextRole::Section); };
    const bool withTrends = !narrow && trends.runs.size() > 1;
    QBoxLayout* heads = featureLine(head("Feature"), head("Claimed"), head("Observed"),
                                    rowOf({head(measuredHeading(run, trends))}), narrow);
    if (withTrends)
        addTrendColumn(heads, head("Trend"));
    QBoxLayout* rows = columnOf({heads}, 5);
    for (const FeatureRow& row : deviceFeatures(run, device, trends)) {
        QWidget* observed =
            row.agreement ? agreementCell(*row.agreement, toQt(row.observed)) : wrappingCell({});
        observed->setToolTip(plainTip(toQt(row.evidence)));
        QBoxLayout* line = featureLine(wrappingCell(toQt(row.title)), wrappingCell(toQt(row.claimed)),
                                       observed, measuredCells(row, colour, narrow), narrow);
        if (withTrends)
            addTrendColumn(line, trendCell(row, trends, colour, wanted));
        rows->addWidget(rule());
        rows->addLayout(line);
    }
    return rows;
}

} // namespace clgauge::gui
