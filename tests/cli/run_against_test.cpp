#include "model/json/run_json.h"
#include "rules/rounds.h"
#include "rules/statistics.h"
#include "store/history.h"
#include "store/journal.h"
#include "support/changed_runs.h"
#include "support/sample_runs.h"
#include "support/sandbox.h"

#include <QJsonDocument>
#include <QTest>

#include <algorithm>

namespace run_against_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

const Result& headlineIn(const Run& run) {
    return run.results.at(
        static_cast<std::size_t>(std::ranges::find_if(run.results, &Result::headline) - run.results.begin()));
}

} // namespace

class RunAgainstTest : public QObject {
    Q_OBJECT

private slots:
    void repeatsItsBaselineAndConfirmsALoss() {
        Sandbox machine;
        const FakeDriver driver = machine.addFakeDriver("CL_DEVICE_TYPE 4");
        const Run first = machine.run({"run", "--benchmark", "launch.latency", "--json"}).document();
        const std::vector<Sample>& samples = headlineIn(first).samples;
        QVERIFY(roundCount(headlineIn(first)) >= fewestRoundsForScatter);
        QVERIFY(samples.back().hostStart > roundSpacing);
        QVERIFY(std::ranges::is_sorted(samples, {}, &Sample::hostStart));

        const auto against = [&](double loss) {
            const Run baseline = slowed(inRounds(first), first.devices.at(0).id, loss);
            machine.write("home/base.json", QByteArray::fromStdString(toJson(baseline)));
            machine.setVariable("CLGAUGE_HISTORY", machine.path("home"));
            return machine.run({"run", "--against", "base", "--fail-if-slower", "5", "--budget", "2",
                                "--json", "-o", "new.html", "-o", "new.json"});
        };
        const qsizetype loadsOfOneRun = driver.count("loaded");
        const Outcome faster = against(1e6);
        QVERIFY2(faster.status == 0, qPrintable(faster.messages));
        QCOMPARE(faster.document().plan->benchmarks, first.plan->benchmarks);
        QCOMPARE(driver.count("loaded"), 2 * loadsOfOneRun);
        QVERIFY(machine.read("new.html").contains("Passed: nothing measured slower"));

        const Outcome slower = against(1e-6 - 1);
        QVERIFY2(slower.status == 1, qPrintable(slower.messages));
        QCOMPARE(QJsonDocument::fromJson(slower.output.toUtf8())["gate"]["outcome"].toString(), "slower");
        QVERIFY(driver.count("loaded") > 3 * loadsOfOneRun);
        QVERIFY(machine.read("new.html").contains("Failed, with a limit of 5%"));
        QCOMPARE(QJsonDocument::fromJson(machine.read("new.json"))["gate"]["outcome"].toString(), "slower");
    }

    void aBudgetGivesABaselineRoundsFromFurtherProcesses() {
        Sandbox machine;
        const FakeDriver driver = machine.addFakeDriver("CL_DEVICE_TYPE 4");
        QCOMPARE(machine.run({"run", "--benchmark", "launch.latency"}).status, 0);
        const qsizetype loadsOfOneRun = driver.count("loaded");
        const Run run =
            machine.run({"run", "--benchmark", "launch.latency", "--budget", "1", "--json"}).document();
        QVERIFY(driver.count("loaded") > 2 * loadsOfOneRun || !scatters(headlineIn(run)));
    }

    void aCrashInALaterRoundIsNotHidden() {
        Sandbox machine;
        machine.addFakeDriver("on clCreateKernel about touch call 3: crash");
        const Outcome outcome = machine.run({"run", "--benchmark", "launch.latency", "--json"});
        const Run run = outcome.document();
        QCOMPARE(outcome.status, 1);
        QCOMPARE(headlineIn(run).status, Status::Crashed);
        QVERIFY(hasMark(run.results.back(), Mark::Partial));
        QCOMPARE(roundCount(run.results.back()), 2U);
    }

    void theJournalKeepsLaterRounds() {
        const Sandbox machine;
        const std::filesystem::path file = machine.path("run.json").toStdString();
        Run run = quickRun();
        Journal journal(file);
        journal.save(run);
        run = inRounds(run);
        journal.save(run);
        QVERIFY(readFromHistory(file).results == run.results);
    }
};

QTEST_GUILESS_MAIN(RunAgainstTest)

} // namespace run_against_test

#include "run_against_test.moc"
