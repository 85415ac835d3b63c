#include "analysis/results/results_table.h"
#include "analysis/sheets/device_sheet.h"
#include "model/json/run_json.h"
#include "report/sharing/shareable.h"
#include "rules/peak.h"
#include "support/sample_runs.h"
#include "support/sandbox.h"
#include "system/machine/core_groups.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QTemporaryDir>
#include <QTest>

#include <array>
#include <cmath>
#include <numeric>

namespace peak_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

using Peaks = std::map<std::string, double>;

Property number(std::uint64_t value) {
    return {.value = value};
}

Property text(const std::string& value) {
    return {.value = value};
}

Device with(Device device, const std::string& name, const Property& property) {
    device.properties[name] = property;
    return device;
}

Device gpu(std::uint64_t vendor, const std::string& name, std::uint64_t units, std::uint64_t megahertz) {
    return {.id = gpuId,
            .name = name,
            .properties = {{"CL_DEVICE_TYPE", number(4)},
                           {"CL_DEVICE_VENDOR_ID", number(vendor)},
                           {"CL_DEVICE_NAME", text(name)},
                           {"CL_DEVICE_MAX_COMPUTE_UNITS", number(units)},
                           {"CL_DEVICE_MAX_CLOCK_FREQUENCY", number(megahertz)}}};
}

Device nvidia(const std::string& name, std::uint64_t capability, std::uint64_t units,
              std::uint64_t megahertz) {
    return with(with(gpu(0x10de, name, units, megahertz), "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV",
                     number(capability / 10)),
                "CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV", number(capability % 10));
}

Device amd(const std::string& board, const std::string& name, std::uint64_t units, std::uint64_t megahertz) {
    return with(gpu(0x1002, name, units, megahertz), "CL_DEVICE_BOARD_NAME_AMD", text(board));
}

Device intel(const std::string& name, std::uint64_t architecture, std::uint64_t release, std::uint64_t units,
             std::uint64_t megahertz) {
    return with(gpu(0x8086, name, units, megahertz), "CL_DEVICE_IP_VERSION_INTEL",
                number(architecture << 22U | release << 14U));
}

Device apple(const std::string& name, std::uint64_t cores) {
    return gpu(0x1027f00, name, cores, 1000);
}

Device withMemory(const Device& device, std::uint64_t mebibytes) {
    return with(device, "CL_DEVICE_GLOBAL_MEM_SIZE", number(mebibytes << 20U));
}

CoreGroup x86(const std::string& name, std::uint64_t family, std::uint64_t model, std::size_t cores,
              std::size_t megahertz, std::size_t vectorBits = 256) {
    return {.vendor = family == 6 ? "GenuineIntel" : "AuthenticAMD",
            .name = name,
            .family = family,
            .model = model,
            .cores = cores,
            .threads = 2 * cores,
            .vectorBits = vectorBits,
            .megahertz = megahertz};
}

CoreGroup arm(std::uint64_t part, std::size_t cores, std::size_t megahertz) {
    return {.vendor = "Arm",
            .family = 0x41,
            .model = part,
            .cores = cores,
            .threads = cores,
            .megahertz = megahertz};
}

CoreGroup efficient(CoreGroup group) {
    group.efficient = true;
    return group;
}

Device cpu(const std::vector<CoreGroup>& groups) {
    const auto addThreads = [](std::size_t sum, const CoreGroup& group) { return sum + group.threads; };
    const std::size_t threads = std::accumulate(groups.begin(), groups.end(), std::size_t{0}, addThreads);
    Device device = with(gpu(0, "CPU", threads, 2000), "CL_DEVICE_TYPE", number(2));
    device.cores = groups;
    return device;
}

Run runWith(const Device& device, const std::string& platformVendor = "The vendor") {
    static const Run listed = listedRun();
    Run run = listed;
    run.devices = {device};
    run.platforms.front().properties["CL_PLATFORM_VENDOR"] = text(platformVendor);
    return run;
}

Peaks peaksIn(const Run& run) {
    return peaksByBenchmark(run, run.devices.front());
}

Peaks peaksOf(const Device& device) {
    return peaksIn(runWith(device));
}

QString overviewOf(const Run& run) {
    return QString::fromStdString(toPlainText(deviceOverview(run, run.devices.front()))).simplified();
}

FigureCell cellOf(const Device& device, const std::string& benchmark, double value,
                  std::vector<Mark> marks = {}) {
    Run run = runWith(device);
    run.results = {sampleResult(run, gpuId, benchmark, value)};
    run.results.front().marks = std::move(marks);
    return resultsTable(run).rows.at(0).cells.at(0);
}

/// In TFLOP/s, and the memory in GB/s. Zero where the source gives none.
struct DataSheet {
    Device device;
    double fp32;
    double fp64 = 0;
    double fp16 = 0;
    double matrix = 0;
    double memory = 0;
};

// From TechPowerUp's GPU database and FluidX3D's table, with the makers' own figures for the matrix units,
// for RDNA 3 and 4's FP16 and for Apple. A processor's is what peakperf or cpufp measured at that clock.
// clang-format off
std::vector<DataSheet> dataSheets() {
    return {
        {nvidia("Tesla K40m", 35, 15, 745), 4.29},
        {nvidia("GeForce GTX 980 Ti", 52, 22, 1076), 6.06, 0.19, 0, 0, 336.6},
        {nvidia("Tesla P100-PCIE-16GB", 60, 56, 1329), 9.53, 4.76, 19.05, 0, 732.2},
        {nvidia("NVIDIA GeForce GTX 1080 Ti", 61, 28, 1582), 11.34, 0.35, 0.18, 0, 484.4},
        {nvidia("Tesla V100-SXM2-32GB", 70, 80, 1530), 15.67, 7.83, 31.33, 125, 898},
        {nvidia("NVIDIA GeForce RTX 2080 Ti", 75, 68, 1545), 13.45, 0.42, 26.9, 53.8, 616},
        {nvidia("Tesla T4", 75, 40, 1590), 8.14, 0.25, 0, 65, 320},
        {nvidia("NVIDIA A100-SXM4-80GB", 80, 108, 1410), 19.49, 9.75, 77.97, 312, 2040},
        {nvidia("NVIDIA GeForce RTX 3080", 86, 68, 1710), 29.77, 0.47, 29.77, 59.5, 760.3},
        {withMemory(nvidia("NVIDIA GeForce RTX 3060", 86, 28, 1777), 12044), 12.74, 0.2, 12.74, 0, 360},
        {withMemory(nvidia("NVIDIA GeForce RTX 3060 ", 86, 28, 1777), 7972), 12.74, 0.2, 12.74, 0, 240},
        {nvidia("NVIDIA RTX A6000", 86, 84, 1800), 38.71, 0.6, 38.71, 154.85, 768},
        {nvidia("NVIDIA GeForce RTX 4090", 89, 128, 2520), 82.58, 1.29, 82.58, 165.2, 1010},
        {nvidia("NVIDIA L4", 89, 58, 2040), 30.29, 0.47, 30.29, 121, 300.1},
        {nvidia("NVIDIA L40S", 89, 142, 2520), 91.6, 1.4, 91.6, 362, 864},
        {nvidia("NVIDIA H100 80GB HBM3", 90, 132, 1980), 66.91, 33.45, 0, 0, 3360},
        {nvidia("NVIDIA H100 80GB HBM3 ", 90, 132, 1830), 0, 0, 0, 989},
        {nvidia("NVIDIA H200", 90, 132, 1980), 66.91, 33.45, 0, 0, 4890},
        {nvidia("NVIDIA B200", 100, 148, 1965), 74.45, 37.22, 0, 0, 8000},
        {nvidia("NVIDIA B300 SXM6 AC", 103, 148, 2032), 76.99, 1.2, 0, 0, 8000},
        {nvidia("NVIDIA GeForce RTX 5090", 120, 170, 2407), 104.8, 1.64, 104.8, 209.5, 1790},
        {nvidia("NVIDIA RTX PRO 6000 Blackwell Workstation Edition", 120, 188, 2617), 126, 1.97, 126, 503.8, 1790},
        {nvidia("NVIDIA GB10", 121, 48, 2418), 29.71, 0.46, 29.71, 0, 273.2},

        {amd("Radeon RX 590", "Ellesmere", 36, 1545), 7.12, 0.45, 7.12, 0, 256},
        {amd("Radeon RX Vega", "gfx900:xnack-", 64, 1546), 12.66, 0.79, 25.33},
        {amd("AMD Radeon VII", "gfx906:sramecc+:xnack-", 60, 1750), 13.44, 3.36, 26.88, 0, 1020},
        {amd("AMD Radeon (TM) Pro VII", "gfx906", 60, 1700), 13.06, 6.53, 26.11, 0, 1020},
        {amd("AMD Radeon RX 5700 XT", "gfx1010:xnack-", 20, 1905), 9.75, 0.61, 19.51, 0, 448},
        {gpu(0x1002, "AMD Radeon RX 5500 XT (navi14, LLVM 15.0.7, DRM 3.52, 6.3.9)", 22, 1845), 5.2, 0.32, 10.39, 0, 224},
        {amd("AMD Radeon RX 6900 XT", "gfx1030", 40, 2250), 23.04, 1.44, 46.08, 0, 512},
        {amd("Radeon RX 7900 XTX", "gfx1100", 48, 2498), 61.39, 0, 61.4, 123, 960},
        {amd("AMD Radeon Graphics", "gfx1103", 6, 2700), 8.29},
        {amd("AMD Radeon RX 9070 XT", "gfx1201", 32, 2970), 48.66, 0, 0, 0, 644.6},
        {amd("AMD Radeon AI PRO R9700", "gfx1201", 32, 2920), 47.8, 0, 47.8, 191, 644.6},
        {amd("AMD Instinct MI100", "gfx908:sramecc+:xnack-", 120, 1502), 23.07, 11.54, 46.14, 184.6, 1230},
        {amd("AMD Instinct MI210", "gfx90a:sramecc+:xnack-", 104, 1700), 45.26, 22.63, 0, 181, 1640},
        {amd("AMD Instinct MI300X VF", "gfx942:sramecc+:xnack-", 304, 2100), 163.43, 81.72, 0, 1300, 5300},
        {amd("AMD Instinct MI355X", "gfx950:sramecc+:xnack-", 256, 2400), 157.29, 78.64, 0, 2500, 8190},

        {intel("Intel(R) UHD Graphics 630", 9, 2, 24, 1200), 0.46, 0, 0.92},
        {intel("Intel(R) UHD Graphics 770", 12, 2, 32, 1550), 0.79, 0, 1.59},
        {withMemory(intel("Intel(R) Arc(TM) A770 Graphics", 12, 55, 512, 2400), 15473), 19.66, 0, 39.32, 0, 560},
        {intel("Intel(R) Data Center GPU Max 1100", 12, 60, 448, 1550), 22.22, 22.22, 0, 0, 1230},
        {intel("Intel(R) Arc(TM) B580 Graphics", 20, 1, 160, 2850), 14.59, 0, 0, 233 / 2.0, 456},
        {intel("Intel(R) Arc(TM) Pro B60 Graphics", 20, 1, 160, 2400), 12.29, 0, 24.58, 197 / 2.0, 456},
        {intel("Intel(R) Arc(TM) B390 GPU", 30, 0, 96, 2500), 7.68, 0, 0, 122 / 2.0},

        {apple("Apple M1", 8), 2.6, 0, 0, 0, 68.25},
        {apple("Apple M1 Max", 32), 10.4, 0, 0, 0, 400},
        {apple("Apple M2", 10), 3.6, 0, 0, 0, 100},
        {apple("Apple M2 Max", 38), 13.6, 0, 0, 0, 400},
        {apple("Apple M4 Max", 40), 0, 0, 0, 0, 546},

        {cpu({x86("Intel(R) Xeon(R) CPU E5-2698 v4", 6, 0x4f, 40, 2599)}), 3.26987},
        {cpu({x86("Intel(R) Core(TM) i7-4790K", 6, 0x3c, 4, 3997)}), 0.51143},
        {cpu({x86("Intel(R) Xeon(R) Gold 6238", 6, 0x55, 44, 2099, 512)}), 5.8516},
        {cpu({x86("Intel(R) Core(TM) i7-11700", 6, 0xa7, 8, 4400, 512)}), 1.12169},
        {cpu({x86("Intel(R) Core(TM) i9-12900K", 6, 0x97, 8, 4900), efficient(x86("", 6, 0x97, 8, 3700))}), 1.70928},
        {cpu({x86("AMD Ryzen 5 2600", 0x17, 0x08, 6, 3724)}), 0.35708},
        {cpu({x86("AMD EPYC 7413", 0x19, 0x01, 48, 3000)}), 4.55155},
        {cpu({x86("AMD Ryzen 7 9700X", 0x1a, 0x44, 1, 5500, 512)}), 0.35429},
        {cpu({arm(0xd81, 1, 2500)}), 0.039972},
        {cpu({arm(0xd80, 1, 1800)}), 0.014353},
    };
}
// clang-format on

/// A /sys/devices.
class SystemFiles {
public:
    void write(const QString& name, const QByteArray& contents) const {
        QFile file(folder_.filePath(name));
        QVERIFY(QDir().mkpath(QFileInfo(file).path()) && file.open(QIODevice::WriteOnly));
        file.write(contents + '\n');
    }

    void addThread(int thread, const QByteArray& siblings, const QByteArray& kilohertz,
                   const QByteArray& midr = {}) const {
        const QString folder = QString("system/cpu/cpu%1/").arg(thread);
        write(folder + "topology/thread_siblings_list", siblings);
        write(folder + "cpufreq/cpuinfo_max_freq", kilohertz);
        if (!midr.isEmpty())
            write(folder + "regs/identification/midr_el1", midr);
    }

    std::vector<CoreGroup> groups(const std::vector<std::size_t>& threads,
                                  const CpuIdentity& identity) const {
        return coreGroupsIn(folder_.path().toStdU16String(), threads, identity);
    }

private:
    QTemporaryDir folder_;
};

} // namespace

class PeakTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithTheDataSheet_data() {
        QTest::addColumn<DataSheet>("sheet");
        int row = 0;
        for (const DataSheet& sheet : dataSheets())
            QTest::addRow("%d %s", row++, sheet.device.name.c_str()) << sheet;
    }

    void agreesWithTheDataSheet() {
        QFETCH(DataSheet, sheet);
        Peaks peaks = peaksOf(sheet.device);
        const Peaks published{{"compute.fp32", 1000 * sheet.fp32},
                              {"compute.fp64", 1000 * sheet.fp64},
                              {"compute.fp16", 1000 * sheet.fp16},
                              {"compute.matrix-fp16", 1000 * sheet.matrix},
                              {"memory.read", sheet.memory}};
        for (const auto& [benchmark, value] : published) {
            QVERIFY2(value == 0 || std::abs(peaks[benchmark] / value - 1) <= 0.03,
                     qPrintable(
                         QString("%1: %2, not %3").arg(benchmark.c_str()).arg(peaks[benchmark]).arg(value)));
        }
    }

    // The makers' dense rates in tera-operations: BF16, TF32, INT8, FP8 and FP64. Zero where there is no such
    // unit.
    void eachMatrixTypeAgreesWithTheDataSheet() {
        constexpr std::array kinds{Peak::MatrixBf16, Peak::MatrixTf32, Peak::MatrixInt8, Peak::MatrixFp8,
                                   Peak::MatrixFp64};
        const std::vector<std::pair<Device, std::array<double, 5>>> sheets{
            {nvidia("Tesla T4", 75, 40, 1590), {0, 0, 130, 0, 0}},
            {nvidia("NVIDIA A100-SXM4-80GB", 80, 108, 1410), {312, 156, 624, 0, 19.5}},
            {nvidia("NVIDIA GeForce RTX 3090", 86, 82, 1695), {71, 35.6, 284, 0, 0}},
            {nvidia("NVIDIA RTX A6000", 86, 84, 1800), {154.8, 77.4, 309.7, 0, 0}},
            {nvidia("NVIDIA GeForce RTX 4090", 89, 128, 2520), {165.2, 82.6, 660.6, 330.3, 0}},
            {nvidia("NVIDIA L40S", 89, 142, 2520), {362, 183, 733, 733, 0}},
            {nvidia("NVIDIA GeForce RTX 5090", 120, 170, 2407), {209.5, 104.8, 838, 419, 0}},
            // Its data sheet has 67 for FP64, at 1,980 MHz.
            {nvidia("NVIDIA H100 80GB HBM3", 90, 132, 1830), {989, 495, 1979, 1979, 67 * 1830.0 / 1980}},
            {amd("AMD Instinct MI210", "gfx90a", 104, 1700), {181, 0, 181, 0, 45.3}},
            {amd("AMD Instinct MI300X", "gfx942", 304, 2100), {1307, 654, 2615, 2615, 163.4}},
            {amd("AMD Radeon RX 9070 XT", "gfx1201", 32, 2970), {195, 0, 389, 389, 0}},
            {intel("Intel(R) Arc(TM) B580 Graphics", 20, 1, 160, 2850), {233 / 2.0, 0, 233, 0, 0}}};
        for (const auto& [device, published] : sheets) {
            const Chip chip = chipOf(runWith(device), device).value();
            for (std::size_t type = 0; type < kinds.size(); ++type) {
                const double peak = peakOf(chip, kinds.at(type)).value_or(0) / 1000;
                QVERIFY2(std::abs(peak - published.at(type)) <= 0.02 * published.at(type),
                         qPrintable(QString("%1, type %2: %3").arg(device.name.c_str()).arg(type).arg(peak)));
            }
        }
    }

    void givesNoPeakForAnUnknownChip() {
        for (const Device& device :
             {nvidia("NVIDIA GeForce RTX 4090", 130, 128, 2520),
              amd("AMD Radeon RX 7900 XTX", "gfx1300", 48, 2500), amd("", "gfx11000", 48, 2500),
              intel("Intel(R) Graphics", 35, 0, 160, 2850), apple("Apple M9", 10),
              gpu(0x1002, "zink Vulkan 1.3(AMD Radeon RX 7900 XTX (RADV NAVI31))", 1, 2500),
              gpu(0x13b5, "Mali-G610 r0p0", 4, 1000), nvidia("NVIDIA L4", 89, 0, 2040), cpu({}),
              cpu({x86("", 0x1a, 0x50, 8, 5000)}), cpu({arm(0xd0b, 4, 2400), arm(0xfff, 4, 1800)})}) {
            QVERIFY2(peaksOf(device).empty(), device.name.c_str());
            QVERIFY(overviewOf(runWith(device)).contains("Architecture unknown, so no peaks"));
        }
    }

    void givesOnlyWhatTheModelSettles() {
        QVERIFY(!peaksOf(nvidia("NVIDIA GeForce RTX 4060 Laptop GPU", 89, 24, 2370)).contains("memory.read"));
        QVERIFY(!peaksOf(amd("AMD Instinct MI300X", "gfx942", 38, 2100)).contains("memory.read"));
        QVERIFY(!peaksOf(nvidia("NVIDIA GeForce GTX 1660", 75, 22, 1785)).contains("compute.matrix-fp16"));
        QVERIFY(!peaksOf(nvidia("NVIDIA H20", 90, 78, 1980)).contains("compute.fp64"));
        QVERIFY(
            !peaksOf(intel("Intel(R) Arc(TM) A750 Graphics", 12, 55, 448, 2400)).contains("compute.fp64"));
        QVERIFY(peaksOf(cpu({x86("Intel(R) Xeon(R) CPU", 6, 0x55, 8, 2000, 512)})).empty());
    }

    void buildsNothingOnAPlaceholderClock() {
        const Run iris = runWith(intel("Mesa Intel(R) Xe Graphics (TGL GT2)", 12, 0, 6, 400), "Mesa/X.org");
        const Run llvmpipe = runWith(
            with(cpu({x86("", 0x19, 1, 8, 0)}), "CL_DEVICE_MAX_CLOCK_FREQUENCY", number(300)), "Mesa/X.org");
        for (const Run& run : {iris, llvmpipe, runWith(apple("Apple M9", 10))}) {
            QVERIFY(peaksIn(run).empty());
            QVERIFY(overviewOf(run).contains("MHz [A placeholder"));
        }
        QVERIFY(overviewOf(runWith(apple("Apple M1", 8))).contains("Clock 1278 MHz"));
        QVERIFY(!overviewOf(runWith(nvidia("NVIDIA L4", 89, 58, 1000))).contains("placeholder"));
    }

    void countsTheRealUnits() {
        const Device paired = amd("AMD Radeon RX 7900 XTX", "gfx1100", 48, 2500);
        const QString shown = overviewOf(runWith(paired));
        QVERIFY(shown.contains("Architecture RDNA 3"));
        QVERIFY(shown.contains("Units 96 compute units (the driver counts 48 work-group processors)"));
        QVERIFY(shown.contains("FP32 peak 61.4 TFLOP/s (96 x 256 a clock x 2500 MHz)"));
        const Device parted = with(amd("AMD Radeon RX 7900 XTX", "gfx1100", 96, 2500),
                                   "CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD", number(2));
        QVERIFY(peaksOf(parted) == peaksOf(paired));
        const Device arc = intel("Intel(R) Arc(TM) A750 Graphics", 12, 55, 448, 2400);
        QVERIFY(overviewOf(runWith(arc)).contains("448 vector engines in 28 Xe-cores"));
        QVERIFY(peaksOf(with(arc, "CL_DEVICE_IP_VERSION_INTEL", number(0x0c0701))) == peaksOf(arc));
    }

    void countsOnlyTheCoresThatAProcessorMayUse() {
        const Device hybrid = cpu({efficient(x86("", 6, 0xb7, 16, 4000)), x86("", 6, 0xb7, 8, 5000)});
        Run run = runWith(hybrid);
        QCOMPARE(peaksIn(run).at("compute.fp32"), 8 * 32 * 5.0 + 16 * 16 * 4.0);
        run.environment.usableCores = 2.5;
        QCOMPARE(peaksIn(run).at("compute.fp32"), 2.5 * 32 * 5.0);
        run.hosts = {{.label = "far", .usableCores = 10}};
        run.devices.front().host = "far";
        QCOMPARE(peaksIn(run).at("compute.fp32"), 8 * 32 * 5.0 + 2 * 16 * 4.0);
        QCOMPARE(peaksOf(with(hybrid, "CL_DEVICE_MAX_COMPUTE_UNITS", number(1))).at("compute.fp64"),
                 16 * 5.0);
    }

    void believesAVirtualProcessorOnlyAsFarAsItCan() {
        CoreGroup server = x86("Intel(R) Xeon(R) Processor", 6, 0x8f, 4, 0, 256);
        server.virtualised = true;
        QCOMPARE(peaksOf(cpu({server})).at("compute.fp32"), 4 * 32 * 2.0);
        QVERIFY(overviewOf(runWith(cpu({server}))).contains("in a virtual machine"));
        CoreGroup laptop = server;
        laptop.model = 0xba;
        QVERIFY(peaksOf(cpu({laptop})).empty());
        QVERIFY(peaksOf(cpu({arm(0xd0b, 4, 0), arm(0xd05, 4, 0)})).empty());
    }

    void readsHybridCoresAndTheirThreads() {
        const SystemFiles files;
        for (int thread = 0; thread < 4; ++thread) {
            files.addThread(thread, thread < 2 ? "0-1" : "2-3", "5000000");
            files.addThread(4 + thread, QByteArray::number(4 + thread), "3800000");
        }
        const CpuIdentity identity{x86("Core", 6, 0xb7, 0, 0), true};
        QVERIFY(files.groups({0, 4}, identity).empty());
        files.write("cpu_atom/cpus", "4-6,7");
        std::vector expected{x86("Core", 6, 0xb7, 2, 5000), efficient(x86("Core", 6, 0xb7, 3, 3800))};
        expected[0].threads = 3;
        expected[1].threads = 3;
        QVERIFY(files.groups({0, 1, 2, 4, 6, 7}, identity) == expected);
        QVERIFY(files.groups({0, 8}, identity).empty());
    }

    void readsEachArmCore() {
        const SystemFiles files;
        files.addThread(0, "0", "1800000", "0x00000000412fd050");
        files.addThread(1, "1", "2400000", "0x00000000414fd0b0");
        files.addThread(2, "2", "2400000", "0x00000000414fd0b0");
        QVERIFY(files.groups({0, 1, 2}, {}) == (std::vector{arm(0xd05, 1, 1800), arm(0xd0b, 2, 2400)}));
    }

    void theWorkerTellsTheCoresOfTheProcessorAlone() {
        NEEDS_DRIVER(RealDriver::Oclgrind);
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        sandbox.addDriver(RealDriver::Oclgrind);
        sandbox.addFakeDriver("use geforce");
        const Run run = sandbox.run({"devices", "--json"}).document();
        QCOMPARE(run.devices.size(), 3U);
        QVERIFY(!coreGroups().empty());
        QVERIFY(run.devices[0].cores == coreGroups());
        QVERIFY(run.devices[1].cores.empty() && run.devices[1].peaks.empty() && run.devices[2].cores.empty());
        QCOMPARE(run.devices[2].peaks.at("compute.fp32"), 82575.36);
        const Run narrow = sandbox.run({"info", "--json", "2", "--filter", "clock"}).document();
        QVERIFY(narrow.devices.at(0).peaks == run.devices[2].peaks);
    }

    void exportsPeaksByBenchmarkAndBelievesNoFile() {
        Device device = nvidia("NVIDIA H100 80GB HBM3", 90, 132, 1980);
        device.peaks = {{"compute.fp32", 1}, {"launch.latency", 1}};
        const Peaks peaks = runFromJson(toJson(shareable(runWith(device)))).devices.front().peaks;
        QCOMPARE(peaks.at("compute.fp32"), 66908.16);
        QCOMPARE(peaks.at("compute.sustained"), 66908.16);
        QCOMPARE(peaks.at("compute.int8-dot"), 133816.32);
        QCOMPARE(peaks.at("memory.triad"), 3352.0);
        QVERIFY(!peaks.contains("launch.latency") && !peaks.contains("memory.cache"));
    }

    void givesAResultItsShare() {
        const Device card = nvidia("NVIDIA GeForce RTX 2080 Ti", 75, 68, 1650);
        QCOMPARE(cellOf(card, "compute.fp32", 7181).note, "50% of peak");
        QCOMPARE(cellOf(card, "memory.read", 554.4).note, "90% of peak");
        const FigureCell boosted = cellOf(card, "compute.fp32", 16910);
        QCOMPARE(boosted.note, "118% of peak, boosted");
        QVERIFY(QString::fromStdString(boosted.detail).contains("at 1650 MHz: it boosted past that clock"));
        QCOMPARE(cellOf(card, "compute.fp32", 43085).note, "300% of peak");
        QCOMPARE(cellOf(card, "memory.read", 739.2).note, "120% of peak");
        QCOMPARE(cellOf(card, "compute.int8-dot", 9000, {Mark::Emulated}).note, "emulated");
        QCOMPARE(cellOf(card, "memory.read", 900, {Mark::ReducedSize}).note, "reduced size");
    }
};

QTEST_GUILESS_MAIN(PeakTest)

} // namespace peak_test

#include "peak_test.moc"
