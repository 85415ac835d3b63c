#include "analysis/charts/curve_charts.h"
#include "analysis/charts/queue_charts.h"
#include "analysis/charts/roofline_charts.h"
#include "analysis/charts/sample_charts.h"
#include "analysis/charts/work_group_charts.h"
#include "analysis/plot/chart_layout.h"
#include "rules/result_selection.h"
#include "support/sample_runs.h"

#include <QTest>

#include <array>

namespace chart_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

constexpr std::array rowCharts{sampleCharts, phaseCharts, curveCharts, workGroupCharts, queueCharts};

bool within(double value, Interval range) {
    return range.low <= value && value <= range.high;
}

QStringList guidesOf(const Chart& chart) {
    QStringList labels;
    for (const Guide& guide : chart.guides)
        labels.append(QString::fromStdString(guide.label));
    return labels;
}

const HeatCell& cellAt(const Chart& chart, std::string_view x, std::string_view y) {
    for (const HeatCell& cell : chart.cells) {
        if (chart.x.categories.at(cell.column) == x && chart.y.categories.at(cell.row) == y)
            return cell;
    }
    throw std::runtime_error("no such cell");
}

Axes axesIn(const Chart& chart, double width, double height) {
    return {chart.x,
            chart.y,
            {0, 0, width, height},
            {[](const std::string& text) { return 6.0 * static_cast<double>(text.size()); }, 14}};
}

/// What the text covers, if it is written.
std::optional<Box> boxOfText(const Drawing& drawing, const std::string& text) {
    for (const std::vector<Shape>* shapes : {&drawing.clipped, &drawing.front}) {
        for (const Shape& shape : *shapes) {
            const auto* words = std::get_if<Lettering>(&shape.form);
            if (!words || words->text != text)
                continue;
            const double along = 3 * words->scale * static_cast<double>(text.size());
            const Spot half = words->upright ? Spot{7, along} : Spot{along, 7};
            return Box{words->at.x - half.x, words->at.y - half.y, words->at.x + half.x,
                       words->at.y + half.y};
        }
    }
    return std::nullopt;
}

} // namespace

class ChartTest : public QObject {
    Q_OBJECT

private slots:
    void everyChartShowsAllItsPointsAndHasUnits() {
        const Run run = fullRun();
        std::vector<Chart> charts = rooflineCharts(run);
        for (const RowKey& row : measuredRows(run)) {
            for (const auto chartsOf : rowCharts) {
                const std::vector<Chart> more = chartsOf(run, row);
                QVERIFY(!more.empty());
                charts.insert(charts.end(), more.begin(), more.end());
            }
        }
        for (const Chart& chart : charts) {
            const char* title = chart.title.c_str();
            QVERIFY2(!chart.caption.empty() &&
                         (chart.empty() || !chart.y.unit.empty() || !chart.y.ticks.empty()),
                     title);
            for (const Series& series : chart.series) {
                for (const ChartPoint& point : series.points)
                    QVERIFY2(within(point.x, chart.x.range) && within(point.y, chart.y.range) &&
                                 !point.tip.empty(),
                             title);
            }
            for (const Guide& guide : chart.guides)
                QVERIFY2(within(guide.at, guide.vertical ? chart.x.range : chart.y.range), title);
        }
    }

    void anEmptyChartSaysWhy() {
        Run run = quickRun();
        QVERIFY(workGroupCharts(run, {"compute.fp32"}).front().caption.find("sweep") != std::string::npos);
        QVERIFY(curveCharts(run, {"transfer.to-device"}).front().caption.find("full suite") !=
                std::string::npos);
        std::erase_if(run.results, [](const Result& result) { return result.device == gpuId; });
        for (const auto chartsOf : rowCharts) {
            const std::vector<Chart> charts = chartsOf(run, {"compute.fp64"});
            QVERIFY(charts.size() == 1 && charts.front().empty());
            QCOMPARE(charts.front().caption, "No figure (skipped). The device has no double precision.");
        }
    }

    void devicesShareAChartUnlessOneWouldBeFlattened() {
        const Run run = quickRun();
        const std::vector<Chart> close = sampleCharts(run, {"launch.latency"});
        QCOMPARE(close.size(), 1U);
        QCOMPARE(close[0].series.at(1).colour, 1U);
        const std::vector<Chart> apart = sampleCharts(run, {"compute.fp32"});
        QCOMPARE(apart.size(), 2U);
        QCOMPARE(apart[0].y.unit, "TFLOP/s");
        QCOMPARE(apart[0].series[0].points[0].y, 19.92);
        QCOMPARE(apart[1].y.unit, "GFLOP/s");
    }

    void phasesAreTheGapsBetweenTimestamps() {
        Run run = quickRun();
        const Chart chart = phaseCharts(run, {"compute.fp32"}).front();
        QCOMPARE(chart.y.unit, "ms");
        QCOMPARE(chart.series.at(0).points[0].y, 0.2);
        QCOMPARE(chart.series.at(1).points[0].y, 0.3);
        QCOMPARE(chart.series.at(2).points[0].y, 4.0);

        for (Event& event : run.results.front().events)
            event.submitted.reset();
        const Chart withoutWaits = phaseCharts(run, {"compute.fp32"}).front();
        QCOMPARE(withoutWaits.series.size(), 1U);
        QCOMPARE(withoutWaits.series[0].name, "Running");
    }

    void aCurveHasASeriesForEachKindInOrderOfSize() {
        const Chart chart = curveCharts(fullRun(), {"transfer.to-device"}).front();
        QCOMPARE(chart.series.size(), 2U);
        QCOMPARE(chart.series[0].name, "pinned");
        QVERIFY(chart.series[0].dash != chart.series[1].dash);
        QCOMPARE(chart.series[0].points.front().x, 4096.0);
        QCOMPARE(chart.series[0].points.back().y, 24.0);
    }

    void theLatencyCurveMarksCacheLevels() {
        QCOMPARE(guidesOf(curveCharts(fullRun(), {"memory.latency"}).front()),
                 QStringList({"Level 1, 128 KiB", "Level 2, 8 MiB"}));
    }

    void aSweepMarksTheLimitsAndTheDriversChoice() {
        const Chart chart = workGroupCharts(fullRun(), {"memory.copy"}).front();
        QCOMPARE(guidesOf(chart), QStringList({"preferred multiple 32", "kernel limit 256",
                                               "device limit 1024", "driver's choice 680 GB/s"}));
        QCOMPARE(chart.series.at(0).points.size(), 9U);
        for (const ChartPoint& point : chart.series[0].points) {
            QCOMPARE(point.hollow, point.x > 256);
            QCOMPARE(point.label, point.x == 256 ? "best: 256" : "");
        }
    }

    void aHeatMapTellsBestBeyondAndInvalidApart() {
        const std::vector<Chart> charts = workGroupCharts(fullRun(), {"kernel.stencil"});
        QCOMPARE(charts.size(), 1U);
        QVERIFY(cellAt(charts[0], "32", "8").best);
        QCOMPARE(cellAt(charts[0], "16", "8").share.value(), 0.94);
        QVERIFY(cellAt(charts[0], "64", "8").hollow);
        QVERIFY(!cellAt(charts[0], "64", "32").share);
        QVERIFY(cellAt(charts[0], "64", "32").tip.find("allows 1024") != std::string::npos);
    }

    void aVolumeHasAHeatMapForEachDepthOnOneScale() {
        const std::vector<Chart> charts = workGroupCharts(fullRun(), {"memory.volume"});
        QCOMPARE(charts.size(), 2U);
        QCOMPARE(cellAt(charts[0], "16", "4").share.value(), 0.94 * 0.94);
        QVERIFY(!cellAt(charts[0], "16", "4").best);
        QVERIFY(cellAt(charts[1], "16", "4").best);
    }

    void queueModesAreShownAsGainsAndARefusalIsNamed() {
        const Chart chart = queueCharts(fullRun(), {"queue.pipeline"}).front();
        QCOMPARE(chart.x.categories.at(1), "Out-of-order");
        QCOMPARE(chart.series.at(0).points.back().y, 1.6);
        QCOMPARE(chart.series.at(1).points.size(), 4U);
        QCOMPARE(chart.series[1].points[1].x, 2.0);
        QVERIFY(chart.caption.ends_with("Out-of-order on Sample CPU: skipped."));
    }

    void theRooflinePutsAKernelAtItsIntensity() {
        const Chart chart = rooflineCharts(fullRun()).front();
        const ChartPoint& ridge = chart.series.at(0).points.at(1);
        QCOMPARE(ridge.x, 20000.0 / 900);
        QCOMPARE(ridge.y, 20000.0);
        const ChartPoint& stencil = chart.series.at(1).points.at(0);
        QCOMPARE(stencil.x, 1.25);
        QCOMPARE(stencil.label, "Stencil, 80%");
        QVERIFY(rooflineCharts(listedRun()).front().empty());
    }

    void hoverFindsThePointBarOrCellUnderIt() {
        Chart chart{.x = {.range = {-1, 4}, .categories = {"a", "b"}},
                    .y = {.range = {0, 4}},
                    .series = {{.style = SeriesStyle::StackedBars, .points = {{0, 1, {}, "lower"}}},
                               {.style = SeriesStyle::StackedBars, .points = {{0, 2, {}, "upper"}}},
                               {.style = SeriesStyle::Points, .points = {{2, 2, {}, "point"}}}}};
        const Axes axes = axesIn(chart, 500, 500);
        const auto tip = [&](double x, double y) { return tipAt(layOut(chart, axes), axes.at(x, y)); };
        QCOMPARE(tip(0, 0.5), "lower");
        QCOMPARE(tip(0, 2.5), "upper");
        QCOMPARE(tip(2.05, 1.95), "point");
        QCOMPARE(tip(3, 1), "");
        chart.cells = {{.column = 3, .row = 1, .tip = "cell"}};
        QCOMPARE(tip(3.2, 0.8), "cell");
    }

    void guidesLabelHidesNoSample() {
        Chart chart{.x = {.range = {0, 400}},
                    .y = {.range = {0, 200}},
                    .series = {{.style = SeriesStyle::Points}},
                    .guides = {{false, 100, "median 100"}}};
        for (int x = 5; x < 400; x += 10) {
            for (const double y : {90, 110})
                chart.series[0].points.push_back({.x = static_cast<double>(x), .y = y});
        }
        const Axes axes = axesIn(chart, 440, 220);
        const Box label = boxOfText(layOut(chart, axes), "median 100").value();
        for (const ChartPoint& point : chart.series[0].points)
            QVERIFY(!label.grown(2).contains(axes.at(point.x, point.y)));
        QVERIFY(label.bottom < axes.y(110));
    }

    void guidesLabelIsNotPushedOntoARisingCurve() {
        const Chart chart{.x = {.range = {0, 400}},
                          .y = {.range = {0, 200}},
                          .series = {{.points = {{180, 10}, {200, 10}, {240, 180}}}},
                          .guides = {{true, 200, "Level 1"}}};
        const Axes axes = axesIn(chart, 440, 220);
        const Box label = boxOfText(layOut(chart, axes), "Level 1").value();
        QVERIFY(label.grown(5).contains({axes.x(200), label.top}));
        for (int step = 0; step <= 40; ++step)
            QVERIFY(!label.contains(axes.at(200 + step, 10 + 170.0 * step / 40)));
    }

    void theBestCellKeepsItsNumberHoweverSmallTheMap() {
        const Chart chart = workGroupCharts(fullRun(), {"kernel.stencil"}).front();
        for (const double width : {500, 150, 90})
            QVERIFY(boxOfText(layOut(chart, axesIn(chart, width, 200)), "900"));
        QVERIFY(boxOfText(layOut(chart, axesIn(chart, 150, 200)), "621"));
        QVERIFY(!boxOfText(layOut(chart, axesIn(chart, 90, 200)), "621"));
    }

    void aHistogramOfOneBinHasABar() {
        const Chart chart{.x = {.range = {49'999, 50'002}},
                          .y = {.range = {0, 10}},
                          .series = {{.style = SeriesStyle::Bars, .points = {{50'000.5, 8}}}}};
        QVERIFY(std::get<Box>(layOut(chart, axesIn(chart, 500, 300)).clipped.at(0).form).width() > 20);
    }
};

QTEST_APPLESS_MAIN(ChartTest)

} // namespace chart_test

#include "chart_test.moc"
