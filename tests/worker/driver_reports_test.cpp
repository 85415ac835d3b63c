#include "support/linux/fault_checks.h"

#include <QTest>

#include <algorithm>
#include <set>

namespace driver_reports_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

Outcome measureOn(const QString& script, const QStringList& options) {
    Sandbox sandbox;
    sandbox.addFakeDriver("use small-memory\n" + script);
    return sandbox.run(QStringList{"run", "--json"} + options);
}

/// Devices without a UUID, at 02:00.0 by one of the three queries.
QString amdAt() {
    return "device\nCL_DEVICE_TYPE 4\nCL_DEVICE_EXTENSIONS cl_amd_device_attribute_query\n"
           "CL_DEVICE_TOPOLOGY_AMD 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 2 0 0\n";
}

QString nvidiaAt() {
    return "device\nCL_DEVICE_EXTENSIONS cl_nv_device_attribute_query\n0x4008 2\n0x4009 0\n";
}

QString khronosAt(int domain) {
    return QString("device\nCL_DEVICE_EXTENSIONS cl_khr_pci_bus_info\nCL_DEVICE_PCI_BUS_INFO_KHR %1 2 0 0\n")
        .arg(domain);
}

Run listed(const QString& script) {
    Sandbox sandbox;
    sandbox.addFakeDriver(script);
    return sandbox.run({"devices", "--json"}).document();
}

} // namespace

class DriverReportsTest : public QObject {
    Q_OBJECT

private slots:
    void takesAnAddressForProofOnlyWhereItIsUnambiguous_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("duplicates");
        const QString next = "platform\n";
        const QString uuid = "CL_DEVICE_EXTENSIONS cl_khr_pci_bus_info cl_khr_device_uuid\n"
                             "CL_DEVICE_UUID_KHR 7 7 7 7 7 7 7 7 7 7 7 7 7 7 7 7\n";
        QTest::newRow("AMD's has no domain") << amdAt().repeated(4) << 0;
        QTest::newRow("NVIDIA's domain is refused") << nvidiaAt().repeated(2) << 0;
        QTest::newRow("the domain is given as zero") << khronosAt(0).repeated(2) << 0;
        QTest::newRow("one UUID at two addresses") << khronosAt(0) + uuid + khronosAt(1) + uuid << 0;
        QTest::newRow("it fits two of another platform") << amdAt() + next + khronosAt(0) + khronosAt(1) << 0;
        QTest::newRow("it fits another vendor's")
            << amdAt() + next + khronosAt(0) + "CL_DEVICE_VENDOR_ID 1" << 0;
        QTest::newRow("it fits one of another platform") << amdAt() + next + khronosAt(1) << 1;
    }

    void takesAnAddressForProofOnlyWhereItIsUnambiguous() {
        QFETCH(QString, script);
        QFETCH(int, duplicates);
        const Run run = listed("platform\n" + script);
        std::set<std::string> ids;
        for (const Device& device : run.devices) {
            ids.insert(device.id);
            duplicates -= device.duplicateOf.empty() ? 0 : 1;
        }
        QCOMPARE(duplicates, 0);
        QCOMPARE(ids.size(), static_cast<std::size_t>(script.count("device\n")));
    }

    void measuresEveryDeviceAtOneAddressAndInventsNoDomain() {
        const Run run =
            measureOn("platform\n" + amdAt().repeated(2), {"--benchmark", "launch.latency"}).document();
        QCOMPARE(textOf(run.devices.at(1).properties, "CL_DEVICE_TOPOLOGY_AMD"), "02:00.0");
        QCOMPARE(statusOf(run, "launch.latency", {}, 1), "ok");
        VERIFY_IN(run, !hasFinding(run, "duplicate-device"));
    }

    void timesAWholeCurveOnTheHostWhenItsEventsAreTooShort_data() {
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("benchmark");
        QTest::addColumn<QString>("memory");
        QTest::newRow("writing") << "clEnqueueWriteBuffer"
                                 << "transfer.to-device"
                                 << "pinned";
        QTest::newRow("one direction of two") << "clEnqueueReadBuffer"
                                              << "transfer.both"
                                              << "pinned";
        QTest::newRow("shared memory") << "clEnqueueSVMMemcpy"
                                       << "transfer.to-host"
                                       << "svm";
    }

    void timesAWholeCurveOnTheHostWhenItsEventsAreTooShort() {
        QFETCH(QString, call);
        QFETCH(QString, benchmark);
        QFETCH(QString, memory);
        // A kernel of known length shows the timer to be right, whatever the load.
        const Run run =
            measureOn(QString("on clEnqueueNDRangeKernel about spin: take 20\non %1: claim 882").arg(call),
                      {"--benchmark", benchmark})
                .document();
        int points = 0;
        for (const Result& result : run.results) {
            if (textOf(result.parameters, "memory") != memory.toStdString())
                continue;
            ++points;
            QCOMPARE(result.timer, Timer::Host);
            QCOMPARE(std::count(result.marks.begin(), result.marks.end(), Mark::TimerDistrusted), 1);
            QVERIFY(result.events.empty());
        }
        QVERIFY(points >= 5);
        VERIFY_MENTIONS(findingOf(run, "timer-transfers").message, call, "host's clock");
    }

    void widensALaunchUntilTheRateStopsRising() {
        constexpr double width = 32768;
        const Run run = measureOn("CL_DEVICE_TYPE 4\nCL_DEVICE_MAX_COMPUTE_UNITS 1\nwidth 32768\n"
                                  "on clEnqueueNDRangeKernel about spin: take 20\non clEnqueueNDRangeKernel "
                                  "about add_: take 13",
                                  {"--benchmark", "memory.atomics", "--local-size", "64"})
                            .document();
        QCOMPARE(run.results.size(), 3U);
        // Each work-item makes 16 additions a round. Those in local memory begin with 16 rounds, which PoCL
        // is too slow to run at the full width.
        VERIFY_IN(run, headlineOf(run, "memory.atomics").work.operations >= 16 * width);
        VERIFY_IN(run, run.results.back().work.operations >= 16 * 16 * 64);
        VERIFY_MENTIONS(findingOf(run, "launch-widened").advice, "CL_DEVICE_MAX_COMPUTE_UNITS");
    }

    void retriesARefusedGroupSmaller_data() {
        QTest::addColumn<QString>("rule");
        QTest::addColumn<QString>("benchmark");
        QTest::addColumn<QString>("size");
        QTest::addColumn<int>("largest");
        QTest::newRow("tuned") << "above 128: fail -5"
                               << "memory.copy"
                               << "auto" << 128;
        QTest::newRow("helper kernels") << "above 128: fail -5"
                                        << "memory.copy"
                                        << "64" << 64;
        QTest::newRow("swept") << "above 128: fail -5"
                               << "launch.latency"
                               << "sweep" << 128;
        QTest::newRow("no size to choose") << "above 128: fail -5"
                                           << "launch.rate"
                                           << "auto" << 128;
        QTest::newRow("below every likely size") << "about stencil above 16: fail -54"
                                                 << "kernel.stencil"
                                                 << "auto" << 16;
    }

    void retriesARefusedGroupSmaller() {
        QFETCH(QString, rule);
        QFETCH(QString, benchmark);
        QFETCH(QString, size);
        QFETCH(int, largest);
        const Outcome outcome =
            measureOn("CL_DEVICE_TYPE 4\nCL_KERNEL_WORK_GROUP_SIZE 256\non clEnqueueNDRangeKernel " + rule,
                      {"--benchmark", benchmark, "--local-size", size});
        const Run run = outcome.document();
        VERIFY_IN(run, statusOf(run, benchmark.toStdString()) == "ok");
        QVERIFY(itemsIn(headlineOf(run, benchmark.toStdString()).localSize) <=
                static_cast<std::size_t>(largest));
        VERIFY_MENTIONS(findingOf(run, "group-refused").message, "smaller groups");
        QCOMPARE(outcome.status, 0);
    }

    void skipsAChosenSizeThatIsRefused() {
        const Outcome outcome = measureOn("on clEnqueueNDRangeKernel above 128: fail -5",
                                          {"--benchmark", "launch.latency", "--local-size", "256"});
        const Run run = outcome.document();
        VERIFY_IN(run, statusOf(run, "launch.latency") == "skipped");
        VERIFY_MENTIONS(headlineOf(run, "launch.latency").reason, "local size 256", "CL_OUT_OF_RESOURCES");
        QCOMPARE(outcome.status, 0);
    }

    void skipsWhatWasNeverAdvertisedHoweverItFails_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("benchmark");
        QTest::addColumn<bool>("dies");
        QTest::newRow("double") << "on clBuildProgram about double: crash"
                                << "compute.fp64" << true;
        QTest::newRow("half") << "on clBuildProgram about half: abort"
                              << "compute.fp16" << true;
        QTest::newRow("at its launch") << "on clEnqueueNDRangeKernel about chains: fail -45"
                                       << "compute.fp64" << false;
    }

    void skipsWhatWasNeverAdvertisedHoweverItFails() {
        QFETCH(QString, script);
        QFETCH(QString, benchmark);
        QFETCH(bool, dies);
        const Outcome outcome = measureOn(
            "CL_DEVICE_EXTENSIONS cl_khr_icd\nCL_DEVICE_DOUBLE_FP_CONFIG 0\nCL_DEVICE_HALF_FP_CONFIG 0\n" +
                script,
            {"--benchmark", benchmark, "--benchmark", "launch.latency"});
        const Run run = outcome.document();
        VERIFY_IN(run, statusOf(run, benchmark.toStdString()) == "skipped");
        VERIFY_MENTIONS(headlineOf(run, benchmark.toStdString()).reason, "does not advertise");
        QCOMPARE(statusOf(run, "launch.latency"), "ok");
        QCOMPARE(outcome.status, 0);
        if (dies)
            QCOMPARE(findingOf(run, "driver-crashed").severity, Severity::Note);
    }

    void skipsAnUnadvertisedQueueThatKillsTheDriver() {
        const Outcome outcome =
            measureOn("CL_DEVICE_QUEUE_PROPERTIES 2\non clCreateCommandQueue* about out-of-order: crash",
                      {"--benchmark", "launch.latency", "--queue", "out-of-order"});
        QCOMPARE(outcome.document().results.at(0).status, Status::Skipped);
        QCOMPARE(outcome.status, 0);
    }

    void advisesOnlyWhatExistsAfterABuildWithoutALog_data() {
        QTest::addColumn<QString>("printed");
        QTest::newRow("in silence") << "";
        QTest::newRow("with a word") << "cannot map the code object";
    }

    void advisesOnlyWhatExistsAfterABuildWithoutALog() {
        QFETCH(QString, printed);
        const Outcome outcome = measureOn(QString("on clBuildProgram: print %1; fail -6").arg(printed),
                                          {"--benchmark", "memory.read", "--verbose"});
        const std::string advice = findingOf(outcome.document(), "build-failed").advice;
        QVERIFY(advice.find("build log") == std::string::npos);
        QCOMPARE(advice.find("details") == std::string::npos, printed.isEmpty());
        VERIFY_MENTIONS(advice, "clgauge explain -6");
        // The finding's details come before the driver's whole log.
        VERIFY_MENTIONS(outcome.messages.section("Output of", 0, 0).toStdString(), printed);
    }

    void tunesAUsersKernelBelowTheSizesThatAreRefused() {
        Sandbox sandbox;
        sandbox.addFakeDriver(
            "CL_DEVICE_TYPE 4\nCL_KERNEL_WORK_GROUP_SIZE 256\non clEnqueueNDRangeKernel above 128: fail -5");
        sandbox.write("k.cl", "kernel void k(global int* out) { out[get_global_id(0)] = -1; }");
        const Outcome outcome = sandbox.run({"kernel", "k.cl", "--global", "256", "--json"});
        VERIFY_IN(outcome.document(), statusOf(outcome.document(), "user.k") == "ok");
        QCOMPARE(outcome.status, 0);
    }
};

QTEST_GUILESS_MAIN(DriverReportsTest)

} // namespace driver_reports_test

#include "driver_reports_test.moc"
