#include "analysis/charts/sample_charts.h"
#include "analysis/timeline/timeline.h"
#include "analysis/verdicts/verdicts.h"
#include "support/sample_runs.h"

#include <QTest>

#include <array>
#include <chrono>

namespace link_verdict_test {

using namespace clgauge;
using namespace clgauge::test;
using namespace std::chrono_literals;

namespace {

QString sentencesOf(const Run& run) {
    QStringList sentences;
    for (const Verdict& verdict : verdictsOf(run))
        sentences << QString::fromStdString(verdict.sentence);
    return sentences.join('\n');
}

#define VERIFY_CONCLUDES(run, words) QVERIFY2(sentencesOf(run).contains(words), qPrintable(sentencesOf(run)))

/// Sixteen chunks at 20 GB/s. The times, in microseconds, are those of an upload, a kernel and a download,
/// between the starts of two chunks, and between the host's calls for them.
Run pipelineOf(const QList<int>& times) {
    Run run = listedRun();
    Result result = sampleResult(run, gpuId, "queue.pipeline", 20);
    result.queue = QueueMode::multi(4);
    result.events.clear();
    constexpr std::array kinds{CommandKind::Upload, CommandKind::Kernel, CommandKind::Download};
    for (int chunk = 0; chunk < 16; ++chunk) {
        Nanoseconds now = chunk * times[3] * 1us;
        for (int stage = 0; stage < 3; ++stage) {
            const Nanoseconds started = now;
            now += times[stage] * 1us;
            result.events.push_back({.kind = kinds.at(static_cast<std::size_t>(stage)),
                                     .queued = chunk * times[4] * 1us,
                                     .started = started,
                                     .ended = now});
        }
    }
    run.results = {result};
    return run;
}

} // namespace

class LinkVerdictTest : public QObject {
    Q_OBJECT

private slots:
    void namesWhatBoundsThePipeline_data() {
        QTest::addColumn<QList<int>>("times");
        QTest::addColumn<QString>("words");
        using Times = QList<int>;
        QTest::newRow("uploads") << Times{100, 20, 50, 100, 10} << "bound by its uploads, which run for 96%";
        QTest::newRow("kernels") << Times{20, 100, 20, 100, 10} << "bound by its kernels";
        QTest::newRow("downloads") << Times{50, 20, 100, 100, 10} << "bound by its downloads";
        QTest::newRow("the host") << Times{50, 20, 50, 100, 100} << "bound by the host";
        QTest::newRow("in turn") << Times{40, 20, 40, 100, 10} << "bound by its stages taking turns";
        QTest::newRow("partly") << Times{60, 30, 60, 100, 10} << "overlapping only in part";
        QTest::newRow("idle") << Times{10, 10, 10, 100, 10} << "bound by the gaps";
    }
    void namesWhatBoundsThePipeline() {
        QFETCH(QList<int>, times);
        QFETCH(QString, words);
        VERIFY_CONCLUDES(pipelineOf(times), words);
    }

    void namesNoBoundFromEventsThatLeaveAStageOut() {
        QCOMPARE(sentencesOf(pipelineOf({0, 100, 0, 100, 10})), "");
    }

    void blamesTheLinkOnlyWhereItIsNearlyFull() {
        Run run = pipelineOf({100, 20, 50, 100, 10});
        run.results.push_back(sampleResult(run, gpuId, "transfer.both", 44));
        VERIFY_CONCLUDES(run, "At its best, 20.0 GB/s on 4 queues, the pipeline is bound by the link");
        VERIFY_CONCLUDES(run, "22.0 GB/s each way");
        run.results.back().marks = {Mark::NoLink};
        VERIFY_CONCLUDES(run, "bound by its uploads");
        run.results.back() = sampleResult(run, gpuId, "transfer.both", 100);
        VERIFY_CONCLUDES(run, "bound by its uploads");
    }

    void theProfiledRoundTripGivesTheVerdictAndTheTimeline() {
        Run run = listedRun();
        run.results = {sampleResult(run, gpuId, "launch.latency", 11),
                       sampleResult(run, gpuId, "launch.latency", 21)};
        run.results[0].parameters = {{"phase", "round trip"}};
        run.results[0].events.clear();
        run.results[1].parameters = {{"phase", "profiled round trip"}};
        run.results[1].headline = false;
        VERIFY_CONCLUDES(run, "Waiting for one launch takes 11.0 µs, and 21.0 µs on a queue with profiling.");
        QCOMPARE(timelineOf(run, {gpuId, "launch.latency"}).tracks.size(), std::size_t{1});
        QVERIFY(!phaseCharts(run, {"launch.latency"}).front().empty());
    }

    // By their figures, 10 us on the device against 20 us on the host, the command buffer would be slower.
    void judgesACommandBufferOnOneClock() {
        Run run = listedRun();
        run.results = {sampleResult(run, gpuId, "launch.latency", 10),
                       sampleResult(run, gpuId, "launch.latency", 20)};
        run.results[0].timer = Timer::Device;
        run.results[1].timer = Timer::Host;
        run.results[1].queue = QueueMode::recorded();
        for (Result& result : run.results) {
            result.work = {.operations = 1};
            for (Sample& sample : result.samples)
                sample.hostEnd = sample.hostStart + (result.queue.commandBuffer ? 20us : 30us);
        }
        VERIFY_CONCLUDES(run, "Use command buffers for Launch latency: 1.50×");
    }
};

QTEST_GUILESS_MAIN(LinkVerdictTest)

} // namespace link_verdict_test

#include "link_verdict_test.moc"
