#include "store/run_file.h"
#include "support/sandbox.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

using namespace clgauge;
using namespace clgauge::test;

namespace {

QStringList matchesOf(const QString& pattern, const QString& text) {
    QStringList found;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
        found.append(match.captured(1));
    return found;
}

} // namespace

/// Uses what `cmake --install` put in place, after it has been moved elsewhere.
class InstallTest : public QObject {
    Q_OBJECT

    Sandbox sandbox_;
    QString prefix_ = sandbox_.path("moved here");

    Outcome installed(const QString& program, const QStringList& arguments) const {
        return sandbox_.run(arguments, prefix_ + "/bin/" + program);
    }

    QString manPage(const QString& name) const {
        return QString(sandbox_.read("moved here/share/man/man1/" + name + ".1")).remove('\\');
    }

    /// What bash offers for the last of these words.
    QStringList completionsOf(const QStringList& words) const {
        const QString script = R"(source "$0"; COMP_WORDS=(clgauge "$@"); COMP_CWORD=$#
                                  _clgauge clgauge "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}")";
        const QStringList start{"-c", script, prefix_ + "/share/bash-completion/completions/clgauge"};
        return sandbox_.run(start + words, "/bin/bash").output.trimmed().split(' ');
    }

    Outcome measure(const QString& benchmark, const QString& file) const {
        return sandbox_.run({benchmark, file}, sandbox_.path("example/measure"));
    }

private slots:
    void initTestCase() {
        sandbox_.addDriver(RealDriver::Pocl);
        sandbox_.setVariable("QT_QPA_PLATFORM", "offscreen");
        const auto cmake = [this](const QStringList& arguments) {
            const Outcome outcome = sandbox_.run(arguments, CMAKE_COMMAND);
            QVERIFY2(outcome.status == 0, qPrintable(outcome.output + outcome.messages));
        };
        cmake({"--install", BUILD_DIR, "--prefix", sandbox_.path("prefix")});
        QVERIFY(QDir().rename(sandbox_.path("prefix"), prefix_));
        cmake({"-S", prefix_ + "/share/doc/clgauge/docs/example", "-B", "example", "-G", GENERATOR,
               "-DCMAKE_CXX_COMPILER=" COMPILER, "-DCMAKE_PREFIX_PATH=" + prefix_});
        cmake({"--build", "example"});
    }

    void commandLineFindsItsWorker() {
        QCOMPARE(installed("clgauge", {"devices", "--json"}).document().devices.size(), 1U);
    }

    void exampleMeasuresAndSavesThroughTheLibrary() {
        const Outcome outcome = measure("launch.latency", "run.json");
        QVERIFY2(outcome.status == 0, qPrintable(outcome.messages));
        const Run run = readRun(sandbox_.path("run.json").toStdString());
        QVERIFY(outcome.output.contains(QString::fromStdString(run.devices.at(0).name)));
        const auto headline = std::find_if(run.results.begin(), run.results.end(),
                                           [](const Result& result) { return result.headline; });
        QVERIFY(headline != run.results.end());
        QCOMPARE(matchesOf(R"(: (\S+) us)", outcome.output), {QString::number(headline->value.value())});
    }

    void libraryThrowsAnErrorThatTheCallerCanCatch() {
        const Outcome outcome = measure("no.such", "run.json");
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.messages.contains("no.such"), qPrintable(outcome.messages));
    }

    void manPagesAndCompletionHoldEveryCommandAndOption() {
        const QString commandList = installed("clgauge", {"--help"}).output.section("Commands:", 1);
        const QStringList commands = matchesOf(R"(\n  ([a-z]+) )", commandList);
        QVERIFY(commands.contains("run"));
        QCOMPARE(completionsOf({""}), commands + QStringList({"--help", "--version"}));
        for (const QString& command : commands) {
            QVERIFY2(manPage("clgauge").contains("clgauge-" + command), qPrintable(command));
            const QStringList offered = completionsOf({command, "--"});
            for (const QString& option :
                 matchesOf(R"((--[a-z-]+))", installed("clgauge", {command, "--help"}).output)) {
                QVERIFY2(manPage("clgauge-" + command).contains(option), qPrintable(command + ' ' + option));
                QVERIFY2(offered.contains(option), qPrintable(command + ' ' + option));
            }
        }
    }

    void completionOffersAnOptionsValues() {
        QCOMPARE(completionsOf({"run", "--benchmark", "compute.fp6"}), {"compute.fp64"});
        QCOMPARE(completionsOf({"run", "--suite", "=", "f"}), {"full"});
    }

    void windowsManPageHoldsEveryOption() {
        if (!QFile::exists(programPath("clgauge-gui")))
            QSKIP("Built without the window");
        const QStringList options = matchesOf(R"((--[a-z-]+))", installed("clgauge-gui", {"--help"}).output);
        QVERIFY(options.contains("--theme"));
        for (const QString& option : options)
            QVERIFY2(manPage("clgauge-gui").contains(option), qPrintable(option));
    }

    void findsTheDriversOfItsOwnPrefix() {
        Sandbox machine;
        QDir().mkpath(prefix_ + "/etc/OpenCL/vendors");
        sandbox_.write("moved here/etc/OpenCL/vendors/own.icd",
                       machine.addFakeDriver("CL_DEVICE_NAME Own").library.toUtf8());
        QFile::remove(machine.path("vendors/00.icd"));
        const auto findsIt = [&] {
            return machine.run({"devices"}, prefix_ + "/bin/clgauge").output.contains(" Own\n");
        };
        QVERIFY(!findsIt());
        machine.setVariable("OCL_ICD_VENDORS", "");
        QVERIFY(findsIt());
    }

    void packagingRefusesWhatWouldNotRunElsewhere_data() {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("says");
        QTest::newRow("a newer symbol") << QStringList{"other/libc.so.6"} << "needs GLIBC_2.30";
        QTest::newRow("a library") << QStringList{"-Wl,--no-as-needed", "-lstdc++"} << "needs libstdc++.so.6";
        QTest::newRow("a folder") << QStringList{"-Wl,-rpath,/opt/built"} << "fixed folder";
    }

    void packagingRefusesWhatWouldNotRunElsewhere() {
        QFETCH(const QStringList, options);
        QFETCH(const QString, says);
        const Sandbox machine;
        for (const char* folder : {"packed", "other"})
            QDir().mkpath(machine.path(folder));
        const auto build = [&](const QString& code, const QStringList& more) {
            return machine
                .run(QStringList{"-shared", "-nostdlib", "-fPIC", "-xc",
                                 machine.write("code.c", code.toUtf8()), "-xnone"} +
                         more,
                     COMPILER)
                .status;
        };
        machine.write("versions", "GLIBC_2.30 { gettid; };");
        QCOMPARE(build("int gettid;",
                       {"-Wl,--version-script=versions,-soname,libc.so.6", "-o", "other/libc.so.6"}),
                 0);
        QCOMPARE(build("extern int gettid; int get(void) { return gettid; }",
                       options + QStringList{"-o", "packed/a.so"}),
                 0);
        const Outcome checked = machine.run({"packed"}, CLGAUGE_SOURCE_DIR "/installer/linux/check-portable");
        QCOMPARE(checked.status, 1);
        QVERIFY2(checked.messages.contains(says), qPrintable(checked.messages));
    }
};

QTEST_GUILESS_MAIN(InstallTest)
#include "install_test.moc"
