#include "model/json/run_json.h"
#include "support/changed_runs.h"
#include "support/sample_runs.h"
#include "support/sandbox.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>

#include <functional>

namespace compare_command_test {

using namespace clgauge;
using namespace clgauge::test;

using Change = std::function<void(Run&)>;

namespace {

/// a.json is quickRun() in rounds, and b.json the same after the change. old.json has no rounds.
Outcome compareAfter(const Sandbox& machine, const Change& change, const QString& arguments) {
    Run later = inRounds(quickRun());
    change(later);
    machine.write("a.json", QByteArray::fromStdString(toJson(inRounds(quickRun()))));
    machine.write("old.json", QByteArray::fromStdString(toJson(quickRun())));
    machine.write("b.json", QByteArray::fromStdString(toJson(later)));
    return machine.run(("compare " + arguments).split(' '));
}

Change slowing(double loss, const std::string& benchmark, const std::string& device = gpuId) {
    return [=](Run& run) { run = slowed(run, device, loss, benchmark); };
}

Change ending(Status status) {
    return [=](Run& run) { run.results[0] = failedResult(run, gpuId, "compute.fp32", status, "It ended."); };
}

Change scattering(double scatter, double loss) {
    return [=](Run& run) { run = slowed(inRounds(run, scatter), gpuId, loss); };
}

/// The GPU's memory is much slower, and one figure of that device has the mark.
Change slowerWith(Mark mark, const std::string& marked, const std::string& device = gpuId) {
    return [=](Run& run) {
        run = slowed(run, device, 0.5, "memory.read");
        for (Result& result : run.results) {
            if (result.device == device && result.benchmark == marked) {
                result.marks.push_back(mark);
                result.conditions.coresAllowed = 2;
            }
        }
    };
}

void unchanged(Run& /*run*/) {}

} // namespace

class CompareCommandTest : public QObject {
    Q_OBJECT

private slots:
    void answers_data() {
        QTest::addColumn<Change>("change");
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("says");
        const auto row = [](const char* name, const Change& change, const QString& arguments, int status,
                            const char* says) {
            QTest::newRow(name) << change << arguments << status << says;
        };
        const QString guard = "a.json b.json --fail-if-slower 5";
        const Change slower = slowing(0.1, "memory.read");

        row("a loss alone is no failure", slower, "a.json b.json --device GPU", 0,
            "Memory read +900 GB/s +810 GB/s +0.90× +0.90 to 0.90 +10% slower");
        row("one file with two devices", unchanged, "a.json", 0, "Sample CPU is slower than Sample GPU");
        row("a baseline by name", unchanged, "a.json --baseline cpu", 0,
            "Sample GPU is faster than Sample CPU");
        row("a baseline by letter", slower, "a.json b.json --device 0 --baseline B", 0, "11% faster");
        row("a baseline by run", slower, "a.json b.json --device 0 --baseline b.json", 0, "11% faster");
        row("a device of each run", unchanged, "a.json b.json --device a.json:1 --device b.json:gpu", 0,
            "Sample GPU is faster than Sample CPU");
        row("a reference keeps its device", unchanged,
            "a.json reference:h100 --device " + QString::fromStdString(gpuId), 0,
            "H100.* is faster than Sample GPU");
        row("differences only", slower, "a.json b.json --device 0 --differences-only --capabilities", 0,
            "do not differ.\n\n +A +B +Speed +Interval\nMemory\n +Memory read[^\n]*\n\n");
        row(
            "what only one run has is left out", [](Run& run) { run = fullRun(); },
            "a.json b.json --device 0", 0, "Left out: \\d+ results that only b.json has");
        row(
            "unless all is asked for", [](Run& run) { run = fullRun(); }, "a.json b.json --device 0 -v", 0,
            "Not shared\n.* not run");
        row("a search", unchanged, "a.json --filter MAX_COMPUTE", 0, "\n +A +B\n +Compute units +64 +8\n$");
        row("a search in vain", unchanged, "a.json --filter zebra", 0, "No capability matches .zebra.");
        row("capabilities", unchanged, "a.json --capabilities", 0, "Compute units +64 +8");
        row(
            "curves", [](Run& run) { run = fullRun(); }, "b.json b.json --device 0 -v", 0,
            "128 KiB +20.0 ns +20.0 ns");
        row(
            "escapes are inert", [](Run& run) { run.name = "\x1b[2J"; }, "a.json b.json", 0,
            "^[^\x1b]*\\\\x1b\\[2J[^\x1b]*$");

        row("one device", unchanged, "a.json --device 0", 2, "needs two devices");
        row("an unknown device", unchanged, "a.json b.json --device Radeon", 2, "b.json:1 +Sample CPU");
        row("an unknown baseline", unchanged, "a.json --baseline Z", 2, "B +a.json:1 +Sample CPU");
        row("overwriting an input", unchanged, "a.json b.json -o b.json", 2, "Cannot write");
        for (const char* limit : {"five", "-5", "nan", "5.5.", "%"})
            row(limit, unchanged, QString("a.json b.json --fail-if-slower=") + limit, 2,
                "takes a percentage");

        row("each device meets itself", unchanged, guard, 0, "Passed");
        row("over the limit", slower, guard + '%', 1, "Memory read on Sample GPU .b.json.: 10% slower");
        row("at the limit", slower, "a.json b.json --fail-if-slower 10", 0, "Passed");
        row("the other way round", slower, "b.json a.json --fail-if-slower 5", 0, "Passed");
        row("the baseline's run is first", slower, "b.json a.json --fail-if-slower 5 --baseline a.json", 1,
            "Failed");
        row("a longer latency", slowing(0.2, "launch.latency"), guard, 1, "Launch latency on .*20% slower");
        row("a shorter latency", slowing(-0.2, "launch.latency"), guard, 0, "Passed");
        row("the second device", slowing(0.7, "compute.fp32", cpuId), guard, 1, "FP32 on Sample CPU");
        row("a CPU is held to its own rounds", slowing(0.12, "compute.fp32", cpuId), guard, 1, "12% slower");
        row("what a process's cores can do", slowing(0.08, "launch.latency"), guard, 4, "Launch latency");
        row(
            "a processor that once kept up",
            [](Run& run) {
                run = slowed(run, cpuId, 0.5, "compute.fp32");
                for (Result& result : run.results) {
                    if (result.device != cpuId || result.benchmark != "compute.fp32")
                        continue;
                    for (std::uint32_t round = 5; round < 15; ++round)
                        result.samples.push_back(
                            {.value = *result.value * (round == 5 ? 2 : 1), .round = round});
                }
            },
            guard, 4, "FP32 on Sample CPU");
        row(
            "a processor that was tuned otherwise",
            [](Run& run) {
                run = slowed(run, cpuId, 0.5, "compute.fp32");
                for (Result& result : run.results)
                    result.localSize = {8};
            },
            guard, 4, "Tuning chose another");
        row("a loss within the noise", scattering(0.3, 0.1), guard, 4, "(?s)Cannot judge.*run\\s+--against");
        row("noise that could hide a loss", scattering(0.3, 0), guard, 4, "between .* faster and");
        row("a loss beyond the noise", scattering(0.1, 0.6), guard, 1, "Failed");
        row("a busy figure", slowerWith(Mark::Busy, "memory.read"), guard, 4, "no other program");
        row("a busy run", slowerWith(Mark::Busy, "compute.fp32"), guard, 4, "was\\s+busy\\s+during");
        row("a busy baseline", slowerWith(Mark::Busy, "memory.read"), "b.json a.json --fail-if-slower 5", 4,
            "the baseline again");
        row("fewer cores", slowerWith(Mark::Restricted, "memory.read", cpuId), guard, 4, "the same cores");
        row("the same few cores", slowerWith(Mark::Restricted, "memory.read", cpuId),
            "b.json b.json --fail-if-slower 5", 0, "Passed");

        const QString old = "old.json b.json --fail-if-slower 5";
        row("no rounds, and no loss", unchanged, old, 0, "Passed");
        row("no rounds, and a small loss", slowing(0.07, "memory.read"), old, 4, "baseline has no rounds");
        row("no rounds, and a clear loss", slower, old, 1, "10% slower");
        row("no rounds, on a CPU", slowing(0.2, "compute.fp32", cpuId), old, 4, "baseline has no rounds");
        row("no rounds, and half a CPU", slowing(0.5, "compute.fp32", cpuId), old, 1, "2.00× slower");

        row("now wrong", ending(Status::Wrong), guard, 1, "wrong against 20.0 TFLOP/s");
        row("now skipped", ending(Status::Skipped), guard, 1, "skipped against");
        row(
            "cut short",
            [](Run& run) {
                std::erase_if(run.results, [](auto& one) { return one.benchmark == "memory.read"; });
            },
            guard, 1, "not run against");
        row(
            "a device is gone",
            [](Run& run) { std::erase_if(run.results, [](auto& one) { return one.device == cpuId; }); },
            guard, 1, "Sample CPU is missing from b.json");
        row(
            "one revision is new", [](Run& run) { run.benchmarks[0].revision = 2; }, guard, 4,
            "not comparable .other revision");
        row(
            "nothing is comparable",
            [](Run& run) {
                for (Benchmark& benchmark : run.benchmarks)
                    benchmark.revision = 2;
            },
            guard, 4, "measure the baseline again");
    }

    void answers() {
        QFETCH(Change, change);
        QFETCH(QString, arguments);
        QFETCH(QString, says);
        const Outcome outcome = compareAfter(Sandbox(), change, arguments);
        const QString said = outcome.output + outcome.messages;
        QVERIFY2(said.contains(QRegularExpression(says)), qPrintable(said.right(3000)));
        QTEST(outcome.status, "status");
    }

    void aFailedCheckStillGivesCleanJsonAndItsReport() {
        const Sandbox machine;
        const Outcome outcome =
            compareAfter(machine, slowing(0.1, ""), "a.json b.json --fail-if-slower 5 --json -o report.html");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(QJsonDocument::fromJson(outcome.output.toUtf8()).object()["format"].toString(),
                 "clgauge-comparison");
        QCOMPARE(QJsonDocument::fromJson(outcome.output.toUtf8())["gate"]["outcome"].toString(), "slower");
        QVERIFY(outcome.messages.contains("Failed"));
        QVERIFY(machine.read("report.html").contains("Failed, with a limit of 5%"));
        QVERIFY(machine.read("report.html").contains("10% slower"));
    }

    void refusesALimitThatItCannotApply_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("says");
        QTest::newRow("no baseline") << "--fail-if-slower 5"
                                     << "Add --against";
        QTest::newRow("no time") << "--against a.json --fail-if-slower 5 --budget 0"
                                 << "whole seconds";
        QTest::newRow("no figure") << "--against listed.json"
                                   << "has no figure";
        QTest::newRow("over the baseline") << "--against a.json -o a.json"
                                           << "Cannot write";
    }
    void refusesALimitThatItCannotApply() {
        QFETCH(QString, arguments);
        QFETCH(QString, says);
        const Sandbox machine;
        machine.write("a.json", QByteArray::fromStdString(toJson(quickRun())));
        machine.write("listed.json", QByteArray::fromStdString(toJson(listedRun())));
        const Outcome outcome = machine.run(("run " + arguments).split(' '));
        QVERIFY2(outcome.status == 2 && outcome.messages.contains(says), qPrintable(outcome.messages));
    }
};

QTEST_GUILESS_MAIN(CompareCommandTest)

} // namespace compare_command_test

#include "compare_command_test.moc"
