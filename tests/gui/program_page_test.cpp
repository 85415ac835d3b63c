#include "window_driver.h"

#include "command_lines/program_command.h"
#include "gui/kernel/source_editor.h"
#include "gui/workspace/recording_job.h"
#include "report/recording_export.h"
#include "store/kept_recordings.h"
#include "store/recording_file.h"
#include "text/input_error.h"

#include <QComboBox>
#include <QFile>
#include <QLineEdit>
#include <QPushButton>
#include <QTest>

namespace program_page_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

const QString subjectProgram = QString("'%1' ").arg(CLGAUGE_SUBJECT);
const QString kernelsTable = "Kernels of the program";

void startRecording(const WindowDriver& user, const Sandbox& sandbox, const QString& command) {
    user.openMenu("Run");
    WindowDriver::choose("Record a program");
    user.type("Command", command);
    user.type("Folder", sandbox.path(""));
    user.click("Record");
}

QString kernelCell(const WindowDriver& user, const QString& title) {
    const QAbstractItemModel* model = user.find<QAbstractItemView>(kernelsTable)->model();
    for (int column = 0; column < model->columnCount(); ++column) {
        if (model->headerData(column, Qt::Horizontal) == title)
            return model->index(0, column).data().toString();
    }
    return {};
}

} // namespace

/// Real programs under the layer, from the real window.
class ProgramPageTest : public QObject {
    Q_OBJECT

private slots:
    void refusesWhatOnlyAShellWouldUnderstand() {
        QCOMPARE(programWords(R"(./a=b 'x y' "|" -vf a>b;c)"),
                 (std::vector<std::string>{"./a=b", "x y", "|", "-vf", "a>b;c"}));
        for (const char* typed : {"a | b", "a >out", "a 2>&1", "a && b", "A=1 b", "a 'b"})
            QVERIFY_THROWS_EXCEPTION(InputError, programWords(typed));
    }

    void recordsExportsKeepsAndComparesAProgram() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        {
            WindowDriver user(sandbox);
            // A screen of 1080 lines at 200%, less a title bar and a task bar.
            user.window().resize(912, 480);
            startRecording(user, sandbox, subjectProgram + "launches 40 10 0 secret");
            QCOMPARE(user.column(kernelsTable), QStringList{"add"});
            QCOMPARE(kernelCell(user, "Launches"), "41");
            QCoreApplication::processEvents();
            QCOMPARE(user.window().size(), QSize(912, 480));
            user.window().resize(1360, 900);
            for (const auto& [format, name] : {std::pair{"HTML", "a.html"}, {"PDF", "a.pdf"}}) {
                user.click("Export");
                WindowDriver::choose(format);
                user.answerFileDialog(sandbox.path(name));
                user.waitForText(QString("Saved ") + name);
            }
            QVERIFY(sandbox.read("a.html").contains("clgauge-subject") &&
                    !sandbox.read("a.html").contains("secret"));
            QVERIFY(sandbox.read("a.pdf").startsWith("%PDF"));
        }
        const std::vector<KeptRecording> kept = keptRecordings(gui::toPath(historyFolderOf(sandbox)));
        QCOMPARE(kept.size(), 1U);
        QVERIFY(readRecording(kept[0].file).program.command.empty());

        WindowDriver again(sandbox);
        again.click("Program");
        QCOMPARE(kernelCell(again, "Launches"), "41");
        again.click("Record again…");
        QVERIFY(again.find<QLineEdit>("Command")->text().endsWith("secret"));
        again.type("Local sizes", "add=2");
        again.waitForText("clgauge record --local-size add=2 -- ");
        again.click("Record");
        QCOMPARE(again.column("Kernels compared"), QStringList{"add"});
        QVERIFY(again.find<QWidget>("Views of the comparison")->height() > 0);
        again.click("End the comparison");
        QVERIFY(kernelCell(again, "Local size").startsWith('2'));
        again.click("Delete");
        again.click("Delete");
        QTRY_COMPARE(again.find<QComboBox>("Recordings")->count(), 1);
        QCOMPARE(keptRecordings(gui::toPath(historyFolderOf(sandbox))).at(0).file, kept[0].file);
        QCOMPARE(kernelCell(again, "Local size"), "4");
    }

    void stoppingOrClosingKeepsWhatWasRecorded() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        const QString endless =
            QString("sh -c \"%1 launches 5; echo resting; sleep 600\"").arg(subjectProgram);
        {
            WindowDriver user(sandbox);
            startRecording(user, sandbox, endless);
            user.waitForText("resting\n");
            user.click("Stop the program");
            QCOMPARE(kernelCell(user, "Launches"), "6");
            startRecording(user, sandbox, endless);
            user.waitForText("resting\n");
            QVERIFY(!user.window().close());
            user.click("Stop and close");
            QTRY_VERIFY(!user.window().isVisible());
        }
        const std::vector<KeptRecording> kept = keptRecordings(gui::toPath(historyFolderOf(sandbox)));
        QCOMPARE(kept.size(), 2U);
        QCOMPARE(readRecording(kept[0].file).kernels.at(0).launches, 6U);
    }

    void saysWhyAProgramCannotBeStarted() {
        const Sandbox sandbox;
        WindowDriver user(sandbox);
        user.click("Program");
        user.click("Record a program…");
        const auto* command = user.find<QLineEdit>("Command");
        user.type("Command", "no-such-program");
        user.type("Folder", sandbox.path("nowhere"));
        QTest::keyClick(user.find<QLineEdit>("Folder"), Qt::Key_Return);
        QVERIFY(command->isVisible() && user.text().contains("There is no folder"));
        user.type("Folder", sandbox.path(""));
        user.click("Record");
        user.find<QPushButton>("Close");
        user.waitForText("no-such-program");
        QVERIFY(user.workspace().recordings().entries().empty());
    }

    void tunesAKernelOfAnOpenedFileOnlyWithATypedCommand() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        QCOMPARE(sandbox.run({"record", "-o", sandbox.path("r.json"), "--", CLGAUGE_SUBJECT, "launches", "5"})
                     .status,
                 0);
        Recording recording = readRecording(gui::toPath(sandbox.path("r.json")));
        recording.program.command = {"touch", sandbox.path("ran").toStdString()};
        exportRecording(recording, gui::toPath(sandbox.path("r.json")), CommandLine::Included);

        WindowDriver user(sandbox);
        user.window().openFiles({sandbox.path("r.json")});
        user.click("Tune this kernel…");
        QCOMPARE(user.find<QLineEdit>("Command")->text(), "");
        user.type("Command", subjectProgram + "launches 5");
        user.type("Launch", "3");
        user.type("Save as", sandbox.path("hot.json"));
        user.waitForText("clgauge record --capture add:3 --save-setup ");
        user.click("Run and capture");
        WindowDriver::waitUntil([&] { return !user.workspace().recorder().running(); }, "the capture");
        QVERIFY2(QFile::exists(sandbox.path("hot.json")), qPrintable(user.text()));
        QVERIFY(user.window().findChild<gui::SourceEditor*>()->source().contains("atomic_inc"));
        QVERIFY(!QFile::exists(sandbox.path("ran")));
        QCOMPARE(user.workspace().recordings().entries().size(), 1U);

        const auto* measure = user.find<QPushButton>("Measure");
        QTRY_VERIFY_WITH_TIMEOUT(measure->isEnabled(), 60'000);
        startRecording(user, sandbox, "sleep 600");
        QTRY_VERIFY(!measure->isEnabled());
        user.click("Stop the program");
        QTRY_VERIFY_WITH_TIMEOUT(measure->isEnabled(), 60'000);
    }

    void tunesTheLaunchThatIsPickedInTheTimeline() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox);
        user.window().resize(1360, 900);
        startRecording(user, sandbox, subjectProgram + "launches 5");
        user.click("Timeline");
        constexpr int nameColumn = 2;
        QTRY_VERIFY(user.column("Events", nameColumn).contains("add"));
        const QStringList names = user.column("Events", nameColumn);
        for (const auto& [row, launch] :
             {std::pair{names.indexOf("add"), "1"}, {names.lastIndexOf("add"), "6"}}) {
            user.clickCell("Events", static_cast<int>(row), nameColumn);
            user.click("Tune this kernel…");
            QCOMPARE(user.find<QLineEdit>("Launch")->text(), launch);
            user.click("Cancel");
        }
    }

public:
    static void initMain() { prepareForWindows(); }
};

QTEST_MAIN(ProgramPageTest)

} // namespace program_page_test

#include "program_page_test.moc"
