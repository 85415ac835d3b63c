#include "model/json/run_json.h"
#include "model/names.h"
#include "report/export.h"
#include "store/reference_runs.h"
#include "store/run_file.h"
#include "support/property_check.h"
#include "support/report_runs.h"
#include "support/sample_runs.h"
#include "support/sandbox.h"
#include "system/files/atomic_file.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QStringEncoder>

#include <array>
#include <cmath>
#include <functional>

#ifdef Q_OS_WIN
#include <share.h>
#endif

namespace run_file_test {

using namespace clgauge;
using namespace clgauge::test;
namespace fs = std::filesystem;

namespace {

fs::path pathOf(const QString& path) {
    return pathFromUtf8(path.toStdString());
}

QString refusalOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no refusal";
}

template <class Number>
Number upTo(Number end) {
    return *rc::gen::inRange<Number>(0, end);
}

std::string anyText() {
    const std::array<std::string, 9> pieces{"a", " ",    "\"", "\\", "\n", std::string(1, '\0'),
                                            "é", "日本", "[{"};
    std::string text;
    for (int count = upTo(6); count > 0; --count)
        text += pieces.at(upTo(pieces.size()));
    return text;
}

double anyFigure() {
    return std::ldexp(static_cast<double>(upTo(std::int64_t{1} << 53)), upTo(200) - 120);
}

Result anyResult(const Run& run) {
    const auto status = static_cast<Status>(upTo(7));
    const std::string& benchmark = run.benchmarks.at(upTo(run.benchmarks.size())).id;
    Result result = status == Status::Ok ? sampleResult(run, gpuId, benchmark, anyFigure())
                                         : failedResult(run, cpuId, benchmark, status, anyText());
    result.queue =
        std::array{QueueMode::inOrder(), QueueMode::unordered(), QueueMode::multi(64)}.at(upTo(3U));
    result.localSize = LocalSize(upTo(4U), 1 + upTo(1024U));
    result.localSizeChoice = static_cast<LocalSizeChoice>(upTo(4));
    result.parameters = {{anyText(), anyText()}, {"n", upTo(std::int64_t{1} << 61) - 5}};
    result.timer = static_cast<Timer>(upTo(2));
    result.marks = {static_cast<Mark>(upTo(namesOf(Mark{}).size()))};
    result.rates = {{anyText(), anyFigure()}};
    result.answer = upTo(5U);
    result.work = {anyFigure(), anyFigure()};
    for (Event& event : result.events)
        event.ended += Nanoseconds(upTo(std::int64_t{1} << 61));
    return result;
}

} // namespace

class RunFileTest : public QObject {
    Q_OBJECT

private slots:
    void aRunSurvivesJsonUnchanged() {
        QVERIFY(runFromJson(toJson(fullRun())) == fullRun());
        QVERIFY(holds([] {
            Run run = runOfOwnKernel();
            run.results.clear();
            run.name = anyText();
            run.note = anyText();
            run.hosts = {{anyText(), anyText(), anyText(), anyText(), anyText(), anyText()}};
            run.plan->kernel->setup.source = anyText();
            run.plan->kernel->setup.defines = {{anyText(), {anyText(), anyText()}}};
            run.plan->kernel->setup.tolerance = anyFigure();
            run.plan->kernel->builds[0].log = anyText();
            run.devices[0].name = anyText();
            run.devices[0].properties["CL_NUMBER"] = {*rc::gen::arbitrary<std::uint64_t>(), anyText()};
            run.devices[0].properties["CL_LIST"] = {std::vector{anyText(), anyText()}};
            run.devices[0].claims = {{anyText(), anyText(), "", "", static_cast<Agreement>(upTo(5))}};
            run.findings = {{anyText(), static_cast<Severity>(upTo(3)), anyText(), anyText()}};
            for (int count = upTo(4); count > 0; --count)
                run.results.push_back(anyResult(run));
            RC_ASSERT(runFromJson(toJson(run)) == run);
        }));
    }

    void readsAFileAsEditorsSaveIt() {
        const Sandbox folder;
        QByteArray text = QByteArray::fromStdString(toJson(quickRun()));
        text.replace("\n", "\r\n").replace("\"version\": 1", "\"later\": [1], \"version\": 1.0");
        QVERIFY(readRun(pathOf(folder.write("läuft 日本.json", "\xef\xbb\xbf" + text))) == quickRun());
    }

    void readsAFileAsScriptsSaveIt() {
        Run run = runMarkedWith("\"results\": [");
        run.results[0].events[0].ended = Nanoseconds((std::int64_t{1} << 53) - 1);
        run.devices[0].properties["CL_LIMITS"] = {std::vector<std::uint64_t>{UINT64_MAX, 1}};
        // Qt sorts the keys, so that the results come before the version, and rounds 2^64 - 1 to a double.
        QString text =
            QJsonDocument::fromJson(QByteArray::fromStdString(toJson(run))).toJson(QJsonDocument::Compact);
        text.replace(QRegularExpression("(_ns\":\\d+)"), "\\1.0e0");
        text.replace("\"samples\":[{",
                     R"("later":{"samples":[{}],"results":[[]]},"samples":[{"value":1}],"samples":[{)");
        QVERIFY(runFromJson(text.toStdString()) == run);
    }

    void aFileOfTheFirstReleaseOpensWhole() {
        QFile file(CLGAUGE_SOURCE_DIR "/tests/recorded/version-1.json");
        QVERIFY(file.open(QIODevice::ReadOnly));
        const Run run = readRun(pathOf(file.fileName()));
        // It gains its benchmarks' traits, and nothing else.
        QString written = QString::fromStdString(toJson(run));
        written.remove(QRegularExpression(R"(,\s*"traits": \{[^}]*\})"));
        QCOMPARE(QJsonDocument::fromJson(written.toUtf8()), QJsonDocument::fromJson(file.readAll()));
        QVERIFY(traitsOf(run, "queue.pipeline") ==
                (Traits{BenchmarkGroup::Queue, Role::Pipeline, Bottleneck::Host}));
        QCOMPARE(run.devices.at(0).name, "NVIDIA H100 80GB HBM3");
        QCOMPARE(run.results.size(), 12U);
        for (const ExportFormat& format : exportFormats())
            QVERIFY(format.render(run).find("NVIDIA H100") != std::string::npos);
    }

    void releasedBenchmarksGetTheTraitsThatTheCatalogueStates() {
        const Run current = listedRun();
        Run released = runFromJson(
            QByteArray::fromStdString(toJson(current)).replace("\"traits\"", "\"unread\"").toStdString());
        std::erase_if(released.benchmarks, [](const Benchmark& benchmark) {
            return benchmark.id == "memory.integrity" ||
                   (benchmark.id.starts_with("compute.matrix-") && benchmark.id != "compute.matrix-fp16");
        });
        QCOMPARE(released.benchmarks.size(), 34U);
        for (const Benchmark& benchmark : released.benchmarks) {
            Traits expected = traitsOf(current, benchmark.id);
            // These two roles stand for results that revision 1 did not have.
            if (expected.role == Role::RoundTrip || expected.role == Role::Tiling)
                expected.role = Role::None;
            QVERIFY2(benchmark.traits == expected, benchmark.id.c_str());
        }
    }

    void storedTraitsOutrankTheReleasedOnesAndKeepUnknownWords() {
        Run run = quickRun();
        run.benchmarks.front().traits = {.limitedBy = static_cast<Bottleneck>(numberUnknownWord("fabric"))};
        QVERIFY(runFromJson(toJson(run)) == run);
        QVERIFY(toJson(run).find(R"("limited_by": "fabric")") != std::string::npos);
    }

    // Quadratic time would take hours.
    void readsLongListsAndLargeObjects() {
        std::string unknown = R"({"list": [)";
        for (int item = 0; item < 100'000; ++item)
            unknown += "{},";
        unknown += "{}],";
        for (int key = 0; key < 100'000; ++key)
            unknown += '"' + std::to_string(key) + "\":0,";
        QVERIFY(runFromJson(unknown + toJson(quickRun()).substr(1)) == quickRun());
    }

    void referenceRunsAreFullRunsThatNameNoMachine() {
        QCOMPARE(referenceRuns().size(), 2U);
        for (const ReferenceRun& reference : referenceRuns()) {
            const Run run = openRun(reference.word);
            QCOMPARE(run.name, reference.title);
            QCOMPARE(run.devices.at(reference.deviceIndex).id, reference.deviceId);
            QVERIFY(run.plan->suite == Suite::Full && run.results.size() > 100);
            QVERIFY(QDate::fromString(reference.date.c_str(), Qt::ISODate).isValid());
            QVERIFY(
                QString::fromStdString(reference.driver).contains(QRegularExpression("^\\D+ \\d+\\.\\d")));
            QVERIFY(run.hosts.empty() && shareable(run) == shareable(run, {.hardwareIds = true}));

            QFile file(CLGAUGE_SOURCE_DIR "/resources/reference/" +
                       QString::fromStdString(reference.word).section(':', 1) + ".json");
            QVERIFY(file.open(QIODevice::ReadOnly));
            const QRegularExpression telling(
                R"([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-|\b[0-9a-fA-F]{32}\b|/home/|/Users/|/root|"host":|\w@\w)");
            QCOMPARE(telling.match(QString(file.readAll())).captured(), "");
        }
        QVERIFY(refusalOf([] { openRun("reference:a100"); }).contains("reference:h100 or reference:cpu"));
    }

    void opensSeveralRunsInTheirOrder() {
        const Sandbox folder;
        std::vector<std::string> words;
        std::vector<Run> runs(5, listedRun());
        for (Run& run : runs) {
            run.name = std::to_string(words.size());
            words.push_back(
                folder.write(run.name.c_str(), QByteArray::fromStdString(toJson(run))).toStdString());
        }
        QVERIFY(mapped(openRuns(words), [](const SavedRuns& saved) { return saved.runs.at(0); }) == runs);
        words[1] += "-first";
        words[3] += "-second";
        QVERIFY(refusalOf([&] { openRuns(words); }).contains("1-first"));
    }

    void refusesABadFileWithItsNameAndTheCause_data() {
        QTest::addColumn<QByteArray>("contents");
        const QByteArray good = QByteArray::fromStdString(toJson(quickRun()));
        const auto with = [&](const char* from, const char* to) {
            return QByteArray(good).replace(from, to);
        };
        QTest::newRow("it is empty") << QByteArray();
        QTest::newRow("cut short") << good.left(good.size() / 2);
        QTest::newRow("not JSON") << QByteArray("<!DOCTYPE html>");
        QTest::newRow("not a clgauge run") << QByteArray("{\"traceEvents\": []}");
        QTest::newRow("it is a comparison") << QByteArray(R"({"format": "clgauge-comparison"})");
        QTest::newRow("ends too early") << good.left(good.size() / 2) + QByteArray(4096, '\0');
        QTest::newRow("cut short or broken after 4 bytes") << QByteArray("\xff\xfe{\0}", 5);
        QTest::newRow("marked as UTF-16, but") << QByteArray("\xff\xfe{\0\0\xdc}\0", 8);
        QTest::newRow("UTF-16") << QByteArray("{\0}\0", 4);
        QTest::newRow("line 2 is in another encoding") << QByteArray("{\n\"note\": \"gr\xfcn\"}");
        QTest::newRow("limit of 10000 devices") << "{\"devices\": [" + QByteArray("{},").repeated(10'001);
        QTest::newRow("/results/0/events/0/ended_ns is missing") << with("ended_ns", "later");
        QTest::newRow("nests deeper") << QByteArray(100000, '[');
        QTest::newRow("a newer clgauge") << with("\"version\": 1", "\"version\": 2");
        QTest::newRow("/results/0/value should be a number")
            << with("20000.0,\n   \"unit", "\"fast\", \"unit");
        QTest::newRow("status is empty") << with("\"crashed\"", "\"\"");
        QTest::newRow("limit of 200 bytes")
            << with("\"crashed\"", ('"' + QByteArray(201, 'a') + '"').constData());
        QTest::newRow("is ok but has no value") << with("\"crashed\"", "\"ok\"");
        QTest::newRow("that it does not list") << with("\"id\": \"a1", "\"id\": \"zz");
    }
    void refusesABadFileWithItsNameAndTheCause() {
        QFETCH(QByteArray, contents);
        const Sandbox folder;
        const QString message = refusalOf([&] { readRun(pathOf(folder.write("bad.json", contents))); });
        QVERIFY2(message.contains("bad.json") && message.contains(QTest::currentDataTag()),
                 qPrintable(message));
    }

    void readsTheEncodingsThatWindowsWrites_data() {
        QTest::addColumn<QStringConverter::Encoding>("encoding");
        for (const auto encoding :
             {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE,
              QStringConverter::Utf32LE, QStringConverter::Utf32BE})
            QTest::newRow(QStringConverter::nameForEncoding(encoding)) << encoding;
    }
    void readsTheEncodingsThatWindowsWrites() {
        QFETCH(QStringConverter::Encoding, encoding);
        Run run = quickRun();
        run.note = "größe 日本 \U0001F680";
        const QString text = QString::fromStdString(toJson(run)).replace("\n", "\r\n");
        const Sandbox folder;
        const QByteArray bytes = QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text);
        QVERIFY(readRun(pathOf(folder.write("run.json", bytes))) == run);
    }

    void refusesWhatIsNoFileOrTooLarge() {
        const Sandbox folder;
        QVERIFY(refusalOf([&] {
                    readRun(pathOf(folder.path("none.json")));
                }).contains("No such file", Qt::CaseInsensitive));
        QVERIFY(refusalOf([&] { readRun(pathOf(folder.path("home"))); }).contains("it is a folder"));
        const fs::path large = pathOf(folder.write("large.json", ""));
        fs::resize_file(large, largestRunFile + 1);
        QVERIFY(refusalOf([&] { readRun(large); }).contains("limit of 2048 MiB"));
    }

    void theEndingPicksTheFormatInEitherCase() {
        const Sandbox folder;
        for (const char* name : {"größe.JSON", "a.trace.json", "a.Html"})
            exportRun(quickRun(), pathOf(folder.path(name)));
        QVERIFY(readRun(pathOf(folder.path("größe.JSON"))) == shareable(quickRun()));
        QVERIFY(folder.read("a.trace.json").contains("traceEvents"));
        QVERIFY(folder.read("a.Html").startsWith("<!DOCTYPE html>"));
        QVERIFY(refusalOf([&] { checkExport("a.txt"); }).contains(".trace.json"));
        QVERIFY(refusalOf([&] { checkExport("a.pdf"); }).contains("PDF comes from the window"));
        QVERIFY(
            refusalOf([&] { checkExport("a.trace.json", Subject::Comparison); }).contains("holds one run"));
    }

    void checkingAPathChangesNothing() {
        const Sandbox folder;
        folder.write("tmp/old.json", "old");
        checkWritable(pathOf(folder.path("tmp/old.json")));
        checkWritable(pathOf(folder.path("tmp/new.json")));
        QCOMPARE(QDir(folder.path("tmp")).entryList(QDir::Files | QDir::Hidden), QStringList("old.json"));
        QCOMPARE(folder.read("tmp/old.json"), "old");
    }

    void namesWhyAPathCannotBeWritten() {
        const Sandbox folder;
        const auto refusal = [&](const QString& name) {
            return refusalOf([&] { checkWritable(pathOf(folder.path(name))); });
        };
        QVERIFY(refusal("none/a.json").contains("there is no folder"));
        QVERIFY(refusal("home").contains("it is a folder"));
        QVERIFY(refusal(QString(300, 'a')).startsWith("Cannot write"));
    }

#ifdef Q_OS_WIN
    void refusesAtOnceWhatWindowsWouldRefuseAtTheEnd() {
        const Sandbox folder;
        QVERIFY(refusalOf([&] {
                    checkWritable(pathOf(folder.path("at 12:30.json")));
                }).contains("allows none of"));
        const fs::path table = pathOf(folder.write("open.csv", "old"));
        // As a spreadsheet holds it.
        std::FILE* held = _wfsopen(table.c_str(), L"r", _SH_DENYWR);
        QVERIFY(refusalOf([&] { checkWritable(table); }).contains("another program has it open"));
        std::fclose(held);
        checkWritable(table);
        QCOMPARE(folder.read("open.csv"), "old");
    }
#else
    void replacingKeepsPermissionsAndLinks() {
        const Sandbox folder;
        const fs::path file = pathOf(folder.write("home/real.json", "old"));
        const fs::path link = pathOf(folder.path("link.json"));
        const fs::perms guarded = fs::perms::owner_read | fs::perms::owner_write;
        fs::permissions(file, guarded);
        fs::create_symlink("home/real.json", link);
        writeAtomically(link, "new");
        QVERIFY(fs::is_symlink(link));
        QCOMPARE(folder.read("home/real.json"), "new");
        QVERIFY(fs::status(file).permissions() == guarded);

        fs::remove(file);
        writeAtomically(link, "again");
        QCOMPARE(folder.read("home/real.json"), "again");
    }

    void refusesALoopOfLinks() {
        const Sandbox folder;
        const fs::path loop = pathOf(folder.path("loop.json"));
        fs::create_symlink("loop.json", loop);
        QVERIFY(refusalOf([&] { checkWritable(loop); }).contains("symbolic links"));
    }
#endif
};

QTEST_APPLESS_MAIN(RunFileTest)

} // namespace run_file_test

#include "run_file_test.moc"
