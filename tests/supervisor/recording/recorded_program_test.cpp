#include "recorded_logs.h"
#include "text/input_error.h"

#include <QDir>
#include <QTest>

#include <csignal>

namespace recorded_program_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

QString refusal(const ProgramRequest& request) {
    try {
        const RecordedProgram program(request);
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace

class RecordedProgramTest : public QObject {
    Q_OBJECT

    Sandbox pocl_;

private slots:
    void initTestCase() { pocl_.addDriver(RealDriver::Pocl); }

    void startsInTheFolderAndRemovesItsLogs() {
        pocl_.write("note", "out\n");
        std::filesystem::path logs;
        {
            const RecordedProgram program(requestIn(pocl_, {"sh", "-c", "cat note -; echo err >&2; exit 3"}));
            QCOMPARE(program.ending().totals.output, "out\nerr\n");
            QCOMPARE(program.ending().status, 3);
            QCOMPARE(program.ending().words, "exit status 3");
            logs = program.logs();
            QVERIFY(std::filesystem::exists(logs));
        }
        QVERIFY(!std::filesystem::exists(logs));
    }

    void saysWhyNothingWasSeen() {
        QVERIFY(recordIn(pocl_, {"true"})
                    .ending.whyEmpty.starts_with("No OpenCL call was seen. The program may not"));
        QVERIFY(recordIn(pocl_, {"clinfo", "-l"})
                    .ending.whyEmpty.starts_with("The program called OpenCL, but sent no command"));
    }

    void saysWhyAProgramCannotStart() {
        QCOMPARE(refusal(requestIn(pocl_, {"no-such-program"})),
                 "Cannot start \"no-such-program\": No such file or directory.");
        QVERIFY(refusal(requestIn(pocl_, {pocl_.write("plain", "")})).endsWith("Permission denied."));
        ProgramRequest request = requestIn(pocl_, {"true"});
        request.layer += "-gone";
        QVERIFY(refusal(request).contains("it is missing"));
        request.folder /= "gone";
        QVERIFY(refusal(request).endsWith("it is not a folder."));
    }

    void stopsTheProgramAndItsChildren() {
        std::uint64_t launches = 0;
        const RecordedProgram program(requestIn(pocl_, {"sh", "-c", "\"$0\" die 0 & wait", CLGAUGE_SUBJECT}),
                                      [&](const ProgramProgress& progress) {
                                          launches = progress.launches;
                                          return launches < 11 || progress.output != "waiting\n";
                                      });
        const RecordedLogs logs(program);
        QVERIFY(logs.ending.stopped);
        QCOMPARE(logs.ending.signal, SIGTERM);
        QCOMPARE(logs.count(logged::Completion::Timed), 10);
        const QString executable = QString("/proc/%1/exe").arg(logs.processes.at(0).pid);
        QTRY_VERIFY(!QFileInfo::exists(executable));
    }

    void sharesTheTerminalsStreams() {
        const auto process = pocl_.start({"record", "--", "sh", "-c", "cat; echo err >&2; exit 7"});
        process->write("in\n");
        process->closeWriteChannel();
        const Outcome outcome = finish(*process);
        QCOMPARE(outcome.output, "in\n");
        QVERIFY(outcome.messages.startsWith("err\n"));
        QCOMPARE(outcome.status, 7);
    }

    void passesOnWhatTheProgramWouldInherit_data() {
        QTest::addColumn<QString>("before");
        QTest::newRow("plainly") << "";
        QTest::newRow("with signals ignored") << "trap '' HUP INT PIPE CHLD; exec 7</dev/null;";
    }

    void passesOnWhatTheProgramWouldInherit() {
        QFETCH(QString, before);
        const auto inherited = [&](const QString& recorder) {
            const QString script =
                QString("%1 %2 grep -E '^Sig(Ign|Blk)' /proc/self/status; %2 ls /proc/self/fd")
                    .arg(before, recorder);
            return pocl_.run({"-c", script, programPath("clgauge")}, "/bin/bash").output;
        };
        const QString alone = inherited("");
        QVERIFY(alone.contains("SigIgn"));
        QCOMPARE(inherited("\"$0\" record --"), alone);
    }

    void relaysASignalAndEndsByIt() {
        const auto process = pocl_.start({"record", "--", CLGAUGE_SUBJECT, "die", "0"});
        QVERIFY(process->waitForReadyRead(120'000));
        process->terminate();
        const Outcome outcome = finish(*process);
        QCOMPARE(process->exitStatus(), QProcess::CrashExit);
        QCOMPARE(process->exitCode(), SIGTERM);
        QVERIFY2(outcome.messages.contains("SIGTERM") && outcome.messages.contains("add"),
                 qPrintable(outcome.messages));
        QVERIFY(QDir(pocl_.path("tmp")).entryList({"clgauge-*"}).isEmpty());
    }

    void readsAKernelsLocalSize() {
        QVERIFY((parseKernelLocalSize("blur=32x4") == std::pair<std::string, LocalSize>{"blur", {32, 4}}));
        QVERIFY(parseKernelLocalSize("blur=driver").second.empty());
        for (const char* text : {"32x4", "=4", "blur=", "blur=0", "blur=sweep", "a b=4", "blur=1x1x1x1"})
            QVERIFY_THROWS_EXCEPTION(InputError, parseKernelLocalSize(text));
    }
};

QTEST_GUILESS_MAIN(RecordedProgramTest)

} // namespace recorded_program_test

#include "recorded_program_test.moc"
