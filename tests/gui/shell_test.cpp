#include "window_driver.h"

#include "gui/help/manual_view.h"
#include "store/reference_runs.h"
#include "supervisor/jobs/forecast.h"

#include <QApplication>
#include <QDesktopServices>
#include <QDialog>
#include <QFocusFrame>
#include <QListWidget>
#include <QTest>
#include <QTextBlock>
#include <QTreeWidget>

namespace shell_test {

using namespace clgauge;
using namespace clgauge::test;

class Desktop : public QObject {
    Q_OBJECT
public:
    Desktop() { QDesktopServices::setUrlHandler("file", this, "open"); }
    ~Desktop() override { QDesktopServices::unsetUrlHandler("file"); }

    QStringList opened;

public slots:
    void open(const QUrl& url) { opened << url.toLocalFile(); }
};

/// What surrounds the pages: the set-up of a run, help, focus and the link to a saved file.
class ShellTest : public QObject {
    Q_OBJECT

private slots:
    void guessesTheTimeOfTheReferenceRunsWithinAFactorOfTwo() {
        for (const ReferenceRun& reference : referenceRuns()) {
            const Run run = openRun(reference.word);
            const double ratio =
                expectedDuration(run, *run.plan) / std::chrono::duration<double>(run.environment.elapsed);
            QVERIFY2(ratio > 0.5 && ratio < 2,
                     qPrintable(QString("%1: %2").arg(reference.word.c_str()).arg(ratio)));
        }
    }

    void setUpChoosesByGroupAndRemembersTheLastRun() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        QString command;
        {
            WindowDriver user(sandbox);
            user.waitUntilIdle();
            user.press(Qt::CTRL | Qt::Key_U);
            user.click("None");
            auto* list = user.find<QTreeWidget>("Benchmarks");
            list->setCurrentItem(list->findItems("Transfer", Qt::MatchExactly).at(0));
            QTest::keyClick(list, Qt::Key_Space);
            QCOMPARE(list->currentItem()->text(1), "3 of 3");
            user.click("Out-of-order");
            user.type("Several queues", "3");
            user.waitForText("transfer.both");
            user.waitForText("About ");
            command = user.text();
            // A screen of 1080 lines at 200%, less a title bar and a task bar.
            QVERIFY(list->window()->minimumSizeHint().height() <= 460);
            user.click("Run");
            user.click("Stop");
            user.waitUntilIdle();
        }
        WindowDriver again(sandbox);
        again.waitUntilIdle();
        again.press(Qt::CTRL | Qt::Key_U);
        again.find<QTreeWidget>("Benchmarks");
        QCOMPARE(again.text(), command);
    }

    void everyPageFitsAScreenOf1080LinesAtDoubleScale() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox);
        user.waitUntilIdle();
        user.window().openFiles({"reference:h100"});
        user.find<QAbstractItemView>("Runs");
        user.waitForText("Reference: H100");
        user.window().resize(940, 470);
        for (const char* page : gui::pageTitles) {
            user.click(page);
            const QSize least = user.window().minimumSizeHint();
            QVERIFY2(least.width() <= 960 && least.height() <= 480,
                     qPrintable(QString("%1 needs %2x%3").arg(page).arg(least.width()).arg(least.height())));
        }
    }

    void manualFollowsLinksAndIsSearched() {
        const Sandbox sandbox;
        WindowDriver user(sandbox);
        user.press(Qt::Key_F1);
        auto* view = user.find<QTextBrowser>("Manual");
        QVERIFY(view->toPlainText().startsWith("The window"));
        emit view->anchorClicked(QUrl("other-machines.md#the-fleet-view"));
        QCOMPARE(view->textCursor().block().text(), "The fleet view");
        user.click("Back");
        QVERIFY(view->toPlainText().startsWith("The window"));
        user.type("Search the manual", "OCL_ICD_FILENAMES");
        QVERIFY(view->toPlainText().contains("OCL_ICD_FILENAMES") && !view->extraSelections().isEmpty());
    }

    void listsTheShortcutsOfTheMenus() {
        const Sandbox sandbox;
        WindowDriver user(sandbox);
        user.openMenu("Help");
        WindowDriver::choose("Keyboard shortcuts");
        user.waitForText("Full suite\n" +
                         QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_R).toString(QKeySequence::NativeText));
    }

    void ringsTheFocusFromTabUntilAClick() {
        const Sandbox sandbox;
        WindowDriver user(sandbox);
        const auto ringed = [&]() -> QWidget* {
            for (const QFocusFrame* ring : user.window().findChildren<QFocusFrame*>()) {
                if (ring->isVisible())
                    return ring->widget();
            }
            return nullptr;
        };
        user.waitUntilIdle();
        for (int press = 0; press < 4; ++press) {
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
            QCOMPARE(ringed(), QApplication::focusWidget());
        }
        user.click("Results");
        QCOMPARE(ringed(), nullptr);
    }

    void offersToOpenASavedFile() {
        const Sandbox sandbox;
        Desktop desktop;
        WindowDriver user(sandbox);
        user.waitUntilIdle();
        user.press(Qt::CTRL | Qt::Key_E);
        user.answerFileDialog(sandbox.path("devices #1.html"));
        user.click("Open");
        QCOMPARE(desktop.opened, QStringList{sandbox.path("devices #1.html")});
    }

public:
    static void initMain() { prepareForWindows(); }
};

QTEST_MAIN(ShellTest)

} // namespace shell_test

#include "shell_test.moc"
