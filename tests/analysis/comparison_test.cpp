#include "analysis/compare/capabilities.h"
#include "analysis/compare/comparison.h"
#include "analysis/compare/comparison_charts.h"
#include "analysis/plot/colours.h"
#include "support/changed_runs.h"
#include "support/sample_runs.h"

#include <QTest>

#include <algorithm>
#include <functional>
#include <set>

namespace comparison_test {

using namespace clgauge;
using namespace clgauge::test;

using Change = std::function<void(Run&)>;

namespace {

std::vector<Source> sourcesOf(const std::vector<Run>& runs) {
    std::vector<Source> sources;
    for (const Run& run : runs)
        sources.push_back(
            sourceOf(std::make_shared<const Run>(run), std::to_string(sources.size()) + ".json"));
    return sources;
}

Comparison compared(const std::vector<Run>& runs, std::optional<std::size_t> baseline = {}) {
    const std::vector<Source> sources = sourcesOf(runs);
    return compare(sources, everyDevice(sources), baseline);
}

Comparison gpusOf(const Run& before, const Run& after) {
    return compare(sourcesOf({before, after}), {{0, gpuId}, {1, gpuId}});
}

const FigureRow& rowOf(const Comparison& comparison, const std::string& benchmark) {
    const auto found = std::find_if(comparison.rows.begin(), comparison.rows.end(),
                                    [&](const FigureRow& row) { return row.key.benchmark == benchmark; });
    return comparison.rows.at(static_cast<std::size_t>(found - comparison.rows.begin()));
}

} // namespace

class ComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void judgesInTheRightDirection_data() {
        QTest::addColumn<QString>("benchmark");
        QTest::addColumn<double>("loss");
        QTest::addColumn<QString>("verdict");
        QTest::newRow("a lower rate") << "compute.fp32" << 0.05 << "0.95× 5.0% slower";
        QTest::newRow("a higher rate") << "compute.fp32" << -0.2 << "1.20× 20% faster";
        QTest::newRow("a far lower rate") << "compute.fp32" << 0.75 << "0.25× 4.00× slower";
        QTest::newRow("beyond the rounds' spread") << "compute.fp32" << 0.012 << "0.99× 1.2% slower";
        QTest::newRow("too little to name") << "compute.fp32" << 0.008 << "0.99× same";
        QTest::newRow("a longer time") << "launch.latency" << 0.25 << "0.80× 25% slower";
        QTest::newRow("a shorter time") << "launch.latency" << -0.5 << "2.00× 2.00× faster";
        QTest::newRow("a copy of the run") << "launch.latency" << 0.0 << "1.00× same";
    }

    void judgesInTheRightDirection() {
        QFETCH(QString, benchmark);
        QFETCH(double, loss);
        const Comparison comparison = gpusOf(inRounds(quickRun()), slowed(inRounds(quickRun()), gpuId, loss));
        const FigureCell& cell = rowOf(comparison, benchmark.toStdString()).cells[1];
        QTEST(QString::fromStdString(cell.ratioText + ' ' + cell.verdict), "verdict");
        QCOMPARE(cell.bar<1, loss> 0);
    }

    void flagsWhatWasNotMeasuredAlike_data() {
        QTest::addColumn<Change>("change");
        QTest::addColumn<QString>("flags");
        QTest::addColumn<bool>("comparable");
        const auto row = [](const char* flags, bool comparable, const Change& change) {
            QTest::newRow(*flags != '\0' ? flags : "what tuning chose") << change << flags << comparable;
        };
        row("revision", false, [](Run& run) { run.benchmarks.back().revision = 2; });
        row("unit", false, [](Run& run) { run.results[0].unit = "GOP/s"; });
        row("value", false, [](Run& run) { run.results[0].value = 0; });
        row("global-size", false, [](Run& run) { run.plan->kernel->setup.global = "2048"; });
        row("arguments", false, [](Run& run) { run.plan->kernel->arguments = {{"n", "5"}}; });
        row("source", true, [](Run& run) { run.plan->kernel->setup.source = "edited"; });
        row("build-options", true, [](Run& run) { run.plan->kernel->setup.options = "-cl-mad-enable"; });
        row("defines", true, [](Run& run) { run.plan->kernel->setup.defines = {{"TILE", {"8"}}}; });
        row("timer", true, [](Run& run) { run.results[0].timer = Timer::Host; });
        row("local-size", true, [](Run& run) { run.results[0].localSizeChoice = LocalSizeChoice::Fixed; });
        row("size", true, [](Run& run) { run.results[0].parameters["bytes"] = 4096; });
        row("emulated", true, [](Run& run) { run.results[0].marks = {Mark::Emulated}; });
        row("reduced-size", true, [](Run& run) { run.results[0].marks = {Mark::ReducedSize}; });
        row("busy", false, [](Run& run) { run.results[0].marks = {Mark::Busy}; });
        row("", true, [](Run& run) {
            run.results[0].localSize = {32};
            run.results[0].parameters["width"] = 8;
        });
    }

    void flagsWhatWasNotMeasuredAlike() {
        QFETCH(Change, change);
        QFETCH(bool, comparable);
        Run before = listedRun();
        before.benchmarks.push_back({.id = "user.blur",
                                     .unit = "us",
                                     .lowerIsBetter = true,
                                     .dimensions = 1,
                                     .traits = {BenchmarkGroup::User}});
        before.plan = Plan{.devices = {gpuId}, .kernel = KernelPlan{.setup = {.global = "1024"}}};
        before.results = {sampleResult(before, gpuId, "user.blur", 50)};
        Run after = before;
        change(after);
        const Comparison comparison = gpusOf(before, after);
        const FigureCell& cell = comparison.rows.at(0).cells[1];
        QStringList kinds;
        for (const Flag& flag : cell.flags) {
            kinds << QString::fromStdString(flag.kind);
            QVERIFY(comparison.columns[1].summary.find(flag.brief) != std::string::npos);
        }
        QTEST(kinds.join(' '), "flags");
        QCOMPARE(cell.ratio.has_value(), comparable);
        QCOMPARE(cell.judgement == Judgement::NotComparable, !comparable);
        QCOMPARE(figureCharts(comparison, comparison.rows[0]).at(0).series.size(), comparable ? 2U : 1U);
        QCOMPARE(differs(comparison, comparison.rows[0]), !cell.flags.empty());
    }

    void setsEachDeviceAgainstItselfUnlessABaselineIsChosen() {
        Run after = slowed(quickRun(), gpuId, 0.1, "memory.read");
        std::swap(after.devices[0], after.devices[1]);
        const Comparison paired = compared({quickRun(), after});
        QVERIFY(paired.isBaseline(0) && paired.isBaseline(1) && paired.columns[2].against == 1);
        QCOMPARE(paired.columns[3].summary,
                 "Sample GPU (1.json) is slower than Sample GPU (0.json) in 1 of 5 "
                 "figures (Memory read, by 10%); 4 are the same.");
        QCOMPARE(commandFor(paired), "clgauge compare 0.json 1.json");
        const Comparison chosen = compared({quickRun(), after}, 1);
        QCOMPARE(rowOf(chosen, "compute.fp32").cells[0].verdict, "50.0× faster");
        QCOMPARE(commandFor(chosen), "clgauge compare 0.json 1.json --baseline 0.json:" + cpuId);
    }

    void namesColumnsByWhatDiffers_data() {
        QTest::addColumn<Change>("change");
        QTest::addColumn<QString>("headings");
        const auto row = [](const char* name, const char* headings, const Change& change) {
            QTest::newRow(name) << change << headings;
        };
        row("the file", "0.json|1.json", [](Run&) {});
        row("the driver", "Driver 1.0|Driver 2.0",
            [](Run& run) { run.devices[0].properties["CL_DRIVER_VERSION"] = {std::string("2.0")}; });
        row("the machine", "This machine|node1", [](Run& run) { run.devices[0].host = "node1"; });
        row("the device", "Sample GPU|Other GPU", [](Run& run) { run.devices[0].name = "Other GPU"; });
    }
    void namesColumnsByWhatDiffers() {
        QFETCH(Change, change);
        Run before = quickRun();
        before.devices[0].properties["CL_DRIVER_VERSION"] = {std::string("1.0")};
        Run after = before;
        change(after);
        const Comparison comparison = gpusOf(before, after);
        QTEST(QString::fromStdString(comparison.columns[0].heading + '|' + comparison.columns[1].heading),
              "headings");
        QVERIFY(comparison.columns[0].title.starts_with("Sample GPU"));
    }

    void putsWhatOnlyOneRunHasLastButNeverAFailure() {
        Run full = fullRun();
        std::erase_if(full.results,
                      [](const Result& result) { return result.benchmark == "kernel.stencil"; });
        full.results.push_back(failedResult(full, gpuId, "kernel.stencil", Status::Wrong, "It was wrong."));
        const Comparison comparison = gpusOf(quickRun(), full);
        QVERIFY(std::ranges::is_partitioned(comparison.rows, std::not_fn(isUnshared)));
        for (const FigureRow& row : comparison.rows)
            QCOMPARE(isUnshared(row), !row.cells[0].result && row.key.benchmark != "kernel.stencil");
        QVERIFY(describeUnshared(comparison).ends_with("results that only 1.json has"));
        QVERIFY(describeUnshared(gpusOf(listedRun(), quickRun())).empty());
    }

    void flagsAnotherMatrixInstructionWhereBothRunsNameTheirs() {
        const auto runUsing = [](const char* instruction) {
            Run run = quickRun();
            run.results[0].parameters["instruction"] = std::string(instruction);
            return run;
        };
        const Comparison unlike = gpusOf(runUsing("wgmma"), runUsing("mma.sync"));
        QCOMPARE(unlike.rows[0].cells[1].flags.at(0).message,
                 "The matrix instruction is mma.sync here, and wgmma in the baseline.");
        QVERIFY(unlike.rows[0].cells[1].ratio.has_value());
        QVERIFY(gpusOf(runUsing("wgmma"), runUsing("wgmma")).rows[0].cells[1].flags.empty());
        QVERIFY(gpusOf(quickRun(), runUsing("wgmma")).rows[0].cells[1].flags.empty());
    }

    void aChartHasOneKindOfLabel() {
        const Comparison comparison = gpusOf(quickRun(), slowed(quickRun(), gpuId, 0.5));
        const Chart figures = figureCharts(comparison, comparison.rows[0]).at(0);
        QCOMPARE(figures.series.at(0).points.at(0).label, "20.0 TFLOP/s");
        QCOMPARE(figures.series.at(1).points.at(0).label, "10.0 TFLOP/s");
        const Chart ratios = ratioCharts(comparison).at(0);
        QVERIFY(ratios.barBase == 1 && ratios.y.range.low < 0.5 && ratios.y.range.high > 1);
        QCOMPARE(ratios.series.size(), 1U);
        QCOMPARE(ratios.series[0].points.at(0).label, "0.50×");
    }

    void twentyColumnsOfOneNameStayApart() {
        Run run = quickRun();
        run.name = "Nightly";
        const Comparison comparison = compared(std::vector(10, run));
        std::set<std::string> titles;
        std::set<int> colours;
        for (std::size_t column = 0; column < comparison.columns.size(); ++column) {
            titles.insert(comparison.columns[column].title);
            const Colour colour = colourOf(column, Theme::Dark);
            colours.insert(colour.red << 16 | colour.green << 8 | colour.blue);
        }
        QVERIFY(titles.size() == 20 && colours.size() == 20);
        QCOMPARE(figureCharts(comparison, comparison.rows[0]).at(0).series.at(19).points.at(0).label, "T");
        QCOMPARE(columnLetter(27), "AB");
    }

    void overlaysCurvesSweepsAndRooflines() {
        const Comparison comparison = gpusOf(fullRun(), slowed(fullRun(), gpuId, 0.5));
        const std::vector<Chart> transfers =
            overlaidCurves(comparison, rowOf(comparison, "transfer.to-device"));
        QCOMPARE(transfers.size(), 2U);
        const Chart sweep = overlaidSweeps(comparison, rowOf(comparison, "kernel.stencil")).at(0);
        for (const Chart& chart : {transfers[0], transfers[1], sweep}) {
            QCOMPARE(chart.series.size(), 2U);
            QCOMPARE(chart.series[1].colour, comparison.columns[1].colour);
            QVERIFY(chart.series[0].colour != chart.series[1].colour);
            QCOMPARE(chart.series[1].points.at(3).y, chart.series[0].points.at(3).y / 2);
        }
        QCOMPARE(sweep.series[0].points.at(6).label, "best: 32x8");
        const Chart roofs = overlaidRooflines(comparison).at(0);
        QCOMPARE(roofs.series.at(2).points.back().y, roofs.series[0].points.back().y / 2);
        const ChartPoint bar = ratioCharts(comparison).at(0).series.at(0).points.at(0);
        QVERIFY(bar.y == 0.5 && bar.interval->low < 0.499 && bar.interval->high > 0.501);
        QVERIFY(overlaidCurves(comparison, rowOf(comparison, "compute.fp32")).empty());
    }

    void listsOnlyTheCapabilitiesThatDiffer() {
        Run before = listedRun();
        before.devices[0].properties["CL_DEVICE_EXTENSIONS"] = {std::string("cl_khr_fp64 cl_khr_icd")};
        Run after = before;
        QVERIFY(differencesOnly(capabilitiesOf(gpusOf(before, after))).empty());
        after.devices[0].properties["CL_DEVICE_EXTENSIONS"] = {std::string("cl_khr_icd cl_khr_fp16")};
        after.devices[0].properties["CL_DEVICE_GLOBAL_MEM_SIZE"] = {(std::uint64_t{16} << 30U) + 1};
        const Capabilities differences = differencesOnly(capabilitiesOf(gpusOf(before, after)));
        QCOMPARE(differences.size(), 2U);
        QCOMPARE(differences[0].rows.at(0).cells[1].value, "16 GiB (17179869185)");
        std::string members;
        for (const CapabilityRow& member : differences[1].rows.at(0).children)
            members += member.title + ' ' + member.cells[0].value + ' ' + member.cells[1].value + ';';
        QCOMPARE(members, "cl_khr_fp64 yes –;cl_khr_fp16 – yes;");
    }

    void aSummaryAdmitsWhatItCannotTell() {
        const Run before = inRounds(quickRun(), 0.3);
        const Comparison comparison = gpusOf(before, slowed(before, gpuId, 0.2));
        QCOMPARE(comparison.columns[1].summary,
                 "Cannot tell whether 1.json differs from 0.json: of 5 figures, 5 are "
                 "too noisy to tell.");
    }

    void whatCannotBeToldIsNotHiddenAsTheSame() {
        const Run before = inRounds(quickRun(), 0.3);
        QCOMPARE(withRows(gpusOf(before, slowed(before, gpuId, 0.2)), Shown::DifferencesOnly).rows.size(),
                 5U);
    }

    void aSummaryKeepsItsReasonsApart() {
        Run after = quickRun();
        after.results[0].marks = {Mark::Emulated, Mark::ReducedSize};
        QVERIFY(
            gpusOf(quickRun(), after)
                .columns[1]
                .summary.ends_with("FP32 was measured differently (emulated on one side; reduced size)."));
    }
};

QTEST_GUILESS_MAIN(ComparisonTest)

} // namespace comparison_test

#include "comparison_test.moc"
