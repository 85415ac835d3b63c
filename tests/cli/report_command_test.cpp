#include "model/json/run_json.h"
#include "support/report_runs.h"
#include "support/sample_runs.h"
#include "support/sandbox.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

namespace report_command_test {

using namespace clgauge;
using namespace clgauge::test;

class ReportCommandTest : public QObject {
    Q_OBJECT

    static QByteArray fileOf(const Run& run) { return QByteArray::fromStdString(toJson(run)); }

private slots:
    void severalRunsGiveAComparisonInEachFormat() {
        const Sandbox sandbox;
        const QString mine = sandbox.write("home/мой run.json", fileOf(quickRun()));
        const auto outcome =
            sandbox.run({"report", mine, "reference:h100", "-o", "a.md", "-o", "a.csv", "-o", "a.html"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.messages));
        QVERIFY(sandbox.read("a.csv").startsWith("\xef\xbb\xbf"));
        for (const char* name : {"a.md", "a.csv", "a.html"}) {
            const QString text = sandbox.read(name);
            QVERIFY(text.contains("Sample GPU") && text.contains("NVIDIA H100"));
            QVERIFY(text.contains("clgauge compare 'мой run.json' reference:h100"));
        }
    }

    void aRefusalLeavesEveryFileAsItWas_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::newRow("PDF comes from the window")
            << QStringList{"a.json", "-o", "old.html", "-o", "old.pdf"};
        QTest::newRow("cut short") << QStringList{"a.json", "cut.json", "-o", "old.html"};
        QTest::newRow("being read") << QStringList{"reference:cpu", "a.json", "-o", "./a.json"};
        QTest::newRow("no built-in run") << QStringList{"reference:", "-o", "old.html"};
    }
    void aRefusalLeavesEveryFileAsItWas() {
        QFETCH(QStringList, arguments);
        const Sandbox sandbox;
        const QMap<QString, QByteArray> files{{"a.json", fileOf(quickRun())},
                                              {"cut.json", "{\"format\""},
                                              {"old.html", "old"},
                                              {"old.pdf", "old"}};
        for (const QString& name : files.keys())
            sandbox.write(name, files[name]);
        const auto outcome = sandbox.run(QStringList("report") + arguments);
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.messages.contains(QTest::currentDataTag()), qPrintable(outcome.messages));
        for (const QString& name : files.keys())
            QCOMPARE(sandbox.read(name), files[name]);
    }

#ifndef _WIN32
    void aFullDiskLeavesTheOldFile() {
        const Sandbox sandbox;
        sandbox.write("a.json", fileOf(quickRun()));
        sandbox.write("old.html", "old");
        const auto outcome =
            sandbox.run({"-c", "trap '' XFSZ; ulimit -f 4; exec \"$0\" report a.json -o old.html",
                         programPath("clgauge")},
                        "/bin/sh");
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.messages.contains("Cannot write \"old.html\""), qPrintable(outcome.messages));
        QCOMPARE(sandbox.read("old.html"), "old");
        QCOMPARE(QDir(sandbox.path(".")).entryList({"*.tmp"}, QDir::Files | QDir::Hidden), QStringList());
    }
#endif

    void aFileCannotDriveTheTerminal() {
        const Sandbox sandbox;
        sandbox.write("a.json", fileOf(runMarkedWith("\x1b]0;x\a\xc2\x9b\xe2\x80\xae")));
        for (const QStringList& arguments :
             {QStringList{"report", "-v", "a.json"}, {"report", "-v", "a.json", "a.json"}}) {
            const auto outcome = sandbox.run(arguments);
            QVERIFY2(outcome.output.contains("\\x1b]0;x\\x07\\x9b\\u202eSample GPU"),
                     qPrintable(outcome.messages));
            QVERIFY(!(outcome.output + outcome.messages)
                         .contains(QRegularExpression("[\\x{1b}\\x{7}\\x{9b}\\x{202e}]")));
        }
    }
};

QTEST_GUILESS_MAIN(ReportCommandTest)

} // namespace report_command_test

#include "report_command_test.moc"
