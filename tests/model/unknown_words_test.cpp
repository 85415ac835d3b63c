#include "analysis/results/results_table.h"
#include "analysis/timeline/timeline.h"
#include "kernel/files/setup_files.h"
#include "model/json/run_json.h"
#include "support/sample_runs.h"
#include "support/sandbox.h"
#include "text/input_error.h"

#include <QJsonDocument>
#include <QTest>

namespace unknown_words_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

QByteArray withEvery(const QByteArray& from, const QByteArray& to) {
    Run run = quickRun();
    run.results.front().marks = {Mark::Noisy};
    run.plan->localSizes = {{LocalSizeChoice::Sweep}};
    return QByteArray::fromStdString(toJson(run)).replace(from, to);
}

std::string setupWith(const std::string& members) {
    return R"({"format": "clgauge-kernel", "version": 1, )" + members + "}";
}

} // namespace

class UnknownWordsTest : public QObject {
    Q_OBJECT

private slots:
    void showsTheWordAndKeepsTheFile_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<bool>("qualifiesTheFigure");
        const auto row = [](const char* key, const char* known, bool qualifies) {
            const QByteArray lead = '"' + QByteArray(key) + "\": \"";
            QTest::newRow(key) << withEvery(lead + known + '"', lead + "novel\"") << qualifies;
        };
        QTest::newRow("mark") << withEvery("\"noisy\"", "\"novel\"") << true;
        row("status", "ok", true);
        row("timer", "device", true);
        row("queue", "in-order", true);
        row("kind", "kernel", false);
        row("suite", "quick", false);
        row("queue_use", "chosen", false);
        QTest::newRow("requested size") << withEvery("\"sweep\"", "\"novel\"") << false;
    }
    void showsTheWordAndKeepsTheFile() {
        QFETCH(QByteArray, text);
        QFETCH(bool, qualifiesTheFigure);
        QVERIFY(text.contains("novel"));
        const Run run = runFromJson(text.toStdString());
        QCOMPARE(QJsonDocument::fromJson(QByteArray::fromStdString(toJson(run))),
                 QJsonDocument::fromJson(text));
        QCOMPARE(run.results.front().value.has_value(), !qualifiesTheFigure);

        const Sandbox sandbox;
        sandbox.write("run.json", text);
        const Outcome shown = sandbox.run({"report", "run.json"});
        QCOMPARE(shown.status, 0);
        QCOMPARE(shown.output.contains("20.0 TFLOP/s"), !qualifiesTheFigure);
        QVERIFY(!qualifiesTheFigure || shown.output.contains("novel"));
        QCOMPARE(
            sandbox.run({"report", "run.json", "-o", "r.html", "-o", "r.csv", "-o", "r.trace.json"}).status,
            0);
        QCOMPARE(sandbox.read("r.html").contains("20.0 TFLOP/s"), !qualifiesTheFigure);
        QCOMPARE(sandbox.run({"compare", "run.json", "run.json"}).status, 0);
    }

    void aWordStaysText() {
        const Sandbox sandbox;
        sandbox.write("run.json", withEvery("\"noisy\"", "\"<i>\\u001b[2J\""));
        QVERIFY(!sandbox.run({"report", "run.json"}).output.contains('\x1b'));
        QCOMPARE(sandbox.run({"report", "run.json", "-o", "r.html"}).status, 0);
        QVERIFY(sandbox.read("r.html").contains("&lt;i&gt;") && !sandbox.read("r.html").contains("<i>\x1b"));
    }

    void aFindingOfAnUnknownSeverityIsShown() {
        const Sandbox sandbox;
        sandbox.write("run.json", withEvery(R"("severity": "error")", R"("severity": "fatal")"));
        QVERIFY(sandbox.run({"report", "run.json"}).output.contains("fatal: "));
    }

    void aCommandOfAnUnknownKindIsNoDownload() {
        const Run run = runFromJson(withEvery(R"("kind": "kernel")", R"("kind": "fill")").toStdString());
        const CommandKind kind = run.results.front().events.front().kind;
        QCOMPARE(activityOf(kind), Activity::Other);
        QVERIFY(titleOf(kind) == "fill");
    }

    void aSetUpNamesItsTypingError_data() {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* members, const char* words) {
            QTest::newRow(members) << members << words;
        };
        row(R"("args": [])", R"(/args is unknown; the nearest known key is "arguments")");
        row(R"("build-options": "")", R"(nearest known key is "build_options")");
        row(R"("Global": "8")", R"(nearest known key is "global")");
        row(R"("defines": [{"name": "T", "value": "8"}])",
            R"(/defines/0/value is unknown; the nearest known key is "values")");
        row(R"("queues": ["in-ordr"])", "/queues/0 should be in-order");
        row(R"("local_sizes": ["16by16"])", "/local_sizes/0 should be auto");
    }
    void aSetUpNamesItsTypingError() {
        QFETCH(QString, members);
        QFETCH(QString, words);
        QString refusal;
        try {
            kernelSetupFromJson(setupWith(members.toStdString()));
        } catch (const InputError& error) {
            refusal = error.what();
        }
        QVERIFY2(refusal.contains(words), qPrintable(refusal));
    }

    void aSetUpTakesNumbersAndLoneItems() {
        QVERIFY(
            kernelSetupFromJson(setupWith(
                R"("global": 4096, "local_sizes": 64, "defines": [{"name": "T", "values": [8, 16]}])")) ==
            kernelSetupFromJson(setupWith(
                R"("global": "4096", "local_sizes": ["64"], "defines": [{"name": "T", "values": ["8", "16"]}])")));
    }

    void aValueKeepsItsBrackets() {
        const Sandbox sandbox;
        for (const char* name : {"[a,b]", "[[aa]]", "{}"}) {
            sandbox.write(name, QByteArray::fromStdString(toJson(quickRun())));
            const Outcome shown = sandbox.run({"report", name});
            QVERIFY2(shown.status == 0, qPrintable(shown.messages));
        }
        QVERIFY(sandbox.run({"run", "--queue", "[a,b]"}).messages.contains("\"[a,b]\""));
    }
};

QTEST_GUILESS_MAIN(UnknownWordsTest)

} // namespace unknown_words_test

#include "unknown_words_test.moc"
