#include "store/history.h"

#include "model/json/run_json.h"
#include "store/journal.h"
#include "store/run_file.h"
#include "support/sample_runs.h"
#include "support/sandbox.h"
#include "system/files/file_contents.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"

#include <QDir>
#include <QScopeGuard>
#include <QTest>

#include <algorithm>
#include <csignal>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

namespace history_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

namespace fs = std::filesystem;
using EntryState = HistoryEntry::State;

/// Frozen: every later release must recover it. Its second case took the headline from its first, and the
/// crash tore its last line.
QByteArray journalOfVersion1() {
    return QByteArray::fromStdString(
        readFile(pathFromUtf8(CLGAUGE_SOURCE_DIR "/tests/recorded/version-1.journal"), largestRunFile));
}

struct Folder {
    Folder() { fs::create_directory(path); }

    fs::path file(const std::string& name) const { return path / name; }
    void write(const QString& name, const QByteArray& text) const { sandbox.write("runs é/" + name, text); }
    QByteArray read(const QString& name) const { return sandbox.read("runs é/" + name); }
    QStringList names() const { return QDir(sandbox.path("runs é")).entryList(QDir::Files | QDir::Hidden); }

    Sandbox sandbox;
    fs::path path = pathFromUtf8(sandbox.path("runs é").toStdString());
};

std::vector<HistoryEntry> listed(History& history) {
    history.scan();
    while (history.readNext()) {
    }
    return history.entries();
}

Run upTo(Run run, std::size_t results) {
    run.results.resize(results);
    run.findings.clear();
    return run;
}

std::vector<Result> uncancelled(Run run) {
    std::erase_if(run.results, [](const Result& result) { return result.status == Status::Cancelled; });
    return run.results;
}

QString refusalOf(const std::function<void()>& act) {
    try {
        act();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace

class HistoryTest : public QObject {
    Q_OBJECT

private slots:
    void appendsEachCaseAndEndsAsAPlainRunFile() {
        const Folder folder;
        const Run run = quickRun();
        Journal journal(folder.file("a.json"));
        QByteArray before;
        for (std::size_t count = 0; count <= run.results.size(); ++count) {
            journal.save(upTo(run, count));
            QVERIFY(readFromHistory(folder.file("a.json")) == upTo(run, count));
            QVERIFY(folder.read("a.journal").startsWith(before));
            before = folder.read("a.journal");
        }
        QCOMPARE(before.count("\"devices\":"), 2); // The list and the plan's, each once.
        journal.finish(run);
        QCOMPARE(journal.problem(), "");
        QCOMPARE(folder.names(), QStringList{"a.json"});
        QVERIFY(readRun(folder.file("a.json")) == run);
    }

    void losesOnlyTheLastCaseWhereverAPowerCutTearsIt() {
        const Folder folder;
        const Run run = quickRun();
        Journal journal(folder.file("a.json"));
        journal.save(upTo(run, 0));
        journal.save(upTo(run, 2));
        const qsizetype safe = folder.read("a.journal").size();
        journal.save(upTo(run, 3));
        const QByteArray whole = folder.read("a.journal");
        for (qsizetype end = safe; end < whole.size() - 1; end += (whole.size() - safe) / 6) {
            // Some file systems fill what was not written with zeros.
            for (const QByteArray& tail : {QByteArray(), QByteArray(300, '\0')}) {
                folder.write("b.journal", whole.left(end) + tail);
                const Run recovered = readFromHistory(folder.file("b.json"));
                QVERIFY(uncancelled(recovered) == upTo(run, 2).results);
                QVERIFY(summarise(recovered).ending == RunEnding::Interrupted);
                QVERIFY(recovered.findings.back().message.ends_with("is marked as partial."));
            }
        }
    }

    void savesResultsThatMachinesDeliverInAnyOrder() {
        const Folder folder;
        Run run = upTo(quickRun(), 0);
        Journal journal(folder.file("a.json"));
        journal.save(run);
        run.results.push_back(sampleResult(run, cpuId, "compute.fp32", 1));
        journal.save(run);
        run.results.insert(run.results.begin(), sampleResult(run, gpuId, "compute.fp32", 2));
        journal.save(run);
        const std::vector<Result> saved = readFromHistory(folder.file("a.json")).results;
        QVERIFY(std::is_permutation(saved.begin(), saved.end(), run.results.begin(), run.results.end()));
    }

    void savesABenchmarkThatJoinsTheRunLater() {
        const Folder folder;
        Run run = upTo(quickRun(), 0);
        Journal journal(folder.file("a.json"));
        journal.save(run);
        run.benchmarks.push_back({.id = "user.blur", .traits = {BenchmarkGroup::User}});
        run.results.push_back(sampleResult(run, gpuId, "user.blur", 1));
        journal.save(run);
        QVERIFY(readFromHistory(folder.file("a.json")) == run);
    }

    void recoversAJournalOfVersion1() {
        const Folder folder;
        folder.write("old.journal", journalOfVersion1());
        History history(folder.path);
        QVERIFY(listed(history).at(0).summary.ending == RunEnding::Interrupted);
        QVERIFY(!fs::exists(folder.file("old.journal")));
        const Run run = readRun(folder.file("old.json"));
        QCOMPARE(run.results.size(), 3U);
        QVERIFY(!run.results[0].headline && run.results[1].headline && run.results[1].value == 120);
        QVERIFY(run.results[2].benchmark == "memory.read" && run.results[2].status == Status::Cancelled);
        QCOMPARE(run.environment.elapsed.count(), 1800);
        QCOMPARE(run.hosts.at(0).system, "Linux");
        QCOMPARE(run.findings.at(0).kind, "k");
    }

    void keepsTheStepsAfterADamagedOneAndSaysSo() {
        const Folder folder;
        folder.write("old.journal", journalOfVersion1().replace(":900,", ":9#0,"));
        const Run run = readFromHistory(folder.file("old.json"));
        QVERIFY(run.results.at(0).value == 120);
        QVERIFY(run.findings.back().message.ends_with("damaged, in 1 of its lines."));
    }

    void leavesALiveRunAloneUntilItsWriterIsGone() {
        const Folder folder;
        History history(folder.path);
        {
            Journal journal(folder.file("a.json"));
            journal.save(upTo(quickRun(), 0));
            QVERIFY(listed(history).at(0).state == EntryState::Live);
            QVERIFY(refusalOf([&] { history.remove("a.json"); }).contains("still being measured"));
            QVERIFY(refusalOf([&] { history.reword("a.json", {"Mine"}); }).contains("still being measured"));
            journal.save(upTo(quickRun(), 1));
            QVERIFY(listed(history).at(0).state == EntryState::Live);
            QCOMPARE(folder.names(), QStringList{"a.journal"});
        }
        QVERIFY(listed(history).at(0).summary.ending == RunEnding::Interrupted);
        QCOMPARE(uncancelled(readRun(folder.file("a.json"))).size(), 1U);
    }

    void prefersTheRunFileWhereACrashLeftBoth() {
        const Folder folder;
        folder.write("a.journal", journalOfVersion1());
        folder.write("a.json", QByteArray::fromStdString(toJson(quickRun())));
        History history(folder.path);
        QCOMPARE(listed(history).size(), 1U);
        QVERIFY(history.entries()[0].summary == summarise(quickRun()));
        QVERIFY(!fs::exists(folder.file("a.journal")));
    }

    void aDamagedFileHidesNoOther_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("cause");
        QTest::newRow("cut") << "b.json" << QByteArray::fromStdString(toJson(quickRun())).left(999)
                             << "cut short";
        QTest::newRow("empty") << "b.json" << QByteArray() << "empty";
        QTest::newRow("foreign journal") << "b.journal" << QByteArray("[1]\n") << "clgauge-journal";
        QTest::newRow("newer journal") << "b.journal" << journalOfVersion1().replace(":1}", ":2}") << "newer";
    }

    void aDamagedFileHidesNoOther() {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        QFETCH(QString, cause);
        const Folder folder;
        History history(folder.path);
        history.add(quickRun());
        folder.write(name, text);
        folder.write("summaries.cache", "{\"format\":");
        const std::vector<HistoryEntry> entries = listed(history);
        QVERIFY(entries.size() == 2 && entries[0].state == EntryState::Ready &&
                entries[1].state == EntryState::Damaged);
        QVERIFY2(QString::fromStdString(entries[1].problem).contains(cause), entries[1].problem.c_str());
        QCOMPARE(folder.read(name), text);
    }

    void listsKnownRunsUnreadAndRereadsAChangedOne() {
        const Folder folder;
        History first(folder.path);
        const std::string key = first.add(quickRun());
        listed(first);
        History second(folder.path);
        second.scan();
        QVERIFY(second.entries().at(0).summary == summarise(quickRun()));
        QVERIFY(!second.readNext());
        first.reword(key, {"Renamed"});
        QCOMPARE(listed(second).at(0).summary.name, "Renamed");
    }

    void rewordingKeepsEverythingElse() {
        const Folder folder;
        Run run = quickRun();
        folder.write("a.json", QByteArray::fromStdString(toJson(run)).insert(1, "\"later\": [7],"));
        History history(folder.path);
        history.reword("a.json", {.name = run.name = "../\"x\" é"});
        history.reword("a.json", {.note = run.note = "two\nlines"});
        QVERIFY(readRun(folder.file("a.json")) == run);
        QVERIFY(folder.read("a.json").contains("\"later\""));
    }

    void restoresARemovedRunUntilItsGraceIsOver() {
        const Folder folder;
        History history(folder.path);
        const std::string key = history.add(quickRun());
        const auto longAgo = fs::file_time_type::clock::now() - 2 * History::daysOfGrace;
        fs::last_write_time(folder.file(key), longAgo);
        history.remove(key);
        QVERIFY(listed(history).empty());
        history.restore(key);
        QVERIFY(readRun(folder.file(listed(history).at(0).key)) == quickRun());
        history.remove(key);
        fs::last_write_time(folder.file(key + ".deleted"), longAgo);
        listed(history);
        QVERIFY(refusalOf([&] { history.restore(key); }).contains("not among the deleted"));
    }

    void keepsWhatAnExportLeavesOut() {
        const Folder folder;
        Run run = upTo(quickRun(), 0);
        const std::string path = QDir::homePath().toStdString() + "/secret";
        run.drivers[0].log = path;
        Journal journal(folder.file("a.json"));
        journal.save(run);
        run.findings.push_back({.kind = "k", .message = path});
        journal.save(run);
        QCOMPARE(folder.read("a.journal").count(path.c_str()), 2);
        journal.finish(run);
        QCOMPARE(folder.read("a.json").count(path.c_str()), 2);
    }

#ifdef Q_OS_UNIX
    void saysThatTheDiskIsFullAndKeepsWhatFitted() {
        const Folder folder;
        const Run run = quickRun();
        History history(folder.path);
        QString problem;
        {
            Journal journal(folder.file("a.json"));
            journal.save(upTo(run, 1));
            rlimit usual{};
            getrlimit(RLIMIT_FSIZE, &usual);
            const rlimit full{fs::file_size(folder.file("a.journal")) + 10, usual.rlim_max};
            std::signal(SIGXFSZ, SIG_IGN);
            // The limit also holds for the test's own log, so nothing is asserted under it.
            const auto lift = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &usual); });
            setrlimit(RLIMIT_FSIZE, &full);
            journal.save(upTo(run, 2));
            journal.finish(run);
            problem = QString::fromStdString(journal.problem());
        }
        QVERIFY2(problem.contains("file too large"), qPrintable(problem));
        QCOMPARE(folder.names(), QStringList{"a.journal"});
        listed(history);
        QVERIFY(uncancelled(readRun(folder.file("a.json"))) == upTo(run, 1).results);
    }
#endif
};

QTEST_GUILESS_MAIN(HistoryTest)

} // namespace history_test

#include "history_test.moc"
