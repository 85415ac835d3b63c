#include "model/json/run_json.h"
#include "model/run_summary.h"
#include "store/run_file.h"
#include "support/sandbox.h"

#include <QDir>
#include <QTest>

#include <algorithm>
#include <functional>

namespace continue_test {

using namespace clgauge;
using namespace clgauge::test;

using Change = std::function<void(Run&)>;

namespace {

/// A real run of two benchmarks, as it would be after a stop in the second.
Run stoppedRun(const Sandbox& machine, const QStringList& more = {}) {
    Run run = machine
                  .run(QStringList{"run", "--benchmark", "compute.fp32", "--benchmark", "launch.latency",
                                   "--local-size", "driver", "--json", "--no-history"} +
                       more)
                  .document();
    std::erase_if(run.results, [](const Result& result) { return result.benchmark == "launch.latency"; });
    run.results.push_back({.device = run.results.at(0).device,
                           .benchmark = "launch.latency",
                           .headline = true,
                           .status = Status::Cancelled});
    run.name = "Mine";
    return run;
}

} // namespace

class ContinueTest : public QObject {
    Q_OBJECT

private slots:
    void measuresWhatIsLeftInTheRunsPlace_data() {
        QTest::addColumn<QStringList>("hosts");
        QTest::newRow("here") << QStringList{};
        QTest::newRow("on another machine")
            << QStringList{"--launcher", "env", "--remote-worker", programPath("clgauge-worker")};
    }
    void measuresWhatIsLeftInTheRunsPlace() {
        QFETCH(QStringList, hosts);
        Sandbox machine;
        machine.addDriver(RealDriver::Pocl);
        machine.setVariable("CLGAUGE_HISTORY", machine.path("home"));
        const Run stopped = stoppedRun(machine, hosts);
        machine.write("home/stopped.json", QByteArray::fromStdString(toJson(stopped)));
        const Outcome outcome = machine.run(QStringList{"run", "--continue", "stopped"} + hosts);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.messages));

        QCOMPARE(QDir(machine.path("home")).entryList({"*.json", "*.journal"}), QStringList{"stopped.json"});
        const Run whole = readRun(machine.path("home/stopped.json").toStdString());
        QCOMPARE(summarise(whole).ending, RunEnding::Finished);
        QVERIFY(whole.name == "Mine" && whole.environment.started == stopped.environment.started);
        QVERIFY(whole.environment.elapsed > stopped.environment.elapsed);
        QVERIFY(std::equal(stopped.results.begin(), stopped.results.end() - 1, whole.results.begin()));
        QCOMPARE(std::ranges::count(whole.results, true, &Result::headline), 2);
        QVERIFY(whole.results.back().benchmark == "launch.latency" && whole.results.back().value);
        QCOMPARE(std::ranges::count(whole.findings, "run-continued", &Finding::kind), 1);
        QVERIFY(machine.run(QStringList{"run", "--continue", "stopped"} + hosts)
                    .messages.contains("no case left"));
    }

    void neverMixesWhatHasChanged() {
        Sandbox machine;
        machine.addDriver(RealDriver::Pocl);
        const Run stopped = stoppedRun(machine);
        const auto refusal = [&](const Change& change, const QStringList& more = {}) {
            Run run = stopped;
            change(run);
            const QByteArray saved = QByteArray::fromStdString(toJson(run));
            machine.write("a.json", saved);
            const Outcome outcome =
                machine.run(QStringList{"run", "--continue", "a.json", "-o", "a.json"} + more);
            return outcome.status == 2 && machine.read("a.json") == saved ? outcome.messages.simplified()
                                                                          : "";
        };
        QVERIFY(refusal([](Run& run) {
                    run.devices[0].properties["CL_DRIVER_VERSION"] = {std::string("0.1")};
                }).contains("was 0.1, and is now"));
        QVERIFY(refusal([](Run& run) {
                    run.benchmarks[0].revision += 1;
                }).contains("does not measure compute.fp32"));
        QVERIFY(refusal([](Run& run) {
                    run.devices.push_back(run.devices[0]);
                    run.plan->devices.push_back(run.devices.back().id = "gone");
                }).contains("is not among the devices"));
        QVERIFY(refusal([](Run&) {}, {"--suite", "quick"}).contains("what that run had planned"));
    }
};

QTEST_GUILESS_MAIN(ContinueTest)

} // namespace continue_test

#include "continue_test.moc"
