#include "window_driver.h"

#include "model/json/run_json.h"
#include "store/history.h"
#include "store/run_file.h"
#include "support/sample_runs.h"

#include <QApplication>
#include <QDir>
#include <QDropEvent>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTest>

namespace history_window_test {

using namespace clgauge;
using namespace clgauge::test;
using gui::RunRecord;

namespace {

constexpr int firstDevice = 0;
constexpr std::string_view victimOption = "--measure-until-killed";

History historyOf(const Sandbox& sandbox) {
    return History(gui::toPath(historyFolderOf(sandbox)));
}

Run namedRun(const std::string& name, int day) {
    Run run = quickRun();
    run.name = name;
    run.environment.started =
        QDateTime(QDate(2026, 1, day), QTime(12, 0)).toUTC().toString(Qt::ISODate).toStdString();
    return run;
}

QStringList filesInHistory(const Sandbox& sandbox) {
    return QDir(historyFolderOf(sandbox)).entryList({"*.json", "*.journal"});
}

void waitForRuns(const WindowDriver& user, const QStringList& titles) {
    WindowDriver::waitUntil(
        [&] {
            QStringList shown = user.column("Runs");
            shown.removeIf([](const QString& title) {
                return title.startsWith("Sample ") || title.startsWith("Reference");
            });
            return shown == titles;
        },
        "the runs " + titles.join(", "));
}

/// The window of another process, which the test kills in the second case.
int measureUntilKilled(const QString& folder) {
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, QDir::homePath());
    gui::MainWindow window(
        {.worker = gui::toPath(programPath("clgauge-worker")), .deadline = std::chrono::minutes(5)}, folder);
    window.show();
    WindowDriver::waitUntil([&] { return !window.workspace().jobs().listing(); }, "the devices");
    window.workspace().jobs().measure({.devices = window.workspace().checkedDevices(),
                                       .benchmarks = {"compute.fp32", "memory.write", "launch.latency"}});
    WindowDriver::waitUntil([&] { return !window.workspace().jobs().measuring(); }, "the kill");
    return 1;
}

} // namespace

/// The history, in the real window.
class HistoryWindowTest : public QObject {
    Q_OBJECT

private slots:
    void showsAnotherWindowsRunAndRecoversItAfterAKill() {
        Sandbox sandbox;
        const FakeDriver driver = sandbox.addFakeDriver("on clBuildProgram about write_all: hang");
        const auto victim = sandbox.start({victimOption.data(), historyFolderOf(sandbox)},
                                          QCoreApplication::applicationFilePath());
        WindowDriver::waitUntil([&] { return driver.count("fault") > 0; }, "the second case");

        WindowDriver user(sandbox);
        user.click("Results");
        user.waitForText("measuring elsewhere");
        user.click("Figures");
        const QString figure = user.column("Results", firstDevice).front();
        QVERIFY2(figure.endsWith("FLOP/s"), qPrintable(figure));
        QVERIFY(filesInHistory(sandbox).size() == 1 && filesInHistory(sandbox)[0].endsWith(".journal"));

        user.click("Summary");
        victim->kill();
        QVERIFY(victim->waitForFinished() && victim->exitStatus() == QProcess::CrashExit);
        user.waitForText("This run was interrupted");
        user.click("Figures");
        QCOMPARE(user.column("Results", firstDevice), (QStringList{figure, "cancelled", "cancelled"}));
        QVERIFY(user.workspace().records().back().state == RunRecord::State::Interrupted);
        QVERIFY(filesInHistory(sandbox).size() == 1 && filesInHistory(sandbox)[0].endsWith(".json"));
    }

    void renamesAnnotatesDeletesAndUndoes() {
        const Sandbox sandbox;
        historyOf(sandbox).add(namedRun("Older", 1));
        const std::string key = historyOf(sandbox).add(namedRun("Newer", 2));
        WindowDriver user(sandbox);
        waitForRuns(user, {"Newer", "Older"});
        user.clickCell("Runs", 0);
        user.click("Name and note…");
        user.type("Name", "<b>After</b> & co");
        QTest::keyClicks(user.find<QPlainTextEdit>("Note"), "New driver");
        user.click("Save");
        waitForRuns(user, {"<b>After</b> & co", "Older"});
        user.waitForText("New driver");
        user.press(QKeySequence::Save);
        user.answerFileDialog(sandbox.path("copy.json"));
        user.waitForText("Saved copy.json");
        QCOMPARE(readRun(gui::toPath(sandbox.path("copy.json"))).note, "New driver");

        user.find<QWidget>("Runs")->setFocus();
        user.press(QKeySequence::Delete);
        waitForRuns(user, {"Older"});
        QCOMPARE(filesInHistory(sandbox).size(), 1);
        user.click("Undo");
        waitForRuns(user, {"<b>After</b> & co", "Older"});
        user.waitForText("New driver");
        QVERIFY(filesInHistory(sandbox).contains(QString::fromStdString(key)));
    }

    void followsWhatAnotherProcessDoesToTheFolder() {
        const Sandbox sandbox;
        WindowDriver user(sandbox);
        History other = historyOf(sandbox);
        const std::string key = other.add(namedRun("Theirs", 1));
        waitForRuns(user, {"Theirs"});
        other.reword(key, {"Renamed"});
        waitForRuns(user, {"Renamed"});
        user.clickCell("Runs", 0);
        other.remove(key);
        user.waitForText("No results yet");
    }

    void showsADamagedFileWithItsCauseBesideTheOthers() {
        const Sandbox sandbox;
        historyOf(sandbox).add(namedRun("Good", 1));
        sandbox.write("home/.local/share/clgauge/history/cut.json", "{\"format\": ");
        WindowDriver user(sandbox);
        waitForRuns(user, {"Good", "cut.json"});
        user.clickCell("Runs", 1);
        user.waitForText("cut short");
    }

    void searchesNamesNotesAndDevices() {
        const Sandbox sandbox;
        for (int day = 1; day <= 12; ++day) {
            Run run = namedRun("Day " + std::to_string(day), day);
            run.note = day == 3 ? "with the new Fan" : "";
            run.devices[0].name = day == 7 ? "Borrowed card" : run.devices[0].name;
            historyOf(sandbox).add(run);
        }
        WindowDriver user(sandbox);
        user.type("Search runs", "fan new");
        waitForRuns(user, {"Day 3"});
        user.type("Search runs", "borrowed");
        waitForRuns(user, {"Day 7"});
        user.type("Search runs", "nothing like it");
        user.waitForText("No run has those words");
        for (const RunRecord& record : user.workspace().records())
            QVERIFY(!record.run);
    }

    void saysWhyARunIsNotSavedAndOffersToSaveIt() {
        Sandbox sandbox;
        sandbox.addFakeDriver("on clBuildProgram: crash");
        // Permissions would not stop root.
        sandbox.write("home/.local", "a file where the folder should be");
        WindowDriver user(sandbox);
        user.waitUntilIdle();
        user.workspace().jobs().measure(
            {.devices = user.workspace().checkedDevices(), .benchmarks = {"compute.fp32"}});
        user.waitUntilIdle();
        user.waitForText("This run is not in the history. Cannot make the folder");
        user.window().close();
        user.click("Cancel");
        QVERIFY(user.window().isVisible());
        user.window().close();
        user.click("Save");
        user.answerFileDialog(sandbox.path("kept.json"));
        WindowDriver::waitUntil([&] { return !user.window().isVisible(); }, "the window to close");
        QVERIFY(readRun(gui::toPath(sandbox.path("kept.json"))).results.at(0).status == Status::Crashed);
    }

    void savesTheWholeOfARunThatTheHistoryCouldNotTake() {
        const Sandbox sandbox;
        WindowDriver user(sandbox);
        Run run = quickRun();
        run.drivers.at(0).log = "What the driver printed";
        run.plan->kernel.emplace().setup.source = "kernel void mine() {}";
        user.workspace().library().beginRun(std::make_shared<const Run>(run));
        user.workspace().library().updateRun(nullptr, "The disk is full.", true);

        user.press(QKeySequence::Save);
        user.answerFileDialog(sandbox.path("export.json"));
        user.waitForText("Saved export.json");
        QVERIFY(!sandbox.read("export.json").contains("kernel void"));
        QVERIFY(!user.window().close());
        user.click("Save");
        user.answerFileDialog(sandbox.path("kept.html"));
        user.waitForText("Use the ending .json");
        user.click("Close");
        QVERIFY(!user.window().close());
        user.click("Save");
        user.answerFileDialog(sandbox.path("kept.json"));
        WindowDriver::waitUntil([&] { return !user.window().isVisible(); }, "the window to close");
        const Run kept = readRun(gui::toPath(sandbox.path("kept.json")));
        QCOMPARE(kept.drivers.at(0).log, run.drivers.at(0).log);
        QCOMPARE(kept.plan->kernel->setup.source, run.plan->kernel->setup.source);
        QCOMPARE(toJson(kept), toJson(run));
    }

    void opensDroppedFilesAndThoseThatTheSystemHandsOver() {
        const Sandbox sandbox;
        WindowDriver user(sandbox);
        const QByteArray text = QByteArray::fromStdString(toJson(quickRun()));
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(sandbox.write("dropped #1.json", text))});
        QDragEnterEvent enter(QPoint(500, 500), Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent drop({500, 500}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(&user.window(), &enter);
        QApplication::sendEvent(&user.window(), &drop);
        QFileOpenEvent handed(sandbox.write("handed.json", text));
        QApplication::sendEvent(QApplication::instance(), &handed);
        waitForRuns(user, {"handed.json", "dropped #1.json"});

        user.click("Add to the history");
        waitForRuns(user, {"dropped #1.json", "Quick suite"});
        user.clickCell("Runs", 0);
        user.window().openFiles({historyFolderOf(sandbox) + '/' + filesInHistory(sandbox).at(0)});
        user.find<QWidget>("Name and note…");
        waitForRuns(user, {"dropped #1.json", "Quick suite"});
    }

    void continuesAStoppedRunInItsPlace() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        Run stopped =
            sandbox.run({"run", "--benchmark", "launch.latency", "--json", "--no-history"}).document();
        stopped.name = "Mine";
        stopped.plan->benchmarks.emplace_back("compute.fp32");
        stopped.results.push_back({.device = stopped.plan->devices.at(0),
                                   .benchmark = "compute.fp32",
                                   .headline = true,
                                   .status = Status::Cancelled});
        historyOf(sandbox).add(stopped);
        const QStringList files = filesInHistory(sandbox);
        WindowDriver user(sandbox);
        user.waitUntilIdle();
        user.clickCell("Runs", 0);
        user.click("Continue");
        const std::vector<RunRecord>& records = user.workspace().records();
        WindowDriver::waitUntil([&] { return records.back().state == RunRecord::State::Done; }, "the rest");
        QCOMPARE(std::ranges::count(records, RunRecord::Source::History, &RunRecord::source), 1);
        QCOMPARE(filesInHistory(sandbox), files);
        QVERIFY(records.back().run->results.front() == stopped.results.front());
        QVERIFY(records.back().run->results.back().value.has_value());
    }

    void exportsAReferenceRunAndAComparison() {
        const Sandbox sandbox;
        historyOf(sandbox).add(namedRun("Mine", 1));
        WindowDriver user(sandbox);
        waitForRuns(user, {"Mine"});
        const auto exported = [&](const QString& entry, const QString& name) {
            user.click("Export");
            WindowDriver::choose(entry);
            user.answerFileDialog(sandbox.path(name));
            user.waitForText("Saved " + name);
            return sandbox.read(name);
        };
        user.clickCell("Runs", 0);
        QVERIFY(exported("PDF", "mine.pdf").startsWith("%PDF"));
        user.clickCell("Runs", static_cast<int>(user.column("Runs").indexOf("Reference: H100")));
        QVERIFY(exported("CSV", "h100.csv").contains("NVIDIA H100"));
        user.click("Compare with…");
        user.type("Search runs", "Mine");
        user.click("Compare");
        WindowDriver::waitUntil(
            [&] { return user.text().contains("H100") && user.text().contains("Sample GPU"); },
            "the comparison");
        const QByteArray both = exported("Markdown", "both.md");
        QVERIFY(both.contains("NVIDIA H100") && both.contains("Sample GPU"));
    }
};

int main(int argc, char** argv) {
    prepareForWindows();
    const QApplication application(argc, argv);
    if (argc == 3 && argv[1] == victimOption)
        return measureUntilKilled(QApplication::arguments().back());
    HistoryWindowTest test;
    return QTest::qExec(&test, argc, argv);
}

} // namespace history_window_test

#include "history_window_test.moc"
