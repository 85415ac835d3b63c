#include "support/linux/fault_checks.h"

#include <QTest>

namespace kernel_verdicts_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

/// Measures a kernel k(y) with this body, in which i is the work-item and L the local size.
Outcome measure(const Sandbox& machine, const QByteArray& body, const QString& options,
                const QByteArray& attribute = {}) {
    machine.write("k.cl", "kernel " + attribute +
                              " void k(global float* y) { int i = get_global_id(0), L = get_local_size(0); " +
                              body + " }\n");
    return machine.run(("kernel k.cl --json " + options).split(' '));
}

struct PoclMachine : Sandbox {
    PoclMachine() { addDriver(RealDriver::Pocl); }
};

} // namespace

class KernelVerdictsTest : public QObject {
    Q_OBJECT

private slots:
    void standsByTheOneSizeThatComputes() {
        const Outcome outcome = measure(PoclMachine(), "if (L == 4 && i < 2) y[i] = 7;",
                                        "--global 4 --local-size 1 --local-size 2 --local-size 4");
        const Run run = outcome.document();
        const Result& headline = headlineOf(run, "user.k");
        QCOMPARE(toString(headline.localSize), "4");
        VERIFY_IN(run, hasMark(headline, Mark::Unconfirmed) && !hasMark(headline, Mark::DependsOnLocalSize));
        QCOMPARE(headline.written.at("y"), 0.5);
        VERIFY_IN(run, hasFinding(run, "kernel-no-output") && hasFinding(run, "kernel-unconfirmed"));
        QCOMPARE(outcome.status, 0);
    }

    void failsAKernelThatWasEditedToDoOtherWork() {
        const PoclMachine machine;
        const auto saved = [&](const QByteArray& body, const QString& name) {
            const Outcome outcome = measure(machine, body, "--global 4 --local-size 4");
            machine.write(name, outcome.output.toUtf8());
            return outcome.status;
        };
        const auto gate = [&](const QString& name) {
            return machine.run({"compare", "base.json", name, "--fail-if-slower", "1000000"});
        };
        QCOMPARE(saved("y[i] *= 2;", "base.json"), 0);
        QCOMPARE(saved("y[i] += y[i];", "same.json"), 0);
        QCOMPARE(saved("y[i] = 0;", "other.json"), 0);
        QCOMPARE(saved("", "idle.json"), 1);
        QCOMPARE(gate("same.json").status, 0);
        const Outcome other = gate("other.json");
        QCOMPARE(other.status, 1);
        VERIFY_MENTIONS(other.output.simplified().toStdString(), "not comparable", "another output in y");
        const Outcome idle = gate("idle.json");
        QCOMPARE(idle.status, 1);
        VERIFY_MENTIONS(idle.output.simplified().toStdString(), "not comparable", "no output",
                        "the kernel broke: it changed no buffer");
    }

    void tellsOtherDataAndHeadersUnderTheSameNames() {
        const PoclMachine machine;
        const auto comparedWith = [&](const QByteArray& header, char data, const QString& name) {
            machine.write("twice.h", header);
            machine.write("y.bin", QByteArray(16, data));
            measure(machine, "\n#include \"twice.h\"\n",
                    "--global 4 --local-size 4 --arg y=@y.bin -o " + name);
            return machine.run({"compare", "base.json", name}).output.simplified();
        };
        const QString same = comparedWith("y[i] *= 2;", 1, "base.json");
        QVERIFY2(same.contains("1.00×") && !same.contains("not the baseline's"), qPrintable(same));
        VERIFY_MENTIONS(comparedWith("y[i] *= 2;", 2, "data.json").toStdString(), "not comparable",
                        "The data of y is not the baseline's.");
        VERIFY_MENTIONS(comparedWith("y[i] += y[i];", 1, "header.json").toStdString(),
                        "The headers are not the baseline's: twice.h.");
    }

    void exitsWithOneWhereNoLaunchRepeats() {
        PoclMachine machine;
        // The input is const, so it is not restored: a sure way for each launch to differ.
        machine.write("k.cl",
                      "kernel void k(global const int* x, global int* y) { *y = ++*(global int*)x; }");
        QCOMPARE(machine.run({"kernel", "k.cl", "--global", "2", "--local-size", "1"}).status, 1);
    }

    void emptiesTheCachesBeforeEachLaunchThatGivesARate() {
        // Between two launches there is one that checks the output, and with a cold start one more.
        const auto launchesForEachSample = [](const QString& work, const std::string& cache) {
            Sandbox machine;
            const FakeDriver driver = machine.addFakeDriver("trace");
            const Run run = measure(machine, "y[i] *= 2;", "--global 4 --local-size 4" + work).document();
            const Result& result = headlineOf(run, "user.k");
            const QStringList calls = driver.entries();
            const qsizetype restored = calls.lastIndexOf("call clEnqueueCopyBuffer");
            return textOf(result.parameters, "cache") == cache
                       ? calls.mid(restored).count("call clEnqueueNDRangeKernel")
                       : 0;
        };
        QCOMPARE(launchesForEachSample("", ""), 2);
        QCOMPARE(launchesForEachSample(" --bytes 32", "cold"), 3);
    }

    void runsAKernelWhoseOwnLimitExceedsTheDevices_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("status");
        QTest::newRow("its limit says so") << "CL_KERNEL_WORK_GROUP_SIZE 1024"
                                           << "ok";
        QTest::newRow("only its required size does") << "CL_KERNEL_WORK_GROUP_SIZE 256"
                                                     << "ok";
        QTest::newRow("the driver refuses") << "launch-limit 256"
                                            << "failed";
    }
    void runsAKernelWhoseOwnLimitExceedsTheDevices() {
        QFETCH(QString, script);
        QFETCH(QString, status);
        Sandbox machine;
        machine.addFakeDriver(
            "CL_DEVICE_MAX_WORK_GROUP_SIZE 256\nCL_DEVICE_MAX_WORK_ITEM_SIZES 256 256 256\n" + script);
        const Outcome outcome = measure(machine, "y[i] *= 2;", "--global 2048",
                                        "__attribute__((reqd_work_group_size(1024, 1, 1)))");
        QCOMPARE(statusOf(outcome.document(), "user.k"), status);
        QCOMPARE(outcome.status, status == "ok" ? 0 : 1);
    }
};

QTEST_GUILESS_MAIN(KernelVerdictsTest)

} // namespace kernel_verdicts_test

#include "kernel_verdicts_test.moc"
