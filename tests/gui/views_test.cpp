#include "window_driver.h"

#include "analysis/results/results_table.h"
#include "gui/figures/figure_model.h"
#include "gui/figures/figure_view.h"
#include "gui/inspect/sheet_model.h"
#include "gui/plots/chart_view.h"
#include "gui/plots/drawing_painter.h"
#include "gui/plots/events_model.h"
#include "gui/plots/timeline_view.h"
#include "gui/sidebar/sidebar_model.h"
#include "gui/style/theme.h"
#include "model/json/run_json.h"
#include "support/sample_runs.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QFile>
#include <QLabel>
#include <QTabBar>
#include <QTableView>
#include <QTest>
#include <QTextDocument>
#include <QToolTip>

#include <algorithm>

namespace views_test {

using namespace clgauge;
using namespace clgauge::gui;
using namespace clgauge::test;

namespace {

/// The window on a machine without drivers, with this run opened from a file.
struct Opened {
    explicit Opened(const Run& shown) : run(shown) {
        user.window().openFiles({sandbox.write("run.json", QByteArray::fromStdString(toJson(run)))});
        user.click("Figures");
        user.find<QTableView>("Results");
    }

    void select(const std::string& benchmark, const QString& tab) const {
        const std::vector<FigureRow> rows = resultsTable(run).rows;
        const auto row = std::find_if(rows.begin(), rows.end(),
                                      [&](const auto& each) { return each.key.benchmark == benchmark; });
        user.clickCell("Results", static_cast<int>(row - rows.begin()));
        user.click(tab);
    }

    Run run;
    Sandbox sandbox;
    WindowDriver user{sandbox};
};

QString rendered(const QString& tip) {
    QTextDocument document;
    document.setHtml(tip);
    return document.toPlainText();
}

int pixelsOf(const QImage& image, const QColor& colour) {
    int count = 0;
    for (int y = 0; y < image.height(); y += 2) {
        for (int x = 0; x < image.width(); x += 2)
            count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
    }
    return count;
}

} // namespace

/// The models, and every view of a recorded run.
class ViewsTest : public QObject {
    Q_OBJECT

private slots:
    void typingInTheFiguresGoesToABenchmark() {
        FigureView view("Results");
        view.setTable(figuresOf(std::make_shared<const Run>(fullRun())));
        view.keyboardSearch("memory lat");
        QVERIFY(view.selectedRow()->key.benchmark == "memory.latency");
    }

    void modelsKeepQtsContractAsTheyChange() {
        const Run run = fullRun();
        const Timeline timeline = timelineOf(run, {gpuId, "queue.pipeline"});
        FigureModel results;
        SheetModel sheet;
        SidebarModel devices;
        EventsModel events;
        const QAbstractItemModelTester first(&results), second(&sheet), third(&devices), fourth(&events);
        for (const Run& shown : {quickRun(), quickRun(), run, listedRun()}) {
            results.setTable(figuresOf(std::make_shared<const Run>(shown)));
            sheet.setSheet(deviceSheet(shown, shown.devices.front()));
            devices.setEntries(deviceEntries(shown));
        }
        events.setTimeline(&timeline);
        events.sort(EventsModel::Running, Qt::DescendingOrder);
        QCOMPARE(devices.rowCount(), 3);
        QVERIFY(events.rowCount() > 8 && sheet.rowCount() > 1);
    }

    void uncheckedDeviceStaysSoWhenTheListChanges() {
        Run run = listedRun();
        SidebarModel devices;
        devices.setEntries(deviceEntries(run));
        devices.setData(devices.index(0), static_cast<int>(Qt::Unchecked), Qt::CheckStateRole);
        std::swap(run.devices[0], run.devices[1]);
        devices.setEntries(deviceEntries(run));
        QCOMPARE(devices.checkedDevices(), std::vector{cpuId});
    }

    void drawsEachKindOfPlot() {
        const Opened opened(fullRun());
        for (const auto& [benchmark, tab, colour] : {std::tuple{"compute.fp32", "Samples", seriesColour(0)},
                                                     {"compute.fp32", "Phases", seriesColour(0)},
                                                     {"memory.latency", "Curves", seriesColour(0)},
                                                     {"memory.copy", "Work-groups", seriesColour(0)},
                                                     {"kernel.stencil", "Work-groups", toQt(heatColour(1))},
                                                     {"queue.overlap", "Queues", seriesColour(1)},
                                                     {"queue.overlap", "Roofline", seriesColour(0)}}) {
            opened.select(benchmark, tab);
            QVERIFY2(pixelsOf(toImage(opened.user.find<ChartView>()->picture()), colour) > 50, tab);
        }
    }

    void setsTheTypesSideBySide() {
        Run run = quickRun();
        run.results.push_back(sampleResult(run, gpuId, "compute.matrix-fp64", 8000));
        const Opened opened(run);
        opened.select("compute.fp32", "Types");
        QCOMPARE(opened.user.column("Types", 1).mid(0, 2), (QStringList{"8.00 TFLOP/s", "–"}));
    }

    void explainsAnEmptyPlotAndOffersNoRunOnAnotherMachinesDevice() {
        const Opened opened(quickRun());
        opened.select("compute.fp32", "Work-groups");
        QVERIFY(opened.user.text().contains("Only one local size was measured"));
        for (const auto* button : opened.user.find<QFrame>()->window()->findChildren<QAbstractButton*>())
            QVERIFY(!button->isVisible() || !button->text().startsWith("Sweep"));
    }

    void dragZoomsAPlotAndADoubleClickRestoresIt() {
        const Opened opened(fullRun());
        opened.select("memory.latency", "Curves");
        const auto* view = opened.user.find<ChartView>();
        auto* plot = opened.user.find<QWidget>(toQt(view->chart().title));
        const QImage whole = toImage(view->picture());
        QTest::mousePress(plot, Qt::LeftButton, {}, plot->rect().center());
        QTest::mouseMove(plot, plot->rect().center() + QPoint(120, 50));
        QTest::mouseRelease(plot, Qt::LeftButton, {}, plot->rect().center() + QPoint(120, 50));
        QVERIFY(toImage(view->picture()) != whole);
        QTest::mouseDClick(plot, Qt::LeftButton);
        QVERIFY(toImage(view->picture()) == whole);
    }

    void keysZoomAndPanAPlotAndHoveringNamesACell() {
        const Opened opened(fullRun());
        opened.select("kernel.stencil", "Work-groups");
        const auto* view = opened.user.find<ChartView>();
        auto* plot = opened.user.find<QWidget>(toQt(view->chart().title));
        const Interval whole = view->chart().x.range;
        QTest::keyClicks(plot, "++");
        const Interval zoomed = view->chart().x.range;
        QVERIFY(zoomed.low > whole.low && zoomed.high < whole.high);
        QTest::keyClick(plot, Qt::Key_Right);
        QVERIFY(view->chart().x.range.low > zoomed.low && view->chart().x.range.high > zoomed.high);
        plot->repaint();
        const QPoint middle = plot->rect().center();
        QMouseEvent hover(QEvent::MouseMove, middle, plot->mapToGlobal(middle), Qt::NoButton, {}, {});
        QApplication::sendEvent(plot, &hover);
        QVERIFY(rendered(QToolTip::text()).startsWith("Local size"));
        QToolTip::hideText();
    }

    void copiesAndSavesPlots() {
        const Opened opened(fullRun());
        for (const QString tab : {"Queues", "Timeline"}) {
            opened.select("queue.overlap", tab);
            QApplication::clipboard()->clear();
            opened.user.click("Copy or save this plot");
            WindowDriver::choose("Copy picture");
            QVERIFY(pixelsOf(QApplication::clipboard()->image(), seriesColour(0)) > 50);
            for (const auto& [format, signature] :
                 {std::pair{QString("PNG"), "\x89PNG"}, {QString("SVG"), "<svg"}, {QString("PDF"), "%PDF"}}) {
                opened.user.click("Copy or save this plot");
                WindowDriver::choose("Save as " + format);
                opened.user.answerFileDialog(opened.sandbox.path(tab));
                const QString name = tab + '.' + format.toLower();
                QTRY_VERIFY(QFile::exists(opened.sandbox.path(name)));
                QVERIFY(opened.sandbox.read(name).startsWith(signature));
            }
        }
    }

    void timelineTableAndHistogramShareTheSelection() {
        const Opened opened(fullRun());
        opened.select("queue.pipeline", "Timeline");
        opened.user.click("Events");
        auto* view = opened.user.find<TimelineView>();
        auto* table = opened.user.find<QTableView>("Events");
        const auto* events = dynamic_cast<const EventsModel*>(table->model());
        const CommandRef command = events->command(4);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                          toQt(view->laidOut().boxOf(command)).center().toPoint());
        QCOMPARE(table->currentIndex().row(), 4);
        QCOMPARE(opened.user.find<ChartView>()->chart().guides.front().label, "selected");

        table->sortByColumn(EventsModel::Number, Qt::DescendingOrder);
        QVERIFY(events->command(0).event > command.event);
        QCOMPARE(events->command(table->currentIndex().row()), command);
        opened.user.clickCell("Events", 1, EventsModel::Kind);
        QCOMPARE(view->selected(), events->command(1));
        QTest::keyClick(view, Qt::Key_Left);
        QCOMPARE(view->selected()->event, events->command(1).event - 1);
    }

    void timelineZoomsPansAndStaysWithinItsEvents() {
        const Opened opened(fullRun());
        opened.select("queue.overlap", "Timeline");
        auto* view = opened.user.find<TimelineView>();
        const Interval whole = view->view();
        QTest::keyClicks(view, "+++");
        const Interval zoomed = view->view();
        QVERIFY(zoomed.low > whole.low && zoomed.high < whole.high);
        QTest::mousePress(view->viewport(), Qt::LeftButton, {}, {500, 40});
        QTest::mouseMove(view->viewport(), {400, 40});
        QTest::mouseRelease(view->viewport(), Qt::LeftButton, {}, {400, 40});
        QVERIFY(view->view().low > zoomed.low);
        QTest::keyClicks(view, "------");
        QCOMPARE(view->view(), whole);
    }

    void searchesAndCopiesProperties() {
        const Opened opened(quickRun());
        opened.user.clickCell("Runs", 1);
        opened.user.type("Search properties", "cl_device_name");
        auto* tree = opened.user.find<QAbstractItemView>("Properties");
        const QModelIndex row = tree->model()->index(0, 0, tree->model()->index(0, 0));
        QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, tree->visualRect(row).center());
        tree->setFocus();
        opened.user.press(QKeySequence::Copy);
        QCOMPARE(QApplication::clipboard()->text(), "Sample GPU");
        opened.user.click("Copy");
        WindowDriver::choose("Copy device as Markdown");
        const Run shared = shareable(opened.run);
        QCOMPARE(QApplication::clipboard()->text(), toQt(toMarkdown(deviceSheet(shared, shared.devices[0]))));
        QVERIFY(!QApplication::clipboard()->text().contains("vendors"));
        opened.user.type("Search properties", "no such thing");
        QVERIFY(opened.user.text().contains("holds \"no such thing\""));
    }

    void markupFromAFileStaysText() {
        const std::string markup = "<b>Bold</b> <img src='x'> &amp;";
        Run run = quickRun();
        run.devices[0].name = markup;
        run.findings.push_back({.severity = Severity::Error, .message = markup});
        Opened opened(run);
        opened.user.click("Summary");
        QTRY_VERIFY(opened.user.text().contains(toQt(markup)));
        opened.user.click("Figures");
        const auto* table = opened.user.find<QTableView>("Results")->model();
        QCOMPARE(rendered(table->headerData(0, Qt::Horizontal, Qt::ToolTipRole).toString()), toQt(markup));
        opened.user.clickCell("Runs", 1);
        for (const QLabel* label : opened.user.window().findChildren<QLabel*>())
            QCOMPARE(label->textFormat(), Qt::PlainText);
    }

    void namesABadFileAndOpensTheOthers() {
        const Sandbox sandbox;
        WindowDriver user(sandbox);
        user.window().openFiles(
            {sandbox.write("cut.json", "{\"format\": "),
             sandbox.write("good é.json", QByteArray::fromStdString(toJson(quickRun())))});
        user.waitForText("cut.json");
        user.click("Close");
        QCOMPARE(user.column("Runs").front(), "good é.json");
    }

    void remembersTheThemeAndThePlotTab() {
        Opened opened(fullRun());
        opened.select("queue.overlap", "Queues");
        opened.user.openMenu("View");
        WindowDriver::choose("Theme");
        WindowDriver::choose("Dark");
        QCOMPARE(colours().theme, Theme::Dark);
        QVERIFY(pixelsOf(toImage(opened.user.find<ChartView>()->picture()), seriesColour(0)) > 50);
        QVERIFY(opened.user.window().close());

        applyTheme(ThemeChoice::Light);
        WindowDriver again(opened.sandbox);
        QCOMPARE(colours().theme, Theme::Dark);
        again.window().openFiles({opened.sandbox.path("run.json")});
        again.click("Figures");
        again.type("Filter the figures", "queue.overlap");
        QCOMPARE(again.find<QTabBar>("Plots")->currentIndex(), 4);
    }

public:
    static void initMain() { prepareForWindows(); }
};

QTEST_MAIN(ViewsTest)

} // namespace views_test

#include "views_test.moc"
