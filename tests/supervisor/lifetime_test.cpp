#include "model/json/run_json.h"
#include "support/linux/fault_checks.h"

#include <QDir>
#include <QTest>

#include <csignal>

namespace lifetime_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

constexpr int longWait = 120'000;

void send(const QProcess& process, int signal) {
    kill(static_cast<pid_t>(process.processId()), signal);
}

} // namespace

class LifetimeTest : public QObject {
    Q_OBJECT

private slots:
    void leavesNoWorkerAndNoFileAfterBeingKilled_data() {
        QTest::addColumn<QString>("call");
        for (const char* call : {"load", "clGetDeviceInfo", "clBuildProgram", "clEnqueueNDRangeKernel"})
            QTest::newRow(call) << call;
    }

    void leavesNoWorkerAndNoFileAfterBeingKilled() {
        QFETCH(QString, call);
        Sandbox sandbox;
        const FakeDriver driver = sandbox.addFakeDriver("on " + call + ": linger; hang");
        const QStringList before = QDir(sandbox.path("")).entryList(QDir::Files | QDir::Hidden);
        const auto process =
            sandbox.start({"run", "--benchmark", "launch.latency", "--deadline", "600", "-o", "run.json"});
        QTRY_VERIFY_WITH_TIMEOUT(driver.count("fault") > 0, longWait);
        const qint64 worker = driver.processes("fault").front();
        QVERIFY(isAlive(worker));

        send(*process, SIGKILL);
        QCOMPARE(finish(*process).status, -1);
        QTRY_VERIFY_WITH_TIMEOUT(!isAlive(worker), longWait);
        QVERIFY(QDir(sandbox.path("tmp")).isEmpty());
        QCOMPARE(QDir(sandbox.path("")).entryList(QDir::Files | QDir::Hidden), before);
    }

    void leavesNoHeadersBehindWhenABuildIsCutShort_data() {
        QTest::addColumn<int>("signal");
        QTest::addColumn<bool>("toWorker");
        QTest::newRow("the worker is killed") << SIGKILL << true;
        QTest::newRow("clgauge is interrupted") << SIGINT << false;
        QTest::newRow("clgauge is killed") << SIGKILL << false;
    }

    void leavesNoHeadersBehindWhenABuildIsCutShort() {
        QFETCH(int, signal);
        QFETCH(bool, toWorker);
        Sandbox sandbox;
        const FakeDriver driver = sandbox.addFakeDriver("on clBuildProgram about ONE once: hang");
        sandbox.write("own.h", "#define ONE 1\n");
        sandbox.write("k.cl", "#include \"own.h\"\nkernel void k(global int* y) { y[0] = ONE; }\n");
        const auto process = sandbox.start({"kernel", "k.cl", "--inspect", "--deadline", "600"});
        QTRY_VERIFY_WITH_TIMEOUT(driver.count("fault") > 0, longWait);
        const auto folders = [&] { return QDir(sandbox.path("tmp")).entryList({"clgauge-*"}); };
        QCOMPARE(folders().size(), 1);

        const qint64 worker = driver.processes("fault").front();
        kill(static_cast<pid_t>(toWorker ? worker : process->processId()), signal);
        finish(*process);
        QTRY_VERIFY_WITH_TIMEOUT(!isAlive(worker), longWait);
        QCOMPARE(folders(), QStringList());
    }

    void writesThePartialRunWhenInterrupted() {
        Sandbox sandbox;
        const FakeDriver driver =
            sandbox.addFakeDriver("platform\ndevice\ndevice\non clEnqueueNDRangeKernel: hang\ndevice");
        const auto process =
            sandbox.start({"run", "--benchmark", "launch.latency", "--deadline", "600", "-o", "run.json"});
        QTRY_VERIFY_WITH_TIMEOUT(driver.count("fault") > 0, longWait);
        send(*process, SIGINT);
        QCOMPARE(finish(*process).status, 130);

        const Run run = runFromJson(sandbox.read("run.json").toStdString());
        QCOMPARE(statusOf(run, "launch.latency", {}, 0), "ok");
        QCOMPARE(statusOf(run, "launch.latency", {}, 1), "cancelled");
        QCOMPARE(statusOf(run, "launch.latency", {}, 2), "cancelled");
        QTRY_VERIFY_WITH_TIMEOUT(!isAlive(driver.processes("fault").front()), longWait);
    }

    void doesNotBlameTheDriverForTimeSpentSuspended() {
        Sandbox sandbox;
        const FakeDriver driver = sandbox.addFakeDriver("on clEnqueueNDRangeKernel call 1: take 500");
        const auto process =
            sandbox.start({"run", "--json", "--benchmark", "launch.latency", "--deadline", patience});
        QTRY_VERIFY_WITH_TIMEOUT(driver.count("fault") > 0, longWait);
        send(*process, SIGSTOP);
        QTest::qSleep(patience.toInt() * 1000 + 500);
        send(*process, SIGCONT);
        QCOMPARE(statusOf(finish(*process).document(), "launch.latency"), "ok");
    }
};

QTEST_GUILESS_MAIN(LifetimeTest)

} // namespace lifetime_test

#include "lifetime_test.moc"
