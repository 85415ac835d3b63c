#include "support/linux/fault_checks.h"

#include <QDir>
#include <QStandardPaths>
#include <QStringEncoder>
#include <QTest>

namespace installation_test {

using namespace clgauge;
using namespace clgauge::test;

class InstallationTest : public QObject {
    Q_OBJECT

private slots:
    void saysWhatToInstallWithoutADriver() {
        const Sandbox sandbox;
        const Outcome outcome = sandbox.run({"devices", "--json"});
        QCOMPARE(outcome.status, 3);
        VERIFY_MENTIONS(findingOf(outcome.document(), "no-driver").advice, "pocl-opencl-icd");
        const Outcome inText = sandbox.run({"run"});
        QCOMPARE(inText.status, 3);
        VERIFY_MENTIONS((inText.output + inText.messages).toStdString(), "pocl-opencl-icd");
    }

    void saysWhatToInstallWithoutALoader() {
        if (!loaderIsReplaceable())
            QSKIP("The programs have a loader of their own.");
        Sandbox sandbox;
        sandbox.addFakeDriver();
        sandbox.addFakeDriver();
        // It is found before the system's, and cannot be loaded.
        sandbox.write("drivers/libOpenCL.so.1", "");
        sandbox.setVariable("LD_LIBRARY_PATH", sandbox.path("drivers"));
        const Outcome outcome = sandbox.run({"doctor", "--json"});
        const Run run = outcome.document();
        QCOMPARE(outcome.status, 3);
        VERIFY_IN(run, run.findings.size() == 1);
        VERIFY_MENTIONS(findingOf(run, "no-loader").message, "libOpenCL.so.1");
        VERIFY_MENTIONS(findingOf(run, "no-loader").advice, "ocl-icd-libopencl1");
    }

    void explainsAnEntryThatGivesNoDriver_data() {
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("words");
        QTest::newRow("a missing library") << QByteArray("libgone.so.1\n") << "driver-unloadable"
                                           << "No such file";
        QTest::newRow("not a library") << QByteArray("/etc/passwd\n") << "driver-unloadable"
                                       << "invalid ELF header";
        QTest::newRow("not a driver") << QByteArray("libm.so.6\n") << "driver-unloadable"
                                      << "no OpenCL driver";
        QTest::newRow("empty") << QByteArray(" \n") << "bad-registration"
                               << "names no library";
        QTest::newRow("UTF-16 without its mark") << QByteArray("l\0i\0b\0", 6) << "bad-registration"
                                                 << "not UTF-8";
    }

    void explainsAnEntryThatGivesNoDriver() {
        QFETCH(QByteArray, contents);
        QFETCH(QString, kind);
        QFETCH(QString, words);
        Sandbox sandbox;
        sandbox.addIcdFile(contents);
        sandbox.addDriver(RealDriver::Pocl);
        const Outcome outcome = sandbox.run({"devices", "--json"});
        const Run run = outcome.document();
        QCOMPARE(outcome.status, 0);
        QCOMPARE(run.devices.size(), 1U);
        VERIFY_MENTIONS(findingOf(run, kind.toStdString()).message, words);
        VERIFY_MENTIONS(run.drivers.at(0).problem, words);
        VERIFY_MENTIONS(run.drivers[0].origin, "00.icd");
    }

    void readsIcdFilesAsPeopleSaveThem_data() {
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<bool>("loaderTakesIt");
        QTest::newRow("no newline") << QByteArray("libpocl.so.2") << true;
        QTest::newRow("more lines") << QByteArray("libpocl.so.2\n\n# mine\n") << true;
        QTest::newRow("CR LF") << QByteArray("libpocl.so.2\r\n") << false;
        QTest::newRow("byte-order mark") << QByteArray("\xEF\xBB\xBFlibpocl.so.2\n") << false;
        QTest::newRow("UTF-16") << QByteArray(
                                       QStringEncoder(QStringEncoder::Utf16LE,
                                                      QStringEncoder::Flag::WriteBom)(u"libpocl.so.2\r\n"))
                                << false;
        QTest::newRow("white space") << QByteArray("\n  libpocl.so.2\t\n") << false;
    }

    void readsIcdFilesAsPeopleSaveThem() {
        QFETCH(QByteArray, contents);
        QFETCH(bool, loaderTakesIt);
        Sandbox sandbox;
        sandbox.addIcdFile(contents);
        const Run run = sandbox.run({"devices", "--json"}).document();
        QCOMPARE(run.devices.size(), 1U);
        QCOMPARE(run.drivers.at(0).library, "libpocl.so.2");
        QCOMPARE(hasFinding(run, "untidy-registration"), !loaderTakesIt);
        QCOMPARE(sandbox.run({"--list"}, QStandardPaths::findExecutable("clinfo")).output.contains("Device"),
                 loaderTakesIt);
    }

    void listsALibraryOnceHoweverOftenItIsRegistered() {
        Sandbox sandbox;
        const FakeDriver driver = sandbox.addFakeDriver();
        QVERIFY(QFile::link(driver.library, sandbox.path("drivers/libalias.so")));
        sandbox.addIcdFile(sandbox.path("drivers/libalias.so").toUtf8());
        sandbox.setVariable("LD_LIBRARY_PATH", sandbox.path("drivers"));
        sandbox.setVariable("OCL_ICD_FILENAMES", "libfake0.so");
        const Run run = sandbox.run({"devices", "--json"}).document();
        QCOMPARE(run.devices.size(), 1U);
        QCOMPARE(run.findings.size(), 2U);
        for (const Finding& finding : run.findings)
            VERIFY_MENTIONS(finding.message, "already registered by OCL_ICD_FILENAMES");
    }
};

QTEST_GUILESS_MAIN(InstallationTest)

} // namespace installation_test

#include "installation_test.moc"
