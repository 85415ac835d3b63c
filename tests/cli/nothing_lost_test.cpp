#include "model/json/run_json.h"
#include "support/linux/fault_checks.h"
#include "support/sample_runs.h"

#include <QDir>
#include <QFile>
#include <QTest>

#include <algorithm>
#include <csignal>

namespace nothing_lost_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

constexpr int longWait = 120'000;
const QString historyPath = "home/.local/share/clgauge/history/";
const QByteArray source = "kernel void twice(global float* x) { x[get_global_id(0)] *= 2; }\n";
const QStringList quickly{"run", "--benchmark", "launch.latency"};

QStringList inHistory(const Sandbox& sandbox, const QString& pattern) {
    return QDir(sandbox.path(historyPath)).entryList({pattern});
}

bool journalHasSamples(const Sandbox& sandbox) {
    const QStringList journals = inHistory(sandbox, "*.journal");
    return !journals.isEmpty() && sandbox.read(historyPath + journals.front()).contains("\"partial\":[");
}

Run runIn(const Sandbox& sandbox, const QString& file) {
    return runFromJson(sandbox.read(file).toStdString());
}

QByteArray goodRun() {
    return QByteArray::fromStdString(toJson(quickRun()));
}

void signalTo(qint64 process, int signal) {
    kill(static_cast<pid_t>(process), signal);
}

/// The shell's `redirection` applies to the program.
Outcome runRedirected(const Sandbox& sandbox, const QString& redirection, const QStringList& arguments,
                      const QString& program = "clgauge") {
    return sandbox.run(
        QStringList{"-c", R"(exec "$0" "$@" )" + redirection, programPath(program)} + arguments, "/bin/sh");
}

} // namespace

class NothingLostTest : public QObject {
    Q_OBJECT

private slots:
    void keepsTheSamplesOfTheCaseInProgress_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<bool>("toWorker");
        QTest::addColumn<int>("signal");
        QTest::addColumn<QString>("status");
        const QStringList sustained{"run", "--benchmark", "compute.sustained", "--duration", "60"};
        const QStringList sweep{"run", "--benchmark", "memory.write", "--local-size", "sweep"};
        const QStringList kernel{"kernel", "twice.cl", "--global", "64", "--local-size", "4"};
        QTest::newRow("sustained, stopped") << sustained << false << SIGINT << "cancelled";
        QTest::newRow("sweep, killed") << sweep << false << SIGKILL << "cancelled";
        QTest::newRow("kernel, crashed") << kernel << true << SIGKILL << "crashed";
        QTest::newRow("kernel on another machine, killed")
            << kernel + QStringList{"--launcher", "env", "--remote-worker", programPath("clgauge-worker")}
            << false << SIGKILL << "cancelled";
    }

    void keepsTheSamplesOfTheCaseInProgress() {
        QFETCH(QStringList, arguments);
        QFETCH(bool, toWorker);
        QFETCH(int, signal);
        QFETCH(QString, status);
        Sandbox sandbox;
        const FakeDriver driver = sandbox.addFakeDriver(
            "CL_DEVICE_MAX_WORK_GROUP_SIZE 4\non clEnqueueNDRangeKernel about twice: take 200\n"
            "on clEnqueueNDRangeKernel about write: take 80");
        sandbox.write("twice.cl", source);
        const auto process = sandbox.start(arguments);
        QTRY_VERIFY_WITH_TIMEOUT(journalHasSamples(sandbox), longWait);
        signalTo(toWorker ? driver.processes("loaded").back() : process->processId(), signal);
        const Outcome outcome = finish(*process);

        // The name that was printed at the start opens, whether or not the run came to write that file.
        const QString named = outcome.messages.section("Saving to ", 1).section('\n', 0, 0);
        VERIFY_MENTIONS(sandbox.run({"report", named}).output.toStdString(), "Partial: ");
        VERIFY_MENTIONS(sandbox.run({"history"}).output.toStdString(),
                        toWorker ? "finished" : (signal == SIGKILL ? "interrupted" : "stopped"));
        QCOMPARE(inHistory(sandbox, "*.journal"), QStringList());
        const Run run = runIn(sandbox, historyPath + inHistory(sandbox, "*.json").value(0));
        const auto partial = std::find_if(run.results.begin(), run.results.end(), [](const Result& result) {
            return hasMark(result, Mark::Partial);
        });
        VERIFY_IN(run, partial != run.results.end() && !partial->headline && partial->value > 0.0);
        QVERIFY(!partial->samples.empty());
        const std::size_t device = run.hosts.empty() ? 0 : 1;
        QCOMPARE(statusOf(run, partial->benchmark, {}, device), status);
    }

    void keepsTheSizesThatASweepHasOnlyLaunched() {
        Sandbox sandbox;
        // The first launch stands for a slow compiler.
        const FakeDriver driver =
            sandbox.addFakeDriver("on clEnqueueNDRangeKernel about twice call 1: take 300\n"
                                  "on clEnqueueNDRangeKernel about twice call 5: hang");
        sandbox.write("twice.cl", source);
        const auto process =
            sandbox.start({"kernel", "twice.cl", "--global", "64", "--local-size", "sweep", "--json"});
        QTRY_VERIFY_WITH_TIMEOUT(driver.count("fault") > 1, longWait);
        QTest::qSleep(300);
        signalTo(process->processId(), SIGINT);
        const Run run = finish(*process).document();
        VERIFY_IN(run, std::any_of(run.results.begin(), run.results.end(), [](const Result& result) {
                      return hasMark(result, Mark::Partial) && result.samples.size() == 1;
                  }));
    }

    void marksNothingAsPartialInACaseThatEnds() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        const Run run =
            sandbox.run({"run", "--json", "--benchmark", "compute.sustained", "--duration", "1"}).document();
        QCOMPARE(run.results.size(), 1U);
        QVERIFY(run.results.front().value && !hasMark(run.results.front(), Mark::Partial));
        QVERIFY(runIn(sandbox, historyPath + inHistory(sandbox, "*.json").value(0)).results.front().samples ==
                run.results.front().samples);
    }

    void aStoppedRunGoesBesideAnExistingFile() {
        Sandbox sandbox;
        const FakeDriver driver = sandbox.addFakeDriver("on clEnqueueNDRangeKernel: hang");
        for (const char* name : {"base.json", "base.partial.json"})
            sandbox.write(name, goodRun());
        sandbox.write("base.html", "a good report");
        const auto process =
            sandbox.start(quickly + QStringList{"-o", "base.json", "-o", "base.html", "-o", "new.csv"});
        QTRY_VERIFY_WITH_TIMEOUT(driver.count("fault") > 0, longWait);
        signalTo(process->processId(), SIGTERM);
        const Outcome outcome = finish(*process);
        QCOMPARE(outcome.status, 130);
        VERIFY_MENTIONS(outcome.messages.toStdString(), "base.json is left", "Wrote base.partial-2.json",
                        "Wrote base.partial.html", "Wrote new.csv");
        QCOMPARE(sandbox.read("base.json"), goodRun());
        QCOMPARE(sandbox.read("base.partial.json"), goodRun());
        QCOMPARE(sandbox.read("base.html"), "a good report");
        QCOMPARE(statusOf(runIn(sandbox, "base.partial-2.json"), "launch.latency"), "cancelled");
    }

    void aFailedRunDestroysNoFigure() {
        Sandbox sandbox;
        sandbox.addFakeDriver("platform\ndevice\ndevice\non clEnqueueNDRangeKernel: crash");
        sandbox.write("base.json", goodRun());
        QCOMPARE(sandbox.run(quickly + QStringList{"--device", "1", "-o", "base.json"}).status, 1);
        QCOMPARE(sandbox.read("base.json"), goodRun());
        QCOMPARE(statusOf(runIn(sandbox, "base.partial.json"), "launch.latency", {}, 1), "crashed");

        QCOMPARE(sandbox.run(quickly + QStringList{"-o", "base.json"}).status, 1);
        QCOMPARE(sandbox.read("base.previous.json"), goodRun());
        QCOMPARE(statusOf(runIn(sandbox, "base.json"), "launch.latency"), "ok");
    }

    void refusesToReplaceAnInputOrAnotherKindOfFile_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QString& command, const char* file, const char* cause) {
            QTest::newRow(name) << command << file << cause;
        };
        const QString kernel = "kernel k.cl --global 64 ";
        row("host file", "run --launcher env --host-file hosts.csv -o tmp/../hosts.csv", "hosts.csv",
            "being read");
        row("data", kernel + "--arg x=@data.csv -o data.csv", "data.csv", "being read");
        row("data under a set-up", kernel + "--arg x=@data.csv --save-setup data-link.json", "data.csv",
            "being read");
        row("source by a link", kernel + "-o source-link.md", "k.cl", "being read");
        row("header by a link", kernel + "-o header-link.md", "k.h", "being read");
        row("source of a set-up", "kernel setup.json -o source-link.md", "k.cl", "being read");
        row("set-up", "kernel setup.json -o ./setup.json", "setup.json", "being read");
        row("set-up over a run", kernel + "--save-setup base.json", "base.json", "a saved run");
        row("set-up over a torn run", kernel + "--save-setup torn.json", "torn.json", "a saved run");
        row("run over a set-up", "run -o setup.json", "setup.json", "a kernel set-up");
        row("run over other JSON", "run -o package.json", "package.json", "did not write");
        row("comparison over a run", "compare reference:cpu reference:h100 -o base.json", "base.json",
            "a saved run");
        row("report over a run", "report reference:cpu -o run-link.html", "base.json", "a saved run");
        row("two formats in one file", "run -o base.json -o run-link.html", "base.json", "one file");
    }

    void refusesToReplaceAnInputOrAnotherKindOfFile() {
        QFETCH(QString, command);
        QFETCH(QString, file);
        QFETCH(QString, cause);
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        sandbox.write("k.cl", "#include \"k.h\"\n" + source);
        sandbox.write("k.h", "#define N 1\n");
        sandbox.write("data.csv", QByteArray("1.5\n").repeated(64));
        sandbox.write("hosts.csv", "node1\n");
        sandbox.write("base.json", goodRun());
        sandbox.write("torn.json", goodRun().left(900));
        sandbox.write("package.json", R"({"name": "mine"})");
        sandbox.write("setup.json",
                      R"({"format": "clgauge-kernel", "version": 1, "file": "k.cl", "global": "64"})");
        QFile::link("k.cl", sandbox.path("source-link.md"));
        QFile::link("k.h", sandbox.path("header-link.md"));
        QFile::link("data.csv", sandbox.path("data-link.json"));
        QFile::link("base.json", sandbox.path("run-link.html"));
        const QByteArray before = sandbox.read(file);

        const Outcome outcome = sandbox.run(command.split(' '));
        VERIFY_MENTIONS(outcome.messages.toStdString(), cause);
        QCOMPARE(outcome.status, 2);
        QCOMPARE(sandbox.read(file), before);
    }

    void measuresWhereTheHistoryCannotBeWritten() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        QCOMPARE(sandbox.run(quickly + QStringList{"--no-history"}).status, 0);
        QVERIFY(!QDir(sandbox.path(historyPath)).exists());

        sandbox.setVariable("CLGAUGE_HISTORY", sandbox.write("plain file", "") + "/runs");
        const Outcome outcome = sandbox.run(quickly + QStringList{"-o", "run.json"});
        QCOMPARE(outcome.status, 0);
        VERIFY_MENTIONS(outcome.messages.toStdString(), "not saved in the history", "plain file/runs");
        QCOMPARE(statusOf(runIn(sandbox, "run.json"), "launch.latency"), "ok");
    }

    void worksWithClosedStreams_data() {
        QTest::addColumn<QString>("redirection");
        for (const char* redirection : {"<&-", ">&-", "2>&-", "<&- >&- 2>&-"})
            QTest::newRow(redirection) << redirection;
    }

    void worksWithClosedStreams() {
        QFETCH(QString, redirection);
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        QCOMPARE(runRedirected(sandbox, redirection, quickly + QStringList{"-o", "run.json"}).status, 0);
        QCOMPARE(statusOf(runIn(sandbox, "run.json"), "launch.latency"), "ok");
        QCOMPARE(runRedirected(sandbox, "</dev/null " + redirection, {}, "clgauge-worker").status, 0);
    }

    void writesItsFilesAfterTheReaderHasLeft() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        runRedirected(sandbox, "2>&1 | true", quickly + QStringList{"-o", "run.json"});
        QCOMPARE(statusOf(runIn(sandbox, "run.json"), "launch.latency"), "ok");
    }
};

QTEST_GUILESS_MAIN(NothingLostTest)

} // namespace nothing_lost_test

#include "nothing_lost_test.moc"
