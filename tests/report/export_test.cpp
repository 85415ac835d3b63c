#include "model/json/run_json.h"
#include "model/names.h"
#include "report/export.h"
#include "support/property_check.h"
#include "support/report_runs.h"
#include "support/sample_runs.h"
#include "support/sandbox.h"
#include "system/files/utf8_path.h"
#include "text/inert_text.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QUrl>
#include <QXmlStreamReader>

namespace export_test {

using namespace clgauge;
using namespace clgauge::test;

#ifdef __linux__
#define NEEDS(program) QVERIFY2(!QStandardPaths::findExecutable(program).isEmpty(), "Install " program)
#else
#define NEEDS(program)                                                                                       \
    if (QStandardPaths::findExecutable(program).isEmpty())                                                   \
    QSKIP("Needs " program)
#endif

namespace {

/// The second is the first after a driver update that cost the GPU a tenth of its FP32.
Comparison beforeAndAfter(Run run = quickRun()) {
    const auto before = std::make_shared<const Run>(run);
    run.results[0] = sampleResult(run, run.results[0].device, run.results[0].benchmark, 18000);
    run.devices[0].properties["CL_DRIVER_VERSION"] = {std::string("2.0.0")};
    const std::vector sources{sourceOf(before, "before.json"),
                              sourceOf(std::make_shared<const Run>(run), "after.json")};
    return compare(sources, everyDevice(sources));
}

QString exported(const Run& run, const QString& ending) {
    const Sandbox folder;
    exportRun(run, pathFromUtf8(folder.path("a" + ending).toStdString()));
    return QString::fromUtf8(folder.read("a" + ending));
}

QString exported(const Comparison& comparison, const QString& ending, Shown shown = Shown::Everything) {
    const Sandbox folder;
    exportComparison(comparison, pathFromUtf8(folder.path("a" + ending).toStdString()), shown);
    return QString::fromUtf8(folder.read("a" + ending));
}

QString projectFile(const QString& name) {
    QFile file(CLGAUGE_SOURCE_DIR "/" + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QJsonObject objectOf(const QString& json) {
    return QJsonDocument::fromJson(json.toUtf8()).object();
}

/// Standard output and standard error, after "failed" if the program did.
QString outputOf(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    const Outcome outcome = finish(process);
    return outcome.status == 0 ? outcome.output : "failed: " + outcome.output + outcome.messages.right(2000);
}

/// The published schemas allow the fields of later releases. Ours must all be in them.
QString schemaProblems(const QString& schema, const QStringList& documents) {
    const Sandbox folder;
    for (const QString name : {"run.schema.json", "comparison.schema.json"})
        folder.write(name,
                     projectFile("resources/schema/" + name)
                         .replace(QRegularExpression(
                                      R"("type": "object",(\s+("required": \[[^\]]*\],\s+)?"properties"))"),
                                  R"("type": "object", "additionalProperties": false,\1)")
                         .toUtf8());
    QStringList arguments{"--base-uri", QUrl::fromLocalFile(folder.path(schema)).toString(),
                          folder.path(schema)};
    for (const QString& document : documents)
        arguments << "-i" << folder.write(QString::number(arguments.size()), document.toUtf8());
    return outputOf("jsonschema", arguments);
}

using CsvRow = QMap<QString, QString>;

/// By RFC 4180. Empty if a row has more or fewer cells than the head.
QList<CsvRow> csvRows(QString text) {
    static const QRegularExpression cell(R"re(\G(?:"((?:[^"]|"")*+)"|([^",\r\n]*))(,|\r\n))re");
    QList<QStringList> lines{QStringList()};
    for (auto cells = cell.globalMatch(text.remove(QChar::ByteOrderMark)); cells.hasNext();) {
        const auto match = cells.next();
        lines.back() << match.captured(1).replace("\"\"", "\"") + match.captured(2);
        if (match.captured(3) != ",")
            lines.emplace_back();
    }
    QList<CsvRow> rows;
    for (const QStringList& line : lines.mid(1, lines.size() - 2)) {
        if (line.size() != lines.front().size())
            return {};
        rows.emplace_back();
        for (qsizetype column = 0; column < line.size(); ++column)
            rows.back()[lines.front()[column]] = line[column];
    }
    return rows;
}

struct Page {
    QString text;
    QSet<QString> elements;
};

Page pageOf(QString html) {
    Page page;
    QXmlStreamReader reader("<p>" + html.replace("<br>", "<br/>").replace("<details open>", "<details>") +
                            "</p>");
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement)
            page.elements << reader.name().toString();
        page.text += reader.text();
    }
    return reader.hasError() ? Page{reader.errorString()} : page;
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

    static void eachFormat() {
        QTest::addColumn<QString>("ending");
        for (const char* ending : {".html", ".md", ".csv", ".json"})
            QTest::newRow(ending) << ending;
    }

private slots:
    void tellsHowARunWasMade_data() { eachFormat(); }
    void tellsHowARunWasMade() {
        QFETCH(QString, ending);
        Run run = quickRun();
        run.plan->queues = {QueueMode::multi(2)};
        run.name = "New cooler";
        run.note = "The side panel was off";
        for (const QString& text : {exported(run, ending), exported(beforeAndAfter(run), ending)}) {
            for (const char* part : {"New cooler", "The side panel was off", "Linux 6.1.0", "1.2.3",
                                     "warming up", "clgauge run --queue multi:2"})
                QVERIFY2(text.contains(part), part);
            QVERIFY(text.contains(QString::fromStdString(run.environment.started)));
        }
    }

    void tellsWhatAComparisonFound_data() { eachFormat(); }
    void tellsWhatAComparisonFound() {
        QFETCH(QString, ending);
        const QString text = exported(beforeAndAfter(), ending);
        for (const char* part :
             {"slower", "2.0.0", "clgauge compare before.json after.json", "rounds", "Memory read"})
            QVERIFY2(text.contains(part), part);
        const QString differences = exported(beforeAndAfter(), ending, Shown::DifferencesOnly);
        QVERIFY(differences.contains("FP32"));
        QVERIFY(!differences.left(differences.indexOf("\"runs\"")).contains("Memory read"));
    }

    void tellsOfAUsersKernel_data() { eachFormat(); }
    void tellsOfAUsersKernel() {
        QFETCH(QString, ending);
        const QString text = exported(runOfOwnKernel(), ending);
        for (const char* part : {"TILE=16", "clgauge kernel blur.cl", "400", "not with a reference"})
            QVERIFY2(text.contains(part), part);
        QVERIFY(!text.contains("poisoned"));
    }

    void namesNoUserAndNoFolder_data() { eachFormat(); }
    void namesNoUserAndNoFolder() {
        QFETCH(QString, ending);
        Run run = runMarkedWith("");
        run.plan->kernel->setup.file = "/srv/zelda/blur.cl";
        run.results.push_back(failedResult(run, "id-gpu0", "launch.latency", Status::Failed,
                                           "No file: /srv/zelda/a on zelda@rack9"));
        for (const QString& text : {exported(run, ending), exported(beforeAndAfter(run), ending)}) {
            QVERIFY(text.contains("gpu0") && text.contains("No file"));
            QVERIFY(!text.contains("zelda") && !text.contains("rack9"));
        }
    }

    void aReportOf200HostsIsShortAndNamesTheOddOnes() {
        const Run run = runOfHosts(200);
        for (const char* ending : {".html", ".md"}) {
            const QString text = exported(run, ending);
            for (const char* part :
                 {"gpu1 (30% slower)", "Drivers differ", "9.9", "The connection timed out."})
                QVERIFY2(text.contains(part), part);
            QVERIFY(text.size() < (ending[1] == 'h' ? 200'000 : 12'000));
        }
        QStringList slow;
        for (const CsvRow& row : csvRows(exported(run, ".csv"))) {
            if (row["standing"] == "slow")
                slow << row["host"] + ' ' + row["benchmark"] + ' ' + row["system"];
        }
        QCOMPARE(slow, QStringList("gpu1 memory.read Linux 6.8.0 x86_64"));
        const QJsonValue fleet = objectOf(exported(runOfHosts(9), ".json")).value("fleet");
        QCOMPARE(fleet["lost_hosts"][0].toString(), "far");
        QCOMPARE(fleet["models"][0]["results"][1]["outliers"][0]["device"].toString(), "id-gpu1");
    }

    void csvHasARowForEachResultWithExactFigures() {
        Run run = fullRun();
        run.results[0].value = 12345.678901234567;
        const QList<CsvRow> rows = csvRows(exported(run, ".csv"));
        QCOMPARE(rows.size(), std::ssize(run.results));
        for (std::size_t index = 0; index < run.results.size(); ++index) {
            const CsvRow& row = rows[static_cast<qsizetype>(index)];
            QVERIFY(row["value"].toDouble() == run.results[index].value.value_or(0));
            QCOMPARE(row["value"].isEmpty(), !run.results[index].value);
            QCOMPARE(row["status"].toStdString(), std::string(nameOf(run.results[index].status)));
        }
        const QList<CsvRow> compared = csvRows(exported(beforeAndAfter(), ".csv", Shown::DifferencesOnly));
        QCOMPARE(compared.size(), 4);
        QCOMPARE(compared[2]["verdict"], "slower");
        QCOMPARE(compared[2]["ratio"].toDouble(), 0.9);
    }

    void textStaysText_data() {
        QTest::addColumn<QString>("mark");
        QTest::addColumn<QString>("shown");
        for (const char* mark :
             {"\"><img src=x>&amp;</pre></summary>'", "a|b *c* _d_ `e` ``` [f](g) ![h](i) ~~j~~ \\",
              "=cmd|' /C calc'!A0;@SUM(1),", "- 1. https://a.example www.b.example c@d.example "})
            QTest::newRow(mark) << mark << mark;
        QTest::newRow("escapes") << "\x1b[2J\xc2\x9b\r\xe2\x80\xae"
                                 << "\\x1b[2J\\x9b\\x0d\\u202e";
        QTest::newRow("lines") << "x\n\n```\n</details>\n===\n    # y"
                               << "# y";
    }
    void textStaysText() {
        QFETCH(QString, mark);
        QFETCH(QString, shown);
        NEEDS("cmark-gfm");
        const auto pagesOf = [](const auto& subject) {
            const QString html = exported(subject, ".html");
            const Sandbox folder;
            const QString markdown = folder.write("a.md", exported(subject, ".md").toUtf8());
            return QList{pageOf(html.mid(html.indexOf("<body>")).remove("</html>")),
                         pageOf(outputOf("cmark-gfm", {"--unsafe", "-e", "table", "-e", "autolink", "-e",
                                                       "strikethrough", markdown}))};
        };
        static const Run plain = runMarkedWith("plain");
        static const QList<Page> expected = pagesOf(plain) + pagesOf(beforeAndAfter(plain));
        const Run run = runMarkedWith(mark.toStdString());
        const QList<Page> pages = pagesOf(run) + pagesOf(beforeAndAfter(run));
        const QRegularExpression control("[\\x{1b}\\x{9b}\\x{202e}]");
        for (qsizetype index = 0; index < pages.size(); ++index) {
            const QString text = QString(pages[index].text).remove(QChar(0x2060));
            QVERIFY2(text.contains(shown + "Note") && text.contains(shown + "Sample GPU"),
                     qPrintable(text.left(300)));
            QVERIFY(!text.contains(control));
            QCOMPARE((pages[index].elements - expected[index].elements - QSet<QString>{"br"}).values(),
                     QStringList());
        }

        const QRegularExpression formula("(^|;)[ \"]*[-=+@]");
        const QList<CsvRow> rows = csvRows(exported(run, ".csv"));
        QCOMPARE(rows.size(), std::ssize(run.results));
        QVERIFY(rows[0]["note"].endsWith(shown.right(4) + "Note"));
        for (const CsvRow& row : rows + csvRows(exported(beforeAndAfter(run), ".csv"))) {
            for (const QString& cell : row)
                QVERIFY2(!cell.contains(formula) && !cell.contains(control), qPrintable(cell));
        }
        QCOMPARE(runFromJson(exported(run, ".json").toStdString()).note, run.note);
    }

    void anyBytesBecomeValidUtf8WithoutControls() {
        QCOMPARE(inert("é日本\t😀\r\n"), "é日本 😀\n");
        QVERIFY(holds([](const std::string& bytes) {
            const std::string safe = inert(bytes);
            RC_ASSERT(QString::fromStdString(safe).toStdString() == safe);
            RC_ASSERT(!QString::fromStdString(safe).remove('\n').contains(QRegularExpression("\\p{Cc}")));
            RC_ASSERT(inert(safe) == safe);
        }));
    }

    void documentsFitTheirSchemas() {
        NEEDS("jsonschema");
        const QString run = exported(runMarkedWith(""), ".json");
        QCOMPARE(schemaProblems("run.schema.json",
                                {run, exported(listedRun(), ".json"), exported(runOfHosts(9), ".json"),
                                 projectFile("tests/recorded/version-1.json")}),
                 "");
        Run revised = quickRun();
        revised.results[0].timer = Timer::Host;
        QCOMPARE(schemaProblems("comparison.schema.json", {exported(beforeAndAfter(revised), ".json")}), "");
        QVERIFY(schemaProblems("run.schema.json",
                               {QString(run).replace("\"host_end_ns\"", "\"surprise\": 1, \"host_end_ns\"")})
                    .contains("'surprise' was unexpected"));
    }

    // A field that is left out where it is empty could slip past any sample.
    void theSchemaAndTheManualHaveEveryFieldAndName() {
        const QString schema = projectFile("resources/schema/run.schema.json");
        const QString manual = projectFile("docs/file-format.md");
        auto fields = QRegularExpression(R"re(visit\.\w+\("(\w+)")re")
                          .globalMatch(projectFile("engine/model/json/json_fields.h"));
        QVERIFY(fields.hasNext());
        while (fields.hasNext()) {
            const QString field = fields.next().captured(1);
            QVERIFY2(schema.contains('"' + field + "\":") && manual.contains('`' + field + '`'),
                     qPrintable(field));
        }
        const auto compareNames = [](const QString& text, const char* definition, auto names) {
            QStringList expected;
            for (const std::string_view name : names)
                expected << QString::fromStdString(std::string(name));
            QCOMPARE(objectOf(text).value("$defs")[definition]["enum"].toVariant().toStringList(), expected);
        };
        compareNames(schema, "status", namesOf(Status{}));
        compareNames(schema, "timer", namesOf(Timer{}));
        compareNames(schema, "command_kind", namesOf(CommandKind{}));
        compareNames(schema, "mark", namesOf(Mark{}));
        compareNames(schema, "local_size_choice", namesOf(LocalSizeChoice{}));
        compareNames(schema, "suite", namesOf(Suite{}));
        compareNames(schema, "queue_use", namesOf(QueueUse{}));
        compareNames(schema, "agreement", namesOf(Agreement{}));
        compareNames(schema, "severity", namesOf(Severity{}));
        compareNames(schema, "parameter_kind", namesOf(ParameterKind{}));
        compareNames(projectFile("resources/schema/comparison.schema.json"), "verdict", namesOf(Judgement{}));
    }

    void aComparisonHoldsItsRunsAsTheyAreExported() {
        const QJsonValue first = objectOf(exported(beforeAndAfter(), ".json")).value("runs")[0];
        QVERIFY(runFromJson(QJsonDocument(first.toObject()).toJson().toStdString()) == shareable(quickRun()));
    }
};

QTEST_APPLESS_MAIN(ExportTest)

} // namespace export_test

#include "export_test.moc"
