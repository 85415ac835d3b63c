#include "window_driver.h"

#include "analysis/charts/work_group_charts.h"
#include "gui/plots/chart_view.h"
#include "gui/plots/drawing_painter.h"
#include "gui/plots/timeline_browser.h"
#include "gui/plots/timeline_view.h"
#include "support/sample_runs.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QFile>
#include <QLabel>
#include <QPushButton>
#include <QSemaphore>
#include <QTableView>
#include <QTemporaryDir>
#include <QTest>
#include <QThread>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace plot_views_test {

using namespace clgauge;
using namespace clgauge::gui;
using namespace clgauge::test;
using namespace std::chrono_literals;

namespace {

/// Ten launches of a kernel, each 1 ms long and 2 ms after the last, while the host waits.
Timeline launchesOf(const std::string& kernel) {
    CommandTrace trace{.title = "program",
                       .lanes = {"Host", "Queue 1"},
                       .labels = {{Activity::Kernel, kernel}, {Activity::Wait, "clFinish"}}};
    for (std::uint32_t index = 0; index < 10; ++index)
        trace.commands.push_back(
            {.lane = 1, .launch = index + 1, .started = index * 2ms, .ended = index * 2ms + 1ms});
    trace.commands.push_back({.label = 1, .ended = 20ms});
    return timelineOf({trace});
}

void present(QWidget& widget) {
    widget.resize(900, 600);
    widget.show();
    widget.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&widget));
}

void drag(QWidget* widget, QPointF from, QPointF to) {
    QTest::mousePress(widget, Qt::LeftButton, {}, from.toPoint());
    QTest::mouseMove(widget, to.toPoint());
    QTest::mouseRelease(widget, Qt::LeftButton, {}, to.toPoint());
}

template <class Widget>
Widget* named(const QWidget& parent, const QString& name) {
    for (QWidget* widget : parent.findChildren<QWidget*>()) {
        if (widget->accessibleName() == name && widget->isVisible())
            return dynamic_cast<Widget*>(widget);
    }
    return nullptr;
}

struct Browsed {
    Browsed() {
        present(browser);
        browser.display("Program", 0, [] { return launchesOf("blur"); });
        WindowDriver::waitUntil([this] { return !browser.layingOut(); }, "the timeline");
        QCoreApplication::processEvents();
        view->setFocus();
    }

    TimelineBrowser browser;
    TimelineView* view = browser.findChild<TimelineView*>();
};

} // namespace

/// The plots by themselves, outside any page.
class PlotViewsTest : public QObject {
    Q_OBJECT

private slots:
    void aZoomedChartSaysSoUntilItIsReset() {
        ChartView view;
        view.setChart(workGroupCharts(fullRun(), {"kernel.stencil"}).front());
        present(view);
        const auto reset = [&] { return named<QPushButton>(view, "Reset zoom"); };
        QVERIFY(reset() == nullptr);
        QTest::keyClicks(&view, "+");
        QVERIFY(reset() != nullptr && view.picture().svg().find("(zoomed)") != std::string::npos);
        QTest::keyClicks(&view, "-");
        QVERIFY(reset() == nullptr);
        QTest::keyClicks(&view, "++");
        QTest::mouseClick(reset(), Qt::LeftButton);
        QVERIFY(reset() == nullptr && !view.zoomed());
    }

    void keysReadAndCopyAChartsValues() {
        ChartView view;
        view.setChart(workGroupCharts(fullRun(), {"memory.copy"}).front());
        present(view);
        view.setFocus();
        view.repaint();
        QTest::keyClick(&view, Qt::Key_Right, Qt::ControlModifier);
        QTest::keyClick(&view, Qt::Key_Right, Qt::ControlModifier);
        QCOMPARE(view.accessibleDescription().toStdString(), view.chart().series[0].points[1].tip);
        QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QApplication::clipboard()->text().count('\n'),
                 std::ssize(view.chart().series[0].points) + 1);
    }

    void savesATimelineAsSvg() {
        const Browsed shown;
        const QTemporaryDir folder;
        QFile file(folder.filePath("timeline.svg"));
        savePicture(shown.view->picture(), file.fileName());
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QByteArray svg = file.readAll();
        QVERIFY(svg.startsWith("<svg") && svg.contains(">clFinish, 20.0 ms</text>"));
    }

    void laysOutOffTheWindowsThreadAndDropsWhatIsOverruled() {
        QSemaphore started;
        QSemaphore released;
        const QThread* maker = nullptr;
        TimelineBrowser browser;
        browser.display("First", 0, [&] {
            maker = QThread::currentThread();
            started.release();
            released.acquire();
            return launchesOf("old");
        });
        started.acquire();
        browser.display("Second", 0, [] { return launchesOf("new"); });
        browser.selectNamed("new");
        released.release();
        QVERIFY(maker != QThread::currentThread() && browser.layingOut());
        QTRY_VERIFY(!browser.layingOut());
        QCOMPARE(browser.picked().value().label.name, "new");
    }

    void saysWhyATimelineCannotBeLaidOut() {
        Browsed shown;
        shown.browser.display("Broken", 0,
                              []() -> Timeline { throw std::runtime_error("It is cut short."); });
        QTRY_VERIFY(!shown.browser.layingOut());
        const auto labels = shown.browser.findChildren<QLabel*>();
        QVERIFY(!shown.view->isVisible() &&
                std::any_of(labels.begin(), labels.end(), [](const QLabel* label) {
                    return label->isVisible() && label->text().endsWith("It is cut short.");
                }));
    }

    void aRightClickPicksTheCommandForThePagesAction() {
        Browsed shown;
        QAction tune("Tune this kernel");
        shown.browser.addCommandAction(&tune);
        const QPoint third = toQt(shown.view->laidOut().boxOf({0, 2})).center().toPoint();
        QTest::mousePress(shown.view->viewport(), Qt::RightButton, {}, third);
        QTest::mouseRelease(shown.view->viewport(), Qt::RightButton, {}, third);
        QCOMPARE(shown.browser.picked().value().launch, 3U);
        QCOMPARE(shown.view->actions().front(), &tune);
        const auto* table = named<QTableView>(shown.browser, "Events");
        QCOMPARE(table->actions().front(), &tune);
        QCOMPARE(table->currentIndex().siblingAtColumn(EventsModel::Kind).data().toString(), "blur");
    }

    void keysSetTheRulerAndZoomToIt() {
        const Browsed shown;
        for (const Qt::Key key : {Qt::Key_Home, Qt::Key_Right, Qt::Key_BracketLeft, Qt::Key_Right,
                                  Qt::Key_Right, Qt::Key_BracketRight, Qt::Key_Z})
            QTest::keyClick(shown.view, key);
        QCOMPARE(shown.view->ruler(), (TimelineRuler{0, 2ms, 7ms}));
        QCOMPARE(shown.view->accessibleDescription(), "5.00 ms, device busy 60%");
        QCOMPARE(shown.view->view(), (Interval{1.75e6, 7.25e6}));
        QVERIFY(named<QPushButton>(shown.browser, "Reset zoom") != nullptr);
        QTest::keyClick(shown.view, Qt::Key_Backspace);
        QVERIFY(!shown.view->ruler());
    }

    void arrowKeysStartInViewAndCrossLanes() {
        const Browsed shown;
        shown.view->setView({9.5e6, 14e6});
        QTest::keyClick(shown.view, Qt::Key_Right);
        QCOMPARE(shown.browser.picked().value().launch, 6U);
        QTest::keyClick(shown.view, Qt::Key_Up);
        QCOMPARE(shown.browser.picked().value().label.name, "clFinish");
    }

    void theRulerSnapsToTheEdgesOfCommands() {
        const Browsed shown;
        const TimelineLayout layout = shown.view->laidOut();
        const double y = layout.boxOf({0, 0}).centre().y;
        shown.view->rulerAction()->trigger();
        drag(shown.view->viewport(), {layout.xOf(9ms) + 2, y}, {layout.xOf(4ms) - 2, y});
        QCOMPARE(shown.view->ruler(), (TimelineRuler{0, 4ms, 9ms}));
    }

    void theOverviewPicksAndMovesThePartInView() {
        const Browsed shown;
        auto* overview = named<QWidget>(shown.browser, "Overview");
        const TimelineLayout whole = shown.view->laidOut();
        const auto isAbout = [&](double low, double high) {
            return std::abs(shown.view->view().low - low) < 1e5 &&
                   std::abs(shown.view->view().high - high) < 1e5;
        };
        drag(overview, {whole.xOf(2ms), 5}, {whole.xOf(6ms), 5});
        QVERIFY(isAbout(2e6, 6e6));
        drag(overview, {whole.xOf(3ms), 5}, {whole.xOf(13ms), 5});
        QVERIFY(isAbout(12e6, 16e6));
    }

public:
    static void initMain() { prepareForWindows(); }
};

QTEST_MAIN(PlotViewsTest)

} // namespace plot_views_test

#include "plot_views_test.moc"
