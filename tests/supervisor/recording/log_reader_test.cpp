#include "recorded_logs.h"
#include "recording/log/log_file.h"

#include <QTest>

#include <cmath>
#include <fstream>
#include <set>

namespace log_reader_test {

using namespace clgauge;
using namespace clgauge::logged;
using namespace clgauge::test;

class LogReaderTest : public QObject {
    Q_OBJECT

    Sandbox sandbox_;

private slots:
    void readsAsFarAsALogIsWhole() {
        const RecordedProgram program(requestIn(sandbox_, {CLGAUGE_SUBJECT, "bare", "5"}));
        const LogFile file = listLogs(program.logs()).at(0);
        QCOMPARE(RecordedLogs(program).count(Completion::Timed), 5);
        std::set<std::size_t> counts;
        for (std::uint64_t length = file.header.length; length-- > 0;) {
            std::filesystem::resize_file(file.path, length);
            const RecordedLogs logs(program);
            QCOMPARE(logs.outcome.gaps.size(), 1U);
            counts.insert(logs.commands.size());
        }
        QCOMPARE(counts.size(), 6U);
    }

    void yieldsOnlyValidNumbersFromADamagedLog() {
        const RecordedProgram program(requestIn(sandbox_, {CLGAUGE_SUBJECT, "bare", "3"}));
        const LogFile file = listLogs(program.logs()).at(0);
        std::fstream stream(file.path, std::ios::binary | std::ios::in | std::ios::out);
        for (std::streamoff at = 0; at < static_cast<std::streamoff>(file.header.length); ++at) {
            const int original = stream.seekg(at).get();
            for (const int byte : {0, 1, 7, 0xFF, original}) {
                stream.seekp(at).put(static_cast<char>(byte)).flush();
                const RecordedLogs logs(program);
                for (const Command& command : logs.commands) {
                    QVERIFY(logs.queues.at(command.queue).device < logs.devices.size());
                    QVERIFY(command.kind != logged::CommandKind::Kernel ||
                            command.kernel < logs.kernels.size());
                }
            }
        }
    }

    void looksPastACommandThatNeverEnds() {
        const RecordedLogs logs = recordIn(sandbox_, {CLGAUGE_SUBJECT, "bare", "110000", "1", "1"});
        QCOMPARE(logs.count(Completion::Timed), 109999);
        QCOMPARE(logs.count(Completion::Unfinished), 1);
        QCOMPARE(logs.commands.front().id, 2U);
    }

    void followsADevicesClock_data() {
        QTest::addColumn<double>("rate");
        QTest::addColumn<int>("nanoseconds");
        QTest::addColumn<bool>("doubted");
        QTest::newRow("drifting") << 1.00005 << 3 << false;
        QTest::newRow("Apple's ticks") << 0.024 << 125 << false;
        QTest::newRow("slow") << 0.2 << 3 << true;
    }

    void followsADevicesClock() {
        QFETCH(double, rate);
        QFETCH(int, nanoseconds);
        QFETCH(bool, doubted);
        // Enough for tens of milliseconds, since less cannot tell a rate.
        int count = 5000;
        const auto record = [&] {
            return recordIn(sandbox_,
                            {CLGAUGE_SUBJECT, "bare", QString::number(count), QString::number(rate, 'g', 9)});
        };
        RecordedLogs logs = record();
        for (; logs.commands.at(count - 100).call.began - logs.commands[100].call.began <
               std::chrono::milliseconds(40);
             logs = record())
            count *= 3;
        QCOMPARE(!logs.outcome.gaps.empty(), doubted);
        int insideCall = 0;
        for (const Command& command : logs.commands) {
            QVERIFY(std::abs((command.stamps->ended - command.stamps->started).count() - nanoseconds) <= 1);
            insideCall +=
                command.stamps->started <= command.call.returned + std::chrono::microseconds(1) ? 1 : 0;
        }
        // This driver stamps within the call.
        QVERIFY(doubted || insideCall > count * 9 / 10);
    }

    void harmsNoProgramWhoseLogCannotGrow() {
#ifdef Q_OS_LINUX
        for (const char* blocks : {"1", "1000"}) {
            const RecordedLogs logs =
                recordIn(sandbox_, {"sh", "-c", "ulimit -f $1; \"$0\" bare 20000", CLGAUGE_SUBJECT, blocks});
            QCOMPARE(logs.ending.status, 0);
            QVERIFY(logs.commands.size() < 20000 && logs.commands.empty() == (blocks[1] == '\0'));
            QVERIFY(logs.outcome.gaps.at(0).find("could not grow") != std::string::npos);
        }
#else
        QSKIP("Needs ulimit.");
#endif
    }
};

QTEST_GUILESS_MAIN(LogReaderTest)

} // namespace log_reader_test

#include "log_reader_test.moc"
