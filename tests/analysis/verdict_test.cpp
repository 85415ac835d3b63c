#include "analysis/results/cache_levels.h"
#include "analysis/verdicts/verdicts.h"
#include "store/run_file.h"
#include "support/sample_runs.h"
#include "system/files/utf8_path.h"

#include <QTest>

namespace verdict_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

/// The sentence and then the evidence, a line each; empty without a verdict.
QString verdictOn(const Run& run, const std::string& benchmark, const std::string& device = gpuId) {
    QStringList lines;
    for (const Verdict& verdict : verdictsOf(run)) {
        if (verdict.benchmark != benchmark || verdict.device != device)
            continue;
        lines.append(QString::fromStdString(verdict.sentence));
        for (const std::string& line : verdict.evidence)
            lines.append(QString::fromStdString(line));
    }
    return lines.join('\n');
}

#define VERIFY_SAYS(verdict, words) QVERIFY2((verdict).contains(words), qPrintable(verdict))

Result& sizeIn(Run& run, const std::string& benchmark, const LocalSize& size) {
    for (Result& result : run.results) {
        if (result.benchmark == benchmark && result.localSize == size)
            return result;
    }
    throw std::runtime_error("no such size");
}

void setFigure(Result& result, double value, double spread = 0.003) {
    result.value = value;
    result.interval = {value * (1 - spread), value * (1 + spread)};
}

/// In-order, and out-of-order with these gains in its pairs of samples.
Run pairedStudy(const QList<double>& gains) {
    Run run = listedRun();
    run.results = {studyResult(run, gpuId, "queue.overlap", QueueMode::inOrder(), 40, 1, 1),
                   studyResult(run, gpuId, "queue.overlap", QueueMode::unordered(), 40, 1, 1)};
    run.results[1].events.clear();
    run.results[1].samples.clear();
    for (const double gain : gains)
        run.results[1].samples.push_back({.value = 40 * gain, .inOrder = 40});
    return run;
}

} // namespace

class VerdictTest : public QObject {
    Q_OBJECT

private slots:
    void headlineFiguresAloneSupportNoVerdict() {
        QVERIFY(verdictsOf(quickRun()).empty());
        QVERIFY(verdictsOf(listedRun()).empty());
    }

    // Real runs, cut down to what verdicts read. PoCL's was made on two cores that were busy compiling.
    void judgesRecordedRuns_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("benchmark");
        const auto row = [](const char* file, const char* benchmark, const char* words) {
            QTest::newRow(words) << file << benchmark;
        };
        row("h100", "queue.overlap", "Use 8 queues for independent kernels: 7.45× (7.42 to 7.46)");
        row("h100", "queue.overlap", "Out-of-order queues are advertised but gain nothing.");
        row("h100", "queue.pipeline", "Use 4 queues");
        row("h100", "queue.batching", "Wait after 8 launches or more");
        row("h100", "queue.profiling", "Profiling costs 5.45 µs a launch");
        row("h100", "compute.fp32", "256, at 67.1 TFLOP/s, but the driver's choice cannot be told from it");
        row("h100", "compute.fp32", "although they ran: 257, 384, 512, 768 and 1024");
        row("h100", "kernel.matmul", "4x8, at 22.2 TFLOP/s: 12% faster than the driver's choice.");
        row("h100", "kernel.matmul", "and refused: 16x64, 32x32, 64x16, 128x8, 256x4, 512x2 and 1024x1.");
        row("h100", "memory.latency", "19.8 ns up to 192 KiB and 145 ns up to 8 MiB, against 347 ns");
        row("h100", "memory.latency", "Latency goes on rising from 252 ns at 16 MiB");
        row("pocl-busy", "queue.overlap", "1.00× (0.96 to 1.01), no gain; timestamps overlap");
        row("pocl-busy", "queue.overlap", "1.44× (0.92 to 2.00), cannot tell");
        row("pocl-busy", "queue.pipeline", "No mode is clearly faster");
        row("pocl-busy", "memory.copy", "but the driver's choice cannot be told from it");
        row("pocl-busy", "memory.latency", "The curve is noisy");
        row("pocl-busy", "memory.latency", "3 cache levels: a load takes 1.71 ns up to 32 KiB");
    }
    void judgesRecordedRuns() {
        QFETCH(QString, file);
        QFETCH(QString, benchmark);
        const Run run =
            readRun(pathFromUtf8(CLGAUGE_SOURCE_DIR "/tests/recorded/" + file.toStdString() + ".json"));
        VERIFY_SAYS(verdictOn(run, benchmark.toStdString(), "recorded"), QTest::currentDataTag());
    }

    void recommendsSeveralQueuesWhereOutOfOrderGainsNothing() {
        const Run run = fullRun();
        const QString verdict = verdictOn(run, "queue.overlap");
        VERIFY_SAYS(verdict, "Use 8 queues for independent kernels: 7.20× (7.18 to 7.22)");
        VERIFY_SAYS(verdict, "Out-of-order queues are advertised but gain nothing.");
        VERIFY_SAYS(verdict, "faster; timestamps overlap 8.0×");
        const std::vector<Finding> findings = findingsFromResults(run, run.devices[0]);
        QCOMPARE(findings.size(), 1U);
        QCOMPARE(findings[0].kind, "out-of-order-no-gain");
    }

    void overlappingTimestampsAloneAreNoGain() {
        const QString verdict = verdictOn(fullRun(), "queue.overlap", cpuId);
        VERIFY_SAYS(verdict, "Keep one in-order queue");
        VERIFY_SAYS(verdict, "gain nothing, although their timestamps overlap");
    }

    void prefersTheSimplestOfEquallyFastModes() {
        VERIFY_SAYS(verdictOn(fullRun(), "queue.pipeline"), "Use 2 queues");
    }

    void aRefusedModeKeepsTheDriversWords() {
        VERIFY_SAYS(verdictOn(fullRun(), "queue.pipeline", cpuId), "advertised but could not be used.");
        VERIFY_SAYS(verdictOn(fullRun(), "queue.pipeline", cpuId),
                    "Out-of-order: skipped. The driver refused the queue with CL_INVALID_VALUE.");
    }

    void judgesAGainByItsUncertainty_data() {
        QTest::addColumn<QList<double>>("gains");
        QTest::addColumn<QString>("words");
        QTest::addColumn<bool>("finding");
        using Gains = QList<double>;
        QTest::newRow("clear") << Gains{1.4, 1.5, 1.6, 1.5, 1.3, 1.5} << "Use an out-of-order queue" << false;
        QTest::newRow("noisy") << Gains{0.8, 1.5, 1.9, 0.9, 1.3, 1.5} << "cannot tell" << false;
        QTest::newRow("too few") << Gains{2, 2} << "cannot tell" << false;
        QTest::newRow("certain but tiny") << Gains(8, 1.02) << "no gain" << true;
        QTest::newRow("slower") << Gains(8, 0.7) << "advertised but are slower" << true;
    }
    void judgesAGainByItsUncertainty() {
        QFETCH(QList<double>, gains);
        QFETCH(QString, words);
        QFETCH(bool, finding);
        const Run run = pairedStudy(gains);
        VERIFY_SAYS(verdictOn(run, "queue.overlap"), words);
        QCOMPARE(!findingsFromResults(run, run.devices[0]).empty(), finding);
    }

    void driftBetweenCasesIsNoGain() {
        Run run = pairedStudy(QList<double>(8, 1));
        setFigure(run.results[0], 20);
        VERIFY_SAYS(verdictOn(run, "queue.overlap"), "Keep one in-order queue");
    }

    void noFindingBlamesADeviceThatClaimedNothing() {
        Run run = pairedStudy(QList<double>(8, 1));
        run.devices[0].properties["CL_DEVICE_QUEUE_PROPERTIES"] = {std::uint64_t{2}};
        QVERIFY(findingsFromResults(run, run.devices[0]).empty());
    }

    void aShorterTimeIsAGainForAnUnpairedBenchmark() {
        Run run = listedRun();
        run.results = {sampleResult(run, gpuId, "launch.latency", 10),
                       sampleResult(run, gpuId, "launch.latency", 5)};
        run.results[1].queue = QueueMode::multi(2);
        VERIFY_SAYS(verdictOn(run, "launch.latency"), "Use 2 queues for Launch latency: 2.00×");
    }

    void namesTheShortestBatchThatIsEnough() {
        VERIFY_SAYS(verdictOn(fullRun(), "queue.batching"),
                    "Wait after 64 launches or more: a launch then costs 2.12 µs instead of 10.0 µs");
    }

    void givesTheCostOfProfilingOnlyWhereItShows() {
        Run run = fullRun();
        VERIFY_SAYS(verdictOn(run, "queue.profiling"), "Profiling costs 1.00 µs a launch");
        for (Result& result : run.results) {
            if (textOf(result.parameters, "profiling") != "off")
                continue;
            for (std::size_t index = 0; index < result.samples.size(); ++index)
                result.samples[index].value = index % 2 == 0 ? 2.5 : 3.5;
        }
        VERIFY_SAYS(verdictOn(run, "queue.profiling"), "no cost that can be told from noise");
    }

    void namesTheBestSizeItsTiesAndTheGainOverTheDriver() {
        const QString verdict = verdictOn(fullRun(), "memory.copy");
        VERIFY_SAYS(verdict,
                    "is 256, at 850 GB/s: 25% faster than the driver's choice; 250 cannot be told from it.");
        VERIFY_SAYS(verdict, "2048: not run. It is too large: the device allows 1024 work-items a group.");
        VERIFY_SAYS(verdictOn(fullRun(), "memory.volume"), "and 64x32x4: not run. Each is too large");
        VERIFY_SAYS(verdictOn(fullRun(), "memory.volume"), "is 16x4x4");
    }

    void neverRecommendsASizeBeyondTheKernelsLimit() {
        Run run = fullRun();
        setFigure(sizeIn(run, "memory.copy", {1024}), 2000);
        const QString verdict = verdictOn(run, "memory.copy");
        VERIFY_SAYS(verdict, "is 256,");
        VERIFY_SAYS(verdict,
                    "limit of 256, so never recommended, although they ran: 512 and 1024; at best 2.00 TB/s");
    }

    void claimsNoGainOverADriverThatChoosesWell() {
        Run run = fullRun();
        setFigure(sizeIn(run, "memory.copy", {}), 800, 0.1);
        VERIFY_SAYS(verdictOn(run, "memory.copy"), "but the driver's choice cannot be told from it");
        setFigure(sizeIn(run, "memory.copy", {}), 1700);
        VERIFY_SAYS(verdictOn(run, "memory.copy"), "to the driver: its choice is 2.00× as fast as");
    }

    void findsCacheLevels_data() {
        QTest::addColumn<QList<double>>("latencies"); // From 4 KiB, doubling.
        QTest::addColumn<QList<int>>("kibibytes");
        using Times = QList<double>;
        using Sizes = QList<int>;
        QTest::newRow("flat") << Times{90, 91, 90, 92, 91, 93} << Sizes{};
        QTest::newRow("a slope") << Times{1, 2, 4, 8, 16, 32} << Sizes{};
        QTest::newRow("two steps") << Times{1, 1, 1, 4, 4, 4, 20, 80, 85} << Sizes{16, 128};
        QTest::newRow("a spike") << Times{1, 1, 5, 1, 1, 9, 9, 9} << Sizes{64};
        QTest::newRow("a spike at the end") << Times{1, 1, 1, 150, 160, 165, 324} << Sizes{16};
        QTest::newRow("a gentle ramp") << Times{143, 143, 143, 200, 252, 326, 340, 345} << Sizes{16};
        QTest::newRow("a small step") << Times{1, 1, 10, 10, 14, 14, 80, 80} << Sizes{8, 128};
        QTest::newRow("ends while rising") << Times{1, 1, 1, 3, 9} << Sizes{16};
    }
    void findsCacheLevels() {
        QFETCH(QList<double>, latencies);
        QFETCH(QList<int>, kibibytes);
        Run run = listedRun();
        for (const double latency : latencies) {
            const std::int64_t bytes = std::int64_t{4096} << run.results.size();
            run.results.push_back(sampleResult(run, gpuId, "memory.latency", latency));
            run.results.back().parameters["bytes"] = bytes;
        }
        QList<int> found;
        for (const CacheLevel& level : cacheLevels(run, run.devices[0]))
            found.append(static_cast<int>(level.bytes / 1024));
        QCOMPARE(found, kibibytes);
    }

    void judgesThrottling_data() {
        QTest::addColumn<QString>("profile"); // Tenths of the full rate, six seconds each.
        QTest::newRow(
            "falls by 22% under sustained load, from 900 GFLOP/s to 700 GFLOP/s, after about 18.0 s")
            << "9997777777";
        QTest::newRow("No throttling in 60.0 s: throughput holds") << "9999999999";
        QTest::newRow("No lasting throttling") << "9999499999";
        QTest::newRow("varies too much") << "9999999959";
        QTest::newRow("rises by 50%") << "6999999999";
    }
    void judgesThrottling() {
        QFETCH(QString, profile);
        Run run = listedRun();
        Result& result = run.results.emplace_back(sampleResult(run, gpuId, "compute.sustained", 900));
        result.samples.clear();
        for (int second = 0; second < 60; ++second)
            result.samples.push_back({100.0 * profile[second / 6].digitValue() + (second == 7 ? 1 : 0),
                                      std::chrono::seconds(second), std::chrono::seconds(second + 1)});
        VERIFY_SAYS(verdictOn(run, "compute.sustained"), QTest::currentDataTag());
    }
};

QTEST_APPLESS_MAIN(VerdictTest)

} // namespace verdict_test

#include "verdict_test.moc"
