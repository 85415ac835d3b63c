#include "window_driver.h"

#include "gui/figures/figure_view.h"
#include "gui/plots/chart_view.h"
#include "gui/results/plot_tabs.h"
#include "support/sample_runs.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QTest>

namespace summary_window_test {

using namespace clgauge;
using namespace clgauge::gui;
using namespace clgauge::test;

namespace {

void show(WindowDriver& user, const Run& run) {
    user.workspace().library().addOpened(std::make_shared<const Run>(run), "run.json");
    user.find<QWidget>("Copy as picture");
}

FigureView& tableOf(const WindowDriver& user) {
    return *user.find<FigureView>("Results");
}

QString openTab(const WindowDriver& user) {
    const auto* tabs = user.find<QTabBar>("Plots");
    return tabs->tabText(tabs->currentIndex());
}

} // namespace

/// The Results page: its summary, and the way from there to the figures.
class SummaryWindowTest : public QObject {
    Q_OBJECT

private slots:
    void aConclusionLeadsToItsChartAndATileToItsRow() {
        const Sandbox sandbox;
        WindowDriver user(sandbox);
        show(user, fullRun());
        user.click("Batching: Curves");
        QCOMPARE(tableOf(user).selectedRow()->key.benchmark, "queue.batching");
        QCOMPARE(openTab(user), "Curves");
        QCOMPARE(user.text().count("Wait after"), 1);
        QVERIFY(user.find<QTabBar>("Plots")
                    ->accessibleTabName(static_cast<int>(RowPlot::Queues))
                    .endsWith("no data"));

        user.click("Summary");
        user.click("Compute");
        QCOMPARE(tableOf(user).selectedRow()->key.benchmark, "compute.fp32");
        QCOMPARE(openTab(user), "Samples");
    }

    void neverOpensOnAnEmptyPlot() {
        const Sandbox sandbox;
        WindowDriver user(sandbox);
        show(user, fullRun());
        user.click("Kernel overlap: Queues");
        Run other = quickRun();
        other.environment.started = "2027-01-01T00:00:00Z";
        for (Result& result : other.results) {
            if (result.benchmark == "compute.fp32")
                result = failedResult(other, result.device, result.benchmark, Status::Skipped, "Not here.");
        }
        show(user, other);
        user.click("Figures");
        QVERIFY(!user.find<ChartView>()->chart().empty());
    }

    void foldsAndFiltersTheTable() {
        const Sandbox sandbox;
        WindowDriver user(sandbox);
        show(user, quickRun());
        user.click("Figures");
        FigureView& table = tableOf(user);
        user.clickCell("Results", 1);
        QTest::keyClick(&table, Qt::Key_Space);
        QCOMPARE(table.model()->rowCount(), 4);
        QCOMPARE(table.selectedRow()->title, "FP32");

        user.type("Filter the figures", "compute SKIP");
        QCOMPARE(table.model()->rowCount(), 1);
        QCOMPARE(table.selectedRow()->title, "FP64");
        user.type("Filter the figures", "no such thing");
        QVERIFY(user.text().contains("No figure matches"));
        user.type("Filter the figures", "");
        QTest::mouseClick(table.verticalHeader()->viewport(), Qt::LeftButton, {}, {10, 8});
        QCOMPARE(table.model()->rowCount(), 5);
    }

    void copiesTheSummaryAsOnePicture() {
        const Sandbox sandbox;
        WindowDriver user(sandbox);
        const auto copied = [&](const Run& run) {
            show(user, run);
            user.click("Copy as picture");
            return QApplication::clipboard()->image();
        };
        Run run = quickRun();
        const QImage plain = copied(run);
        QVERIFY(plain.width() > 1500 && plain.height() > 600);
        run.results.front().marks = {Mark::Busy};
        QVERIFY(copied(run).height() > plain.height());
        // Its devices are not here.
        QVERIFY(user.text().contains("was busy"));
        for (const auto* button : user.window().findChildren<QAbstractButton*>())
            QVERIFY(!button->isVisible() || button->text() != "Run again");
    }

    void runsABusyRunAgainAndThenShowsItsSummary() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox);
        user.waitUntilIdle();
        Run run = *user.workspace().machine();
        run.plan = {.devices = {run.devices.front().id}, .benchmarks = {"launch.rate"}};
        run.results = {sampleResult(run, run.devices.front().id, "launch.rate", 1000)};
        run.results.front().marks = {Mark::Busy};
        show(user, run);
        user.click("Run again");
        user.find<FigureView>("Results");
        user.waitUntilIdle();
        QVERIFY(user.workspace().records().back().run->plan == run.plan);
        QVERIFY(user.find<QAbstractButton>("Launch")->accessibleDescription().contains("launches/s"));
    }

public:
    static void initMain() { prepareForWindows(); }
};

QTEST_MAIN(SummaryWindowTest)

} // namespace summary_window_test

#include "summary_window_test.moc"
