#include "analysis/charts/kernel_roofline.h"
#include "analysis/verdicts/user_kernel_verdicts.h"
#include "kernel/building/kernel_resources.h"
#include "kernel/launch/kernel_plan.h"
#include "report/formats/json_report.h"
#include "rules/occupancy.h"
#include "store/history.h"
#include "supervisor/device_peaks.h"
#include "support/linux/fault_checks.h"
#include "support/sample_runs.h"
#include "text/lists.h"

#include <QStandardPaths>
#include <QTest>

namespace kernel_speed_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

/// A kernel k on the GPU that takes so many microseconds, and whose buffers hold a megabyte.
Run kernelRun(double microseconds, const std::map<std::string, double>& rates = {}) {
    Run run = listedRun();
    const KernelPlan kernel{
        .setup = {.kernel = "k", .global = "4096", .flops = rates.contains("GFLOP/s") ? "1" : ""}};
    run.plan = Plan{.kernel = kernel};
    run.benchmarks.push_back(benchmarkOf(kernel));
    Result& result = run.results.emplace_back(sampleResult(run, gpuId, "user.k", microseconds));
    result.localSize = {256};
    result.parameters["global"] = "4096";
    result.kernel = KernelLimits{.name = "k", .localBytes = 2048, .registers = 40, .spillBytes = 12};
    result.rates = rates;
    result.leastBytes = 1e6;
    return run;
}

Run withPeaks(Run run) {
    run.plan->kernel->peaks[gpuId] = {{"memory.read", 1000, "2020-01-02T00:00:00Z"},
                                      {"compute.fp32", 10000, "2020-01-02T00:00:00Z"},
                                      {"launch.rate", 250000, "2020-01-02T00:00:00Z"}};
    return run;
}

std::string textOf(const Run& run) {
    const Verdict verdict = speedVerdict(run, *findDevice(run, gpuId)).value();
    std::string text = verdict.sentence;
    for (const std::string& line : verdict.evidence)
        text += '\n' + line;
    return text;
}

} // namespace

class KernelSpeedTest : public QObject {
    Q_OBJECT

private slots:
    void namesTheBoundAndItsDistance() {
        const Run streaming = withPeaks(kernelRun(100, {{"GB/s", 800}, {"GFLOP/s", 200}}));
        VERIFY_MENTIONS(textOf(streaming), "Memory bounds k", "80% of", "at most 1.25× as fast",
                        "0.250 operations a byte",
                        "40 registers a work-item, 12 B of spills and 2 KiB of local memory",
                        "from the history, 2020-01-02");
        VERIFY_MENTIONS(toExplainedJson(streaming), "\"bound\": \"memory\"", "\"share\": 0.8");
        const ChartPoint point =
            kernelRoofline(streaming, *findDevice(streaming, gpuId)).value().series.back().points.at(0);
        QCOMPARE(point.x, 0.25);
        QCOMPARE(point.y, 200.0);
        VERIFY_MENTIONS(textOf(withPeaks(kernelRun(100, {{"GFLOP/s", 2500}}))), "Arithmetic bounds k",
                        "at most 4.00× as fast");
        VERIFY_MENTIONS(textOf(withPeaks(kernelRun(2))), "Launching bounds k",
                        "only more work in each launch");
        VERIFY_MENTIONS(textOf(withPeaks(kernelRun(100))), "Neither memory nor launching bounds k",
                        "State --flops and --bytes");
        VERIFY_MENTIONS(textOf(kernelRun(100)), "is not known", "40 registers");
    }

    void takesNoPeakFromABusyResultOrAnotherDriver() {
        const Sandbox machine;
        machine.enter();
        const std::filesystem::path folder = machine.path("history").toStdString();
        const auto add = [&](const char* day, double bandwidth, const auto& change) {
            Run run = listedRun();
            run.environment.started = std::string("2020-01-") + day + "T00:00:00Z";
            change(run, run.results.emplace_back(sampleResult(run, gpuId, "memory.read", bandwidth)));
            History(folder).add(run);
        };
        add("01", 500, [](Run&, Result&) {});
        add("02", 200, [](Run&, Result& result) { result.marks.push_back(Mark::Busy); });
        add("03", 300, [](Run&, Result& result) { result.localSizeChoice = LocalSizeChoice::Fixed; });
        add("04", 900, [](Run& run, Result&) {
            run.devices.front().properties["CL_DRIVER_VERSION"] = {std::string("0.1")};
        });
        Run run = kernelRun(100);
        Supervisor supervisor;
        addDevicePeaks(supervisor, run, folder, {});
        QCOMPARE(run.plan->kernel->peaks.at(gpuId),
                 (std::vector<DevicePeak>{{"memory.read", 500, "2020-01-01T00:00:00Z"}}));
    }

    void measuresPeaksOnce() {
        Sandbox machine;
        machine.addDriver(RealDriver::Pocl);
        machine.setVariable("CLGAUGE_MEASURE_PEAKS", "1");
        machine.write(
            "k.cl",
            "kernel void k(global const int* x, global int* y, local int* s) { y[get_global_id(0)] = -1; }");
        const auto measure = [&] {
            return machine
                .run(QString("kernel k.cl --json --global 4 --local-size 4 --arg y=[8] --arg s=[3*local]")
                         .split(' '))
                .document();
        };
        const Run first = measure();
        QCOMPARE(first.results.size(), 1U);
        QCOMPARE(first.results.front().kernel->localBytes, 48U);
        QCOMPARE(first.results.front().leastBytes, 32.0);
        const std::vector<DevicePeak>& peaks = first.plan->kernel->peaks.at(first.devices.front().id);
        QCOMPARE(mapped(peaks, &DevicePeak::benchmark),
                 (std::vector<std::string>{"memory.read", "launch.rate"}));

        machine.setVariable("CLGAUGE_MEASURE_PEAKS", "0");
        std::vector<DevicePeak> undisturbed = peaks;
        std::erase_if(undisturbed, [](const DevicePeak& peak) { return peak.started.empty(); });
        QCOMPARE(measure().plan->kernel->peaks[first.devices.front().id], undisturbed);
    }

    void findsWhatLimitsOccupancy() {
        const auto number = [](std::uint64_t value) { return Property{value}; };
        const Device hopper{.properties = {{"CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", number(9)},
                                           {"CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV", number(0)},
                                           {"CL_DEVICE_MAX_COMPUTE_UNITS", number(132)}}};
        const auto is = [&](const KernelLimits& kernel, std::size_t local, std::size_t groups,
                            OccupancyLimit limit, double share) {
            const Occupancy occupancy = occupancyOf(hopper, kernel, {local}, {local * groups}).value();
            return occupancy.limit == limit && occupancy.share == share;
        };
        QVERIFY(is({.registers = 32}, 256, 9999, OccupancyLimit::None, 1));
        QVERIFY(is({.registers = 33}, 256, 9999, OccupancyLimit::Registers, 0.75));
        QVERIFY(is({.registers = 168}, 128, 9999, OccupancyLimit::Registers, 0.1875));
        QVERIFY(is({.localBytes = 48 << 10, .registers = 32}, 256, 9999, OccupancyLimit::LocalMemory, 0.5));
        QVERIFY(is({.registers = 32}, 32, 9999, OccupancyLimit::SmallGroups, 0.5));
        QVERIFY(is({.registers = 32}, 768, 9999, OccupancyLimit::LargeGroups, 0.75));
        QVERIFY(is({.registers = 32}, 1024, 66, OccupancyLimit::FewGroups, 0.25));
    }

    void readsOnlyItsOwnKernelInNvidiasLog() {
        KernelLimits limits{.name = "a"};
        readPtxasLog(
            "ptxas info    : Compiling entry function 'a' for 'sm_90'\n"
            "ptxas info    : Function properties for a\n"
            "ptxas         .     256 bytes stack frame, 420 bytes spill stores, 560 bytes spill loads\n"
            "ptxas info    : Used 32 registers, used 1 barriers, 1028 bytes smem\n"
            "ptxas info    : Function properties for ab\n"
            "ptxas         .     0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads\n"
            "ptxas info    : Used 8 registers\n",
            limits);
        QCOMPARE(limits.registers.value_or(0), 32U);
        QCOMPARE(limits.spillBytes.value_or(0), 420U);
    }

    void asksNvidiasCompilerOnceForTheWinner() {
        Sandbox machine;
        const FakeDriver driver = machine.addFakeDriver(
            "CL_DEVICE_TYPE 4\nCL_DEVICE_EXTENSIONS cl_nv_device_attribute_query\n"
            "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV 9\nCL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV 0\n"
            "CL_PROGRAM_BUILD_LOG Function properties for k\\x0aUsed 78 registers\n"
            "on clBuildProgram about -cl-nv-verbose: print asked");
        machine.write("k.cl", "kernel void k(global int* y) { y[get_global_id(0)] = -1; }");
        const Run run =
            machine.run(QString("kernel k.cl --json --global 4 --local-size 4 --local-size 2").split(' '))
                .document();
        QCOMPARE(driver.count("fault clBuildProgram"), 1);
        QCOMPARE(headlineOf(run, "user.k").kernel->registers.value_or(0), 78U);
    }

    void readsAnAmdCodeObject() {
        const QString clang = QStandardPaths::findExecutable("clang-19");
        if (clang.isEmpty())
            QSKIP("clang-19 is not installed.");
        const Sandbox machine;
        machine.write("k.cl",
                      "kernel void small() {}\nkernel void k() { __asm volatile(\"\" ::: \"v76\"); }\n");
        QCOMPARE(machine
                     .run(QString("--target=amdgcn-amd-amdhsa -mcpu=gfx1100 -nogpulib -O2 -c k.cl -o k.o")
                              .split(' '),
                          clang)
                     .status,
                 0);
        const QByteArray file = machine.read("k.o");
        const std::vector<std::uint8_t> binary(file.begin(), file.end());
        KernelLimits limits{.name = "k"};
        readCodeObject(binary, limits);
        QCOMPARE(limits.registers.value_or(0), 77U);
        QCOMPARE(limits.spillBytes.value_or(1), 0U);
        KernelLimits unread{.name = "k"};
        readCodeObject(std::span(binary).first(binary.size() / 8), unread);
        QVERIFY(!unread.registers);
    }
};

QTEST_GUILESS_MAIN(KernelSpeedTest)

} // namespace kernel_speed_test

#include "kernel_speed_test.moc"
