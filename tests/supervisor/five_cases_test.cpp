#include "support/linux/fault_checks.h"

#include <QTest>

#include <algorithm>

namespace five_cases_test {

using namespace clgauge;
using namespace clgauge::test;

/// The five situations that clgauge exists for, as docs/driver-faults.md letters them.
class FiveCasesTest : public QObject {
    Q_OBJECT

private slots:
    void a_skipsARefusedQueueModeWithTheDriversWordsAndRunsTheOthers() {
        Sandbox sandbox;
        sandbox.addFakeDriver("use macbook-cpu\nuse small-memory");
        const Outcome outcome = sandbox.run({"run", "--json", "--benchmark", "memory.read", "--queue",
                                             "out-of-order", "--queue", "in-order", "--queue", "multi:2"});
        const Run run = outcome.document();
        QCOMPARE(statusOf(run, "memory.read", QueueMode::unordered()), "skipped");
        VERIFY_MENTIONS(headlineOf(run, "memory.read", QueueMode::unordered()).reason, "CL_INVALID_VALUE");
        VERIFY_MENTIONS(headlineOf(keptRun(sandbox), "memory.read", QueueMode::unordered()).reason,
                        "Device does not support out-of-order execution");
        QCOMPARE(statusOf(run, "memory.read"), "ok");
        QCOMPARE(statusOf(run, "memory.read", QueueMode::multi(2)), "ok");
        QCOMPARE(outcome.status, 0);
    }

    void b_neverCallsOpenCl2OnAnOlderPlatform() {
        Sandbox sandbox;
        const FakeDriver driver = sandbox.addFakeDriver("use macbook-cpu\nuse small-memory\ntrace");
        const Run run = sandbox.run({"run", "--json", "--benchmark", "transfer.to-device"}).document();
        QCOMPARE(statusOf(run, "transfer.to-device"), "ok");
        QVERIFY(driver.count("call clCreateCommandQueue") > 0);
        const auto svm = std::find_if(run.results.begin(), run.results.end(), [](const Result& result) {
            return textOf(result.parameters, "memory") == "svm";
        });
        QVERIFY(svm != run.results.end());
        QCOMPARE(svm->status, Status::Skipped);
        VERIFY_MENTIONS(svm->reason, "2.0");

        const Run probed = sandbox.run({"doctor", "--json"}).document();
        QVERIFY(!probed.devices.at(0).claims.empty());
        VERIFY_IN(probed, !hasFinding(probed, "driver-crashed"));
    }

    void c_decidesForEachPlatform() {
        Sandbox sandbox;
        const FakeDriver driver = sandbox.addFakeDriver(
            "use adreno\nuse macbook-cpu\nuse clover\n"
            "platform\nlacks clCreateCommandQueue\nlacks clCreateImage2D\ndevice\nall\nuse small-memory");
        const Run run =
            sandbox.run({"run", "--json", "--benchmark", "launch.latency", "--benchmark", "memory.image"})
                .document();
        QCOMPARE(run.devices.size(), 4U);
        for (std::size_t device = 0; device < run.devices.size(); ++device) {
            VERIFY_IN(run, statusOf(run, "launch.latency", {}, device) == "ok");
            VERIFY_IN(run, statusOf(run, "memory.image", {}, device) == "ok");
        }
    }

    void d_namesTheKernelsLimitBesideTheDevices() {
        Sandbox sandbox;
        sandbox.addFakeDriver("use macbook-cpu\nuse small-memory");
        const Device device = sandbox.run({"info", "--json"}).document().devices.at(0);
        QCOMPARE(numberOf(device.properties, "CL_DEVICE_MAX_WORK_GROUP_SIZE"), 1024U);
        QCOMPARE(device.kernel.value().maxGroupSize, 128U);

        const Run run = sandbox
                            .run({"run", "--json", "--benchmark", "memory.read", "--local-size", "256",
                                  "--local-size", "128"})
                            .document();
        QCOMPARE(headlineOf(run, "memory.read").localSize, LocalSize{128});
        QCOMPARE(statusOf(run, "memory.read"), "ok");
        const Result& tooLarge = run.results.at(0);
        QCOMPARE(tooLarge.status, Status::Skipped);
        VERIFY_MENTIONS(tooLarge.reason, "256", "1024", "128", "CL_KERNEL_WORK_GROUP_SIZE");
    }

    void e_listsWorkingDevicesBesideEmptyAndBrokenPlatforms() {
        Sandbox sandbox;
        sandbox.addFakeDriver("platform\nCL_PLATFORM_NAME Empty\n"
                              "platform\nCL_PLATFORM_NAME Broken\non clGetDeviceIDs: crash\ndevice\n"
                              "platform\nCL_PLATFORM_NAME Processors only\ndevice\nCL_DEVICE_NAME Processor");
        sandbox.addDriver(RealDriver::Pocl);
        const Outcome outcome = sandbox.run({"devices", "--json"});
        const Run run = outcome.document();
        QCOMPARE(outcome.status, 0);
        QCOMPARE(run.devices.size(), 2U);
        QCOMPARE(run.devices[0].name, "Processor");
        QCOMPARE(run.platforms.size(), 4U);
        VERIFY_MENTIONS(run.platforms[0].problem, "CL_DEVICE_NOT_FOUND");
        VERIFY_MENTIONS(run.platforms[1].problem, "crashed");
        VERIFY_MENTIONS(findingOf(run, "driver-crashed").message, "libfake0.so", "clGetDeviceIDs", "SIGSEGV");
        VERIFY_MENTIONS(sandbox.run({"devices"}).output.toStdString(), "Empty", "Broken", "Processor");
    }
};

QTEST_GUILESS_MAIN(FiveCasesTest)

} // namespace five_cases_test

#include "five_cases_test.moc"
