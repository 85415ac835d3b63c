#include "recorded_logs.h"

#include <QTest>
#include <fmt/core.h>

#include <csignal>
#include <set>

namespace layer_test {

using namespace clgauge;
using namespace clgauge::logged;
using namespace clgauge::test;

namespace {

QStringList linesFor(const std::vector<Command>& commands) {
    QStringList lines;
    for (const Command& command : commands) {
        std::string line = commandName(command.type);
        if (command.bytes > 0)
            line += fmt::format(" {}", command.bytes);
        if (command.hostMemory != HostMemory::None)
            line += fmt::format(" {} {}", command.kind == logged::CommandKind::Write ? "from" : "to",
                                command.hostMemory == HostMemory::Pinned ? "pinned" : "pageable");
        if (command.blocking)
            line += " blocking";
        for (const std::uint64_t id : command.waitsFor)
            line += fmt::format(" after {}", id);
        lines.append(QString::fromStdString(line));
    }
    return lines;
}

} // namespace

class LayerTest : public QObject {
    Q_OBJECT

    Sandbox pocl_;

private slots:
    void initTestCase() { pocl_.addDriver(RealDriver::Pocl); }

    void recordsEveryCommandWithoutTheProgramNoticing() {
        const Outcome alone = pocl_.run({"every"}, CLGAUGE_SUBJECT);
        QCOMPARE(alone.status, 0);
        QCOMPARE(alone.output.count("profiling -7"), 3);
        const RecordedLogs logs = recordIn(pocl_, {CLGAUGE_SUBJECT, "every"});
        QCOMPARE(logs.output(), alone.output);
        QVERIFY(logs.outcome.gaps.empty() && logs.ending.whyEmpty.empty());

        const QStringList expected{"Write buffer 4096 from pageable",
                                   "Kernel after 1",
                                   "Fill buffer 2048 after 2",
                                   "Copy buffer 1024",
                                   "Map buffer 4096 blocking",
                                   "Read buffer 512 to pinned blocking",
                                   "Unmap 4096",
                                   "Marker",
                                   "Copy buffer to image 512",
                                   "Read image 512 to pageable blocking",
                                   "Copy SVM 256 from pageable",
                                   "Read buffer 128 to pinned blocking",
                                   "Kernel",
                                   "Kernel",
                                   "Kernel",
                                   "Kernel",
                                   "Read buffer 4096 to pageable blocking"};
        QCOMPARE(linesFor(logs.commands), expected);
        QCOMPARE(logs.ending.totals.commands, 17U);
        QCOMPARE(logs.ending.totals.launches, 5U);
        using Extents = std::array<std::uint64_t, 3>;
        const Command& launch = logs.commands[1];
        QVERIFY(
            (launch.global == Extents{64, 2} && launch.offset == Extents{8, 1} && launch.local == Extents{}));
        QVERIFY(logs.commands[12].local == Extents{4});

        for (const Command& command : logs.commands) {
            QVERIFY(command.stamps);
            const Stamps& at = *command.stamps;
            QVERIFY(command.call.began <= at.queued && at.queued <= at.submitted &&
                    at.submitted <= at.started && at.started <= at.ended);
            QVERIFY(at.ended <= (command.blocking ? command.call.returned : logs.ending.totals.elapsed));
        }
        QCOMPARE(logs.processes.at(0).name, "clgauge-subject");
        QCOMPARE(logs.devices.at(0).platform, "Portable Computing Language");
        QCOMPARE(logs.queues.size(), 4U);
        QVERIFY(logs.queues[2].outOfOrder && !logs.queues[2].profiledByProgram &&
                logs.queues[3].profiledByProgram);
        QCOMPARE(logs.kernels.size(), 1U);
        QVERIFY(logs.kernels[0].preferredMultiple > 0 && logs.kernels[0].program == logs.builds.at(0).digest);
        std::vector<std::uint32_t> waitedOn;
        std::uint64_t copied = 0;
        for (const HostCall& call : logs.hostCalls) {
            if (call.work == logged::HostWork::WaitForEvents)
                waitedOn.push_back(call.queue.value_or(9));
            copied += call.bytes;
        }
        QVERIFY((waitedOn == std::vector<std::uint32_t>{0, 1, 2, 3}));
        QCOMPARE(copied, 4096U);
    }

    void timesLaunchesOnOtherDrivers_data() {
        QTest::addColumn<int>("driver");
        QTest::newRow("Rusticl") << static_cast<int>(RealDriver::Rusticl);
        QTest::newRow("Oclgrind") << static_cast<int>(RealDriver::Oclgrind);
    }

    void timesLaunchesOnOtherDrivers() {
        QFETCH(int, driver);
        NEEDS_DRIVER(static_cast<RealDriver>(driver));
        Sandbox sandbox;
        sandbox.addDriver(static_cast<RealDriver>(driver));
        const RecordedLogs logs = recordIn(sandbox, {CLGAUGE_SUBJECT, "launches", "100", "10"});
        QCOMPARE(logs.ending.status, 0);
        QCOMPARE(logs.launchesOf("add"), 101);
        // Debian 12's Rusticl makes its timestamps up, and may call a command complete only after clFinish.
        if (static_cast<RealDriver>(driver) != RealDriver::Rusticl)
            QCOMPARE(logs.count(Completion::Timed), 101);
        for (const auto& command : logs.commands)
            QVERIFY(!command.stamps || command.stamps->ended - command.stamps->started > Time(1));
    }

    void takesCallsFromAnyThread() {
        const RecordedLogs logs = recordIn(pocl_, {CLGAUGE_SUBJECT, "threads"});
        QCOMPARE(logs.output(), "800\n");
        QCOMPARE(logs.launchesOf("add"), 800);
        QCOMPARE(logs.count(Completion::Timed), 801);
        std::set<std::uint32_t> threads;
        for (const Command& command : logs.commands)
            threads.insert(command.call.thread);
        QCOMPARE(threads.size(), 5U);
    }

    void timesWhatNothingWaitedFor() {
        QCOMPARE(recordIn(pocl_, {CLGAUGE_SUBJECT, "no-wait"}).count(Completion::Timed), 2);
    }

    void followsChildrenAndForks() {
        const RecordedLogs logs =
            recordIn(pocl_, {"sh", "-c", "\"$0\" fork & \"$0\" launches 49; wait", CLGAUGE_SUBJECT});
        QCOMPARE(logs.processes.size(), 3U);
        QCOMPARE(logs.count(Completion::Timed), 57);
        QCOMPARE(logs.devices.size(), 1U);
        QCOMPARE(logs.kernels.size(), 1U);
        QVERIFY(std::is_sorted(logs.commands.begin(), logs.commands.end(),
                               [](const Command& left, const Command& right) {
                                   return left.call.returned < right.call.returned;
                               }));
    }

    void knowsTheSameBuildAgain() {
        const std::vector<Build> builds = recordIn(pocl_, {CLGAUGE_SUBJECT, "builds"}).builds;
        QCOMPARE(builds.size(), 6U);
        QCOMPARE(builds[1].digest, builds[0].digest);
        std::set<std::uint64_t> digests{0};
        for (const Build& build : builds)
            digests.insert(build.digest);
        QCOMPARE(digests.size(), 6U);
        QVERIFY(builds[2].succeeded && !builds[3].succeeded);
        QVERIFY(builds[4].step == BuildStep::Compile && builds[4].origin == ProgramOrigin::Source);
        QVERIFY(builds[5].step == BuildStep::Link && builds[5].origin == ProgramOrigin::Linked);
    }

    void keepsWhatCameBeforeACrashOrAKill() {
        for (const int signal : {SIGSEGV, SIGKILL}) {
            const RecordedLogs logs = recordIn(pocl_, {CLGAUGE_SUBJECT, "die", QString::number(signal)});
            QCOMPARE(logs.ending.signal, signal);
            QCOMPARE(logs.ending.status, 128 + signal);
            QCOMPARE(logs.count(Completion::Timed), 10);
            QCOMPARE(logs.count(Completion::Unfinished), 1);
        }
    }

    void goesOnWhereProfilingIsRefused() {
        Sandbox sandbox;
        sandbox.addFakeDriver("on clCreateCommandQueue* about profiling: fail -35");
        const RecordedLogs logs = recordIn(sandbox, {CLGAUGE_SUBJECT, "launches", "4"});
        QCOMPARE(logs.ending.status, 0);
        QCOMPARE(logs.count(Completion::Untimed), 5);
    }

    void leavesOutTimesThatCannotBeTrue() {
        Sandbox sandbox;
        sandbox.addFakeDriver("on clEnqueueNDRangeKernel call 2: claim 900000000000");
        const RecordedLogs logs = recordIn(sandbox, {CLGAUGE_SUBJECT, "launches", "1"});
        QVERIFY(logs.commands.at(0).stamps && !logs.commands.at(1).stamps);
        QVERIFY(logs.outcome.gaps.at(0).find("disagrees with the host's clock") != std::string::npos);
    }

    void replacesALocalSizeWhereItCan() {
        ProgramRequest request = requestIn(pocl_, {CLGAUGE_SUBJECT, "sizes"});
        request.localSizes = {{"group", {8, 2}}, {"fixed", {8}}, {"gruop", {}}};
        const RecordedLogs logs{RecordedProgram(request)};
        QCOMPARE(logs.output(), "8x2 8x2 4x1 4x1 4x1 ");
        QVERIFY(logs.commands.at(0).resize == Resize::Applied && logs.commands[0].local[0] == 8);
        QCOMPARE(logs.kernels.size(), 2U);
        const std::vector<Resizing>& accounts = logs.outcome.resizings;
        QCOMPARE(accounts.size(), 3U);
        QCOMPARE(accounts[0].account.c_str(),
                 "Local size 8 was used for 0 of 1 launch of \"fixed\". 1 launch kept the program's own, "
                 "because the kernel requires 4.");
        QCOMPARE(accounts[1].account.c_str(),
                 "Local size 8x2 was used for 2 of 4 launches of \"group\". 1 launch kept the program's own, "
                 "because the range has 1 dimension, as in 64. "
                 "1 launch kept the program's own, because it does not divide the range, as in 12x4.");
        QCOMPARE(accounts[2].account.c_str(), "No kernel named \"gruop\" was launched, so its local size was "
                                              "not used. The program launched group and fixed.");
    }

    void keepsTheProgramsLocalSizeWhereTheDriverRefuses() {
        Sandbox sandbox;
        sandbox.addFakeDriver("launch-limit 8");
        ProgramRequest request = requestIn(sandbox, {CLGAUGE_SUBJECT, "sizes"});
        request.localSizes = {{"group", {8, 2}}, {"fixed", {4}}};
        const RecordedLogs logs{RecordedProgram(request)};
        QCOMPARE(logs.output(), "4x1 4x1 4x1 4x1 4x1 ");
        QVERIFY(logs.commands.at(0).resize == Resize::Refused && logs.commands[0].local[0] == 4);
        QCOMPARE(logs.outcome.resizings.at(0).applied, 1U);
    }
};

QTEST_GUILESS_MAIN(LayerTest)

} // namespace layer_test

#include "layer_test.moc"
