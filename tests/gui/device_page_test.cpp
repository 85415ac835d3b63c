#include "window_driver.h"

#include "gui/plots/chart_view.h"
#include "gui/style/theme.h"
#include "store/history.h"
#include "support/sample_runs.h"

#include <QTabBar>
#include <QTest>
#include <QTextLayout>

namespace device_page_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

/// Three runs of the sample devices, each with twice the FP32 of the one before, the last on a new driver.
void fillHistory(const Sandbox& sandbox) {
    for (const int day : {1, 2, 3}) {
        Run run = quickRun();
        run.name = "Day " + std::to_string(day);
        run.environment.started = "2026-01-0" + std::to_string(day) + "T12:00:00Z";
        run.devices[0].properties["CL_DRIVER_VERSION"] = {.value = std::string(day < 3 ? "1.0" : "2.0")};
        run.results.front() = sampleResult(run, gpuId, "compute.fp32", 1000 << day);
        run.results.front().localSizeChoice = LocalSizeChoice::Auto;
        History(gui::toPath(historyFolderOf(sandbox))).add(run);
    }
}

QString pageOf(const WindowDriver& user) {
    const auto* pages = user.find<QTabBar>("Pages");
    return pages->tabText(pages->currentIndex());
}

} // namespace

/// A device's page and the sidebar, in the real window.
class DevicePageTest : public QObject {
    Q_OBJECT

private slots:
    void keepsWhatWasTriedForTheNextWindowAndTheCommandLine() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        {
            WindowDriver user(sandbox);
            user.click("Try the claims");
            user.waitForText("Tried with this driver on");
        }
        WindowDriver user(sandbox);
        user.waitForText("Tried with this driver on");
        QVERIFY(!user.text().contains("Builds a plain kernel."));
        user.click("Show all claims");
        user.waitForText("Builds a plain kernel.");
        QVERIFY(sandbox.run({"info"}).output.contains(" claims, "));
    }

    void leadsFromAFigureToItsTrend() {
        const Sandbox sandbox;
        fillHistory(sandbox);
        WindowDriver user(sandbox);
        WindowDriver::waitUntil(
            [&] { return user.column("Runs").mid(0, 3).join(", ") == "Day 3, Day 2, Day 1"; }, "the runs");
        const QModelIndex newest = user.find<QAbstractItemView>("Runs")->model()->index(0, 0);
        QVERIFY(newest.data(Qt::AccessibleDescriptionRole).toString().contains("FP32 8.00 TFLOP/s"));
        user.clickCell("Runs", 0);
        WindowDriver::waitUntil([&] { return user.column("Runs").contains("Sample GPU"); }, "its devices");
        user.window().resize(1280, 720);
        user.clickCell("Runs", 1);
        user.click("Trend of Single (FP32)");
        const Chart& chart = user.find<gui::ChartView>()->chart();
        QCOMPARE(chart.series.at(0).points.size(), 3U);
        QCOMPARE(chart.guides.at(0).label, "Driver 2.0");
        user.click("All properties");
        const QAbstractItemModel* properties = user.find<QAbstractItemView>("Properties")->model();
        QVERIFY(properties->index(0, 2, properties->index(0, 0)).data().toString().startsWith("CL_DEVICE_"));
    }

    void turnsNoPageForUpAndDown() {
        const Sandbox sandbox;
        fillHistory(sandbox);
        WindowDriver user(sandbox);
        WindowDriver::waitUntil(
            [&] { return user.column("Runs").mid(0, 3).join(", ") == "Day 3, Day 2, Day 1"; }, "the runs");
        auto* runs = user.find<QAbstractItemView>("Runs");
        // The row and the page, once the selected run lists its devices.
        const auto after = [&](Qt::Key key) {
            QTest::keyClick(runs, key);
            QCoreApplication::processEvents();
            WindowDriver::waitUntil(
                [&] {
                    return !runs->selectionModel()->hasSelection() ||
                           user.column("Runs").contains("Sample GPU");
                },
                "the run's devices");
            return runs->currentIndex().data().toString() + " on " + pageOf(user);
        };
        user.click("Compare");
        runs->selectionModel()->setCurrentIndex(runs->model()->index(0, 0), QItemSelectionModel::NoUpdate);
        QCOMPARE(after(Qt::Key_Down), "Day 2 on Compare");
        QCOMPARE(after(Qt::Key_Return), "Day 2 on Results");
        QCOMPARE(after(Qt::Key_Down), "Day 1 on Results");
        QCOMPARE(after(Qt::Key_Up), "Day 2 on Results");
        QCOMPARE(after(Qt::Key_Right), "Sample GPU on Inspect");
        QCOMPARE(after(Qt::Key_Down), "Sample CPU on Inspect");
        QCOMPARE(after(Qt::Key_Down), "Sample CPU on Inspect");
        QCOMPARE(after(Qt::Key_Left), "Day 2 on Results");
    }

    void drawsTheXOfAHexadecimalNumberAsALetter() {
        gui::applyTheme(gui::ThemeChoice::Light);
        const auto glyphsOf = [](const QString& text) {
            QTextLayout layout(text, gui::fontOf(gui::TextRole::Body));
            layout.beginLayout();
            layout.createLine();
            layout.endLayout();
            return layout.glyphRuns().value(0).glyphIndexes();
        };
        if (glyphsOf("x").isEmpty())
            QSKIP("No font is installed.");
        QCOMPARE(glyphsOf("0x8086").value(1), glyphsOf("x").value(0));
    }

public:
    static void initMain() { prepareForWindows(); }
};

QTEST_MAIN(DevicePageTest)

} // namespace device_page_test

#include "device_page_test.moc"
