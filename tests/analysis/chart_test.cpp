#include "analysis/charts/charts.h"
#include "rules/result_selection.h"
#include "support/sample_runs.h"

#include <QTest>

#include <array>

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
            QVERIFY2(!chart.caption.empty() && (chart.empty() || !chart.y.unit.empty()), title);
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
};

QTEST_APPLESS_MAIN(ChartTest)
#include "chart_test.moc"
