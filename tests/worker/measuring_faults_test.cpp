#include "support/linux/fault_checks.h"

#include <QTest>

#include <algorithm>

namespace measuring_faults_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

/// Runs the benchmarks on a fake device with little memory.
struct Measurement {
    Sandbox sandbox;
    FakeDriver driver;

    explicit Measurement(const QString& script)
        : driver(sandbox.addFakeDriver("use small-memory\n" + script)) {}

    Outcome run(const QStringList& benchmarks, QStringList options = {}) const {
        options = QStringList{"run", "--json"} + options;
        for (const QString& benchmark : benchmarks)
            options << "--benchmark" << benchmark;
        return sandbox.run(options);
    }
};

const QStringList oneSize{"--local-size", "4"};

/// Every launch of queue.overlap takes this long, so its eight have a known duration whatever the load.
const QString knownDuration = "on clEnqueueNDRangeKernel about spin: take 5\n";
constexpr double batchNanoseconds = 8 * 5e6;

Run overlapInOrder(const QString& script) {
    return Measurement(knownDuration + script).run({"queue.overlap"}, {"--queue", "in-order"}).document();
}

/// The figure as a share of the true one.
double accuracyOf(const Result& result) {
    return result.value.value() / (result.work.operations / batchNanoseconds);
}

} // namespace

class MeasuringFaultsTest : public QObject {
    Q_OBJECT

private slots:
    void usesTheHostsClockWhenTheTimerIsBad_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("kind");
        QTest::newRow("42 times too small") << "use apple-m1"
                                            << "timer-scale";
        QTest::newRow("8% too small") << "timer-scale 0.92"
                                      << "timer-scale";
        QTest::newRow("1000 times too large") << "timer-scale 1000"
                                              << "timer-scale";
        QTest::newRow("all zero") << "timer-scale 0"
                                  << "timer-absent";
        QTest::newRow("not available") << "on clGetEventProfilingInfo: fail -7"
                                       << "timer-absent";
        QTest::newRow("in ticks of 15.6 ms") << "timer-step 15625000"
                                             << "timer-coarse";
        QTest::newRow("profiling refused") << "on clCreateCommandQueue* about profiling: fail -35"
                                           << "profiling-refused";
    }

    void usesTheHostsClockWhenTheTimerIsBad() {
        QFETCH(QString, script);
        QFETCH(QString, kind);
        // Rules that come before a profile's devices hold for them too.
        const Run run = overlapInOrder(script);
        const Result& result = headlineOf(run, "queue.overlap");
        QCOMPARE(result.timer, Timer::Host);
        QVERIFY(hasMark(result, Mark::TimerDistrusted));
        QVERIFY(result.events.empty());
        // Load can only lengthen the host's times.
        VERIFY_IN(run, accuracyOf(result) <= 1 && accuracyOf(result) > 0.1);
        VERIFY_MENTIONS(findingOf(run, kind.toStdString()).message, "libfake0.so", "host's clock");
    }

    void takesAKernelThatCannotBeCreatedForOneThatDidNotCompile() {
        const QString late = "on clCreateKernel about chains: fail -48\n";
        const Outcome outcome =
            Measurement(late + "use apple-m1\nCL_DEVICE_DOUBLE_FP_CONFIG 0").run({"compute.fp64"});
        VERIFY_IN(outcome.document(), statusOf(outcome.document(), "compute.fp64") == "skipped");
        QCOMPARE(outcome.status, 0);

        const Run advertised = Measurement(late).run({"compute.fp64"}).document();
        VERIFY_MENTIONS(findingOf(advertised, "build-failed").message, "clCreateKernel");
    }

    void keepsEndMinusStartWhenSubmitComesAfterStart() {
        const Run run = overlapInOrder("timer-submits-late");
        const Result& result = headlineOf(run, "queue.overlap");
        QCOMPARE(result.timer, Timer::Device);
        QVERIFY(!result.events.empty());
        for (const Event& event : result.events) {
            QCOMPARE((event.ended - event.started).count(), 5'000'000);
            QVERIFY(event.queued && !event.submitted);
        }
        VERIFY_IN(run, hasFinding(run, "timer-order"));
    }

    void rejectsAndCountsSamplesWithImpossibleTimes() {
        const Run run =
            overlapInOrder("on clGetEventProfilingInfo about CL_PROFILING_COMMAND_END every 41: garbage");
        const Result& result = headlineOf(run, "queue.overlap");
        QCOMPARE(result.timer, Timer::Device);
        QVERIFY(result.rejectedSamples > 0);
        VERIFY_IN(run, accuracyOf(result) <= 1 && accuracyOf(result) > 0.1);
    }

    void givesNoFigureForWorkThatWasNotDone_data() {
        QTest::addColumn<QString>("benchmark");
        QTest::addColumn<QString>("script");
        QTest::newRow("no kernel runs") << "memory.read"
                                        << "on clEnqueueNDRangeKernel: skip";
        QTest::newRow("the timed kernel does not run") << "compute.fp32"
                                                       << "on clEnqueueNDRangeKernel about chains: skip";
        QTest::newRow("it stops running") << "queue.overlap"
                                          << "on clEnqueueNDRangeKernel about spin from 200: skip";
        QTest::newRow("half of it runs") << "memory.read"
                                         << "on clEnqueueNDRangeKernel about read_sum: half";
        QTest::newRow("it computes wrongly") << "memory.read"
                                             << "on clEnqueueNDRangeKernel about read_sum: garbage";
        QTest::newRow("nothing is transferred") << "transfer.to-host"
                                                << "on clEnqueueReadBuffer: skip";
        QTest::newRow("a byte is damaged") << "transfer.to-host"
                                           << "on clEnqueueReadBuffer: garbage";
    }

    void givesNoFigureForWorkThatWasNotDone() {
        QFETCH(QString, benchmark);
        QFETCH(QString, script);
        const Outcome outcome = Measurement(script).run({benchmark}, {"--queue", "in-order"});
        const Run run = outcome.document();
        VERIFY_IN(run, statusOf(run, benchmark.toStdString()) == "wrong");
        VERIFY_MENTIONS(findingOf(run, "wrong-result").message, benchmark, "no figure");
        QCOMPARE(outcome.status, 1);
    }

    void losesOnlyTheCaseThatMeetsTheFault_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("how");
        QTest::newRow("the compiler crashes on a type") << "on clBuildProgram about double: crash"
                                                        << "crashed"
                                                        << "driver-crashed"
                                                        << "clBuildProgram"
                                                        << "SIGSEGV";
        QTest::newRow("the compiler aborts") << "on clBuildProgram about double: abort"
                                             << "crashed"
                                             << "driver-crashed"
                                             << "clBuildProgram"
                                             << "SIGABRT";
        QTest::newRow("the compiler hangs") << "on clBuildProgram about double: hang"
                                            << "timeout"
                                            << "driver-hung"
                                            << "clBuildProgram"
                                            << "no answer";
        QTest::newRow("the driver exits") << "on clCreateContext once: exit 1"
                                          << "crashed"
                                          << "driver-crashed"
                                          << "clCreateContext"
                                          << "exit status 1";
        QTest::newRow("no context") << "on clCreateContext once: fail -2"
                                    << "failed"
                                    << "device-unusable"
                                    << "clCreateContext"
                                    << "CL_DEVICE_NOT_AVAILABLE";
        QTest::newRow("a watchdog reset") << "on clFinish call 20 once: wedge; fail -5"
                                          << "failed"
                                          << "call-failed"
                                          << "clFinish"
                                          << "CL_OUT_OF_RESOURCES";
        QTest::newRow("an unknown error") << "on clFinish call 20 once: fail -9999"
                                          << "failed"
                                          << "call-failed"
                                          << "clFinish"
                                          << "-9999";
    }

    void losesOnlyTheCaseThatMeetsTheFault() {
        QFETCH(QString, script);
        QFETCH(QString, status);
        QFETCH(QString, kind);
        QFETCH(QString, call);
        QFETCH(QString, how);
        const Measurement measurement("CL_DRIVER_VERSION 7.7\n" + script);
        const Outcome outcome = measurement.run({"compute.fp64", "launch.latency"},
                                                {"--deadline", status == "timeout" ? patience : "60"});
        const Run run = outcome.document();
        VERIFY_IN(run, statusOf(run, "compute.fp64") == status);
        VERIFY_IN(run, statusOf(run, "launch.latency") == "ok");
        const Finding& finding = findingOf(run, kind.toStdString());
        VERIFY_MENTIONS(finding.message, "libfake0.so", "7.7", call, how, "new worker");
        QCOMPARE(finding.call, call.toStdString());
        QCOMPARE(finding.device, run.devices.at(0).id);
        QVERIFY(!finding.advice.empty());
        QCOMPARE(measurement.driver.count("fault"), 1);
        QCOMPARE(outcome.status, 1);
    }

    void stopsTryingADeviceThatKeepsHanging() {
        const Measurement measurement("on clCreateContext: hang");
        const Run run = measurement.run({}, {"--deadline", "2"}).document();
        QCOMPARE(measurement.driver.count("fault"), 3);
        QCOMPARE(run.results.back().status, Status::Skipped);
        VERIFY_MENTIONS(run.results.back().reason, "hung");
    }

    void measuresWithGroupsOfOneItem() {
        const Run run = Measurement("CL_KERNEL_WORK_GROUP_SIZE 1\nCL_DEVICE_MAX_WORK_GROUP_SIZE 1024\n"
                                    "CL_DEVICE_MAX_WORK_ITEM_SIZES 1024 1 1\nlaunch-limit 1")
                            .run({})
                            .document();
        QCOMPARE(statusOf(run, "compute.fp32"), "ok");
        QCOMPARE(statusOf(run, "memory.read"), "ok");
        for (const Result& result : run.results)
            VERIFY_IN(run, !wentWrong(result.status));
    }

    void stillInspectsWhenTheCompilerFailsOnEverything() {
        const Measurement measurement(
            "on clBuildProgram: fail -11\nCL_PROGRAM_BUILD_LOG fatal error: clc.h is missing");
        const Device device = measurement.sandbox.run({"info", "--json"}).document().devices.at(0);
        QVERIFY(numberOf(device.properties, "CL_DEVICE_MAX_WORK_GROUP_SIZE"));
        VERIFY_MENTIONS(device.kernelProblem, "did not compile");
        VERIFY_MENTIONS(measurement.sandbox.run({"info", "--verbose"}).messages.toStdString(),
                        "clc.h is missing");

        const Run run = measurement.run({"memory.read"}).document();
        QCOMPARE(statusOf(run, "memory.read"), "failed");
        QCOMPARE(findingOf(run, "build-failed").error, "CL_BUILD_PROGRAM_FAILURE");
        QCOMPARE(findingOf(keptRun(measurement.sandbox), "build-failed").details,
                 "fatal error: clc.h is missing");
    }

    void tellsOnceOfACompilerThatCrashesUnderEveryProbe() {
        const Run run = Measurement("on clBuildProgram: crash").sandbox.run({"doctor", "--json"}).document();
        QVERIFY(run.devices.at(0).claims.size() > 10);
        VERIFY_IN(run, hasFinding(run, "driver-crashed") && run.findings.size() <= 4);
    }

    void takesACrashInAProbeAsItsAnswer_data() {
        QTest::addColumn<int>("queueProperties");
        QTest::addColumn<bool>("isError");
        QTest::newRow("claimed") << 3 << true;
        QTest::newRow("not claimed") << 2 << false;
    }

    void takesACrashInAProbeAsItsAnswer() {
        QFETCH(int, queueProperties);
        QFETCH(bool, isError);
        const Measurement measurement(QString("use macbook-cpu\nCL_DEVICE_QUEUE_PROPERTIES %1\non "
                                              "clCreateCommandQueue about out-of-order: crash")
                                          .arg(queueProperties));
        const Run run = measurement.sandbox.run({"doctor", "--json"}).document();
        VERIFY_MENTIONS(findingOf(run, "driver-crashed").message, "Out-of-order queue");
        QCOMPARE(findingOf(run, "driver-crashed").severity, isError ? Severity::Error : Severity::Note);
        QCOMPARE(run.devices.at(0).claims.back().id, "pipes");
    }

    void skipsKernelsWhenThereIsNoCompiler() {
        const Outcome outcome =
            Measurement("CL_DEVICE_COMPILER_AVAILABLE 0\non clBuildProgram: fail -3").run({"memory.read"});
        const Run run = outcome.document();
        QCOMPARE(statusOf(run, "memory.read"), "skipped");
        VERIFY_MENTIONS(findingOf(run, "no-compiler").message, "CL_COMPILER_NOT_AVAILABLE");
        QCOMPARE(outcome.status, 0);
    }

    void retriesSmallerWhenMemoryRunsOutAtFirstUse() {
        const Run run = Measurement("memory-limit 1048576").run({"memory.read"}, oneSize).document();
        VERIFY_IN(run, statusOf(run, "memory.read") == "ok");
        QVERIFY(hasMark(headlineOf(run, "memory.read"), Mark::ReducedSize));
        VERIFY_MENTIONS(findingOf(run, "out-of-memory").message, "CL_MEM_OBJECT_ALLOCATION_FAILURE",
                        "smaller");
    }

    void measuresAlikeInADecimalCommaLocale() {
        if (!QFile::exists("/usr/share/i18n/locales/de_DE"))
            QSKIP("Needs the sources of the locales");
        Measurement measurement("on load: adopt-locale");
        Sandbox& sandbox = measurement.sandbox;
        QCOMPARE(
            sandbox.run({"-i", "de_DE", "-f", "ISO-8859-1", sandbox.path("home/de_DE")}, "/usr/bin/localedef")
                .status,
            0);
        sandbox.setVariable("LOCPATH", sandbox.path("home"));
        sandbox.setVariable("LC_ALL", "de_DE");
        QCOMPARE(sandbox.run({"%.1f", "1"}, "/usr/bin/printf").output, "1,0");
        const Run run = measurement.run({"compute.fp32"}, oneSize).document();
        VERIFY_IN(run, statusOf(run, "compute.fp32") == "ok");
    }
};

QTEST_GUILESS_MAIN(MeasuringFaultsTest)

} // namespace measuring_faults_test

#include "measuring_faults_test.moc"
