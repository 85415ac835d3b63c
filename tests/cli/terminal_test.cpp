#include "model/json/run_json.h"
#include "support/sample_runs.h"
#include "support/sandbox.h"

#include <QRegularExpression>
#include <QTest>

namespace terminal_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

const QRegularExpression colours("\x1b\\[[0-9;]*m");

void save(const Sandbox& machine, const Run& run) {
    machine.write("run.json", QByteArray::fromStdString(toJson(run)));
}

/// What a terminal of this width is sent. util-linux's script provides it.
QString inTerminal(Sandbox& machine, int columns, const QString& arguments) {
    machine.setVariable("TERM", "xterm");
    machine.setVariable("SHELL", "/bin/sh");
    machine.setVariable("PROGRAM", programPath("clgauge"));
    const QString command = QString("stty cols %1; \"$PROGRAM\" %2").arg(columns).arg(arguments);
    return machine.run({"-qec", command, "/dev/null"}, "/usr/bin/script").output.replace("\r\n", "\n");
}

qsizetype columnsOf(const QString& line) {
    return line.size() + line.count(QRegularExpression("[\\x{4e00}-\\x{9fff}]"));
}

} // namespace

class TerminalTest : public QObject {
    Q_OBJECT

private slots:
    void aPipeGetsEveryFigureAndVerdictAsPlainText() {
        const Sandbox machine;
        save(machine, fullRun());
        const Outcome outcome = machine.run({"report", "run.json"});
        QCOMPARE(outcome.status, 0);
        for (const char* line :
             {"FP32 +.0. +20.0 TFLOP/s +±0.3%\n +.1. +400 GFLOP/s", "256 +850 GB/s +±0.3% +best: 256",
              "128 KiB +20.0 ns +±0.3% +Level 1", "8 +748 +795 +846 +900\\* +846!",
              "4 KiB +369 MB/s +138 MB/s", "Use 8 queues for independent kernels",
              "crashed +transfer.to-device: The driver crashed"})
            QVERIFY2(outcome.output.contains(QRegularExpression(QString::fromUtf8(line))), line);
        QVERIFY(!outcome.output.contains(QRegularExpression("[\x1b█]| \n")));
    }

    void detailsTakeOneFlag() {
        const Sandbox machine;
        save(machine, quickRun());
        QVERIFY(!machine.run({"report", "run.json"}).output.contains("assertion failed"));
        QVERIFY(machine.run({"report", "run.json", "--verbose"}).output.contains("assertion failed"));
    }

    void escapesFromAFileAreInert() {
        Run run = fullRun();
        const std::string escapes = "\x1b]0;title\x07\xc2\x9b\rK";
        for (std::string* text : {&run.devices[0].name, &run.platforms[0].name, &run.benchmarks[0].title,
                                  &run.findings[0].message, &run.findings[0].details, &run.drivers[0].log})
            *text += escapes;
        for (Result& result : run.results)
            result.reason += escapes;
        const Sandbox machine;
        save(machine, run);
        const QString output = machine.run({"report", "run.json", "-v"}).output;
        QVERIFY(output.contains("Sample GPU\\x1b]0;title\\x07\\x9b\\x0dK"));
        QVERIFY(!output.contains(QRegularExpression("[^\\P{Cc}\n]")));
        QVERIFY(!machine.run({"run", "--queue", "\x1b[2J"}).messages.contains('\x1b'));
    }

#ifdef __linux__
    void everythingFitsTheTerminal_data() {
        QTest::addColumn<int>("columns");
        for (const int columns : {40, 80, 160})
            QTest::addRow("%d", columns) << columns;
    }
    void everythingFitsTheTerminal() {
        QFETCH(int, columns);
        Run run = fullRun();
        run.devices[0].name = QString("图形处理器").repeated(9).toStdString();
        Sandbox machine;
        save(machine, run);
        const QString output = inTerminal(machine, columns, "report run.json").remove(colours);
        QVERIFY(output.contains("TFLOP/s"));
        for (const QString& line : output.split('\n'))
            QVERIFY2(columnsOf(line) <= columns, qPrintable(line));
    }

    void columnsAlignByDisplayWidth() {
        Run run = quickRun();
        run.benchmarks[0].title = "单精度";
        const Sandbox machine;
        save(machine, run);
        QSet<qsizetype> places;
        for (const QString& line : machine.run({"report", "run.json"}).output.split('\n').filter("±"))
            places.insert(columnsOf(line.left(line.indexOf("±"))));
        QCOMPARE(places.size(), 1);
    }

    void aTerminalGetsBarsAndColourUnlessToldOtherwise() {
        Sandbox machine;
        save(machine, quickRun());
        machine.setVariable("NO_COLOR", "");
        QString coloured = inTerminal(machine, 100, "report run.json");
        QVERIFY(coloured.contains("███") && coloured.contains(colours));
        machine.setVariable("NO_COLOR", "1");
        QCOMPARE(inTerminal(machine, 100, "report run.json"), coloured.remove(colours));
    }

    void progressStaysOnOneLineAndIsWiped() {
        Sandbox machine;
        machine.addDriver(RealDriver::Pocl);
        const QString output =
            inTerminal(machine, 80, "run --benchmark compute.sustained --duration 2 --no-history");
        const QString progress = output.left(output.lastIndexOf("\r\x1b[K"));
        QVERIFY2(progress.contains(QRegularExpression("\\d% +\\d+:\\d\\d left +compute.sustained")),
                 qPrintable(output));
        QVERIFY(!progress.contains('\n'));
        QVERIFY(output.mid(progress.size()).contains("FLOP/s"));
    }
#endif
};

QTEST_GUILESS_MAIN(TerminalTest)

} // namespace terminal_test

#include "terminal_test.moc"
