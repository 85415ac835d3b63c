// What the benchmarks make of devices that are unlike PoCL's: their instructions, caches, memories and
// queues.

#include "support/linux/fault_checks.h"

#include <QTest>

#include <algorithm>

namespace device_kinds_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

const QString gpu = "CL_DEVICE_TYPE 4\nCL_DEVICE_HOST_UNIFIED_MEMORY 0\nCL_DEVICE_MAX_COMPUTE_UNITS 1\n";
const QString smallGpu = gpu + "use small-memory\n";
const QString ampleMemory =
    "CL_DEVICE_GLOBAL_MEM_SIZE 17179869184\nCL_DEVICE_MAX_MEM_ALLOC_SIZE 4294967296\n";
const QString amd = "CL_DEVICE_VENDOR_ID 0x1002\n";
const QString khronosDots = "CL_DEVICE_EXTENSIONS cl_khr_integer_dot_product\n";
/// The device then seems to fill any buffer at once, however slow this machine is.
const QString instantFill = "on clEnqueueNDRangeKernel about fill: skip\n";
constexpr std::int64_t mebibyte = 1 << 20;

struct FakeDevice {
    Sandbox sandbox;
    FakeDriver driver;

    explicit FakeDevice(const QString& script) : driver(sandbox.addFakeDriver(script)) {}

    /// Teaches PoCL's compiler a built-in function that it lacks.
    void define(const QString& macro) { sandbox.setVariable("POCL_EXTRA_BUILD_FLAGS", "-D" + macro); }

    Run measure(const QString& benchmark, const QStringList& options = {}) const {
        return sandbox
            .run(QStringList{"run", "--json", "--local-size", "64", "--benchmark", benchmark} + options)
            .document();
    }
};

QString dotOf(const QString& a, const QString& b) {
    QStringList products;
    for (const int shift : {0, 8, 16, 24})
        products << QString("(%1>>%3&255)*(%2>>%3&255)").arg(a, b).arg(shift);
    return "(" + products.join('+') + ")";
}

QString shapeOf(const Result& result) {
    return QString::fromStdString(textOf(result.parameters, "variant"));
}

} // namespace

class DeviceKindsTest : public QObject {
    Q_OBJECT

private slots:
    void reachesTheDotInstruction_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("builtIn");
        QTest::addColumn<QString>("shape");
        QTest::addColumn<bool>("emulated");
        const QString khronos = "dot_4x8packed_uu_uint(a,b)=" + dotOf("a", "b");
        QTest::newRow("Intel") << khronosDots + "0x1075 1 1 1 1 1 1\n" << khronos << "dot_khr" << false;
        QTest::newRow("rusticl without the instruction") << khronosDots + "0x1075 1 0 0 0 0 0\n"
                                                         << khronos << "dot_khr" << true;
        QTest::newRow("AMD") << amd << "__builtin_amdgcn_udot4(a,b,sum,clamp)=sum+" + dotOf("a", "b")
                             << "dot_amd" << false;
    }

    void reachesTheDotInstruction() {
        QFETCH(QString, script);
        QFETCH(QString, builtIn);
        // Here the instruction is no faster than the plain shape, which is built first and so kept out of the
        // race.
        FakeDevice device(smallGpu + script + "on clBuildProgram about chains call 1: fail -11\n");
        device.define(builtIn);
        const Run run = device.measure("compute.int8-dot");
        const Result& result = headlineOf(run, "compute.int8-dot");
        VERIFY_IN(run, result.status == Status::Ok);
        QTEST(shapeOf(result), "shape");
        QTEST(hasMark(result, Mark::Emulated), "emulated");
    }

    // Without one, Intel's compiler does not declare the function.
    void namesALanguageVersionForTheDotProductAndReportsItsFailure() {
        const FakeDevice device(smallGpu + khronosDots + "on clBuildProgram about -cl-std=CL3.0: fail -11\n");
        const Run run = device.measure("compute.int8-dot");
        QCOMPARE(device.driver.count("fault"), 1);
        const Result& result = headlineOf(run, "compute.int8-dot");
        VERIFY_IN(run, result.status == Status::Ok && hasMark(result, Mark::Emulated));
        VERIFY_MENTIONS(findingOf(run, "build-failed").message, "one kernel shape of compute.int8-dot");
        QVERIFY(std::any_of(run.results.begin(), run.results.end(), [](const Result& other) {
            return shapeOf(other) == "dot_khr" && other.status == Status::Failed && !other.headline;
        }));
    }

    void blamesNoDriverForABuiltInThatItNeverPromised_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("benchmark");
        QTest::newRow("an old AMD chip's dot product") << smallGpu + amd << "compute.int8-dot";
        QTest::newRow("a store past the cache")
            << "use small-memory\non clBuildProgram about write_all call 2: fail -11"
            << "memory.write";
    }

    void blamesNoDriverForABuiltInThatItNeverPromised() {
        QFETCH(QString, script);
        QFETCH(QString, benchmark);
        const Run run = FakeDevice(script).measure(benchmark);
        QCOMPARE(run.results.size(), 1U);
        VERIFY_IN(run, run.results.front().status == Status::Ok && !hasFinding(run, "build-failed"));
    }

    void marksArithmeticThatIsDoneInSoftware_data() {
        QTest::addColumn<QString>("config");
        QTest::addColumn<bool>("emulated");
        QTest::newRow("in hardware") << "0x3f" << false;
        QTest::newRow("CL_FP_SOFT_FLOAT") << "0x7f" << true;
    }

    void marksArithmeticThatIsDoneInSoftware() {
        QFETCH(QString, config);
        const Run run = FakeDevice(smallGpu + "CL_DEVICE_DOUBLE_FP_CONFIG " + config).measure("compute.fp64");
        const Result& result = headlineOf(run, "compute.fp64");
        VERIFY_IN(run, result.status == Status::Ok);
        QTEST(hasMark(result, Mark::Emulated), "emulated");
    }

    void theChaseOutgrowsTheLastCache_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<std::int64_t>("mebibytes");
        const auto row = [](const char* name, const QString& script, std::int64_t mebibytes) {
            QTest::newRow(name) << ampleMemory + script << mebibytes;
        };
        row("a GPU", gpu + "CL_DEVICE_GLOBAL_MEM_CACHE_SIZE 16384\n", 1024);
        row("a GPU of 4 GiB", gpu + "CL_DEVICE_GLOBAL_MEM_SIZE 4294967296\n", 512);
        row("a CPU", "CL_DEVICE_GLOBAL_MEM_CACHE_SIZE 33554432\n", 256);
        row("a CPU with 96 MiB of cache", "CL_DEVICE_GLOBAL_MEM_CACHE_SIZE 100663296\n", 1024);
    }

    void theChaseOutgrowsTheLastCache() {
        QFETCH(QString, script);
        QFETCH(std::int64_t, mebibytes);
        // The size is known before it is measured, which would take seconds.
        const Run run = FakeDevice(script + instantFill + "on clEnqueueNDRangeKernel about link: fail -5")
                            .measure("memory.latency");
        QCOMPARE(numberOf(headlineOf(run, "memory.latency").parameters, "bytes"), mebibytes * mebibyte);
    }

    void warmsALargeSetInShortLaunches() {
        const FakeDevice device(gpu + ampleMemory + instantFill +
                                "on clEnqueueNDRangeKernel about link: skip\n"
                                "on clEnqueueNDRangeKernel about warm call 128: crash\n"
                                "on clEnqueueNDRangeKernel about warm: skip\n"
                                "on clEnqueueNDRangeKernel about chase: skip");
        const Run run = device.measure("memory.latency");
        // Had the chase been reached, its missing output would have made the result wrong instead.
        QCOMPARE(statusOf(run, "memory.latency"), "crashed");
    }

    void checksumsAGpusNearestCacheSeldom() {
        const Run run = FakeDevice(gpu + "CL_DEVICE_MAX_MEM_ALLOC_SIZE 1048576").measure("memory.cache");
        QCOMPARE(run.results.size(), 7U);
        for (const Result& result : run.results) {
            VERIFY_IN(run, result.status == Status::Ok);
            QCOMPARE(numberOf(result.parameters, "run"),
                     numberOf(result.parameters, "bytes") <= 256 << 10 ? 256 : 16);
        }
    }

    void marksAFootprintBelowTheUsualOne_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("benchmark");
        QTest::addColumn<bool>("reduced");
        const QString smallBuffers = gpu + "CL_DEVICE_MAX_MEM_ALLOC_SIZE 1048576";
        QTest::newRow("little memory") << smallGpu << "memory.copy" << true;
        QTest::newRow("small buffers") << smallBuffers << "memory.image" << true;
        QTest::newRow("the chase") << smallBuffers << "memory.latency" << true;
        QTest::newRow("too slow") << ampleMemory + "on clEnqueueNDRangeKernel about reduce: take 26"
                                  << "kernel.reduce" << true;
        QTest::newRow("no footprint") << smallGpu << "compute.int64" << false;
    }

    void marksAFootprintBelowTheUsualOne() {
        QFETCH(QString, script);
        QFETCH(QString, benchmark);
        const Run run = FakeDevice(script).measure(benchmark);
        const Result& result = headlineOf(run, benchmark.toStdString());
        VERIFY_IN(run, result.status == Status::Ok);
        QTEST(hasMark(result, Mark::ReducedSize), "reduced");
    }

    void marksATransferThatCrossesNoLink_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<bool>("marked");
        QTest::newRow("a card") << gpu << false;
        QTest::newRow("an integrated GPU") << gpu + "CL_DEVICE_HOST_UNIFIED_MEMORY 1\n" << true;
        QTest::newRow("a CPU that does not say so") << "CL_DEVICE_HOST_UNIFIED_MEMORY 0\n" << true;
    }

    void marksATransferThatCrossesNoLink() {
        QFETCH(QString, script);
        QFETCH(bool, marked);
        const Run run =
            FakeDevice(script + "CL_DEVICE_MAX_MEM_ALLOC_SIZE 1048576").measure("transfer.to-device");
        VERIFY_IN(run, headlineOf(run, "transfer.to-device").status == Status::Ok);
        for (const Result& result : run.results)
            QVERIFY(!result.value || hasMark(result, Mark::NoLink) == marked);
    }

    void givesNoOutOfOrderFigureFromAQueueThatDroppedTheBit_data() {
        QTest::addColumn<QString>("properties");
        QTest::addColumn<bool>("warns");
        QTest::newRow("not advertised") << "2" << false;
        QTest::newRow("advertised") << "3" << true;
    }

    void givesNoOutOfOrderFigureFromAQueueThatDroppedTheBit() {
        QFETCH(QString, properties);
        const Run run = FakeDevice("queue-mask 2\nCL_DEVICE_QUEUE_PROPERTIES " + properties)
                            .measure("launch.latency", {"--queue", "out-of-order", "--queue", "in-order"});
        QCOMPARE(statusOf(run, "launch.latency"), "ok");
        QCOMPARE(statusOf(run, "launch.latency", QueueMode::unordered()), "skipped");
        const Finding& finding = findingOf(run, "queue-refused");
        VERIFY_MENTIONS(finding.message, "makes an in-order queue");
        QTEST(finding.severity == Severity::Warning, "warns");
    }
};

QTEST_GUILESS_MAIN(DeviceKindsTest)

} // namespace device_kinds_test

#include "device_kinds_test.moc"
