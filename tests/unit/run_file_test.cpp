#include "model/input_error.h"
#include "model/run_json.h"
#include "report/export.h"
#include "store/atomic_file.h"
#include "store/privacy.h"
#include "store/run_file.h"
#include "store/utf8_path.h"
#include "support/property_check.h"
#include "support/sample_runs.h"
#include "support/sandbox.h"

#include <QDir>

#include <array>
#include <cmath>
#include <functional>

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
    result.marks = {static_cast<Mark>(upTo(8))};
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
            Run run = listedRun();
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
        QTest::newRow("nests deeper") << QByteArray(100000, '[');
        QTest::newRow("a newer clgauge") << with("\"version\": 1", "\"version\": 2");
        QTest::newRow("/results/0/value should be a number") << with("20000.0", "\"fast\"");
        QTest::newRow("status is not a known name") << with("\"crashed\"", "\"melted\"");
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

    void refusesWhatIsNoFileOrTooLarge() {
        const Sandbox folder;
        QVERIFY(refusalOf([&] { readRun(pathOf(folder.path("none.json"))); }).contains("No such file"));
        QVERIFY(refusalOf([&] { readRun(pathOf(folder.path("home"))); }).contains("it is a folder"));
        const fs::path large = pathOf(folder.write("large.json", ""));
        fs::resize_file(large, largestRunFile + 1);
        QVERIFY(refusalOf([&] { readRun(large); }).contains("limit of 512 MiB"));
    }

    void theEndingPicksTheFormatInEitherCase() {
        const Sandbox folder;
        for (const char* name : {"größe.JSON", "a.trace.json", "a.Html"})
            exportRun(quickRun(), pathOf(folder.path(name)));
        QVERIFY(readRun(pathOf(folder.path("größe.JSON"))) == quickRun());
        QVERIFY(folder.read("a.trace.json").contains("traceEvents"));
        QVERIFY(folder.read("a.Html").startsWith("<!DOCTYPE html>"));
        QVERIFY(refusalOf([&] { checkExport("a.pdf"); }).contains(".trace.json"));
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

#ifndef _WIN32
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

    void takesNamesOutOfPathsAndLogsButNotOutOfSentences() {
        Run run = quickRun();
        run.drivers[0] = {"/home/build/cl/lib.so", "/home/builder/a.icd", false, "",
                          "build on lab7.example.org, lab7"};
        run.findings[0].message = "The build failed in /tmp/pocl-build/a.cl.";
        run = anonymised(run, {"build", "lab7.example.org", "/home/build/"});
        QCOMPARE(run.drivers[0].library, "~/cl/lib.so");
        QCOMPARE(run.drivers[0].origin, "/home/builder/a.icd");
        QCOMPARE(run.drivers[0].log, "<user> on <machine>, <machine>");
        QCOMPARE(run.findings[0].message, "The build failed in /tmp/pocl-<user>/a.cl.");
    }

    void anonymisingTwiceOrWithoutNamesChangesNothing() {
        Run run = quickRun();
        QVERIFY(anonymised(run, {"", "", "/"}) == run);
        run.drivers[0].log = "user";
        const Identity identity{"user", "machine", "/home/user"};
        QCOMPARE(anonymised(anonymised(run, identity), identity).drivers[0].log, "<user>");
    }
};

QTEST_APPLESS_MAIN(RunFileTest)
#include "run_file_test.moc"
