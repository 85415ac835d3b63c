#include "analysis/recording/recording_answer.h"
#include "analysis/recording/recording_comparison.h"
#include "analysis/recording/recording_timeline.h"
#include "model/json/recording_json.h"
#include "rules/result_selection.h"
#include "rules/statistics.h"
#include "store/history.h"
#include "store/reference_runs.h"
#include "supervisor/recording/history_figures.h"
#include "supervisor/recording/log_summary.h"
#include "system/files/utf8_path.h"
#include "text/lists.h"

#include <QTemporaryDir>
#include <QTest>

#include <random>

namespace recording_summary_test {

using namespace clgauge;
using namespace std::chrono_literals;

/// Writes the log of a program with one thread, one queue, and a GPU of 100 compute units.
class Script {
public:
    explicit Script(Nanoseconds elapsed, bool sharesHostMemory = false) : summary(elapsed, "unused") {
        summary.process({});
        summary.device({.name = "Sample GPU", .computeUnits = 100, .sharesHostMemory = sharesHostMemory});
        summary.queue({});
        summary.kernel({.name = "blur", .program = 7, .preferredMultiple = 32});
        summary.kernel({.name = "sum", .program = 7, .preferredMultiple = 32});
    }

    /// Its call takes 1 µs. It starts after `latency`, or when the queue is free.
    void enqueue(logged::Command command, Nanoseconds running, Nanoseconds latency = 1us) {
        const Nanoseconds started = std::max(now + latency, free_);
        free_ = started + running;
        command.id = ++id_;
        command.call = callUntil(command.blocking ? free_ : now + 1us);
        if (command.completion == logged::Completion::Timed)
            command.stamps = logged::Stamps{command.call.began, command.call.began, started, free_};
        summary.command(command);
    }
    static logged::Command launch(std::uint64_t local = 64, std::uint64_t global = 1 << 20,
                                  std::uint32_t kernel = 0) {
        return {.kind = logged::CommandKind::Kernel,
                .completion = logged::Completion::Timed,
                .kernel = kernel,
                .dimensions = 1,
                .global = {global},
                .local = {local}};
    }
    static logged::Command upload(std::uint64_t bytes,
                                  logged::HostMemory memory = logged::HostMemory::Pageable) {
        return {.kind = logged::CommandKind::Write,
                .blocking = true,
                .completion = logged::Completion::Timed,
                .bytes = bytes,
                .hostMemory = memory};
    }
    void finish() { summary.hostCall({callUntil(std::max(now, free_))}); }
    void build(std::uint64_t digest, Nanoseconds time) {
        summary.build({.call = callUntil(now + time), .digest = digest});
    }

    Recording recording(const KnownFigures& known = {}) {
        SummarisedLog log = summary.finish();
        log.recording.program.name = "app";
        log.recording.findings = findingsOf(log.recording, log.habits,
                                            [&](std::uint32_t) -> const KnownFigures& { return known; });
        return log.recording;
    }

    LogSummary summary;
    Nanoseconds now{};

private:
    logged::Call callUntil(Nanoseconds end) { return {.began = std::exchange(now, end), .returned = end}; }

    Nanoseconds free_{};
    std::uint64_t id_ = 0;
};

QString kindsIn(const Recording& recording) {
    QStringList kinds;
    for (const RecordingFinding& finding : recording.findings)
        kinds << QString::fromStdString(finding.kind);
    return kinds.join(' ');
}

QString wordsOfFirst(const Recording& recording) {
    return QString::fromStdString(recording.findings.at(0).message + ' ' + recording.findings.at(0).advice);
}

KnownFigures figuresOfH100() {
    const Run run = openRun("reference:h100");
    KnownFigures known;
    known.addMissing(run, *measuredDevices(run).front());
    return known;
}

Recording launches(int count, Nanoseconds each, std::uint64_t local = 64, std::uint64_t global = 1 << 20,
                   const KnownFigures& known = {}) {
    Script script(count * each + 1ms);
    for (int index = 0; index < count; ++index)
        script.enqueue(Script::launch(local, global), each);
    script.finish();
    return script.recording(known);
}

class RecordingSummaryTest : public QObject {
    Q_OBJECT

private slots:
    void putsEachMomentDownToOneCause() {
        Script script(1000ms);
        script.now = 100ms;
        script.build(7, 50ms);
        script.enqueue(Script::launch(), 400ms, 5ms);
        script.finish();
        script.now += 200ms;
        script.enqueue(Script::upload(1 << 20, logged::HostMemory::Pinned), 40ms, 3ms);
        const Recording recording = script.recording();
        QCOMPARE(recording.busy, 440ms);
        QVERIFY((recording.idle == IdleTime{.building = 50ms,
                                            .firstLaunches = 5ms,
                                            .waiting = 3ms,
                                            .before = 100ms,
                                            .between = 200ms,
                                            .after = 202ms}));
        QCOMPARE(QString::fromStdString(answerOf(recording)),
                 "app ran for 1.00 s. The device was busy for 440 ms (44%), and 91% of that work was 1 "
                 "launch of blur. The "
                 "largest part of the rest, 202 ms (20%), passed in the program's own code, after its last "
                 "command.");
        QVERIFY(recording.builds.at(0).kernels == (std::vector<std::string>{"blur", "sum"}));
        QVERIFY(recordingFromJson(toJson(recording, "")) == recording);
    }

    void accountsExactlyForStretchesInAnyOrder_data() {
        QTest::addColumn<int>("inMemory");
        QTest::newRow("in memory") << 100'000;
        QTest::newRow("through a file") << 37;
        QTest::newRow("in batches that are read in parts") << 2500;
    }
    void accountsExactlyForStretchesInAnyOrder() {
        QFETCH(int, inMemory);
        constexpr std::size_t length = 40'000;
        const QTemporaryDir folder;
        TimeLedger ledger(Nanoseconds(length),
                          StretchSorter(pathFromUtf8(folder.filePath("sorting").toStdString()),
                                        static_cast<std::size_t>(inMemory)));
        std::vector<std::size_t> uses(length, timeUses);
        std::vector<std::vector<bool>> busy(2, std::vector<bool>(length));
        std::mt19937 random(1);
        for (int count = 0; count < 6000; ++count) {
            const std::size_t use = random() % timeUses;
            const std::size_t from = random() % length;
            const std::size_t to = from + random() % (count % 500 == 0 ? 900 : 12);
            const auto device = static_cast<std::uint32_t>(random() % 2);
            if (use == 0)
                ledger.addDevice(device, Nanoseconds(from), Nanoseconds(to));
            else
                ledger.addHost(static_cast<TimeUse>(use), Nanoseconds(from), Nanoseconds(to));
            for (std::size_t at = from; at < std::min(to, length); ++at) {
                uses[at] = std::min(uses[at], use);
                busy[device][at] = busy[device][at] || use == 0;
            }
        }
        const TimeAccount account = ledger.settle(2);
        for (std::size_t use = 0; use < timeUses; ++use)
            QCOMPARE(account.byUse.at(use).count(), std::count(uses.begin(), uses.end(), use));
        QCOMPARE((account.before + account.between + account.after).count(),
                 std::count(uses.begin(), uses.end(), timeUses));
        QCOMPARE(account.busyByDevice.at(1).count(), std::count(busy[1].begin(), busy[1].end(), true));
    }

    void sortsInMemoryWhereItCannotWrite() {
        StretchSorter sorter("no such folder/sorting", 1);
        for (const std::int64_t from : {3, 1, 2})
            sorter.add({from, 1, 0});
        std::vector<std::int64_t> starts;
        sorter.visitInOrder([&](const Stretch& stretch) { starts.push_back(stretch.from); });
        QVERIFY(starts == (std::vector<std::int64_t>{1, 2, 3}));
    }

    void percentilesAreRightToAPercent() {
        std::mt19937 random(1);
        for (const double scale : {20.0, 3e3, 5e9}) {
            DurationHistogram histogram;
            std::vector<double> values;
            for (int count = 0; count < 500; ++count) {
                values.push_back(std::round(scale * std::exp(static_cast<double>(random() % 4000) / 1000)));
                histogram.add(Nanoseconds(std::llround(values.back())));
            }
            for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0})
                QVERIFY(std::abs(static_cast<double>(histogram.percentile(share).count()) -
                                 percentile(values, share)) <= 0.5 + 0.01 * percentile(values, share));
        }
    }

    void countsEveryCommandButKeepsOnlyTheFirst() {
        constexpr std::int64_t count = Recording::mostOnTimeline + 100;
        Script script(10s);
        for (std::int64_t index = 1; index <= count; ++index)
            script.enqueue(Script::launch(64, 64 * static_cast<std::uint64_t>(index), index == 1 ? 0 : 1),
                           Nanoseconds(index));
        const Recording recording = script.recording();
        const RecordedKernel& sum = recording.kernels.at(0);
        QCOMPARE(sum.launches, std::uint64_t{count - 1});
        QCOMPARE(sum.total.count(), count * (count + 1) / 2 - 1);
        QCOMPARE(sum.longestLaunch, sum.launches);
        QCOMPARE(sum.shapes.size(), RecordedKernel::mostShapes);
        QCOMPARE(recording.commands.size(), Recording::mostOnTimeline);
        QVERIFY(recording.kernels.at(recording.commands.front().kernel.value()).name == "blur");
        QCOMPARE(QString::fromStdString(traceOf(recording).summary), "the first 50,000 of 50,100 commands");
    }

    void theTimelineHasTheHostAndDependencies() {
        Script script(10ms);
        script.build(7, 1ms);
        script.enqueue(Script::upload(4096), 1ms);
        logged::Command second = Script::launch();
        second.waitsFor = {1, 99};
        script.enqueue(second, 1ms);
        script.finish();
        const CommandTrace trace = traceOf(script.recording());
        QVERIFY(trace.lanes == (std::vector<std::string>{"Host", "Queue 1"}));
        QVERIFY(trace.labelOf(1).name == "blur" && trace.labelOf(1).detail == "global 1048576, local 64");
        QVERIFY(trace.labelOf(2).activity == Activity::Build && trace.labelOf(4).name == "clFinish");
        QVERIFY(trace.dependencies.size() == 1 && trace.dependencies[0].command == 1 &&
                trace.dependencies[0].waitedFor == 0);
    }

    void aCloseUpShowsFortyCommands() {
        QVERIFY(closeUpOf(launches(50, 1ms)).tracks.empty());
        const Timeline timeline = closeUpOf(launches(500, 1ms));
        QCOMPARE(timeline.tracks.at(0).trace.commands.size(), std::size_t{40});
        QCOMPARE(timeline.length, 40ms);
    }

    void findsNothingInASoundProgram() { QCOMPARE(kindsIn(launches(100, 1ms)), ""); }

    void aWaitCostsOnlyTheIdleTimeWithinIt() {
        const auto waiting = [](Nanoseconds running, Nanoseconds firstLatency) {
            Script script(100 * (running + 21us) + firstLatency);
            for (int index = 0; index < 100; ++index) {
                script.enqueue(Script::launch(), running, index == 0 ? firstLatency : 21us);
                script.finish();
            }
            return script.recording({.roundTrip = 20, .batched = BatchedLaunches{256, 4}});
        };
        const Recording brief = waiting(10us, 21us);
        QCOMPARE(kindsIn(brief), "wait-after-launch");
        QCOMPARE(brief.findings[0].cost.value(), 99 * 20us);
        QVERIFY(wordsOfFirst(brief).contains("20.0 µs with a wait, and 4.00 µs in a batch of 256"));
        QCOMPARE(kindsIn(waiting(10ms, 21us)), "");
        // A driver that compiles at the first launch is not the waits' fault.
        QCOMPARE(kindsIn(waiting(10ms, 800ms)), "slow-first-launch");
    }

    void onlyBuildsOfTheSameCodeAreRepeats() {
        const auto building = [](std::initializer_list<std::uint64_t> digests) {
            Script script(100ms);
            for (const std::uint64_t digest : digests)
                script.build(digest, 20ms);
            return script.recording();
        };
        QCOMPARE(kindsIn(building({1, 2, 3})), "");
        QCOMPARE(kindsIn(building({0, 0, 0})), "");
        const Recording again = building({7, 2, 7, 7});
        QCOMPARE(again.findings.at(0).cost.value(), 40ms);
        QVERIFY(wordsOfFirst(again).startsWith("The program of blur was built 3 times"));
    }

    void pageableCopiesMatterOnlyWherePinnedOnesCouldBeFaster() {
        const auto copying = [](bool shared, logged::HostMemory memory, const KnownFigures& known) {
            Script script(20ms, shared);
            script.enqueue(Script::upload(100'000'000, memory), 10ms);
            return script.recording(known);
        };
        const Recording slow =
            copying(false, logged::HostMemory::Pageable, {.pinned = {{1 << 20, 30}, {1 << 30, 50}}});
        QCOMPARE(kindsIn(slow), "pageable-copies");
        QVERIFY(wordsOfFirst(slow).contains("at 10.0 GB/s") &&
                wordsOfFirst(slow).contains("1 MiB reach 30.0 GB/s"));
        QCOMPARE(kindsIn(copying(false, logged::HostMemory::Pageable, {.pinned = {{1 << 20, 10.5}}})), "");
        QCOMPARE(kindsIn(copying(true, logged::HostMemory::Pageable, {})), "");
        QCOMPARE(kindsIn(copying(false, logged::HostMemory::Pinned, {})), "");
    }

    void findsSmallCopiesAndCopiesInTurn() {
        Script many(2ms);
        Script turns(50ms);
        for (int index = 0; index < 100; ++index) {
            many.enqueue(Script::upload(16), 2us, 8us);
            turns.enqueue(Script::upload(1 << 20, logged::HostMemory::Pinned), 100us);
            turns.enqueue(Script::launch(), 300us);
        }
        const Recording copies = many.recording();
        QCOMPARE(kindsIn(copies), "small-copies");
        QCOMPARE(copies.findings[0].cost.value(), 1ms);
        const Recording serial = turns.recording(figuresOfH100());
        QCOMPARE(kindsIn(serial), "no-overlap");
        QCOMPARE(serial.findings[0].cost.value(), 10ms);
        QVERIFY2(wordsOfFirst(serial).contains("× as fast on"), qPrintable(wordsOfFirst(serial)));
    }

    void findsSizesThatLeaveTheDeviceEmpty() {
        QVERIFY(wordsOfFirst(launches(10, 1ms, 40))
                    .contains("The local size 40 of blur fills only 62% of its waves"));
        QCOMPARE(kindsIn(launches(10, 1ms, 0)), "");
        QCOMPARE(kindsIn(launches(10, 1ms, 250)), "");
        const Recording few = launches(10, 1ms, 64, 128, figuresOfH100());
        QCOMPARE(kindsIn(few), "few-work-groups");
        QVERIFY2(wordsOfFirst(few).contains("2 work-groups for 100 compute units") &&
                     wordsOfFirst(few).contains("× as fast on 8 queues"),
                 qPrintable(wordsOfFirst(few)));
    }

    void claimsNoIdleTimeWhereTheDriverGivesNoTimestamps() {
        Script script(200ms);
        for (int index = 0; index < 100; ++index) {
            logged::Command command = Script::launch();
            command.completion = index % 2 == 0 ? logged::Completion::Untimed : logged::Completion::Timed;
            script.enqueue(command, 1ms);
            script.finish();
        }
        const Recording recording = script.recording();
        QCOMPARE(kindsIn(recording), "commands-untimed");
        QCOMPARE(recording.kernels.at(0).launches, std::uint64_t{100});
        QVERIFY(QString::fromStdString(answerOf(recording)).contains("at least 50.0 ms"));
        QVERIFY(answerOf(recording).ends_with("Of 100 commands, 50 could not be timed."));
    }

    void theAnswerOwnsUpToGapsInTheLog() {
        Recording recording = launches(10, 1ms);
        QVERIFY(answerOf(recording).find("gaps") == std::string::npos);
        recording.findings.push_back({"log-incomplete"});
        QVERIFY(answerOf(recording).ends_with("The log has gaps, which the findings name."));
    }

    void takesFiguresOnlyFromTheSameDeviceAndDriver() {
        const QTemporaryDir folder;
        const std::filesystem::path history = pathFromUtf8(folder.path().toStdString());
        const Run run = openRun("reference:h100");
        History(history).add(run);
        const DeviceLabel label = summarise(run).devices.at(0);
        RecordedDevice device{label.name, label.platform, label.driverVersion,
                              static_cast<std::uint32_t>(label.computeUnits)};
        QVERIFY(figuresFromHistory(device, history).complete());
        QVERIFY(!figuresFromHistory(device, history / "missing").roundTrip);
        device.name = "Another card";
        QVERIFY(!figuresFromHistory(device, history).roundTrip);
        device = {label.name, label.platform, "1.0", device.computeUnits};
        QVERIFY(!figuresFromHistory(device, history).roundTrip);
    }

    void comparesLaunchesOfTheSameGlobalSize() {
        const auto planes = [](Nanoseconds large) {
            Script script(1s);
            for (int index = 0; index < 30; ++index)
                script.enqueue(Script::launch(64, index % 3 == 0 ? 4096 : 1024),
                               index % 3 == 0 ? large : 1ms);
            return std::make_shared<Recording>(script.recording());
        };
        const KernelChange blur = compareRecordings({"a", planes(4ms)}, {"b", planes(3ms)}).kernels.at(0);
        QVERIFY(blur.trend == KernelTrend::Faster);
        QCOMPARE(blur.before.launch, 2ms);
    }

    void comparesKernelByKernel_data() {
        QTest::addColumn<int>("count");
        QTest::addColumn<int>("microseconds");
        QTest::addColumn<int>("global");
        QTest::newRow("faster") << 20 << 500 << 4096;
        QTest::newRow("slower") << 20 << 1500 << 4096;
        QTest::newRow("same") << 20 << 1030 << 4096;
        QTest::newRow("unclear") << 2 << 500 << 4096;
        QTest::newRow("other-work") << 20 << 500 << 2048;
    }
    void comparesKernelByKernel() {
        QFETCH(int, count);
        QFETCH(int, microseconds);
        QFETCH(int, global);
        const RecordingComparison comparison = compareRecordings(
            {"a", std::make_shared<Recording>(launches(20, 1ms, 64, 4096))},
            {"b", std::make_shared<Recording>(
                      launches(count, microseconds * 1us, 128, static_cast<std::uint64_t>(global)))});
        const KernelChange* blur =
            firstWhere(comparison.kernels, [](const KernelChange& change) { return change.name == "blur"; });
        QVERIFY(trendName(blur->trend) == QTest::currentDataTag());
        QCOMPARE(blur->speedup.value_or(0), global == 4096 ? 1000.0 / microseconds : 0.0);
        QCOMPARE(comparison.answer.starts_with("blur is 2.00× as fast in b as in a"),
                 blur->trend == KernelTrend::Faster);
        if (blur->trend == KernelTrend::Faster)
            QCOMPARE(comparison.answer.find("load or clock") != std::string::npos,
                     blur->before.localSizes == blur->after.localSizes);
    }
};

QTEST_GUILESS_MAIN(RecordingSummaryTest)

} // namespace recording_summary_test

#include "recording_summary_test.moc"
