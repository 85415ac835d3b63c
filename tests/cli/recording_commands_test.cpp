#include "model/json/recording_json.h"
#include "support/sandbox.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTest>

#include <utility>

namespace recording_commands_test {

using namespace clgauge;
using namespace clgauge::test;

QByteArray projectFile(const QString& name) {
    QFile file(CLGAUGE_SOURCE_DIR "/" + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Of ffmpeg's unsharp_opencl and avgblur_opencl on PoCL.
QByteArray releasedFile() {
    return projectFile("tests/recorded/recording-1.json");
}

Recording released() {
    return recordingFromJson(releasedFile().toStdString());
}

QByteArray fileOf(const Recording& recording) {
    return QByteArray::fromStdString(toJson(recording, ""));
}

/// With every optional field.
Recording fullRecording() {
    Recording recording = released();
    recording.program.command = {"ffmpeg", "-i", "secret.mp4"};
    recording.program.signal = 9;
    recording.idle.recording = std::exchange(recording.idle.after, {});
    recording.kernels[0].untimed = 1;
    recording.kernels[0].shapes[0].replaced = true;
    RecordedTransfer& transfer = recording.transfers[0];
    transfer.untimed = transfer.smallOnes = transfer.pageable = {1, 1, {}};
    recording.builds[0].various = true;
    recording.builds[0].failed = 1;
    recording.commands[1].after = {0};
    recording.findings.push_back({"partial-wave", Severity::Note, "A.", "B.", Nanoseconds(1), "k"});
    return recording;
}

class RecordingCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void aReleasedFileOpensWhole() {
        QJsonObject written = QJsonDocument::fromJson(fileOf(released())).object();
        QJsonObject stored = QJsonDocument::fromJson(releasedFile()).object();
        written.remove("answer");
        stored.remove("answer");
        QCOMPARE(written, stored);
        QVERIFY(recordingFromJson(fileOf(fullRecording()).toStdString()) == fullRecording());
    }

    void theSchemaAndTheManualHaveEveryField() {
        const QString manual = projectFile("docs/recording-format.md");
        const QString document = fileOf(fullRecording());
        for (auto keys = QRegularExpression(R"re("(\w+)":)re")
                             .globalMatch(document.mid(document.indexOf("\"program\"")));
             keys.hasNext();) {
            const QString key = keys.next().captured(1);
            QVERIFY2(manual.contains('`' + key + '`'), qPrintable(key));
        }
        const QString validator = QStandardPaths::findExecutable("jsonschema");
        if (validator.isEmpty())
            QSKIP("Needs jsonschema");
        const Sandbox sandbox;
        sandbox.write("schema.json", projectFile("resources/schema/recording.schema.json")
                                         .replace(R"("type": "object",)",
                                                  R"("type": "object", "additionalProperties": false,)"));
        sandbox.write("a.json", document.toUtf8());
        const Outcome outcome = sandbox.run({"-i", "a.json", "schema.json"}, validator);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.messages));
    }

    void everyFormatHasTheKernelsAndNotTheArguments() {
        Recording recording = fullRecording();
        recording.kernels[0].name = "=k<script>\x1b";
        const Sandbox sandbox;
        sandbox.write("a.json", fileOf(recording));
        const QStringList names{"b.html", "b.md", "b.csv", "b.json", "b.trace.json"};
        QStringList arguments{"report", "a.json"};
        for (const QString& name : names)
            arguments << "-o" << name;
        QCOMPARE(sandbox.run(arguments).status, 0);
        for (const QString& name : names) {
            const QByteArray text = sandbox.read(name);
            QVERIFY2(QString(text).remove('\\').contains(recording.kernels[1].name.c_str()),
                     qPrintable(name));
            QVERIFY2(!text.contains("secret") && !text.contains('\x1b'), qPrintable(name));
        }
        QVERIFY(sandbox.read("b.html").contains("<svg") && !sandbox.read("b.html").contains("<script"));
        QVERIFY(sandbox.read("b.csv").contains("\nkernels,'=k"));

        std::size_t slices = 0;
        for (const auto& event :
             QJsonDocument::fromJson(sandbox.read("b.trace.json"))["traceEvents"].toArray())
            slices += event.toObject()["ph"] == "X" ? 1 : 0;
        QCOMPARE(slices, recording.commands.size() + recording.calls.size());

        const Outcome printed = sandbox.run({"report", "a.json"});
        QVERIFY2(printed.output.startsWith("ffmpeg ran for ") && !printed.output.contains('\x1b'),
                 qPrintable(printed.output));
    }

    void aDamagedFileIsRefusedWithItsCause_data() {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QString>("replacement");
        QTest::newRow("cut short") << "\"calls\"(.|\n)*"
                                   << "";
        QTest::newRow("a newer clgauge opens it") << "\"version\": 1"
                                                  << "\"version\": 2";
        QTest::newRow("/kernels/0/launches is out of range") << "\"launches\":"
                                                             << "\"launches\":-";
        QTest::newRow("/kernels/0 has a time that is negative") << "\"median_ns\":"
                                                                << "\"median_ns\":-";
        QTest::newRow("names a device that is not listed") << "\"device\":0"
                                                           << "\"device\":9";
        QTest::newRow("names no kernel that is listed") << "\"kernel\":0"
                                                        << "\"kernel\":99";
        QTest::newRow("names a function that is not listed") << "\"function\":0"
                                                             << "\"function\":99";
        QTest::newRow("out of order") << "\"ended_ns\":"
                                      << "\"ended_ns\":-";
    }
    void aDamagedFileIsRefusedWithItsCause() {
        QFETCH(QString, pattern);
        QFETCH(QString, replacement);
        const Sandbox sandbox;
        sandbox.write("a.json",
                      QString(releasedFile()).replace(QRegularExpression(pattern), replacement).toUtf8());
        const Outcome outcome = sandbox.run({"report", "a.json"});
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.messages.contains(QTest::currentDataTag()), qPrintable(outcome.messages));
    }

    void comparesTwoRecordingsAndNothingElse() {
        Recording after = released();
        RecordedKernel& kernel = after.kernels[0];
        for (LaunchShape& shape : kernel.shapes)
            shape.median = shape.upperQuartile = shape.lowerQuartile = shape.lowerQuartile / 4;
        const Sandbox sandbox;
        sandbox.write("a.json", releasedFile());
        sandbox.write("b.json", fileOf(after));
        const Outcome outcome = sandbox.run({"compare", "a.json", "b.json", "--json", "--differences-only",
                                             "-o", "c.json", "-o", "c.csv", "-o", "c.html"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.messages));
        const QJsonArray kernels = QJsonDocument::fromJson(outcome.output.toUtf8())["kernels"].toArray();
        QCOMPARE(kernels.size(), 1);
        QCOMPARE(kernels[0].toObject()["trend"].toString(), "faster");
        QVERIFY(sandbox.read("c.csv").contains(kernel.name.c_str() + QByteArray(",faster,")));
        QVERIFY(sandbox.read("c.html").contains("× as fast"));

        QVERIFY(sandbox.run({"compare", "a.json", "reference:cpu"}).messages.contains("is not a recording"));
        QVERIFY(sandbox.run({"compare", "a.json"}).messages.contains("two at a time"));
        QVERIFY(sandbox.run({"report", "c.json"}).messages.contains("name the two that were compared"));
        QCOMPARE(sandbox.run({"compare", "a.json", "b.json", "--fail-if-slower", "5"}).status, 2);
    }

#ifdef __linux__
    void theProgramKeepsItsWordsStreamsAndStatus() {
        const Sandbox sandbox;
        const QStringList command{
            "sh", "-c", "printf '<%s>' \"$@\"; exit 7", "sh", "-o", "", "--", "[a,b]", "--help", "secret"};
        const Outcome outcome = sandbox.run(QStringList{"record", "-o", "a.json", "--"} + command);
        QCOMPARE(outcome.status, 7);
        QCOMPARE(outcome.output, "<-o><><--><[a,b]><--help><secret>");
        QVERIFY2(outcome.messages.contains("no OpenCL command was seen"), qPrintable(outcome.messages));
        const Recording recording = recordingFromJson(sandbox.read("a.json").toStdString());
        QCOMPARE(recording.program.exitStatus, 7);
        QVERIFY(recording.findings.at(0).kind == "nothing-recorded");
        QVERIFY(!sandbox.read("a.json").contains("secret"));

        QCOMPARE(sandbox.run(QStringList{"record", "--include-command", "-o", "a.json"} + command).output,
                 outcome.output);
        QVERIFY(sandbox.read("a.json").contains("secret"));
    }

    void recordsWhatAProgramDoes() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        const Outcome outcome =
            sandbox.run({"record", "-o", "a.json", "--", CLGAUGE_SUBJECT, "launches", "200", "1"});
        QVERIFY2(outcome.status == 0 && outcome.messages.startsWith("clgauge-subject ran for"),
                 qPrintable(outcome.messages));
        const Recording recording = recordingFromJson(sandbox.read("a.json").toStdString());
        Nanoseconds running{};
        std::uint64_t launches = 0;
        for (const RecordedCommand& command : recording.commands) {
            running += command.kernel ? command.ended - command.started : Nanoseconds{};
            launches += command.kernel ? 1 : 0;
        }
        QVERIFY(launches >= 200);
        QCOMPARE(recording.kernels.at(0).launches, launches);
        QCOMPARE(recording.kernels.at(0).total, running);
        const IdleTime& idle = recording.idle;
        QCOMPARE(recording.busy + idle.building + idle.firstLaunches + idle.settingUp + idle.waiting +
                     idle.enqueueing + idle.before + idle.between + idle.after + idle.recording,
                 recording.program.elapsed);
        QVERIFY(idle.recording > Nanoseconds{});
    }

    void aLongNameBreaksNoFigureInATerminal() {
        Recording recording = released();
        recording.kernels[0].name = "global_bandwidth_v1_local_offset";
        Sandbox sandbox;
        sandbox.write("a.json", fileOf(recording));
        sandbox.setVariable("TERM", "xterm");
        sandbox.setVariable("NO_COLOR", "1");
        sandbox.setVariable("SHELL", "/bin/sh");
        sandbox.setVariable("PROGRAM", programPath("clgauge"));
        const QString text =
            sandbox.run({"-qec", "stty cols 80; \"$PROGRAM\" report a.json", "/dev/null"}, "/usr/bin/script")
                .output;
        QVERIFY2(text.contains(
                     QRegularExpression("\n  global_bandwidth_v1_local_offset\r\n +[0-9.]+ ms .* 16x16\r\n")),
                 qPrintable(text));
    }

    void aRefusalComesBeforeTheProgram_data() {
        QTest::addColumn<QStringList>("options");
        QTest::newRow("its ending names no format") << QStringList{"-o", "a.txt"};
        QTest::newRow("Cannot write") << QStringList{"-o", "missing/a.json"};
        QTest::newRow("it holds a kernel set-up") << QStringList{"-o", "setup.json"};
        QTest::newRow("which is being read") << QStringList{"-o", "input.csv"};
        QTest::newRow("go together") << QStringList{"--capture", "blur"};
        QTest::newRow("two sizes") << QStringList{"--local-size", "k=8", "--local-size", "k=16"};
        QTest::newRow("Unexpected argument") << QStringList{"--json"};
    }
    void aRefusalComesBeforeTheProgram() {
        QFETCH(QStringList, options);
        const Sandbox sandbox;
        sandbox.write("setup.json", R"({"format": "clgauge-kernel"})");
        sandbox.write("input.csv", "1,2");
        const Outcome outcome =
            sandbox.run(QStringList("record") + options + QStringList{"--", "echo", "input.csv"});
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.output, "");
        QVERIFY2(outcome.messages.contains(QTest::currentDataTag()), qPrintable(outcome.messages));
    }
#endif
};

QTEST_GUILESS_MAIN(RecordingCommandsTest)

} // namespace recording_commands_test

#include "recording_commands_test.moc"
