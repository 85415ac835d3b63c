#include "window_driver.h"

#include "gui/plots/chart_view.h"
#include "store/run_file.h"

#include <QApplication>
#include <QClipboard>
#include <QPushButton>
#include <QTest>
#include <QTreeWidget>

namespace window_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

constexpr int firstDevice = 0;

/// Opens the set-up, with only these benchmarks chosen.
void chooseOnly(const WindowDriver& user, const QStringList& benchmarks) {
    user.click("Other runs");
    WindowDriver::choose("Set up a run");
    user.click("None");
    auto* list = user.find<QTreeWidget>("Benchmarks");
    for (const QString& benchmark : benchmarks) {
        list->setCurrentItem(list->findItems(benchmark, Qt::MatchExactly | Qt::MatchRecursive, 1).at(0));
        QTest::keyClick(list, Qt::Key_Space);
    }
}

const Run& lastRun(WindowDriver& user) {
    return *user.workspace().records().back().run;
}

} // namespace

/// The whole product: the window, real workers and real drivers.
class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void plotsASustainedRunAsItGoesAndThenGivesTheVerdict() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox);
        chooseOnly(user, {"compute.sustained"});
        user.click("Run");
        const auto points = [&] { return user.find<gui::ChartView>()->chart().series.front().points.size(); };
        const std::size_t first = points();
        WindowDriver::waitUntil([&] { return points() > first; }, "more samples");
        QVERIFY(user.workspace().jobs().measuring());
        QVERIFY(!user.text().contains("Cannot tell"));
        user.click("Stop");
        user.waitForText("Cannot tell: ");
    }

    void measuresExportsAndReopensARun() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox);
        chooseOnly(user, {"compute.fp32"});
        user.type("Fixed sizes", "64");
        user.click("Copy");
        QCOMPARE(QApplication::clipboard()->text(), "clgauge run --benchmark compute.fp32 --local-size 64");
        user.click("Run");
        user.waitUntilIdle();

        user.click("Figures");
        const QStringList figures = user.column("Results", firstDevice);
        QCOMPARE(figures.size(), 1);
        QVERIFY2(figures[0].endsWith("FLOP/s"), qPrintable(figures[0]));
        QVERIFY(user.find<gui::ChartView>()->chart().series.front().points.size() >= 3);

        user.click("Export");
        WindowDriver::choose("HTML");
        user.answerFileDialog(sandbox.path("report"));
        user.waitForText("Saved report.html");
        QVERIFY(sandbox.read("report.html").contains(figures[0].toUtf8()));

        user.press(QKeySequence::Save);
        user.answerFileDialog(sandbox.path("run.json"));
        user.waitForText("Saved run.json");

        user.click("Open run files");
        user.answerFileDialog(sandbox.path("run.json"));
        WindowDriver::waitUntil([&] { return user.column("Runs").front() == "run.json"; }, "the opened file");
        user.click("Figures");
        QCOMPARE(user.column("Results", firstDevice), figures);

        user.click("Queues");
        user.click("Measure every queue mode");
        user.waitUntilIdle();
        QCOMPARE(user.find<gui::ChartView>()->chart().x.categories.size(), studiedModes().size());
    }

    void stopKeepsWhatWasMeasuredInTheHistory() {
        Sandbox sandbox;
        // The second case never ends, so neither can the run, however fast the machine is.
        const FakeDriver driver = sandbox.addFakeDriver("on clBuildProgram about write_all: hang");
        WindowDriver user(sandbox, {.deadline = std::chrono::hours(1)});
        chooseOnly(user, {"compute.fp32", "memory.write", "launch.latency"});
        user.click("Run");
        WindowDriver::waitUntil([&] { return driver.count("fault") > 0; }, "the second case");
        WindowDriver::waitUntil(
            [&] { return user.column("Results", firstDevice).front().endsWith("FLOP/s"); },
            "the first figure");
        user.waitForText("2 of 3: Memory write");
        user.window().close();
        user.click("Keep running");
        user.click("Stop");
        user.waitUntilIdle();
        user.click("Figures");
        QVERIFY(user.column("Results", firstDevice).front().endsWith("FLOP/s"));
        QCOMPARE(user.column("Results", firstDevice).back(), "cancelled");

        QVERIFY(user.window().close());
        QVERIFY(readRun(gui::toPath(user.workspace().records().back().path)).results ==
                lastRun(user).results);
        WindowDriver again(sandbox);
        again.click("Results");
        again.waitForText("stopped");
        again.click("Figures");
        QCOMPARE(again.column("Results", firstDevice).size(), 3);
    }

    void refusesABadSetUpBeforeMeasuring() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox);
        chooseOnly(user, {"memory.read", "compute.sustained"});
        const auto* run = user.find<QPushButton>("Run");
        for (const auto& [field, typed, complaint] :
             {std::tuple{"Several queues", "2, 99", "\"99\" is not a number of queues"},
              {"Fixed sizes", "lots", "lots"},
              {"Fixed sizes", "65536", "Use a size within that limit"},
              {"Seconds", "0", "The duration must be"}}) {
            user.type(field, typed);
            QVERIFY2(user.text().contains(complaint), qPrintable(user.text()));
            QVERIFY(!run->isEnabled());
            user.type(field, "");
            QVERIFY(run->isEnabled());
        }
        user.type("Fixed sizes", " 16 x 16; 8");
        QVERIFY(user.text().contains("--local-size 16x16 --local-size 8"));
        user.click("Command buffer");
        QVERIFY(user.text().contains("--queue command-buffer"));
    }

    void measuresOnlyTheCheckedDevices() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        sandbox.setVariable("POCL_DEVICES", "pthread pthread");
        WindowDriver user(sandbox);
        user.waitUntilIdle();
        user.clickCheckBox("Devices", 0);
        user.click("Run quick");
        QCOMPARE(lastRun(user).plan->devices, std::vector{user.workspace().machine()->devices.at(1).id});
    }

    void triesTheClaimsOnRequestAndGivesWayToARun() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox);
        user.waitUntilIdle();
        WindowDriver::waitUntil([&] { return user.workspace().machine()->devices.at(0).kernel.has_value(); },
                                "the kernel's limits");
        QVERIFY(user.workspace().machine()->devices[0].claims.empty());
        user.click("Try the claims");
        user.click("Run quick");
        user.click("Inspect");
        QVERIFY(user.text().contains("will be tried when the run has ended"));
        user.click("Stop");
        user.waitForText(" claims, ");
    }

    void saysWhatToInstallAndFindsItOnRefresh() {
        Sandbox sandbox;
        WindowDriver user(sandbox);
        user.waitForText("No OpenCL device was found");
        QVERIFY2(user.text().contains("pocl-opencl-icd"), qPrintable(user.text()));
        sandbox.addDriver(RealDriver::Pocl);
        user.click("Look again");
        QCOMPARE(user.column("Devices").size(), 1);
    }

    void saysThatTheWorkerIsMissing() {
        const Sandbox sandbox;
        WindowDriver user(sandbox, {.worker = gui::toPath(sandbox.path("no-such-worker"))});
        user.waitForText("no-such-worker");
    }

    void showsDevicesWhileAnotherDriverHangs() {
        Sandbox sandbox;
        sandbox.addFakeDriver("on clGetPlatformInfo: hang");
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox, {.deadline = std::chrono::hours(1)});
        QCOMPARE(user.column("Devices").size(), 1);
        user.click("Run quick");
        user.waitForText("Waiting for the last drivers");
        user.click("Stop");
        QVERIFY(user.workspace().jobs().listing());
        QVERIFY(user.workspace().records().back().source == gui::RunRecord::Source::Reference);
    }

    void namesADriverThatCrashesInListing() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        sandbox.addFakeDriver("on load: print my last words; crash");
        WindowDriver user(sandbox);
        user.waitUntilIdle();
        QCOMPARE(user.column("Devices").value(1), "libfake1.so");
        user.clickCell("Devices", 1);
        QVERIFY2(user.text().contains("crashed") && user.text().contains("my last words"),
                 qPrintable(user.text()));
    }

    void showsACrashInACaseAsAFinding() {
        Sandbox sandbox;
        sandbox.addFakeDriver("on clBuildProgram: print the compiler gave up; crash");
        WindowDriver user(sandbox);
        chooseOnly(user, {"compute.fp32"});
        user.click("Run");
        user.waitUntilIdle();
        user.click("Figures");
        QCOMPARE(user.column("Results", firstDevice), QStringList{"crashed"});
        user.click("Summary");
        QVERIFY2(user.text().contains("clBuildProgram"), qPrintable(user.text()));
        user.click("Details");
        QVERIFY2(user.text().contains("the compiler gave up"), qPrintable(user.text()));
    }

    void refusesAnUnknownTheme() {
        Sandbox sandbox;
        const Outcome outcome = sandbox.run({"--theme", "sepia"}, "clgauge-gui");
        QCOMPARE(outcome.status, 2);
        QVERIFY(outcome.messages.contains("Use system, light or dark"));
    }

public:
    static void initMain() { prepareForWindows(); }
};

QTEST_MAIN(WindowTest)

} // namespace window_test

#include "window_test.moc"
