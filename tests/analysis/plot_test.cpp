#include "analysis/charts/axis_fitting.h"
#include "analysis/charts/sample_charts.h"
#include "analysis/charts/work_group_charts.h"
#include "analysis/plot/chart_data.h"
#include "analysis/plot/chart_layout.h"
#include "report/svg/svg_drawing.h"
#include "report/svg/svg_file.h"
#include "rules/device_colours.h"
#include "support/sample_runs.h"
#include "text/lists.h"

#include <QDateTime>
#include <QTest>
#include <QXmlStreamReader>

#include <algorithm>
#include <cmath>

namespace plot_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

Axes axesFor(const Chart& chart) {
    return axesWithin(chart, {0, 0, 600, 300}, svgTextMeasure());
}

QStringList labelsOf(const std::vector<Tick>& ticks) {
    QStringList labels;
    for (const Tick& tick : ticks)
        labels << QString::fromStdString(tick.label);
    return labels;
}

/// The sample run, with the stencil's fastest size at that figure.
Run stencilAt(double fastest, const std::string& unit) {
    Run run = fullRun();
    const auto sizes = allWhere(run.results, [](const Result& result) {
        return result.benchmark == "kernel.stencil" && result.value;
    });
    double top = 0;
    for (const Result* result : sizes)
        top = std::max(top, *result->value);
    for (Result* result : sizes) {
        result->value = *result->value / top * fastest;
        result->unit = unit;
    }
    return run;
}

} // namespace

class PlotTest : public QObject {
    Q_OBJECT

private slots:
    void aHeatMapHasOneUnitAndAScaleInIt() {
        const Chart chart = workGroupCharts(stencilAt(1610, "GB/s"), {"kernel.stencil"}).front();
        QCOMPARE(chart.cellUnit, "TB/s");
        QVERIFY(chart.caption.find("TB/s") != std::string::npos &&
                chart.caption.find("GB/s") == std::string::npos);
        QCOMPARE(labelsOf(chart.cellScale), (QStringList{"1.61", "0.0", "0.5", "1.0", "1.5"}));
        QCOMPARE(chart.cellScale.at(3).at, 1 / 1.61);
        const Drawing drawing = layOut(chart, axesFor(chart));
        const Shape* unit = firstWhere(drawing.back, [](const Shape& shape) {
            return std::holds_alternative<Lettering>(shape.form) &&
                   std::get<Lettering>(shape.form).text == "TB/s";
        });
        QVERIFY(unit != nullptr);
        const double x = std::get<Lettering>(unit->form).at.x;
        QVERIFY(x > drawing.clip.right && x < 600);
    }

    void theScaleOfTimesAgreesWithTheCells() {
        Run run = stencilAt(9, "us");
        firstWhere(run.benchmarks, [](const Benchmark& each) {
            return each.id == "kernel.stencil";
        })->lowerIsBetter = true;
        const Chart chart = workGroupCharts(run, {"kernel.stencil"}).front();
        const HeatCell* cell =
            firstWhere(chart.cells, [](const HeatCell& each) { return each.value && !each.hollow; });
        QVERIFY(chart.cellScale.size() > 2);
        for (const Tick& tick : chart.cellScale)
            QVERIFY(std::abs(tick.at * QString::fromStdString(tick.label).remove(',').toDouble() /
                                 (*cell->share * *cell->value) -
                             1) < 0.01);
    }

    void aHeatMapHasNoHoles() {
        Run run = fullRun();
        std::erase_if(run.results, [](const Result& result) { return result.localSize == LocalSize{8, 4}; });
        const Chart chart = workGroupCharts(run, {"kernel.stencil"}).front();
        QCOMPARE(chart.cells.size(), chart.x.categories.size() * chart.y.categories.size());
        QVERIFY(contains(mapped(chart.cells, &HeatCell::tip), "Local size 8x4\nNot tried."));
    }

    void anAwkwardWidthCutsNoHoleInAHeatMap() {
        Run run = fullRun();
        Result awkward = *firstWhere(run.results, [](const Result& result) {
            return result.localSize == LocalSize{16, 8};
        });
        awkward.localSize = {24, 8};
        run.results.push_back(awkward);
        const Chart chart = workGroupCharts(run, {"kernel.stencil"}).front();
        QCOMPARE(chart.x.categories.back(), "24");
        QCOMPARE(firstWhere(chart.cells,
                            [](const HeatCell& cell) { return cell.tip.starts_with("Local size 24x8"); })
                     ->column,
                 chart.x.categories.size() - 1);
    }

    void ratioBarsGrowUpOrDownFromOne() {
        Chart chart{.x = {.categories = {"slower", "faster"}},
                    .y = {.unit = "×", .scale = AxisScale::Log2},
                    .series = {{.style = SeriesStyle::Bars, .points = {{0, 0.25}, {1, 4}}}},
                    .barBase = 1};
        fitAxes(chart);
        const Axes axes = axesFor(chart);
        const Drawing drawing = layOut(chart, axes);
        const auto slower = std::get<Box>(drawing.clipped.at(0).form);
        const auto faster = std::get<Box>(drawing.clipped.at(1).form);
        QCOMPARE(slower.top, axes.y(1));
        QCOMPARE(faster.bottom, axes.y(1));
        QCOMPARE(slower.height(), faster.height());
        QCOMPARE(labelsOf(ticksFor(chart.y, chart.y.range, 8)),
                 (QStringList{"0.25×", "0.5×", "1×", "2×", "4×"}));
    }

    void datesAreTickedInLocalTime() {
        const auto at = [](int month, int day, int hour) {
            return static_cast<double>(QDateTime(QDate(2026, month, day), QTime(hour, 0)).toSecsSinceEpoch());
        };
        const auto between = [](double from, double to) {
            return labelsOf(ticksFor({.unit = "date"}, {from, to}, 5));
        };
        QCOMPARE(between(at(2, 26, 9), at(3, 2, 9)), (QStringList{"Feb 27", "Feb 28", "Mar 1", "Mar 2"}));
        QCOMPARE(between(at(2, 5, 17), at(2, 6, 4)),
                 (QStringList{"Feb 5, 18:00", "21:00", "Feb 6", "03:00"}));
        QCOMPARE(between(at(2, 5, 0), at(11, 5, 0)), (QStringList{"Apr 2026", "Jul 2026", "Oct 2026"}));
        QVERIFY(between(-1e30, 1e30).isEmpty());
    }

    void copiedDataHasUnitsAndNoFormula() {
        const Chart chart{.x = {"Size", "B"},
                          .y = {"Time", "us"},
                          .series = {{.name = "=cmd|x\ty", .points = {{4096, -1.5, Interval{-2, 1e-7}}}}}};
        QCOMPARE(tabbedData(chart), "Series\tSize (B)\tTime (µs)\tLow\tHigh\tLabel\tMarks\n"
                                    "'=cmd|x y\t4096\t-1.5\t-2\t1e-07\t\t\n");
        QVERIFY(tabbedData(workGroupCharts(stencilAt(1610, "GB/s"), {"kernel.stencil"}).front())
                    .find("\t1.61\t") != std::string::npos);
        QVERIFY(tabbedData(sampleCharts(fullRun(), {"compute.sustained"}).front()).find("FLOP/s\n") !=
                std::string::npos);
    }

    void anSvgFileStandsAloneAndKeepsTextAsText() {
        Chart chart = sampleCharts(quickRun(), {"launch.latency"}).front();
        chart.title = "<script>&\x01\xff\xef\xbf\xbf";
        const QByteArray svg = QByteArray::fromStdString(chartSvgFile(chart, 640, 360));
        QVERIFY(!svg.contains("class=") && !svg.contains("var(") && svg.contains("#0072b2"));
        QStringList texts;
        QXmlStreamReader reader(svg);
        while (!reader.atEnd()) {
            if (reader.readNext() == QXmlStreamReader::Characters)
                texts << reader.text().toString();
        }
        QVERIFY2(!reader.hasError(), qPrintable(reader.errorString()));
        QVERIFY(texts.front().startsWith("<script>&") && texts.contains("Sample CPU"));
    }

    void aDeviceKeepsItsColourWhateverElseIsListed() {
        Run run = listedRun();
        run.devices[0].properties["CL_DEVICE_VENDOR_ID"].value = std::uint64_t{0x10de};
        const std::size_t gpu = deviceColour(run, run.devices[0]);
        const std::size_t cpu = deviceColour(run, run.devices[1]);
        QVERIFY(gpu != cpu);
        run.devices = {run.devices[1], run.devices[0], run.devices[0]};
        QCOMPARE(deviceColour(run, run.devices[0]), cpu);
        QCOMPARE(deviceColour(run, run.devices[1]), gpu);
        QVERIFY(!contains(std::vector{gpu, cpu}, deviceColour(run, run.devices[2])));
        QCOMPARE(distinctColours({2, 2, 0, 2}), (std::vector<std::size_t>{2, 1, 0, 3}));
    }
};

QTEST_GUILESS_MAIN(PlotTest)

} // namespace plot_test

#include "plot_test.moc"
