#include "rules/command_buffer_rules.h"
#include "support/linux/fault_checks.h"

#include <QTest>

#include <cstdint>
#include <string>
#include <vector>

namespace command_buffer_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

constexpr std::uint64_t profiling = 2;

Properties offering(const std::string& listed) {
    return {{"CL_DEVICE_EXTENSIONS", {std::string("cl_khr_fp64 cl_khr_command_buffer")}},
            {"CL_DEVICE_EXTENSIONS_WITH_VERSION",
             {std::vector<std::string>{"cl_khr_command_buffer_mutable_dispatch 0.9.3", listed}}}};
}

} // namespace

class CommandBufferTest : public QObject {
    Q_OBJECT

private slots:
    void goesByTheVersionThatTheDriverReports_data() {
        QTest::addColumn<QString>("version");
        QTest::addColumn<bool>("known");
        for (const char* version : {"0.9.0", "0.9.5", "0.9.8", "1.0.0"})
            QTest::newRow(version) << version << true;
        for (const char* version : {"0.8.0", "0.9.9", "0.9.10", "1.1.0"})
            QTest::newRow(version) << version << false;
    }
    void goesByTheVersionThatTheDriverReports() {
        QFETCH(QString, version);
        QFETCH(bool, known);
        const std::string obstacle =
            obstacleToCommandBuffers(offering("cl_khr_command_buffer " + version.toStdString()), profiling);
        QCOMPARE(obstacle.empty(), known);
        if (!known)
            VERIFY_MENTIONS(obstacle, "has version " + version);
    }

    void namesWhatStandsInTheWay() {
        VERIFY_MENTIONS(obstacleToCommandBuffers({}, 0), "offers no command buffers");
        VERIFY_MENTIONS(obstacleToCommandBuffers(offering("cl_khr_fp64 1.0.0"), 0), "gives no version");
        Properties device = offering("cl_khr_command_buffer 0.9.6");
        device["CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR"] = {std::uint64_t{0}};
        QVERIFY(obstacleToCommandBuffers(device, 0).empty());
        VERIFY_MENTIONS(obstacleToCommandBuffers(device, profiling), "SUPPORTED_QUEUE_PROPERTIES");
        device["CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR"] = {profiling};
        VERIFY_MENTIONS(obstacleToCommandBuffers(device, 0), "REQUIRED_QUEUE_PROPERTIES");
    }

    // Every launch is verified, so a figure means that each was recorded with its own offset and arguments.
    void replaysLaunchesAndLeavesTransfersOut() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        const Run run = sandbox
                            .run({"run", "--json", "--queue", "command-buffer", "--benchmark", "launch.rate",
                                  "--benchmark", "queue.pipeline", "--benchmark", "transfer.to-host"})
                            .document();
        for (const char* benchmark : {"launch.rate", "queue.pipeline"}) {
            const Result& result = headlineOf(run, benchmark, QueueMode::recorded());
            VERIFY_IN(run, result.status == Status::Ok && result.timer == Timer::Host);
            QVERIFY(!hasMark(result, Mark::TimerDistrusted));
        }
        QVERIFY(headlineOf(run, "queue.pipeline", QueueMode::recorded()).samples.front().inOrder.has_value());
        QCOMPARE(statusOf(run, "transfer.to-host", QueueMode::recorded()), "skipped");
        VERIFY_MENTIONS(headlineOf(run, "transfer.to-host", QueueMode::recorded()).reason, "cannot hold");
    }

    void aUsersKernelGivesTheSameOutputFromACommandBuffer() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        sandbox.write("twice.cl", "kernel void twice(global int* x) { x[get_global_id(0)] *= 2; }");
        const Run run = sandbox
                            .run({"kernel", "twice.cl", "--json", "--global", "256", "--local-size", "64",
                                  "--queue", "in-order", "--queue", "command-buffer"})
                            .document();
        VERIFY_IN(run, run.results.size() == 2);
        const Result& replayed = run.results.back();
        VERIFY_IN(run, replayed.queue == QueueMode::recorded() && replayed.value.has_value());
        QCOMPARE(replayed.timer, Timer::Host);
        QVERIFY(!replayed.sums.empty() && replayed.sums == run.results.front().sums);
    }

    // The fake driver passes on PoCL's extensions, but none of their functions.
    void skipsTheModeWhereItsFunctionsAreMissing() {
        Sandbox sandbox;
        sandbox.addFakeDriver();
        const Run run =
            sandbox.run({"run", "--json", "--queue", "command-buffer", "--benchmark", "launch.rate"})
                .document();
        QCOMPARE(statusOf(run, "launch.rate", QueueMode::recorded()), "skipped");
        VERIFY_MENTIONS(headlineOf(run, "launch.rate", QueueMode::recorded()).reason, "their functions");
    }
};

QTEST_GUILESS_MAIN(CommandBufferTest)

} // namespace command_buffer_test

#include "command_buffer_test.moc"
