#include "support/linux/fault_checks.h"
#include "system/drivers/driver_obstacles.h"

#include <QDir>
#include <QTest>

#include <sys/stat.h>
#include <unistd.h>

namespace obstacles_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

/// Below a plain file, where not even root can make it.
QString impossibleFolder(const Sandbox& sandbox) {
    return sandbox.write("file", "") + "/cache";
}

} // namespace

class ObstaclesTest : public QObject {
    Q_OBJECT

private slots:
    void leadsWithTheCacheFolderWhenNoDeviceIsListed_data() {
        QTest::addColumn<QString>("variable");
        QTest::newRow("the driver's own") << "POCL_CACHE_DIR";
        QTest::newRow("the user's") << "XDG_CACHE_HOME";
    }

    void leadsWithTheCacheFolderWhenNoDeviceIsListed() {
        QFETCH(QString, variable);
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        const QString setting = variable + '=' + impossibleFolder(sandbox);
        const Outcome outcome = sandbox.run(
            {"-u", "POCL_CACHE_DIR", setting, programPath("clgauge"), "devices", "--json"}, "/usr/bin/env");
        const Run run = outcome.document();
        QCOMPARE(outcome.status, 3);
        VERIFY_IN(run, run.findings.at(0).kind == "folder-unwritable");
        QCOMPARE(run.findings[0].severity, Severity::Error);
        for (const Finding& finding : run.findings) {
            VERIFY_MENTIONS(finding.advice, variable);
            QVERIFY(finding.advice.find("pocl-opencl-icd") == std::string::npos);
        }
    }

    void leadsWithTheFolderWhenABuildFails_data() {
        QTest::addColumn<QString>("action");
        QTest::addColumn<QString>("kind");
        QTest::newRow("with an error") << "fail -11"
                                       << "build-failed";
        QTest::newRow("by ending the process") << "exit 1"
                                               << "driver-crashed";
    }

    void leadsWithTheFolderWhenABuildFails() {
        QFETCH(QString, action);
        QFETCH(QString, kind);
        Sandbox sandbox;
        sandbox.addFakeDriver("on clBuildProgram: " + action);
        sandbox.setVariable("TMPDIR", impossibleFolder(sandbox));
        const Run run = sandbox.run({"run", "--json", "--benchmark", "launch.latency"}).document();
        const std::string remedy = findingOf(run, "folder-unwritable").advice;
        VERIFY_MENTIONS(remedy, "TMPDIR");
        QVERIFY(findingOf(run, kind.toStdString()).advice.starts_with(remedy));
    }

    void neverAdvisesInstallingADriverThatIsInstalled() {
        NEEDS_DRIVER(RealDriver::Rusticl);
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Rusticl);
        sandbox.setVariable("RUSTICL_ENABLE", "");
        const Run run = sandbox.run({"devices", "--json"}).document();
        const std::string advice = findingOf(run, "no-device").advice;
        QVERIFY(advice.find("mesa-opencl-icd") == std::string::npos);
        QVERIFY(advice.find("ocl-icd-libopencl1") == std::string::npos);
        VERIFY_IN(run, !hasFinding(run, "folder-unwritable"));
        QVERIFY(QDir(sandbox.path("tmp")).isEmpty(QDir::Files | QDir::Hidden));
    }

    void namesEachKindOfDeviceFileOfWhichNoneOpens() {
        const Sandbox sandbox;
        QVERIFY(QDir(sandbox.path("")).mkdir("dri"));
        const auto setMode = [&](const char* name, mode_t mode) {
            return chmod(qPrintable(sandbox.path(name)), mode);
        };
        for (const char* name :
             {"kfd", "dri/renderD128", "nvidiactl", "nvidia0", "nvidia1", "nvidia-modeset"}) {
            sandbox.write(name, "");
            QCOMPARE(setMode(name, 0), 0);
        }
        QCOMPARE(setMode("nvidia1", 0666) + setMode("dri", 0755) + setMode("", 0755), 0);

        // Root may open anything.
        const uid_t user = geteuid();
        QCOMPARE(seteuid(user == 0 ? 65534 : user), 0);
        const std::vector<Finding> findings = deviceFileObstacles(sandbox.path("").toStdString());
        QCOMPARE(seteuid(user), 0);
        QCOMPARE(findings.size(), 3U);
        VERIFY_MENTIONS(findings[0].message + findings[0].advice, "/kfd", "read and write access");
        VERIFY_MENTIONS(findings[1].message, "/dri/renderD128");
        VERIFY_MENTIONS(findings[2].message, "/nvidiactl");
    }
};

QTEST_GUILESS_MAIN(ObstaclesTest)

} // namespace obstacles_test

#include "obstacles_test.moc"
