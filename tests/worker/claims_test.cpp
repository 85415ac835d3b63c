#include "model/names.h"
#include "support/sandbox.h"

#include <QTest>

namespace claims_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

/// "holds: Advertised: Compiles and runs."
QString outcomeOf(const Device& device, const QString& id) {
    for (const Claim& claim : device.claims) {
        if (claim.id == id.toStdString())
            return QString::fromStdString(std::string(nameOf(claim.agreement)) + ": " + claim.claimed + ": " +
                                          claim.observed);
    }
    return "no such claim";
}

/// Each expectation is a claim's id, its agreement, and words that it must hold.
void expectClaims(const Device& device, const QStringList& expectations) {
    for (const QString& expectation : expectations) {
        const QString id = expectation.section(' ', 0, 0);
        const QString outcome = outcomeOf(device, id);
        QVERIFY2(outcome.startsWith(expectation.section(' ', 1, 1)) &&
                     outcome.contains(expectation.section(' ', 2)),
                 qPrintable(QString("expected %1, got %2").arg(expectation, outcome)));
    }
}

} // namespace

class ClaimsTest : public QObject {
    Q_OBJECT

private slots:
    void confirmsWhatPoclClaims() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        const Device device = sandbox.run({"doctor", "--json"}).document().devices.at(0);
        const auto limit = numberOf(device.properties, "CL_DEVICE_MAX_WORK_GROUP_SIZE").value_or(0);
        expectClaims(device, {"compiler holds", "queue.in-order holds", "queue.out-of-order holds",
                              "queue.profiling holds", "queue.on-device absent", "create-queue.classic holds",
                              "create-queue.with-properties holds", "timer.scale holds",
                              QString("work-group.x holds %1 launches").arg(limit),
                              QString("work-group.z holds %1 launches").arg(limit), "opencl-c.1.2 holds",
                              "opencl-c.3.0 holds", "precision.fp64 holds", "svm.coarse holds",
                              "svm.fine holds", "pipes absent"});
    }

    void listsImageFormatsAndTheKernelsLimits() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        const Device device = sandbox.run({"info", "--json"}).document().devices.at(0);
        QVERIFY(device.kernel.value_or(KernelLimits{}).maxGroupSize > 0);
        const auto formats =
            std::get<std::vector<std::string>>(device.properties.at("CL_MEM_OBJECT_IMAGE2D").value);
        // Every device with images has this one.
        QVERIFY(std::any_of(formats.begin(), formats.end(), [](const std::string& format) {
            return format.starts_with("CL_RGBA CL_FLOAT read write");
        }));
    }

    void keepsImageFormatsWhenTheCompilerCrashes() {
        Sandbox sandbox;
        sandbox.addFakeDriver("on clBuildProgram: crash");
        const Device device = sandbox.run({"info", "--json"}).document().devices.at(0);
        QVERIFY(QString::fromStdString(device.kernelProblem).contains("crashed"));
        QVERIFY(device.properties.contains("CL_MEM_OBJECT_IMAGE2D"));
    }

    void launchesNothingOnAnUnadvertisedDeviceQueue() {
        NEEDS_DRIVER(RealDriver::Rusticl);
        // Rusticl accepts such a queue.
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Rusticl);
        const Device device = sandbox.run({"doctor", "--json"}).document().devices.at(0);
        expectClaims(device,
                     {"queue.in-order holds", "queue.on-device absent Not used", "opencl-c.3.0 holds"});
    }

    void survivesACallbackWithoutItsUserData() {
        NEEDS_DRIVER(RealDriver::Oclgrind);
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Oclgrind);
        const Device device = sandbox.run({"doctor", "--json"}).document().devices.at(0);
        expectClaims(device, {"work-group.x holds 1024 launches. At 1025", "opencl-c.1.2 holds"});
    }

    void tellsWhatADriverReallyDoes_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QStringList>("expectations");
        QTest::newRow("a 1.2 platform that launches less than the device's limit")
            << "use macbook-cpu"
            << QStringList{"queue.out-of-order absent Refused: clCreateCommandQueue gave CL_INVALID_VALUE",
                           "create-queue.classic holds",
                           "create-queue.with-properties absent Not tried",
                           "work-group.x holds Device 1024, kernel 128: 128 launches",
                           "work-group.y holds : 1 launches",
                           "svm.coarse absent Not tried",
                           "pipes absent Not tried"};
        QTest::newRow("launches beyond the kernel's limit")
            << "use h100"
            << QStringList{"work-group.x exceeded kernel 256: 1024 launches",
                           "work-group.z holds : 64 launches"};
        QTest::newRow("a timer in the wrong unit")
            << "use apple-m1" << QStringList{"timer.scale broken Counts 0.0"};
        QTest::newRow("limits and a timer that are worse than claimed")
            << "launch-limit 100\ntimer-step 4000\nCL_DEVICE_PROFILING_TIMER_RESOLUTION "
               "1\ntimer-submits-late\n"
               "on clCreateCommandQueue* about out-of-order: fail -35"
            << QStringList{"work-group.x broken 100 launches. At 101",
                           "timer.resolution broken steps of 4000 ns", "timer.scale holds",
                           "queue.profiling broken out of order",
                           "queue.out-of-order broken CL_INVALID_QUEUE_PROPERTIES"};
        QTest::newRow("a timer that stands still")
            << "timer-scale 0"
            << QStringList{"queue.profiling broken same timestamps", "timer.resolution broken",
                           "timer.scale broken"};
        QTest::newRow("works without being advertised")
            << "CL_DEVICE_QUEUE_PROPERTIES 2" << QStringList{"queue.out-of-order exceeded"};
        QTest::newRow("crashes cost one claim each")
            << "on clCreateCommandQueue: crash\non clSVMAlloc call 1 once: crash"
            << QStringList{"create-queue.classic broken crashed", "create-queue.with-properties holds",
                           "svm.coarse broken crashed", "svm.fine holds"};
        QTest::newRow("one feature computes nothing")
            << "on clEnqueueNDRangeKernel about precision: skip"
            << QStringList{"precision.fp64 broken never written", "opencl-c.1.2 holds"};
        QTest::newRow("no kernel runs")
            << "on clEnqueueNDRangeKernel: skip"
            << QStringList{"compiler holds", "queue.in-order broken", "precision.fp64 unknown Not tried"};
        QTest::newRow("the compiler fails") << "on clBuildProgram: fail -11"
                                            << QStringList{"compiler broken CL_BUILD_PROGRAM_FAILURE",
                                                           "queue.in-order unknown", "svm.coarse unknown"};
        QTest::newRow("the compiler crashes")
            << "on clBuildProgram: crash"
            << QStringList{"compiler broken crashed", "queue.out-of-order unknown", "pipes unknown"};
    }

    void tellsWhatADriverReallyDoes() {
        QFETCH(const QString, script);
        QFETCH(const QStringList, expectations);
        Sandbox sandbox;
        sandbox.addFakeDriver(script);
        expectClaims(sandbox.run({"doctor", "--json"}).document().devices.at(0), expectations);
    }

    void quotesADriversRefusalWhenAsked() {
        Sandbox sandbox;
        sandbox.addFakeDriver("use macbook-cpu");
        const QString words = "does not support out-of-order";
        QVERIFY(sandbox.run({"doctor", "--verbose"}).output.simplified().contains(words));
    }
};

QTEST_GUILESS_MAIN(ClaimsTest)

} // namespace claims_test

#include "claims_test.moc"
