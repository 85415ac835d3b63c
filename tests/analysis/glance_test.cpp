#include "analysis/health/device_verdicts.h"
#include "analysis/health/glance.h"
#include "analysis/verdicts/run_findings.h"
#include "analysis/verdicts/verdicts.h"
#include "model/json/run_json.h"
#include "model/run_summary.h"
#include "report/formats/html_report.h"
#include "report/formats/markdown_report.h"
#include "report/sections/run_report.h"
#include "store/history.h"
#include "supervisor/previous_figures.h"
#include "support/changed_runs.h"
#include "support/sample_runs.h"
#include "text/lists.h"
#include "wording/skip_wording.h"

#include <QTemporaryDir>
#include <QTest>

namespace glance_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

/// quickRun() on the GPU alone, whose FP32 peak is 25.6 TFLOP/s.
Run onOneCard() {
    Run run = quickRun();
    run.plan->devices = {gpuId};
    run.findings.clear();
    std::erase_if(run.results, [](const Result& result) { return result.device == cpuId; });
    Device& device = run.devices.front();
    for (const auto& [name, value] : {std::pair<const char*, std::uint64_t>{"CL_DEVICE_VENDOR_ID", 0x10de},
                                      {"CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", 9},
                                      {"CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV", 0},
                                      {"CL_DEVICE_MAX_COMPUTE_UNITS", 100},
                                      {"CL_DEVICE_MAX_CLOCK_FREQUENCY", 1000}})
        device.properties[name] = {.value = value};
    return run;
}

Result& resultIn(Run& run, const std::string& benchmark) {
    return *firstWhere(run.results, [&](const Result& result) { return result.benchmark == benchmark; });
}

FigureCell cellIn(const Run& run, const std::string& benchmark) {
    const ResultsTable table = resultsTable(run);
    return firstWhere(table.rows, [&](const FigureRow& row) { return row.key.benchmark == benchmark; })
        ->cells[0];
}

std::vector<Tile> tilesIn(const Run& run) {
    return glancesAt(run, deviceVerdicts(run)).front().tiles;
}

QString pageOf(const Run& run) {
    return QString::fromStdString(toHtml(doc::runReport(run, doc::Medium::Screen)));
}

QString postOf(const Run& run) {
    return QString::fromStdString(toMarkdown(doc::runReport(run, doc::Medium::Forum)));
}

} // namespace

/// What a run says at first sight.
class GlanceTest : public QObject {
    Q_OBJECT

private slots:
    void hasATileForEachGroup() {
        const Run run = onOneCard();
        const std::vector<Tile> tiles = tilesIn(run);
        QCOMPARE(mapped(tiles, &Tile::group),
                 (std::vector<std::string>{"Compute", "Memory", "Transfer", "Launch"}));
        QCOMPARE(tiles[0].number + ' ' + tiles[0].unit, "20.0 TFLOP/s");
        QCOMPARE(tiles[0].reach->share, 20000.0 / 25600);
        QCOMPARE(tiles[0].others.at(0).first, "FP64");
        QVERIFY(!tiles[3].reach && tiles[0].change.empty());
        const QString page = pageOf(run);
        QVERIFY(page.indexOf("class=\"tile\"") < page.indexOf("<table"));
    }

    void aFailureLeadsItsTileAndASkipDoesNot() {
        Run run = onOneCard();
        resultIn(run, "compute.fp32") = failedResult(run, gpuId, "compute.fp32", Status::Wrong, "Wrong.");
        QCOMPARE(tilesIn(run)[0].number, "wrong");
        resultIn(run, "compute.fp32").status = Status::Skipped;
        QCOMPARE(tilesIn(run)[0].title, "FP64");
    }

    void aLoneDevicesBarIsItsShareOfThePeakOrTheLinkOrNothing() {
        Run run = onOneCard();
        QCOMPARE(cellIn(run, "compute.fp32").bar, 20000.0 / 25600);
        QCOMPARE(cellIn(run, "launch.latency").bar, 0.0);
        QCOMPARE(cellIn(run, "transfer.to-device").bar, 0.0);
        Result& transfer = resultIn(run, "transfer.to-device");
        transfer.value = 15.752;
        transfer.conditions.link = PcieLink{4, 16};
        QCOMPARE(cellIn(run, "transfer.to-device").bar, 0.5);
        transfer.conditions.link = PcieLink{1, 16};
        QCOMPARE(cellIn(run, "transfer.to-device").bar, 0.0);
    }

    void aFigureThatNoOtherDeviceHasGetsNoBar() { QCOMPARE(cellIn(quickRun(), "compute.fp64").bar, 0.0); }

    void setsEachTileAgainstTheLastRunThatCanBeCompared() {
        const QTemporaryDir folder;
        const std::filesystem::path path = folder.path().toStdWString();
        const auto keep = [&](const char* day, Run older) {
            older.environment.started = std::string("2020-01-") + day + "T00:00:00Z";
            History(path).add(inRounds(std::move(older)));
        };
        keep("01", slowed(onOneCard(), gpuId, 0.5));
        keep("02", slowed(onOneCard(), gpuId, 0.2, "compute.fp32"));
        Run busy = slowed(onOneCard(), gpuId, 0.7);
        resultIn(busy, "compute.fp32").marks = {Mark::Busy};
        resultIn(busy, "launch.latency").marks = {Mark::Busy};
        std::erase_if(busy.results,
                      [](const Result& result) { return result.benchmark == "transfer.to-device"; });
        keep("03", busy);

        Run run = inRounds(slowed(onOneCard(), gpuId, 0.1, "launch.latency"));
        run.previous = previousFigures(run, path);
        QCOMPARE(mapped(tilesIn(run), &Tile::change),
                 (std::vector<std::string>{"25% faster than last run", "3.33× faster than last run",
                                           "No clear change since last run", "10% slower than last run"}));
        QVERIFY(postOf(run).contains("25% faster than last run"));
        QVERIFY(runFromJson(toJson(run)).previous == run.previous);
    }

    void saysLoudlyThatARunWasBusyOrNoisy() {
        Run run = onOneCard();
        run.results[0].marks = {Mark::Noisy};
        QVERIFY(!disturbanceOf(run) && !pageOf(run).contains("Run again"));
        run.results[1].marks = {Mark::Noisy};
        QCOMPARE(disturbanceOf(run)->heading, "This run is noisy");
        run.results[2].marks = {Mark::Busy};
        QCOMPARE(disturbanceOf(run)->heading, "The device was busy");
        QVERIFY(pageOf(run).contains("Run again: <code>clgauge run"));
    }

    void leavesOffWhatConcernsTheRestOfTheMachine() {
        Run run = onOneCard();
        QVERIFY(concernsRun(run, {.device = gpuId}));
        QVERIFY(concernsRun(run, {.kind = std::string(runFailed)}));
        QVERIFY(concernsRun(run, {.driver = run.drivers[0].library}));
        QVERIFY(!concernsRun(run, {.device = cpuId}));
        QVERIFY(!concernsRun(run, {.driver = run.drivers[1].library}));
        run.findings = {
            {.kind = "driver-crashed", .message = "A probe crashed.", .device = gpuId, .claim = "pipes"},
            {.kind = "platform-empty", .severity = Severity::Note, .message = "It has no devices."}};
        const QString post = postOf(run);
        QVERIFY(post.indexOf("A probe crashed") > post.indexOf("## Method"));
        QVERIFY(post.contains("| Without devices | Empty platform |") && !post.contains("no devices"));
    }

    void aConclusionStandsOnceAndItsPlotHasData() {
        Run run = fullRun();
        run.findings = findingsFromResults(run, run.devices[0]);
        QCOMPARE(run.findings.size(), 1U);
        const QString page = pageOf(run);
        QVERIFY(!page.contains(QString::fromStdString(run.findings[0].advice)));
        for (const Verdict& verdict : verdictsOf(run)) {
            QCOMPARE(page.count(QString::fromStdString(verdict.sentence)), 1);
            QVERIFY2(hasData(run, {verdict.benchmark, verdict.queue}, verdict.plot),
                     verdict.sentence.c_str());
        }
    }

    void aSkipNamesWhatIsMissingAndKeepsTheCompilersWordsForTheDetails() {
        Run run = onOneCard();
        run.results.push_back(failedResult(run, gpuId, "compute.fp16", Status::Skipped,
                                           std::string(attemptFailed) + " The compiler said \"no half\"."));
        const FigureCell cell = cellIn(run, "compute.fp16");
        QCOMPARE(cell.note, "no FP16 on this device");
        QVERIFY(cell.detail.ends_with("\"no half\"."));
    }

    void theRowOfProfilingAgreesWithItsVerdict() {
        const Run run = fullRun();
        const std::vector<Verdict> verdicts = verdictsOf(run);
        const std::string said = firstWhere(verdicts, [](const Verdict& one) {
                                     return one.benchmark == "queue.profiling";
                                 })->sentence;
        const std::string cost = said.substr(1, said.find(" a launch") - 1);
        QCOMPARE(cellIn(run, "queue.profiling").note, 'p' + cost + " of it");
        QCOMPARE(figureRow(run, {"queue.profiling"}).title, "Launch with profiling");
    }
};

QTEST_APPLESS_MAIN(GlanceTest)

} // namespace glance_test

#include "glance_test.moc"
