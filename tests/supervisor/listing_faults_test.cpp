#include "supervisor/supervisor.h"
#include "support/linux/fault_checks.h"

#include <QJsonDocument>
#include <QStandardPaths>
#include <QTest>

namespace listing_faults_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

const QString healthy = "CL_DEVICE_NAME Healthy";

Run listDevices(const Sandbox& sandbox) {
    return sandbox.run({"devices", "--json", "--deadline", patience}).document();
}

} // namespace

class ListingFaultsTest : public QObject {
    Q_OBJECT

private slots:
    void namesABrokenDriverAndListsTheOthers_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("words");
        QTest::newRow("crash in the list") << "on clGetPlatformIDs: crash"
                                           << "driver-crashed"
                                           << "clGetPlatformIDs";
        QTest::newRow("abort on loading") << "on load: print no GPU; abort"
                                          << "driver-crashed"
                                          << "SIGABRT";
        QTest::newRow("exit") << "on clGetPlatformIDs: exit 0"
                              << "driver-crashed"
                              << "exit status 0";
        QTest::newRow("hang") << "on clGetPlatformIDs: linger; hang"
                              << "driver-hung"
                              << "clGetPlatformIDs";
        QTest::newRow("no platform") << "on clGetPlatformIDs: fail -1001"
                                     << "driver-empty"
                                     << "no platform";
    }

    void namesABrokenDriverAndListsTheOthers() {
        QFETCH(QString, script);
        QFETCH(QString, kind);
        QFETCH(QString, words);
        Sandbox sandbox;
        const FakeDriver broken = sandbox.addFakeDriver(script);
        sandbox.addFakeDriver(healthy);
        const Outcome outcome = sandbox.run({"devices", "--json", "--deadline", patience});
        const Run run = outcome.document();
        QCOMPARE(outcome.status, 0);
        QCOMPARE(deviceNames(run), QStringList{"Healthy"});
        const Finding& finding = findingOf(run, kind.toStdString());
        VERIFY_MENTIONS(finding.message, "libfake0.so", words);
        QCOMPARE(finding.driver, "libfake0.so");
        QVERIFY(!finding.advice.empty());
        QVERIFY(broken.count("loaded") <= 2);
    }

    void showsTheOthersWhileOneDriverHangs() {
        Sandbox sandbox;
        sandbox.addFakeDriver("on clGetPlatformIDs: hang");
        sandbox.addFakeDriver(healthy);
        sandbox.enter();
        Supervisor supervisor(
            {.worker = programPath("clgauge-worker").toStdString(), .deadline = std::chrono::hours(1)});
        QStringList seen;
        supervisor.discover([&](const Run& run, const Progress&) {
            seen = deviceNames(run);
            supervisor.stop();
        });
        QCOMPARE(seen, QStringList{"Healthy"});
    }

    void loadsEachDriverAlone() {
        Sandbox sandbox;
        sandbox.addFakeDriver("crash-in-company\nCL_DEVICE_NAME One");
        sandbox.addFakeDriver("crash-in-company\nCL_DEVICE_NAME Two");
        QCOMPARE(sandbox.run({"--list"}, QStandardPaths::findExecutable("clinfo")).status, -1);
        const Run run = listDevices(sandbox);
        QCOMPARE(deviceNames(run), (QStringList{"One", "Two"}));
        VERIFY_IN(run, run.findings.empty());
    }

    void inspectsInTheWorkerThatListed() {
        Sandbox sandbox;
        const FakeDriver driver = sandbox.addFakeDriver();
        QVERIFY(sandbox.run({"info", "--json"}).document().devices.at(0).kernel);
        QCOMPARE(driver.count("loaded"), 1);
    }

    void opensADriverDirectlyWhenItCrashesTheLoader() {
        Sandbox sandbox;
        sandbox.addFakeDriver("on clGetPlatformInfo about CL_PLATFORM_EXTENSIONS: crash");
        const Run run = sandbox.run({"run", "--json", "--benchmark", "launch.latency"}).document();
        QVERIFY(run.drivers.at(0).direct);
        QCOMPARE(run.platforms.at(0).properties.at("CL_PLATFORM_EXTENSIONS").error, "crashed");
        QCOMPARE(statusOf(run, "launch.latency"), "ok");
    }

    void marksDuplicatesByHardwareAndNeverByName_data() {
        QTest::addColumn<QString>("second");
        QTest::addColumn<bool>("isDuplicate");
        const QString noUuid = "CL_DEVICE_EXTENSIONS cl_khr_pci_bus_info\n";
        QTest::newRow("the same UUID") << "CL_DEVICE_NAME Another name" << true;
        QTest::newRow("the same PCI address") << noUuid << true;
        QTest::newRow("another PCI address") << noUuid + "CL_DEVICE_PCI_BUS_INFO_KHR 0 1 0 0" << false;
        QTest::newRow("a partition") << "CL_DEVICE_UUID_KHR 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2" << false;
        QTest::newRow("only the same name") << "CL_DEVICE_EXTENSIONS cl_khr_fp64" << false;
    }

    void marksDuplicatesByHardwareAndNeverByName() {
        QFETCH(QString, second);
        QFETCH(bool, isDuplicate);
        Sandbox sandbox;
        sandbox.addFakeDriver("use h100");
        sandbox.addFakeDriver("use h100\n" + second);
        const Run run = listDevices(sandbox);
        QCOMPARE(run.devices.at(1).duplicateOf, isDuplicate ? run.devices[0].id : "");
        QCOMPARE(hasFinding(run, "duplicate-device"), isDuplicate);
    }

    void showsAnOddVersionAsGivenAndAssumesTheLowest_data() {
        QTest::addColumn<QString>("version");
        QTest::newRow("off the form") << "coprthr-1.6 (3.0)";
        QTest::newRow("empty") << "";
    }

    void showsAnOddVersionAsGivenAndAssumesTheLowest() {
        QFETCH(QString, version);
        Sandbox sandbox;
        sandbox.addFakeDriver(QString("CL_PLATFORM_VERSION %1\nCL_DEVICE_VERSION %1").arg(version));
        const Run run = sandbox.run({"run", "--json", "--benchmark", "launch.latency"}).document();
        QVERIFY(run.platforms.at(0).properties.at("CL_PLATFORM_VERSION").value ==
                PropertyValue(version.toStdString()));
        QCOMPARE(statusOf(run, "launch.latency"), "ok");
    }

    void cleansStrings_data() {
        QTest::addColumn<QString>("given");
        QTest::addColumn<QString>("shown");
        QTest::newRow("spaces") << R"(\x20\x20Padded\x20\x20)"
                                << "Padded";
        QTest::newRow("NULs") << R"(Padded\x00\x00\x00)"
                              << "Padded";
        QTest::newRow("Latin-1") << R"(Brand\xae X)"
                                 << "Brand\uFFFD X";
    }

    void cleansStrings() {
        QFETCH(QString, given);
        QFETCH(QString, shown);
        Sandbox sandbox;
        sandbox.addFakeDriver("CL_DEVICE_NAME " + given);
        QCOMPARE(deviceNames(listDevices(sandbox)), QStringList{shown});
    }

    void readsNoGarbageFromAShortAnswer() {
        Sandbox sandbox;
        sandbox.addFakeDriver(
            R"(on clGetDeviceInfo about CL_DEVICE_LOCAL_MEM_SIZE: answer \x00\x80\x00\x00)");
        QCOMPARE(numberOf(listDevices(sandbox).devices.at(0).properties, "CL_DEVICE_LOCAL_MEM_SIZE"), 32768U);
    }

    void losesOnlyThePropertyThatGoesWrong_data() {
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("action");
        QTest::addColumn<QString>("error");
        QTest::newRow("an error") << "CL_DEVICE_MAX_CLOCK_FREQUENCY"
                                  << "fail -30"
                                  << "CL_INVALID_VALUE";
        QTest::newRow("a crash") << "CL_DEVICE_MAX_CLOCK_FREQUENCY"
                                 << "crash"
                                 << "crashed";
        QTest::newRow("a hang") << "CL_DEVICE_MAX_CLOCK_FREQUENCY"
                                << "hang"
                                << "hung";
        QTest::newRow("a crash in the name") << "CL_DEVICE_NAME"
                                             << "crash"
                                             << "crashed";
        QTest::newRow("an absurd size") << "CL_DEVICE_VENDOR"
                                        << "size 1099511627776"
                                        << "";
    }

    void losesOnlyThePropertyThatGoesWrong() {
        QFETCH(QString, query);
        QFETCH(QString, action);
        QFETCH(QString, error);
        Sandbox sandbox;
        sandbox.addFakeDriver("use small-memory");
        sandbox.addFakeDriver(
            QString("use small-memory\non clGetDeviceInfo about %1: %2").arg(query, action));
        Run run = listDevices(sandbox);
        Properties& sound = run.devices.at(0).properties;
        Properties& hurt = run.devices.at(1).properties;
        const Property lost = hurt.at(query.toStdString());
        QVERIFY(!lost.error.empty());
        VERIFY_MENTIONS(lost.error, error);
        QVERIFY(!run.devices[1].name.empty());
        for (Properties* properties : {&sound, &hurt}) {
            properties->erase(query.toStdString());
            properties->erase("CL_DEVICE_MAX_CLOCK_FREQUENCY");
        }
        QVERIFY(sound == hurt);
    }

    void givesUpOnADeviceThatCrashesInEveryQueryAndListsTheNext() {
        Sandbox sandbox;
        const FakeDriver driver =
            sandbox.addFakeDriver("platform\ndevice\non clGetDeviceInfo: crash\ndevice\n" + healthy);
        const Run run = listDevices(sandbox);
        QVERIFY(deviceNames(run).contains("Healthy"));
        QVERIFY(driver.count("loaded") <= 8);
        VERIFY_IN(run, run.findings.size() <= 8);
    }

    void keepsWhatADriverPrintsOutOfTheJson() {
        Sandbox sandbox;
        sandbox.addFakeDriver("on load: print arm_release_ver: g13p0\n"
                              "on clGetDeviceIDs call 1: flood 3000000\n"
                              R"(on clFinish call 1: print {"type":"done"})");
        const Outcome outcome = sandbox.run({"run", "--json", "--benchmark", "launch.latency"});
        QVERIFY(QJsonDocument::fromJson(outcome.output.toUtf8()).isObject());
        const Run run = keptRun(sandbox);
        QCOMPARE(statusOf(run, "launch.latency"), "ok");
        VERIFY_MENTIONS(run.drivers.at(0).log, "arm_release_ver");
        QVERIFY(run.drivers[0].log.size() <= 16384);
    }
};

QTEST_GUILESS_MAIN(ListingFaultsTest)

} // namespace listing_faults_test

#include "listing_faults_test.moc"
