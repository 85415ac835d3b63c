#include "window_driver.h"

#include "gui/kernel/output_grid.h"
#include "gui/kernel/source_editor.h"
#include "kernel/files/examples.h"
#include "kernel/files/setup_files.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QTableView>
#include <QTest>
#include <QTextBlock>
#include <QTextLayout>

namespace kernel_page_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

const QByteArray scaleSource = "/* Größe\n"
                               "   kernel */\n"
                               "kernel void scale(global float* x, float factor) {\n"
                               "    x[get_global_id(0)] *= factor;\n"
                               "}\n";

void openKernel(const WindowDriver& user, const QString& path) {
    user.click("Kernel");
    user.click("Open");
    WindowDriver::choose("Source or set-up");
    user.answerFileDialog(path);
}

void save(const WindowDriver& user, const QString& entry) {
    user.click("Save");
    WindowDriver::choose(entry);
}

} // namespace

/// The Kernel page in the real window, on PoCL.
class KernelPageTest : public QObject {
    Q_OBJECT

private slots:
    void checksMeasuresAndSavesAKernelForTheCommandLine() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox);
        openKernel(user, sandbox.write("größe.cl", "kernel void other(global int* y) {}\n" + scaleSource));
        user.waitForText("Built on");
        auto* kernels = user.find<QComboBox>("Kernel name");
        QCOMPARE(kernels->count(), 2);
        QTest::keyClicks(kernels, "s");
        QVERIFY(user.text().contains("Work-group limit"));

        user.type("Global size", "1024");
        QVERIFY(user.find<QLineEdit>("Argument x")->placeholderText().startsWith("float[1024]"));
        user.type("Local sizes", "48");
        user.waitForText("Local size 48 is not valid.");
        QVERIFY(user.text().contains("CL_INVALID_WORK_GROUP_SIZE"));
        user.type("Local sizes", "6x");
        user.waitForText("Local sizes: ");
        user.type("Local sizes", "6x, 48, 64");
        user.waitForText("Local size 64 is valid.");
        user.waitForText("Skipped, as no valid local size: 6x and 48");
        user.type("Local sizes", "64");
        user.type("Argument factor", "2.5");
        user.click("Copy command");
        QVERIFY2(QApplication::clipboard()->text().contains("factor=2.5"),
                 qPrintable(QApplication::clipboard()->text()));
        save(user, "Set-up");
        user.answerFileDialog(sandbox.path("scale"));

        user.type("Local sizes", "48, 64");
        user.click("Measure");
        user.waitUntilIdle();
        QCOMPARE(user.column("Launches", 0), QStringList{"64"});
        user.click("Plots");
        user.click("Figures");
        const QStringList figures = user.column("Results", 0);
        QCOMPARE(figures.size(), 1);
        QVERIFY2(figures[0].endsWith("s"), qPrintable(figures[0]));

        const Run replayed = sandbox.run({"kernel", sandbox.path("scale.kernel.json"), "--json"}).document();
        QCOMPARE(replayed.results.at(0).benchmark, "user.scale");
        QCOMPARE(replayed.results.at(0).localSize, LocalSize{64});
        QCOMPARE(replayed.results.at(0).status, Status::Ok);
    }

    void marksTheIntegersThatItCannotGuess() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox);
        openKernel(user, sandbox.write(
                             "a.cl", "kernel void k(global int* y, int n, int step, int turns) {\n"
                                     "    if (get_global_id(0) < n) y[get_global_id(0)] = step * turns;\n}"));
        user.type("Global size", "64");
        user.waitForText("needs values for step and turns");
        const auto marked = [&](const char* name) {
            return user.find<QLineEdit>(QString("Argument ") + name)->property("problem").toBool();
        };
        QVERIFY(marked("step") && marked("turns") && !marked("n"));
        QCOMPARE(user.find<QLineEdit>("Argument n")->placeholderText(), "int:64 (guessed)");
        user.type("Argument step", "2");
        user.waitForText("needs a value for turns");
        QVERIFY(!marked("step") && marked("turns"));
    }

    void leadsFromABuildErrorToItsLine() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox);
        QByteArray source = scaleSource;
        openKernel(user,
                   sandbox.write("a.cl",
                                 "\xEF\xBB\xBF" +
                                     source.replace("*= factor", "*= /* é */ FACTOR").replace("\n", "\r\n")));
        user.waitForText("Did not build");
        user.clickCell("Messages", 0);
        const auto* editor = user.find<gui::SourceEditor>();
        const QTextCursor cursor = editor->textCursor();
        QCOMPARE(cursor.blockNumber() + 1, 4);
        QCOMPARE(cursor.block().text().mid(cursor.positionInBlock()), "FACTOR;");

        // The word "kernel" is a comment in line 2, and a keyword in line 3.
        const auto firstColour = [editor](int line) {
            return editor->document()
                ->findBlockByNumber(line - 1)
                .layout()
                ->formats()
                .at(0)
                .format.foreground();
        };
        QCOMPARE(firstColour(2), firstColour(1));
        QVERIFY(firstColour(3) != firstColour(2));

        user.type("Macros", "-D FACTOR=2, 3");
        user.waitForText("Built on");
    }

    void followsTheFileOnDiskButKeepsEdits() {
        Sandbox sandbox;
        WindowDriver user(sandbox);
        openKernel(user, sandbox.write("a.cl", "// first\r\n"));
        user.waitForText("// first");
        // As editors save: the old file goes, and a new one takes its name.
        QVERIFY(QFile::remove(sandbox.path("a.cl")));
        sandbox.write("a.cl", "// second\r\n");
        user.waitForText("// second");

        auto* editor = user.find<gui::SourceEditor>();
        editor->goTo(1, 1);
        QTest::keyClicks(editor, "int a; ");
        sandbox.write("a.cl", "// third\r\n");
        user.waitForText("has changed on disk");
        QCOMPARE(editor->source(), "int a; // second\n");
        user.click("Reload");
        QCOMPARE(editor->source(), "// third\n");

        editor->goTo(1, 1);
        QTest::keyClicks(editor, "int b; ");
        save(user, "Source as");
        user.answerFileDialog(sandbox.path("b"));
        user.waitForText("b.cl");
        QCOMPARE(sandbox.read("b.cl"), "int b; // third\n");
        openKernel(user, sandbox.path("a.cl"));
        user.waitForText("a.cl");
        QTest::keyClicks(editor, "int c; ");
        save(user, "Source only");
        QCOMPARE(sandbox.read("a.cl"), "int c; // third\r\n");
    }

    void keepsPastedSourceUntilItIsDiscarded() {
        Sandbox sandbox;
        {
            WindowDriver user(sandbox);
            user.click("Kernel");
            QApplication::clipboard()->setText(QString::fromUtf8(scaleSource));
            user.find<gui::SourceEditor>()->paste();
            user.type("Macros", R"(TILE=8,16 "T=unsigned int")");
        }
        WindowDriver user(sandbox);
        user.click("Kernel");
        QCOMPARE(user.find<gui::SourceEditor>()->source().toUtf8(), scaleSource);
        QCOMPARE(user.find<QLineEdit>("Macros")->text(), R"(TILE=8,16 "T=unsigned int")");
        for (const char* answer : {"Keep editing", "Discard"}) {
            QVERIFY(user.text().contains("void scale"));
            user.click("Open");
            WindowDriver::choose("Example");
            user.click(answer);
        }
        QVERIFY(!user.text().contains("void scale"));
        QVERIFY(!user.find<QLineEdit>("Global size")->text().isEmpty());
    }

    void showsResultsAndOutputsBesideTheEditor() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox);
        openKernel(user, sandbox.write(
                             "a.cl", "#define AT get_global_id(1) * 8 + get_global_id(0)\n"
                                     "kernel void fast(global int* y) { y[AT] = AT == 10 * BAD ? 0 : AT; }\n"
                                     "kernel void right(global int* y) { y[AT] = AT; }\n"));
        user.type("Global size", "8x4");
        user.type("Local sizes", "4x2");
        user.type("Macros", "BAD=0,1");
        user.type("Argument y", "[32]");
        user.type("Reference kernel", "right");
        user.waitForText("Built on");
        user.click("Measure");
        user.waitUntilIdle();
        user.find<gui::SourceEditor>();
        user.click("Copy the winner");
        QCOMPARE(QApplication::clipboard()->text(), "-D BAD=0 --local-size 4x2");
        QVERIFY(!user.text().contains("last measurement"));
        auto* launches = user.find<QTableView>("Launches");
        QAbstractItemModelTester tester(launches->model());
        QCOMPARE(user.column("Launches", 0), (QStringList{"0", "1"}));
        launches->sortByColumn(0, Qt::DescendingOrder);
        QCOMPARE(user.column("Launches", 0), (QStringList{"1", "0"}));

        user.clickCell("Launches", 0);
        user.click("Output");
        user.waitForText("1 of 32 elements differs from the reference kernel right.");
        QCOMPARE(user.column("Values of the output", 2), (QStringList{"2", "0", "18", "26"}));
        user.click("Next difference");
        const auto* values = user.find<QTableView>("Values of the output");
        QCOMPARE(values->currentIndex(), values->model()->index(1, 2));
        const QImage marked = static_cast<gui::OutputGrid*>(values->model())->picture(true).image;
        QCOMPARE(marked.size(), QSize(8, 4));
        QVERIFY(!qIsGray(marked.pixel(2, 1)) && qIsGray(marked.pixel(3, 1)));
        user.click("Picture");
        user.waitForText("Black is 0 and white 31.0.");

        user.click("Measured");
        user.click("Measure");
        user.waitForText("the last measurement (");

        user.click("Open");
        WindowDriver::choose("Empty source");
        user.click("Discard");
        user.click("Results");
        user.click("Reopen the kernel");
        QVERIFY(user.find<gui::SourceEditor>()->source().contains("kernel void fast"));
        QCOMPARE(user.column("Launches", 0).size(), 2);
        user.click("Set-up");
        QCOMPARE(user.find<QLineEdit>("Local sizes")->text(), "4x2");
        user.find<gui::SourceEditor>()->insertPlainText("// again\n");
        user.press(QKeySequence::Save);
        QVERIFY(sandbox.read("a.cl").startsWith("// again"));
    }

    void offersToSaveASetupBeforeOpeningAnother() {
        Sandbox sandbox;
        WindowDriver user(sandbox);
        user.click("Kernel");
        user.click(QString::fromStdString(kernelExamples().front().title));
        QVERIFY(!user.text().contains("an example", Qt::CaseInsensitive));
        openKernel(user, sandbox.write("a.cl", scaleSource));
        user.type("Global size", "96");
        user.find<gui::SourceEditor>()->insertPlainText("// mine\n");
        openKernel(user, sandbox.write("b.cl", "// other\n"));
        user.waitForText("Its source and its set-up have not been saved.");
        user.click("Save");
        user.answerFileDialog(sandbox.path("a"));
        user.waitForText("// other");
        const KernelSetup saved = readKernelSetup(sandbox.path("a.kernel.json").toStdString());
        QCOMPARE(saved.global, "96");
        QCOMPARE(sandbox.read("a.cl"), "// mine\n" + scaleSource);
    }

    void findsInTheSource() {
        Sandbox sandbox;
        WindowDriver user(sandbox);
        openKernel(user, sandbox.write("a.cl", scaleSource));
        user.press(QKeySequence::Find);
        user.type("Find in the source", "FACTOR");
        const auto* editor = user.find<gui::SourceEditor>();
        for (const int line : {3, 4, 3}) {
            QCOMPARE(editor->textCursor().selectedText(), "factor");
            QCOMPARE(editor->textCursor().blockNumber() + 1, line);
            user.waitForText(QString("%1 of 2").arg(line - 2));
            QTest::keyClick(user.find<QLineEdit>("Find in the source"), Qt::Key_Return);
        }
        user.type("Find in the source", "nowhere");
        user.waitForText("Not found");
    }

    void keepsTheFormSteadyAndInOrder() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox);
        openKernel(user, sandbox.write("a.cl", scaleSource));
        user.type("Global size", "64");
        user.waitForText("Built on");
        user.press(Qt::Key_Shift);
        user.find<QLineEdit>("Global size")->setFocus();
        QStringList stops;
        while (stops.size() < 9 && !stops.contains("Options")) {
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
            stops << QApplication::focusWidget()->accessibleName();
        }
        stops.removeAll("");
        QCOMPARE(stops, (QStringList{"Local sizes", "Global offset", "Argument x", "Argument factor",
                                     "Macros", "Options"}));

        // The rows above it go while the source does not build, and come back.
        auto* options = user.find<QLineEdit>("Options");
        const auto place = [&] { return options->mapTo(&user.window(), QPoint()).y(); };
        const int before = place();
        QTest::keyClicks(options, "-Dx=1");
        user.waitForText("Did not build");
        QTRY_COMPARE(options->visibleRegion().boundingRect().height(), options->height());
        QTest::keyClick(options, Qt::Key_Backspace, Qt::ControlModifier);
        QTest::keyClicks(options, "x");
        user.waitForText("Work-group limit");
        QTRY_COMPARE(place(), before);
    }

    void showsWhatOclgrindFinds() {
        NEEDS_DRIVER(RealDriver::Oclgrind);
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox);
        openKernel(user, sandbox.write("a.cl", QByteArray(scaleSource).replace("(0)]", "(0) + 1]")));
        user.type("Global size", "16");
        user.click("Run under Oclgrind");
        const QString findings = user.column("Messages").join('\n');
        QVERIFY2(findings.contains("a.cl:4") && findings.contains("Invalid write"), qPrintable(findings));
    }

public:
    static void initMain() { prepareForWindows(); }
};

QTEST_MAIN(KernelPageTest)

} // namespace kernel_page_test

#include "gui/kernel/output_grid.h"
#include "kernel/files/examples.h"
#include "kernel/files/setup_files.h"
#include "kernel_page_test.moc"
