#include "model/json/run_json.h"
#include "support/changed_runs.h"
#include "support/sample_runs.h"
#include "support/sandbox.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

namespace saved_comparison_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

/// Saves a.json against the slower b.json as saved.json, and returns what that printed.
Outcome saveComparison(const Sandbox& machine, const QStringList& options = {}) {
    const Run before = inRounds(quickRun());
    machine.write("a.json", QByteArray::fromStdString(toJson(before)));
    machine.write("b.json", QByteArray::fromStdString(toJson(slowed(before, gpuId, 0.1, "memory.read"))));
    return machine.run(QStringList{"compare", "a.json", "b.json", "-o", "saved.json"} + options);
}

} // namespace

class SavedComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void opensAsItWasSaved_data() {
        QTest::addColumn<QStringList>("options");
        QTest::newRow("as it comes") << QStringList{};
        QTest::newRow("with every choice") << QStringList{
            "--device", "GPU", "--baseline", "B", "--differences-only", "--fail-if-slower", "2.5"};
    }
    void opensAsItWasSaved() {
        QFETCH(QStringList, options);
        const Sandbox machine;
        const Outcome first = saveComparison(machine, options);
        const Outcome again = machine.run({"compare", "saved.json"});
        QVERIFY2(again.status == 0, qPrintable(again.messages));
        QCOMPARE(again.output, first.output);
        QCOMPARE(machine.run({"report", "saved.json", "-o", "again.json"}).status, 0);
        QCOMPARE(machine.read("again.json"), machine.read("saved.json"));
    }

    void takesOtherChoicesAndFurtherRuns() {
        const Sandbox machine;
        QCOMPARE(saveComparison(machine, {"--fail-if-slower", "5"}).status, 1);
        const Outcome shown = machine.run({"report", "saved.json"});
        QVERIFY(shown.status == 0 && shown.output.contains("Failed, with a limit of 5%"));
        QCOMPARE(machine.run({"compare", "saved.json", "--fail-if-slower", "5"}).status, 1);
        QVERIFY(machine.run({"compare", "saved.json", "--device", "GPU", "--baseline", "b.json"})
                    .output.contains("a.json is faster than b.json"));
        const QJsonDocument more = QJsonDocument::fromJson(
            machine.run({"compare", "saved.json", "a.json", "--json"}).output.toUtf8());
        QCOMPARE(more["devices"].toArray().size(), 6);
        QVERIFY(more["gate"].isUndefined());
    }

    void oneOfVersionOneOpensWhole() {
        const Sandbox machine;
        const Outcome outcome = machine.run(
            {"compare", CLGAUGE_SOURCE_DIR "/tests/recorded/version-1.comparison.json", "--json"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.messages));
        const QJsonDocument opened = QJsonDocument::fromJson(outcome.output.toUtf8());
        QCOMPARE(opened["sources"][1]["label"].toString(), "after.json");
        QCOMPARE(opened["devices"][0]["baseline"].toInt(), 2);
        QCOMPARE(opened["runs"][1]["results"].toArray().size(), 12);
        QCOMPARE(opened["results"][0]["figures"][0]["ratio"].toDouble(), 2.0);
    }

    void aDamagedOneIsRefusedWithTheCause_data() {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        const auto row = [](const char* says, const char* from, const char* to) {
            QTest::newRow(says) << QByteArray(from) << QByteArray(to);
        };
        row("a newer clgauge", "\"version\": 1", "\"version\": 2");
        row("/devices/2 names a device", "\"run\": 1", "\"run\": 7");
        row("/devices/1/baseline is out of range", "\"baseline\": 1", "\"baseline\": 4");
        row("run number 1 is not sound: the field /benchmarks/0/unit", "\"unit\": \"GFLOP/s\",\n   \"",
            "\"unit\": 5,\n   \"");
        row("/sources should have an item for each run", "\"runs\": [", "\"walks\": [");
    }
    void aDamagedOneIsRefusedWithTheCause() {
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        const Sandbox machine;
        saveComparison(machine);
        machine.write("bad.json", machine.read("saved.json").replace(from, to));
        const Outcome outcome = machine.run({"report", "bad.json"});
        QVERIFY2(outcome.status == 2 && outcome.messages.simplified().contains(QTest::currentDataTag()),
                 qPrintable(outcome.messages));
    }
};

QTEST_GUILESS_MAIN(SavedComparisonTest)

} // namespace saved_comparison_test

#include "saved_comparison_test.moc"
