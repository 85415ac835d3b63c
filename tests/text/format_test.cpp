#include "analysis/plot/chart.h"
#include "analysis/results/results_table.h"
#include "command_lines/plan_command.h"
#include "support/property_check.h"
#include "support/sample_runs.h"
#include "text/figures.h"
#include "text/shell_word.h"
#include "wording/run_wording.h"

#include <cmath>

namespace format_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

QString labelsOf(const std::vector<Tick>& ticks) {
    QStringList labels;
    for (const Tick& tick : ticks)
        labels.append(QString::fromStdString(tick.label));
    return labels.join('|');
}

} // namespace

class FormatTest : public QObject {
    Q_OBJECT

private slots:
    void writesFiguresAsPeopleReadThem_data() {
        QTest::addColumn<QString>("written");
        const auto row = [](const char* expected, const std::string& written) {
            QTest::newRow(expected) << QString::fromStdString(written);
        };
        row("66.4 TFLOP/s", formatFigure(66412, "GFLOP/s"));
        row("999 GB/s", formatFigure(999.4, "GB/s"));
        row("1.00 TB/s", formatFigure(999.6, "GB/s"));
        row("10.0 GOP/s", formatFigure(9.996, "GOP/s"));
        row("52.0 MB/s", formatFigure(0.052, "GB/s"));
        row("7.50 µs", formatFigure(7.5, "us"));
        row("400 ns", formatFigure(0.4, "us"));
        row("0.913 ns", formatFigure(0.9126, "ns"));
        row("7,200 s", formatFigure(7.2e6, "ms"));
        row("215,000 launches/s", formatFigure(214987, "launches/s"));
        row("0 GB/s", formatFigure(0, "GB/s"));
        row("-1.20 ms", formatFigure(-1200, "us"));
        row("48 KiB", formatBytes(48 << 10));
        row("1000 B", formatBytes(1000));
        row("79.2 GiB", formatBytes(85017493504));
        row("16 EiB", formatBytes(UINT64_MAX));
        row("850 ns", formatDuration(Nanoseconds(850)));
        row("4.12 ms", formatDuration(Nanoseconds(4123456)));
        row("0.4%", formatPercent(0.004));
        row("99.6%", formatPercent(0.996));
        row("10%", formatPercent(0.0999));
        row("±0.1%", formatSpread(100, Interval{100, 100}));
        row("±21%", formatSpread(100, Interval{80, 122}));
        row("−37% +5.0%", formatSpread(100, Interval{63, 105}));
        row("−2.0% +296%", formatSpread(100, Interval{98, 396}));
        row("3.098 to 3.101 TB/s", formatInterval({3098.2, 3100.9}, "GB/s"));
        row("0.997 to 1.20 µs", formatInterval({0.997, 1.2}, "us"));
        row("a, b and c", formatList({"a", "b", "c"}));
    }
    void writesFiguresAsPeopleReadThem() {
        QFETCH(QString, written);
        QCOMPARE(written, QTest::currentDataTag());
    }

    void roundingKeepsThreeDigits() {
        QVERIFY(holds([] {
            const double value = std::pow(10.0, *rc::gen::inRange(-50000, 140000) / 10000.0);
            std::string text = formatNumber(value);
            std::erase(text, ',');
            RC_ASSERT(std::abs(QString::fromStdString(text).toDouble() / value - 1) <= 0.00501);
        }));
    }

    void tellsDevicesOfOneNameApart() {
        Run run = listedRun();
        QCOMPARE(deviceTitle(run, run.devices[0]), "Sample GPU");
        run.devices[1].name = "Sample GPU";
        QCOMPARE(deviceTitle(run, run.devices[1]), "Sample GPU (Sample CPU platform)");
        run.devices[1].platform = 0;
        QCOMPARE(deviceTitle(run, run.devices[1]), "Sample GPU (device 1)");
    }

    void theRepeatingCommandNamesOnlyWhatDiffersFromTheDefaults() {
        const Run run = listedRun();
        QCOMPARE(commandFor(run, {.devices = {cpuId, gpuId}}), "clgauge run");
        QCOMPARE(commandFor(run, {.devices = {cpuId}, .suite = Suite::Full}),
                 "clgauge run --device " + cpuId + " --suite full");
        QCOMPARE(commandFor(run, {{gpuId, cpuId},
                                  Suite::Quick,
                                  {"compute.sustained"},
                                  {QueueMode::multi(4)},
                                  {{LocalSizeChoice::Fixed, {16, 16}}},
                                  std::chrono::seconds(5)}),
                 "clgauge run --benchmark compute.sustained --queue multi:4 --local-size 16x16 --duration 5");
    }

    void theRepeatingCommandQuotesIdsFromAFile() {
        QCOMPARE(commandFor(listedRun(), {.devices = {gpuId, cpuId}, .benchmarks = {"a; it's $x"}}),
                 usualShell == Shell::Posix ? R"(clgauge run --benchmark 'a; it'\''s $x')"
                                            : "clgauge run --benchmark 'a; it''s $x'");
    }

    void quotesForPowerShell() {
        QCOMPARE(shellWord(R"(C:\runs\a.json)", Shell::PowerShell), R"(C:\runs\a.json)");
        QCOMPARE(shellWord("it's’; calc", Shell::PowerShell), "'it''s’’; calc'");
        for (const std::string word : {"WIDE=1,2", "@data", "-cl-std=CL2.0", ""})
            QCOMPARE(shellWord(word, Shell::PowerShell), "'" + word + "'");
    }

    void labelsTicks_data() {
        QTest::addColumn<QString>("written");
        const auto row = [](const char* expected, const char* unit, AxisScale scale, Interval view) {
            QTest::newRow(expected) << labelsOf(ticksFor({"", unit, scale}, view, 5));
        };
        row("0|20|40|60", "GB/s", AxisScale::Linear, {0, 70});
        row("66.1|66.2|66.3", "GB/s", AxisScale::Linear, {66.04, 66.36});
        row("0|100,000|200,000", "launches/s", AxisScale::Linear, {0, 260000});
        row("4.001 ms|4.002 ms|4.003 ms", "ns", AxisScale::Linear, {4000400, 4003600});
        row("4 KiB|64 KiB|1 MiB|16 MiB|256 MiB", "B", AxisScale::Log2, {3000, 3e8});
        row("100 ns|200 ns|500 ns|1 µs", "ns", AxisScale::Log10, {90, 1100});
        row("0.1|1|10|100", "FLOP/B", AxisScale::Log10, {0.05, 300});
    }
    void labelsTicks() {
        QFETCH(QString, written);
        QCOMPARE(written, QTest::currentDataTag());
    }

    void ticksStayFewDistinctAndInViewAtAnyZoom() {
        QVERIFY(holds([] {
            const ChartAxis axis{"", *rc::gen::element<std::string>("ns", "GB/s", "B"),
                                 *rc::gen::element(AxisScale::Linear, AxisScale::Log2, AxisScale::Log10)};
            const double low = std::pow(10.0, *rc::gen::inRange(-300, 900) / 100.0);
            const Interval view{low, low * (1 + std::pow(10.0, *rc::gen::inRange(-400, 900) / 100.0))};
            const auto most = *rc::gen::inRange<std::size_t>(3, 12);
            const std::vector<Tick> ticks = ticksFor(axis, view, most);
            RC_ASSERT(!ticks.empty() && ticks.size() <= most);
            RC_ASSERT(ticks.front().at >= view.low * 0.999999 && ticks.back().at <= view.high * 1.000001);
            for (std::size_t index = 1; index < ticks.size(); ++index)
                RC_ASSERT(ticks[index - 1].at < ticks[index].at &&
                          ticks[index - 1].label != ticks[index].label);
        }));
    }

    void anImpossibleViewHasNoTicks() {
        for (const Interval view :
             {Interval{1, 1}, {2, 1}, {0, HUGE_VAL}, {std::nan(""), 1}, {-1e308, 1e308}})
            QVERIFY(ticksFor({}, view, 5).empty());
    }

    void theTableHasItsRowsBeforeAnyResult() {
        Run run = quickRun();
        const ResultsTable finished = resultsTable(run);
        run.results.clear();
        const ResultsTable planned = resultsTable(run);
        QCOMPARE(planned.columns.size(), 2U);
        QCOMPARE(planned.rows.size(), 5U);
        for (std::size_t row = 0; row < planned.rows.size(); ++row) {
            QVERIFY(planned.rows[row].key == finished.rows.at(row).key);
            QVERIFY(!planned.rows[row].cells[0].result);
        }
    }

    void theLongerBarIsTheBetterAlsoForTimes() {
        const ResultsTable table = resultsTable(quickRun());
        QCOMPARE(table.rows.front().cells[0].figure, "20.0 TFLOP/s");
        QCOMPARE(table.rows.front().cells[1].bar, 0.02);
        QCOMPARE(table.rows.back().cells[0].figure, "10.0 µs");
        QCOMPARE(table.rows.back().cells[0].bar, 1.0);
        QCOMPARE(table.rows.back().cells[1].bar, 0.4);
    }

    void aCaseWithoutAFigureShowsItsStatusAndReason() {
        const FigureCell cell = resultsTable(quickRun()).rows.at(3).cells[1];
        QCOMPARE(cell.figure, "crashed");
        QCOMPARE(cell.note, "The driver crashed in clEnqueueWriteBuffer");
        QCOMPARE(cell.bar, 0.0);
    }
};

QTEST_APPLESS_MAIN(FormatTest)

} // namespace format_test

#include "format_test.moc"
