#include "analysis/charts/sample_charts.h"
#include "analysis/health/device_verdicts.h"
#include "analysis/results/results_table.h"
#include "analysis/verdicts/verdicts.h"
#include "model/json/run_json.h"
#include "model/names.h"
#include "report/export.h"
#include "report/formats/markdown_report.h"
#include "report/sections/run_report.h"
#include "rules/usual_reach.h"
#include "store/earlier_figures.h"
#include "store/history.h"
#include "store/reference_runs.h"
#include "support/sample_runs.h"
#include "text/lists.h"
#include "text/strings.h"

#include <QTemporaryDir>
#include <QTest>

#include <functional>

namespace health_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

using Change = std::function<void(Run&)>;

Result& resultOf(Run& run, std::string_view benchmark) {
    return *firstWhere(run.results, [&](const Result& one) { return one.benchmark == benchmark; });
}

Result& fp32(Run& run) {
    return resultOf(run, "compute.fp32");
}

Conditions& linkOf(Run& run) {
    return resultOf(run, "transfer.to-device").conditions;
}

void scale(Result& result, double factor) {
    result.value = *result.value * factor;
    result.interval = {result.interval->low * factor, result.interval->high * factor};
}

void addResult(Run& run, const std::string& benchmark, double value) {
    Result& result = run.results.emplace_back(sampleResult(run, run.devices[0].id, benchmark, value));
    result.localSizeChoice = LocalSizeChoice::Auto;
    result.conditions = {.clock = 1980,
                         .highestClock = 1980,
                         .power = 300,
                         .powerLimit = 700,
                         .defaultPowerLimit = 700,
                         .temperature = 40,
                         .othersShare = 0};
}

/// The reference run's device, with made-up figures and conditions of an idle card.
Run idleCard() {
    static const Run made = [] {
        Run run = openRun("reference:h100");
        run.benchmarks = listedRun().benchmarks;
        run.results.clear();
        run.findings.clear();
        run.plan = Plan{.devices = {run.devices[0].id}};
        addResult(run, "compute.fp32", 66500);
        addResult(run, "memory.read", 3200);
        addResult(run, "transfer.to-device", 45);
        linkOf(run).link = linkOf(run).bestLink = PcieLink{5, 16};
        return run;
    }();
    return made;
}

void holdAt(Result& result, double clock, std::vector<Throttle> causes) {
    scale(result, clock / 1980);
    result.conditions.clock = clock;
    result.conditions.throttling = std::move(causes);
}

void narrowTo(Run& run, PcieLink link, double rate) {
    linkOf(run).link = link;
    scale(resultOf(run, "transfer.to-device"), rate / 45);
}

void dropSensors(Run& run) {
    for (Result& result : run.results)
        result.conditions = {};
}

void makeProcessor(Run& run, bool virtualised) {
    dropSensors(run);
    run.devices[0].properties["CL_DEVICE_TYPE"] = {std::uint64_t{2}};
    run.devices[0].cores = {{"AuthenticAMD", "", 0x19, 1, false, virtualised, 8, 16, 256, 3000}};
    scale(fp32(run), 200.0 / 66500);
}

void recall(Run& run, double factor) {
    run.earlier = {{run.devices[0].id, "compute.fp32", *fp32(run).value * factor, 3}};
}

/// A minute in which the clock falls by a fifth after twenty seconds.
Run sustainedDrop(std::vector<Throttle> causes) {
    Run run = idleCard();
    run.results.clear();
    addResult(run, "compute.sustained", 53200);
    Result& result = run.results[0];
    result.samples.clear();
    result.events.clear();
    result.conditions.clock = 1584;
    result.conditions.workPerJoule = 88.5;
    for (int second = 0; second < 60; ++second) {
        const bool late = second >= 20;
        const Nanoseconds time = std::chrono::seconds(second);
        result.samples.push_back({.value = late ? 53200.0 : 66500.0, .hostStart = time, .hostEnd = time});
        result.conditions.readings.push_back({.time = time,
                                              .clock = late ? 1584 : 1980,
                                              .power = 600,
                                              .temperature = late ? 87 : 50 + second,
                                              .throttling = late ? causes : std::vector<Throttle>()});
    }
    return run;
}

#define VERIFY_HOLDS(text, words) QVERIFY2((text).find(words) != std::string::npos, (text).c_str())

} // namespace

class HealthTest : public QObject {
    Q_OBJECT

private slots:
    void judgesADevice_data() {
        QTest::addColumn<Change>("change");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const char* words, const Change& change) {
            QTest::newRow(name) << change << words;
        };
        row("idle", "Healthy: 99.4% of its FP32 peak and 95% of its memory's, at 1,980 MHz and up to 300 W.",
            [](Run&) {});
        row("lowered limit", "Slow: a 250 W limit holds it at 1,410 of 1,980 MHz.", [](Run& run) {
            holdAt(fp32(run), 1410, {Throttle::PowerLimit});
            fp32(run).conditions.powerLimit = 250;
        });
        row("rated limit", "Healthy: 99.4% of its FP32 peak and 95% of its memory's, at 1,410 MHz",
            [](Run& run) { holdAt(fp32(run), 1410, {Throttle::PowerLimit}); });
        row("matrix at the rated limit", "Healthy: it reaches its rated 700 W limit in", [](Run& run) {
            run.results.clear();
            addResult(run, "compute.matrix-fp16", 500000);
            holdAt(run.results[0], 1500, {Throttle::PowerLimit});
        });
        row("matrix at a lowered limit", "Slow: a 400 W limit holds it at 1,500 of", [](Run& run) {
            addResult(run, "compute.matrix-fp16", 670000);
            holdAt(run.results.back(), 1500, {Throttle::PowerLimit});
            run.results.back().conditions.powerLimit = 400;
        });
        row("heat", "Slow: heat (88 °C) holds it at 1,200 of 1,980 MHz.", [](Run& run) {
            holdAt(fp32(run), 1200, {Throttle::Heat});
            fp32(run).conditions.temperature = 88;
        });
        row("set clocks", "Slow: a clock setting holds it at 1,000 of",
            [](Run& run) { holdAt(fp32(run), 1000, {Throttle::ClockSetting}); });
        row("locked clocks", "Slow: it runs at only 1,000 of 1,980 MHz under load",
            [](Run& run) { holdAt(fp32(run), 1000, {}); });
        row("a sensor that lags", "Healthy: 99.4%", [](Run& run) { fp32(run).conditions.clock = 345; });
        row("half the rate", "Slow: FP32 reaches 50% of its peak at 1,980 MHz, where Hopper reaches 99%",
            [](Run& run) { scale(fp32(run), 0.5); });
        row("a noisy figure", "Cannot tell: FP32 reaches 80%", [](Run& run) {
            scale(fp32(run), 0.8);
            fp32(run).interval->high = 66000;
        });
        row("slow memory", "its memory runs at 1,593 of 2,619 MHz", [](Run& run) {
            Result& read = resultOf(run, "memory.read");
            scale(read, 0.6);
            read.conditions.memoryClock = 1593;
            read.conditions.highestMemoryClock = 2619;
        });
        row("a poor local size", "Healthy: 95% of its memory's peak", [](Run& run) {
            scale(fp32(run), 0.03);
            fp32(run).localSizeChoice = LocalSizeChoice::Fixed;
        });
        row("busy", "Cannot tell: another program was using it.", [](Run& run) {
            scale(fp32(run), 0.5);
            fp32(run).marks = {Mark::Busy};
        });
        row("narrow link", "Slow: the link runs at x4 of x16.", [](Run& run) { narrowTo(run, {5, 4}, 13); });
        row("slow link", "Slow: the link runs at PCIe 1.0 of PCIe 5.0.", [](Run& run) {
            narrowTo(run, {1, 16}, 3);
        });
        row("an older board", "Healthy", [](Run& run) { narrowTo(run, {4, 16}, 25); });
        row("a link that the data outruns", "Healthy", [](Run& run) { narrowTo(run, {4, 1}, 300); });
        row("a card of eight lanes", "Healthy", [](Run& run) {
            narrowTo(run, {5, 8}, 25);
            linkOf(run).bestLink->lanes = 8;
        });
        row("a card that is wired with eight", "Healthy", [](Run& run) {
            narrowTo(run, {5, 8}, 25);
            run.devices[0].name = "NVIDIA GeForce RTX 3050";
        });
        row("a laptop's lanes", "Healthy", [](Run& run) {
            narrowTo(run, {3, 8}, 6);
            run.environment.processor = "Intel(R) Core(TM) i7-9750H CPU @ 2.60GHz";
        });
        row("a laptop without sensors", "Cannot tell: FP32 reaches 60%", [](Run& run) {
            dropSensors(run);
            scale(fp32(run), 0.6);
            run.devices[0].name = "NVIDIA GeForce RTX 4070 Laptop GPU";
        });
        row("integrated", "Cannot tell: it runs at only 900 of", [](Run& run) {
            holdAt(fp32(run), 900, {});
            narrowTo(run, {1, 1}, 0.1);
            run.devices[0].properties["CL_DEVICE_HOST_UNIFIED_MEMORY"] = {true};
        });
        row("a slice", "Cannot tell", [](Run& run) {
            scale(fp32(run), 0.25);
            run.devices[0].name = "NVIDIA H100XM-20C";
        });
        row("a processor's first run", "says little of a processor, and there is no earlier run",
            [](Run& run) { makeProcessor(run, false); });
        row("a processor as before", "Healthy: FP32 keeps up with 3 earlier runs.", [](Run& run) {
            makeProcessor(run, false);
            recall(run, 1.05);
        });
        row("a processor at half", "Slow: FP32 is 50% slower than in 3 earlier runs", [](Run& run) {
            makeProcessor(run, false);
            recall(run, 2);
        });
        row("a guest at half", "Cannot tell: FP32 is 50% slower", [](Run& run) {
            makeProcessor(run, true);
            recall(run, 2);
        });
        row("few cores", "Cannot tell: it was allowed only 1 of 16 logical cores.", [](Run& run) {
            makeProcessor(run, false);
            recall(run, 8);
            fp32(run).marks = {Mark::Restricted};
            fp32(run).conditions = {.coresAllowed = 1, .cores = 16};
        });
        const auto ending = [](Status status) {
            return [status](Run& run) {
                run.results.push_back(failedResult(run, run.devices[0].id, "compute.fp64", status, "Why."));
            };
        };
        row("wrong", "Faulty: it gave wrong results in FP64.", ending(Status::Wrong));
        row("crashed", "Faulty: its driver crashed in FP64.", ending(Status::Crashed));
        row("timed out", "Cannot tell: FP64 timed out.", ending(Status::Timeout));
        row("stopped late", "Healthy", ending(Status::Cancelled));
        row("stopped early", "Cannot tell: the run was stopped", [=](Run& run) {
            run.results.clear();
            ending(Status::Cancelled)(run);
        });
        row("one benchmark", "Healthy: 99.2% of its peak in FP64", [](Run& run) {
            run.results.clear();
            addResult(run, "compute.fp64", 33200);
        });
        row("one without a peak", "Cannot tell: this run has no figure for FP32", [](Run& run) {
            run.results.clear();
            addResult(run, "launch.latency", 20);
        });
        row("a user's wrong kernel", "Cannot tell: your kernel", [](Run& run) {
            run.benchmarks.push_back({.id = "user.blur", .traits = {BenchmarkGroup::User}});
            run.results = {failedResult(run, run.devices[0].id, "user.blur", Status::Wrong, "Why.")};
        });
    }
    void judgesADevice() {
        QFETCH(Change, change);
        QFETCH(QString, words);
        Run run = idleCard();
        change(run);
        const std::vector<DeviceVerdict> verdicts = deviceVerdicts(run);
        QCOMPARE(verdicts.size(), 1U);
        VERIFY_HOLDS(verdicts[0].message, words.toStdString());
        const std::string opening = lowerCase(split(verdicts[0].message, ':').front());
        QCOMPARE(nameOf(verdicts[0].standing), opening == "cannot tell" ? "unknown" : opening);
        QVERIFY(deviceVerdicts(runFromJson(toJson(run))) == verdicts);
        QVERIFY(runFromJson(toJson(shareable(run))).verdicts == verdicts);
    }

    void judgesARunFromBeforeVerdictsByItsPeaks() {
        Run run = openRun("reference:h100");
        dropSensors(run);
        QCOMPARE(deviceVerdicts(run).at(0).standing, Health::Healthy);
        QVERIFY(deviceVerdicts(listedRun()).empty());
    }

    void everyGpuArchitectureHasItsUsualReach() {
        for (const Architecture& one : architectures())
            QVERIFY2(usualReachOf(one, Peak::Fp32).has_value() == (one.maker <= Maker::Apple),
                     one.name.data());
    }

    void takesOnlyComparableFiguresFromTheHistory() {
        const QTemporaryDir folder;
        const std::filesystem::path path = folder.path().toStdWString();
        const auto keep = [&](double factor, const Change& change) {
            Run run = idleCard();
            run.results.resize(1);
            scale(fp32(run), factor);
            change(run);
            History(path).add(run);
        };
        for (const double factor : {0.5, 1.0, 1.2, 0.6})
            keep(factor, [](Run&) {});
        keep(3, [](Run& run) { fp32(run).marks = {Mark::Busy}; });
        keep(3, [](Run& run) { run.devices[0].name = "Another card in its slot"; });
        keep(3, [](Run& run) { ++run.benchmarks[0].revision; });
        const std::vector<EarlierFigure> expected{{idleCard().devices[0].id, "compute.fp32", 66500, 4}};
        QVERIFY(earlierFigures(idleCard(), path) == expected);
        // From the cache this time.
        QVERIFY(earlierFigures(idleCard(), path) == expected);
    }

    void aLargeFleetOpensWithItsTallyAndItsOutliers() {
        const Run one = idleCard();
        Run run = one;
        run.devices.clear();
        run.results.clear();
        run.plan->devices.clear();
        for (int index = 0; index < 200; ++index) {
            Device& device = run.devices.emplace_back(one.devices[0]);
            device.id = device.host = "gpu" + std::to_string(index);
            run.hosts.push_back({.label = device.host});
            run.plan->devices.push_back(device.id);
            for (const Result& result : one.results)
                run.results.emplace_back(result).device = device.id;
        }
        scale(run.results[3 * 17], 0.92);
        const std::string report = toMarkdown(doc::runReport(run, doc::Medium::Forum));
        VERIFY_HOLDS(report, "200 devices: 1 slow and 199 healthy.");
        VERIFY_HOLDS(report, "Slow: it stands out from the others of its model in FP32");
        QVERIFY(report.find("Healthy:") == std::string::npos);
    }

    void theTableShowsTheClockThatTheVerdictRestsOn() {
        Run run = idleCard();
        const auto cell = [&] { return resultsTable(run).rows.front().cells[0]; };
        QCOMPARE(cell().note, "99.4% of peak");
        holdAt(fp32(run), 1410, {Throttle::PowerLimit});
        QCOMPARE(cell().note, "71% of peak, 99.4% at 1,410 MHz (power limit)");
        const std::string detail = cell().detail;
        VERIFY_HOLDS(detail, "Sensors: 1,410 of 1,980 MHz, 300 W of 700 W, 40 °C");
    }

    void namesTheCauseOfADrop() {
        const Run hot = sustainedDrop({Throttle::Heat});
        const std::string sentence = verdictsOf(hot).at(0).sentence;
        VERIFY_HOLDS(sentence,
                     "after about 20.0 s. The cause is heat (87 °C): the clock falls from 1,980 MHz to "
                     "1,584 MHz. It does 88.5 GFLOP/J.");
        QCOMPARE(deviceVerdicts(hot).at(0).message, "Slow: heat (87 °C) holds it at 1,584 of 1,980 MHz.");
        const Run rated = sustainedDrop({Throttle::PowerLimit});
        QCOMPARE(verdictsOf(rated).at(0).severity, Severity::Note);
        QCOMPARE(deviceVerdicts(rated).at(0).standing, Health::Healthy);
        QCOMPARE(deviceVerdicts(sustainedDrop({})).at(0).standing, Health::Slow);
    }

    void plotsTheSensorsUnderASustainedRate() {
        const Chart chart = sampleCharts(sustainedDrop({Throttle::Heat}), {"compute.sustained"}).at(0);
        QVERIFY(mapped(chart.series, &Series::name) ==
                std::vector<std::string>({"Rate", "Clock", "Power", "Temperature"}));
        QVERIFY(mapped(chart.y.ticks, &Tick::label) ==
                std::vector<std::string>({"53 TFLOP/s", "67 TFLOP/s", "1,500 MHz", "2,000 MHz", "570 W",
                                          "630 W", "50 °C", "90 °C"}));
        // 600 W lies halfway between its lane's ticks.
        QCOMPARE(chart.series[2].points[0].y, (chart.y.ticks[4].at + chart.y.ticks[5].at) / 2);
        QCOMPARE(chart.guides.at(0).at, 20.0);
        QCOMPARE(chart.guides[0].label, "heat");
    }

    void aQueueVerdictShowsItsPairedBaseline() {
        Run run = listedRun();
        run.results = {studyResult(run, gpuId, "queue.overlap", QueueMode::inOrder(), 2.31, 1, 1),
                       studyResult(run, gpuId, "queue.overlap", QueueMode::unordered(), 1.2, 1.45, 1)};
        const std::string sentence = verdictsOf(run).at(0).sentence;
        VERIFY_HOLDS(sentence,
                     "in order it gave 2.31 GOP/s alone, but 1.20 GOP/s in turns with an out-of-order "
                     "queue, which gave 1.74 GOP/s.");
        QCOMPARE(resultsTable(run).rows.at(1).cells[0].note, "1.45× the 1.20 GOP/s in order beside it");
    }
};

QTEST_APPLESS_MAIN(HealthTest)

} // namespace health_test

#include "health_test.moc"
