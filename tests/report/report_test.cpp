#include "analysis/verdicts/verdicts.h"
#include "report/formats/html_report.h"
#include "report/formats/trace.h"
#include "report/sections/run_report.h"
#include "support/property_check.h"
#include "support/sample_runs.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <map>

namespace report_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

QString htmlOf(const Run& run) {
    return QString::fromStdString(toHtml(doc::runReport(run, doc::Medium::Screen)));
}

/// What is wrong with the page's body as XML, which is stricter than any browser.
QString flawIn(const QString& html) {
    QString body = html.mid(html.indexOf("<body>")).remove("</html>");
    QXmlStreamReader reader(body.replace("<br>", "<br/>").replace("<details open>", "<details>"));
    while (!reader.atEnd())
        reader.readNext();
    if (reader.hasError())
        return reader.errorString();
    return QRegularExpression("=\"[^\"]*\\b(nan|inf)\\b")
        .match(body.remove(QRegularExpression("title=\"[^\"]*\"")))
        .captured();
}

QList<QJsonObject> traceOf(const Run& run, const QString& phase) {
    QList<QJsonObject> events;
    const QJsonArray all =
        QJsonDocument::fromJson(QByteArray::fromStdString(toTrace(run)))["traceEvents"].toArray();
    for (const auto& event : all) {
        if (event.toObject()["ph"] == phase)
            events.append(event.toObject());
    }
    return events;
}

qint64 nanoseconds(const QJsonValue& microseconds) {
    return qRound64(microseconds.toDouble() * 1000);
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private slots:
    void thePageNeedsNothingElse() {
        const QString html = htmlOf(fullRun());
        QCOMPARE(flawIn(html), "");
        QVERIFY(!html.contains(QRegularExpression("<script|<link|<img|src=|url\\(|@import|href=\"[^#]")));
        for (auto links = QRegularExpression("href=\"#([^\"]*)").globalMatch(html); links.hasNext();) {
            const QString target = links.next().captured(1);
            QVERIFY2(html.count("id=\"" + target + '"') == 1, qPrintable(target));
        }
    }

    void conclusionsAndFindingsComeBeforeTheFigures() {
        const Run run = fullRun();
        const QString html = htmlOf(run);
        const QString top = html.left(html.indexOf("<table"));
        for (const Verdict& verdict : verdictsOf(run))
            QVERIFY2(top.contains(QString::fromStdString(verdict.sentence)), verdict.sentence.c_str());
        QVERIFY(top.contains("crashed in clEnqueueWriteBuffer"));
    }

    void thePageShows_data() {
        QTest::addColumn<QString>("text");
        for (const char* text :
             {"20.0 TFLOP/s", "The device has no double precision.", "Roofline: Sample GPU",
              "Timeline of a typical batch: Sample CPU", "Level 2, 8 MiB", "Bandwidth (GB/s)",
              "class=\"best\"", "assertion failed", "Linux 6.1.0 x86_64",
              "clgauge run --benchmark compute.fp32", "Without devices"})
            QTest::newRow(text) << text;
    }
    void thePageShows() {
        static const QString html = htmlOf(fullRun());
        QFETCH(QString, text);
        QVERIFY(html.contains(text));
    }

    void aRunWithoutResultsStillGivesAPage() {
        for (const Run& run : {Run{}, listedRun()}) {
            QCOMPARE(flawIn(htmlOf(run)), "");
            QVERIFY(htmlOf(run).contains("no results"));
        }
    }

    void textFromDriversAndFilesStaysText() {
        const std::string tag = "\"><marquee>&{}\x1b";
        Run run = fullRun();
        const auto spoil = [&](auto&... texts) { ((texts += tag), ...); };
        spoil(run.environment.version, run.environment.started, run.environment.system,
              run.drivers[0].library, run.drivers[0].log, run.platforms[0].name, run.platforms[2].problem,
              run.devices[0].name, run.findings[0].kind, run.findings[0].message, run.findings[0].advice,
              run.findings[0].details);
        run.devices[0].properties["CL_DRIVER_VERSION"] = {tag};
        run.devices[0].claims = {{tag, tag, tag, tag}};
        run.plan->benchmarks.push_back(tag);
        for (Benchmark& benchmark : run.benchmarks)
            spoil(benchmark.id, benchmark.title, benchmark.explanation);
        for (Result& result : run.results) {
            spoil(result.benchmark, result.reason, result.unit);
            result.parameters["variant"] = tag;
        }
        const QString html = htmlOf(run);
        QVERIFY(!html.contains("<marquee"));
        QVERIFY(html.contains("Sample GPU&quot;&gt;&lt;marquee&gt;&amp;{}\\x1b"));
        QCOMPARE(flawIn(html), "");
        QVERIFY(traceOf(run, "M").front()["args"].toObject()["name"].toString().endsWith(
            QString::fromStdString(tag)));
    }

    void absurdFiguresStillGiveASoundPage_data() {
        QTest::addColumn<double>("value");
        for (const double value : {0.0, 1e-300, 1e300})
            QTest::addRow("%g", value) << value;
    }
    void absurdFiguresStillGiveASoundPage() {
        QFETCH(double, value);
        for (const std::size_t stride : {1U, 3U}) {
            Run run = fullRun();
            for (std::size_t index = 0; index < run.results.size(); index += stride) {
                Result& result = run.results[index];
                result.value = result.value ? std::optional(value) : std::nullopt;
                result.interval = {value, -value};
                for (Sample& sample : result.samples)
                    sample.value = value;
            }
            QCOMPARE(flawIn(htmlOf(run)), "");
        }
    }

    void theTraceKeepsEveryCommandAndNoneOverlapOnAThread() {
        QVERIFY(holds([] {
            Run run = listedRun();
            Result& result = run.results.emplace_back(sampleResult(run, gpuId, "queue.overlap", 1));
            qint64 total = 0;
            for (Event& event : result.events) {
                event = {.queue = *rc::gen::inRange(0U, 2U),
                         .started = Nanoseconds(*rc::gen::inRange(0, 5000))};
                event.ended = event.started + Nanoseconds(*rc::gen::inRange(0, 3000));
                total += (event.ended - event.started).count();
            }
            std::map<int, std::multimap<qint64, qint64>> threads;
            const QList<QJsonObject> slices = traceOf(run, "X");
            for (const QJsonObject& slice : slices) {
                total -= nanoseconds(slice["dur"]);
                for (const auto& [start, length] : threads[slice["tid"].toInt()])
                    RC_ASSERT(start + length <= nanoseconds(slice["ts"]) ||
                              nanoseconds(slice["ts"]) + nanoseconds(slice["dur"]) <= start);
                threads[slice["tid"].toInt()].emplace(nanoseconds(slice["ts"]), nanoseconds(slice["dur"]));
            }
            RC_ASSERT(slices.size() == 9 && total == 0);
        }));
    }

    void aDependencyIsAFlowBetweenItsTwoSlices() {
        Run run = listedRun();
        run.results = {studyResult(run, gpuId, "queue.pipeline", QueueMode::multi(2), 10, 1, 1)};
        const QList<QJsonObject> slices = traceOf(run, "X");
        const auto commandAround = [&](const QJsonObject& end) {
            for (const QJsonObject& slice : slices) {
                const qint64 into = nanoseconds(end["ts"]) - nanoseconds(slice["ts"]);
                if (slice["tid"] == end["tid"] && into >= 0 && into <= nanoseconds(slice["dur"]))
                    return slice["args"].toObject()["command"].toInt();
            }
            return -1;
        };
        const QList<QJsonObject> starts = traceOf(run, "s");
        const QList<QJsonObject> ends = traceOf(run, "f");
        QCOMPARE(starts.size(), 9 * 5);
        QCOMPARE(ends.size(), starts.size());
        for (qsizetype index = 0; index < starts.size(); ++index) {
            QCOMPARE(ends[index]["id"], starts[index]["id"]);
            QCOMPARE(commandAround(ends[index]), commandAround(starts[index]) + 1);
        }
        QCOMPARE(slices.front()["name"].toString(), "upload");
        QCOMPARE(slices.front()["args"].toObject()["queued_us"].toDouble(), 50.0);
    }
};

QTEST_APPLESS_MAIN(ReportTest)

} // namespace report_test

#include "report_test.moc"
