#include "model/json/run_json.h"
#include "support/sample_runs.h"
#include "support/sandbox.h"

#include <QDir>
#include <QTest>

#include <algorithm>
#include <csignal>

namespace command_line_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

#define VERIFY_SAYS(text, words) QVERIFY2((text).contains(words), qPrintable(text))

Run runIn(const Sandbox& machine, const QString& file) {
    return runFromJson(machine.read(file).toStdString());
}

/// Starts a run of compute.fp32 and then compute.sustained for `seconds`, and waits for the second.
std::unique_ptr<QProcess> startSustained(const Sandbox& machine, const QString& seconds,
                                         const QStringList& more) {
    auto process =
        machine.start(QStringList{"run", "--benchmark", "compute.fp32", "--benchmark", "compute.sustained",
                                  "--local-size", "driver", "--duration", seconds} +
                      more);
    process->setReadChannel(QProcess::StandardError);
    while (!process->peek(1 << 16).contains("compute.sustained on")) {
        if (!process->waitForReadyRead(300000))
            throw std::runtime_error("compute.sustained did not start: " + process->readAll().toStdString());
    }
    return process;
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void refusesBeforeMeasuring_data() {
        QTest::addColumn<QString>("words");
        const auto row = [](const char* arguments, const char* words) { QTest::newRow(arguments) << words; };
        row("measure", "Unknown command \"measure\". The commands are devices, info");
        row("run --fast", "\"--fast\". \"clgauge run\" takes --help, --against");
        row("run compute.fp32", "Unexpected argument \"compute.fp32\"");
        row("run --suite", "--suite");
        row("run --suite all", "Use quick or full");
        row("run --suite quick --suite full", "takes one value");
        row("run --benchmark fp32", "compute.fp32");
        row("run --device 7", "Portable Computing Language");
        row("run --queue multi:1", "out-of-order");
        row("run --local-size 16x", "such as 64 or 16x16");
        row("run --local-size 65536", "auto, driver or sweep");
        row("run --duration 5", "Add --benchmark compute.sustained");
        row("run --benchmark compute.sustained --duration -1", "from 1 to 86400");
        row("run -o run.json -o run.txt", ".html");
        row("run -o run.json -o none/run.html", "there is no folder \"none\"");
        row("devices --deadline 1,5", "such as 2.5");
        row("info nothing", "Unknown device \"nothing\"");
        row("report none.json -o run.json", "Cannot read \"none.json\"");
        row("explain 12345", "such as -54");
        row("explain work_group", "CL_INVALID_WORK_GROUP_SIZE (-54)");
    }
    void refusesBeforeMeasuring() {
        QFETCH(QString, words);
        Sandbox machine;
        machine.addDriver(RealDriver::Pocl);
        const Outcome outcome = machine.run(QString(QTest::currentDataTag()).split(' '));
        QCOMPARE(outcome.status, 2);
        VERIFY_SAYS(outcome.messages, words);
        QVERIFY(!outcome.messages.contains("[1/"));
        QCOMPARE(outcome.output, "");
        QCOMPARE(QDir(machine.path("")).entryList(QDir::Files | QDir::Hidden), QStringList());
    }

    void needsNoDriverToHelpListOrExplain() {
        const Sandbox machine;
        VERIFY_SAYS(machine.run({"run", "--help"}).output, "--local-size");
        VERIFY_SAYS(machine.run({"--version"}).output, "clgauge 0.");
        VERIFY_SAYS(machine.run({"list"}).output, "memory.read");
        QVERIFY(findBenchmark(machine.run({"list", "--json"}).document(), "launch.latency"));
        const Outcome byCode = machine.run({"explain", "-54"});
        QCOMPARE(byCode.status, 0);
        VERIFY_SAYS(byCode.output, "CL_INVALID_WORK_GROUP_SIZE (-54)");
        QCOMPARE(machine.run({"explain", "invalid_work_group_size"}).output, byCode.output);
    }

    void withoutADeviceItSaysSoAndKeepsAnEarlierFile() {
        const Sandbox machine;
        machine.write("run.json", "earlier");
        for (const QStringList& arguments :
             {QStringList{"devices"}, {"info"}, {"doctor"}, {"run", "-o", "run.json"}}) {
            const Outcome outcome = machine.run(arguments);
            QCOMPARE(outcome.status, 3);
            VERIFY_SAYS((outcome.output + outcome.messages).toLower(), "install");
        }
        QCOMPARE(machine.read("run.json"), "earlier");
    }

    void listsAndFiltersDevices() {
        Sandbox machine;
        machine.addDriver(RealDriver::Pocl);
        machine.setVariable("POCL_DEVICES", "pthread pthread");
        const Run listed = machine.run({"devices", "--json"}).document();
        const QString second = QString::fromStdString(listed.devices.at(1).id);
        VERIFY_SAYS(machine.run({"devices"}).output, second);

        const Run chosen = machine.run({"info", second, "--json"}).document();
        QCOMPARE(chosen.devices.size(), 1U);
        QCOMPARE(chosen.devices[0].id, listed.devices[1].id);
        QVERIFY(chosen.devices[0].kernel.value().maxGroupSize > 0);

        const QString text = machine.run({"info", "0", "--filter", "max_compute_units"}).output;
        VERIFY_SAYS(text, "CL_DEVICE_MAX_COMPUTE_UNITS");
        QVERIFY(!text.contains("CL_DEVICE_VENDOR") && !text.contains("Device 1"));
        const Run narrow = machine.run({"info", "--json", "--filter", "max_compute_units"}).document();
        QVERIFY(narrow.devices.at(0).properties.contains("CL_DEVICE_MAX_COMPUTE_UNITS"));
        QVERIFY(!narrow.devices[0].properties.contains("CL_DEVICE_VENDOR"));
    }

    void measuresPrintsAndWritesEveryFormat() {
        Sandbox machine;
        machine.addDriver(RealDriver::Pocl);
        const Outcome outcome = machine.run({"run", "--benchmark", "compute.fp32", "--benchmark",
                                             "Compute.FP32", "--local-size", "8", "--local-size", "8", "-o",
                                             "größe.json", "-o", "run.html", "-o", "run.trace.json"});
        QCOMPARE(outcome.status, 0);
        VERIFY_SAYS(outcome.output, "FLOP/s");
        VERIFY_SAYS(outcome.messages, "[1/1] compute.fp32");
        QVERIFY(!(outcome.output + outcome.messages).contains('\x1b'));
        const Run run = runIn(machine, "größe.json");
        QCOMPARE(run.results.size(), 1U);
        QVERIFY(run.results[0].value > 0 && run.results[0].localSize == LocalSize{8});
        QVERIFY(machine.read("run.html").contains("clgauge run --benchmark compute.fp32 --local-size 8<"));
        QVERIFY(machine.read("run.trace.json").contains("\"name\":\"kernel\""));

        QVERIFY(machine.run({"report", "größe.json"}).output.startsWith(outcome.output));
        QCOMPARE(machine.run({"report", "größe.json", "-o", "again.html"}).status, 0);
        QVERIFY(machine.read("again.html") == machine.read("run.html"));
        QCOMPARE(machine.run({"report", "größe.json", "-o", "./größe.json"}).status, 2);
    }

#ifdef __linux__
    void aSuiteAndABenchmarkAddUpAndAFailureGivesStatusOne() {
        Sandbox machine;
        machine.addFakeDriver("on clCreateContext: fail -6");
        const Outcome outcome =
            machine.run({"run", "--suite", "quick", "--benchmark", "kernel.reduce", "--json"});
        QCOMPARE(outcome.status, 1);
        const Run run = outcome.document();
        for (const Benchmark& benchmark : run.benchmarks) {
            const bool tried = std::any_of(run.results.begin(), run.results.end(), [&](const Result& result) {
                return result.benchmark == benchmark.id;
            });
            QCOMPARE(tried, benchmark.suite == Suite::Quick || benchmark.id == "kernel.reduce");
        }
    }

    void anInterruptedRunIsPrintedAndWritten_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("Ctrl-C") << SIGINT;
        QTest::newRow("SIGTERM") << SIGTERM;
    }
    void anInterruptedRunIsPrintedAndWritten() {
        QFETCH(int, signal);
        Sandbox machine;
        machine.addDriver(RealDriver::Pocl);
        const auto process = startSustained(machine, "3600", {"-o", "run.json"});
        kill(static_cast<pid_t>(process->processId()), signal);
        const Outcome outcome = finish(*process);
        QCOMPARE(outcome.status, 130);
        VERIFY_SAYS(outcome.output, "FLOP/s");
        const Run run = runIn(machine, "run.json");
        QVERIFY(run.results.front().status == Status::Ok);
        QVERIFY(run.results.back().status == Status::Cancelled);
    }

    void aFullDiskCostsOneFileAndLeavesTheOldOneIntact() {
        const Sandbox machine;
        machine.write("run.json", QByteArray::fromStdString(toJson(quickRun())));
        machine.write("report.html", "earlier");
        const Outcome outcome =
            machine.run({"-c", "ulimit -f 60; exec \"$0\" report run.json -o report.html -o run.trace.json",
                         programPath("clgauge")},
                        "/bin/sh");
        QCOMPARE(outcome.status, 2);
        VERIFY_SAYS(outcome.messages, "Cannot write \"report.html\": file too large");
        QCOMPARE(machine.read("report.html"), "earlier");
        QCOMPARE(QDir(machine.path("")).entryList(QDir::Files | QDir::Hidden),
                 QStringList({"report.html", "run.json", "run.trace.json"}));
    }

    void lostOutputIsAnError() {
        const Outcome outcome =
            Sandbox().run({"-c", "exec \"$0\" explain -5 > /dev/full", programPath("clgauge")}, "/bin/sh");
        QCOMPARE(outcome.status, 2);
        VERIFY_SAYS(outcome.messages, "No space left");
    }

    void theDoctorsOutputCanBePublished() {
        Sandbox machine;
        machine.addFakeDriver("use h100");
        machine.addIcdFile(machine.path("home/libgone.so").toUtf8());
        QVERIFY(machine.run({"info", "--json"}).output.contains("_UUID"));
        const Outcome json = machine.run({"doctor", "--json"});
        QVERIFY(!json.document().devices.at(0).claims.empty());
        const Outcome text = machine.run({"doctor"});
        VERIFY_SAYS(text.output, "Claimed against observed");
        for (const Outcome& outcome : {json, text}) {
            QCOMPARE(outcome.status, 0);
            VERIFY_SAYS(outcome.output, "libgone.so");
            QVERIFY(!(outcome.output + outcome.messages).contains(machine.path("home")));
            QVERIFY(!outcome.output.contains("_UUID"));
        }
    }
#endif
};

QTEST_GUILESS_MAIN(CommandLineTest)

} // namespace command_line_test

#include "command_line_test.moc"
