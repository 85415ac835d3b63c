#include "model/names.h"
#include "support/linux/fault_checks.h"

#include <QDir>
#include <QTest>

#include <algorithm>

namespace user_kernel_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

constexpr const char* saxpySource =
    "kernel void k(float a, global const float* x, global float* y, uint n) {\n"
    "    size_t i = get_global_id(0);\n"
    "    if (i < n) y[i] += a * x[i];\n"
    "}\n";

/// A machine with PoCL and k.cl.
struct KernelSandbox : Sandbox {
    explicit KernelSandbox(const QByteArray& source, bool pocl = true) {
        if (pocl)
            addDriver(RealDriver::Pocl);
        write("k.cl", source);
    }

    Outcome kernel(const QString& options) const { return run(("kernel k.cl " + options).split(' ')); }
};

/// A kernel k(y) with this body, in which i is the work-item and L the local size.
QByteArray kernelDoing(const QByteArray& body) {
    return "kernel void k(global int* y) { int i = get_global_id(0), L = get_local_size(0); " + body + " }\n";
}

/// "1 ok; 2 crashed; 4 ok no-output" for all results that were not skipped, by local size.
QString outcomesIn(const Run& run) {
    QStringList lines;
    for (const Result& result : run.results) {
        std::string line = toString(result.localSize) + ' ' + std::string(nameOf(result.status));
        for (const Mark mark : result.marks)
            line += mark >= Mark::DependsOnLocalSize ? ' ' + std::string(nameOf(mark)) : "";
        if (result.status != Status::Skipped && !result.localSize.empty())
            lines.append(QString::fromStdString(line));
    }
    lines.sort();
    return lines.join("; ");
}

} // namespace

class UserKernelTest : public QObject {
    Q_OBJECT

private slots:
    void sweepsAnInPlaceKernelAsItIs() {
        const KernelSandbox machine(saxpySource);
        const Outcome outcome =
            machine.kernel("--global 6 --local-size sweep --bytes 12*n --json -o run.json -o run.html");
        const Run run = outcome.document();
        QCOMPARE(outcome.status, 0);
        // Without restored inputs, every launch would give another answer.
        QCOMPARE(outcomesIn(run), "1 ok; 2 ok; 3 ok; 6 ok");
        VERIFY_IN(run, std::any_of(run.results.begin(), run.results.end(), [](const Result& result) {
                      return result.reason ==
                             "Local size 4 does not divide the global size 6 in dimension 0.";
                  }));
        const Result& best = headlineOf(run, "user.k");
        QCOMPARE(best.unit, "us");
        QCOMPARE(best.rates.at("GB/s"), 72 / (1e3 * best.value.value()));
        VERIFY_MENTIONS(outcome.messages.toStdString(), "float[6]:random", "uint:6");
        VERIFY_MENTIONS(machine.read("run.html").toStdString(),
                        "compared with each other, not with a reference");

        Sandbox elsewhere;
        const FakeDriver driver = elsewhere.addFakeDriver();
        VERIFY_MENTIONS(elsewhere.run({"report", machine.path("run.json")}).output.toStdString(), "Best: ");
        QCOMPARE(elsewhere.run({"kernel", machine.path("run.json")}).status, 2);
        QCOMPARE(driver.count("loaded"), 0);
    }

    void comparesQueueModesAndDevices() {
        KernelSandbox machine(saxpySource);
        machine.setVariable("POCL_DEVICES", "pthread pthread");
        const Run run =
            machine.kernel("--global 6 --local-size 2 --queue in-order --queue multi:2 --json").document();
        QCOMPARE(outcomesIn(run), "2 ok; 2 ok; 2 ok; 2 ok");
        const Result& twoQueues = headlineOf(run, "user.k", QueueMode::multi(2), 1);
        QCOMPARE(twoQueues.answer, headlineOf(run, "user.k").answer);
        QVERIFY(twoQueues.timer == Timer::Host ||
                std::any_of(twoQueues.events.begin(), twoQueues.events.end(),
                            [](auto& event) { return event.queue == 1; }));
    }

    void noticesOneElementThatDiffersOnAnotherDevice() {
        NEEDS_DRIVER(RealDriver::Oclgrind);
        KernelSandbox machine(
            "kernel void k(global int* y) {\n#ifdef POCL_DEVICE_ADDRESS_BITS\ny[70000] = 1;\n#else\n"
            "y[70000] = 2;\n#endif\n}");
        machine.addDriver(RealDriver::Oclgrind);
        const Run run = machine.kernel("--global 1 --local-size 1 --arg y=[70001]:zeros --json").document();
        QCOMPARE(outcomesIn(run), "1 ok depends-on-device; 1 ok depends-on-device");
        VERIFY_MENTIONS(findingOf(run, "kernel-depends-on-device").message, "y[70000] is");
    }

    void costsOnlyTheSizeAtWhichItMisbehaves_data() {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("outcomes");
        QTest::addColumn<QString>("finding");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* finding, const char* body, const char* outcomes, const char* words) {
            QTest::newRow(body) << QByteArray(body) << outcomes << finding << words;
        };
        row("kernel-depends-on-local-size", "y[i] = L == 2 && i == 3 ? -1 : -2;",
            "1 ok; 2 ok depends-on-local-size; 4 ok", "y[3] is -1 instead of -2");
        row("kernel-out-of-bounds", "y[L == 2 ? i + 3 : L == 1 ? i - 1 : i] = -1;",
            "1 wrong; 2 wrong; 4 ok unconfirmed", "past the end of y, which has 4 elements, as far as y[6].");
        row("kernel-crashed", "y[L == 2 ? 1L << 50 : i] = -1;", "1 ok; 2 crashed; 4 ok", "SIGSEGV");
        row("kernel-hung", "while (L == 2) atomic_inc(y); y[i] = -1;", "1 ok; 2 timeout; 4 ok",
            "no answer in");
        row("kernel-prints", "printf(\"noise\\n\");", "1 ok no-output; 2 ok no-output; 4 ok no-output",
            "calls printf");
    }
    void costsOnlyTheSizeAtWhichItMisbehaves() {
        QFETCH(QByteArray, body);
        QFETCH(QString, finding);
        QFETCH(QString, words);
        const Outcome outcome = KernelSandbox(kernelDoing(body))
                                    .kernel("--global 4 --local-size sweep --json" +
                                            (finding == "kernel-hung" ? " --deadline " + patience : ""));
        const Run run = outcome.document();
        QTEST(outcomesIn(run), "outcomes");
        QCOMPARE(findingOf(run, finding.toStdString()).device, run.devices.at(0).id);
        VERIFY_MENTIONS(outcome.output.toStdString(), words);
        QCOMPARE(statusOf(run, "user.k"), "ok");
        QVERIFY(headlineOf(run, "user.k").localSize != LocalSize{2} || finding == "kernel-prints");
        VERIFY_IN(run, !hasFinding(run, "driver-crashed") && !hasFinding(run, "wrong-result"));
    }

    void tellsChangingOutputFromDependenceOnTheLocalSize() {
        // The input is const, so it is not restored: a sure way for each launch to differ.
        const KernelSandbox machine(
            "kernel void k(global const int* x, global int* y) { *y = ++*(global int*)x; }");
        const Run run = machine.kernel("--global 2 --local-size 1 --local-size 2 --json").document();
        QCOMPARE(outcomesIn(run), "1 ok unrepeatable; 2 ok unrepeatable");
        VERIFY_IN(run,
                  hasFinding(run, "kernel-unrepeatable") && !hasFinding(run, "kernel-depends-on-local-size"));
    }

    void namesTheBestCombinationOfMacros() {
        const KernelSandbox machine("#if T == 3\n#error no threes\n#endif\n" +
                                    kernelDoing("y[get_group_id(0) * T + i % L] = i;"));
        const Outcome outcome = machine.kernel("--global 12 -D T=3,2,4 --local-size T");
        VERIFY_MENTIONS(outcome.output.toStdString(),
                        "-D T=", "k with T=3 at local size 3: ", "k.cl:2:2: error: no threes",
                        "is the same in every launch, at 2 local sizes and with 2 combinations");
        QCOMPARE(outcome.status, 1);
    }

    void givesATypicalImageKernelWhatItNeeds() {
        const KernelSandbox machine(
            "#define PIXEL uchar4\n#ifdef WIDE\ntypedef ushort2 gain_t;\n#else\ntypedef char "
            "gain_t;\n#endif\ntypedef float real;\n"
            "kernel void k(global PIXEL* out, constant real* weights, local real* tile, gain_t gain, int "
            "width, int height,"
            "              int stride) {\n"
            "    int x = get_global_id(0), y = get_global_id(1), at = get_local_id(1) * get_local_size(0) + "
            "get_local_id(0);\n"
            "    tile[at] = weights[x];\n"
            "    barrier(CLK_LOCAL_MEM_FENCE);\n"
            "    if (x < width && y < height) out[y * stride + x] = (PIXEL)(tile[at] * 100 * gain.y);\n"
            "}");
        const Outcome outcome =
            machine.kernel("--global 6x4 -D WIDE --arg gain=1 --local-size 3x2 --local-size driver --json");
        QCOMPARE(outcomesIn(outcome.document()), "3x2 ok");
        VERIFY_MENTIONS(outcome.messages.toStdString(), "uchar4[24]", "float[4096]", "local float[",
                        "ushort2:1", "int:6", "int:4");
    }

    void replaysASetupWithItsFilesFromAnotherFolder() {
        KernelSandbox machine("");
        QVERIFY(QDir(machine.path("")).mkpath("Über uns/include"));
        machine.write("Über uns/include/sum.h", "\xEF\xBB\xBF#define SUM (x[0] + \\\r\n x[200000])\r\n");
        machine.write("Über uns/ядро.cl",
                      "\xEF\xBB\xBF// Größe ≤ 1, \xE9\r\n#include \"sum.h\"\r\nkernel void other() {}\r\n"
                      "kernel void k(global const int* x, global int* y) { y[SUM] = -1; }");
        machine.write("Über uns/x.raw",
                      QByteArray("\x05\0\0\0", 4) + QByteArray(799996, 0) + QByteArray("\x02\0\0\0", 4));
        QStringList words{"kernel", "Über uns/ядро.cl", "--global", "1",
                          "-I",     "Über uns/include", "--arg",    "x=@Über uns/x.raw"};
        VERIFY_MENTIONS(machine.run(words).messages.toStdString(), "other", "Choose one with --name");
        QCOMPARE(machine
                     .run(words << "--name"
                                << "k"
                                << "--inspect"
                                << "--save-setup"
                                << "home/k.json")
                     .status,
                 0);

        // The worker runs where none of these files can be found by its name.
        const KernelSandbox elsewhere("");
        const Outcome outcome = elsewhere.run({"kernel", machine.path("home/k.json"), "--json", "--launcher",
                                               "env -C /", "--remote-worker", programPath("clgauge-worker")});
        VERIFY_MENTIONS(describe(outcome.document()), "as far as y[7].");
        QVERIFY(outcome.output.contains("ядро.cl") && !outcome.output.contains("Über uns"));
    }

    void linksBuildErrorsToTheUsersLines() {
        const KernelSandbox machine("#include \"a.h\"\r\nkernel void k() {\r\n  unknown = 1;\r\n}");
        machine.write("a.h", "\n\n\nint f() { return missing; }\n");
        const Outcome outcome = machine.kernel("--global 1 -D A=1");
        QCOMPARE(outcome.status, 1);
        VERIFY_MENTIONS(outcome.messages.toStdString(), "a.h:4:18: error: use of undeclared",
                        "k.cl:3:3: error:");
    }

    void inspectsWithoutLaunching() {
        KernelSandbox machine("typedef struct { int a; } Pair;\n"
                              "kernel __attribute__((reqd_work_group_size(8, 4, 1)))\n"
                              "void k(read_only image2d_t picture, global Pair* pairs) {}",
                              false);
        const FakeDriver driver = machine.addFakeDriver("trace");
        const Outcome outcome =
            machine.kernel("--inspect --global 64x64 --local-size 16x16 --local-size 8x4");
        QCOMPARE(outcome.status, 1);
        VERIFY_MENTIONS(outcome.output.toStdString(), "rgba_float[64x64]:random", "pairs.a",
                        "Work-group limit", "Preferred multiple", "Local memory", "Private memory",
                        "requires local size 8x4", "The only size that works is 8x4",
                        "local size 8x4 is valid");
        // That one is clgauge's own, which tells the size of a Pair.
        QCOMPARE(driver.count("call clEnqueueNDRangeKernel"), 1);
    }

    void saysThatTheSourceDidNotBuildWhenOnlyCreatingTheKernelFails() {
        KernelSandbox machine(saxpySource, false);
        machine.addFakeDriver("on clCreateKernel*: fail -48");
        const Outcome outcome = machine.kernel("--global 6");
        QCOMPARE(outcome.status, 1);
        VERIFY_MENTIONS((outcome.output + outcome.messages).toStdString(), "did not build",
                        "CL_INVALID_KERNEL");
    }

    void takesArgumentsByHandOnOpenClOnePointOne() {
        KernelSandbox machine(saxpySource, false);
        machine.addFakeDriver("CL_PLATFORM_VERSION OpenCL 1.1\nCL_DEVICE_VERSION OpenCL 1.1");
        const Outcome bare = machine.kernel("--global 6");
        QCOMPARE(bare.status, 2);
        VERIFY_MENTIONS(bare.messages.toStdString(), "give each in order with its type");
        const QString typed =
            "--global 6 --local-size 2 --json --arg float:2 --arg float[] --arg y=float[n]:ramp --arg n=uint";
        QCOMPARE(outcomesIn(machine.kernel(typed).document()), "2 ok");

        machine.addDriver(RealDriver::Pocl);
        QCOMPARE(outcomesIn(machine.kernel("--global 6 --local-size 2 --json").document()), "2 ok; 2 ok");
    }

    void showsWhatOclgrindFinds() {
        NEEDS_DRIVER(RealDriver::Oclgrind);
        KernelSandbox machine(
            "kernel void k(global int* y) {\n  int i = get_global_id(0);\n  y[i + 1] = y[i];\n}", false);
        const Outcome outcome = machine.kernel("--global 8 --local-size 4 -D UNUSED --oclgrind");
        QCOMPARE(outcome.status, 1);
        VERIFY_MENTIONS(outcome.output.toStdString(),
                        "k.cl:3:12: error: Invalid write of size 4 in global memory, by work-item (7,0,0)",
                        "data race", "every work-group of k at global size 8 and local size 4");
        machine.setVariable("PATH", machine.path("home"));
        VERIFY_MENTIONS(machine.kernel("--global 8 --oclgrind").messages.toStdString(),
                        "Oclgrind is not installed");
    }

    void hasExamplesThatAreSound_data() {
        QTest::addColumn<QString>("global");
        QTest::newRow("example:saxpy") << "64";
        QTest::newRow("example:blur") << "12x8";
        QTest::newRow("example:matmul") << "8x8";
    }
    void hasExamplesThatAreSound() {
        NEEDS_DRIVER(RealDriver::Oclgrind);
        QFETCH(QString, global);
        const Outcome outcome =
            Sandbox().run({"kernel", QTest::currentDataTag(), "--global", global, "--oclgrind"});
        VERIFY_MENTIONS((outcome.output + outcome.messages).toStdString(), "It found no fault.");
    }
};

QTEST_GUILESS_MAIN(UserKernelTest)

} // namespace user_kernel_test

#include "user_kernel_test.moc"
