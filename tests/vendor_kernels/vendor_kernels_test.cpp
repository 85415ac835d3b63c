// Every benchmark's kernels, as AMD's and Intel's compilers translate them, and the matrix kernels on a
// model of their instructions.

#include "compilers.h"
#include "counted_work.h"
#include "recorded_kernels.h"
#include "support/linux/fault_checks.h"

#include <QFile>
#include <QTest>

#include <algorithm>
#include <set>
#include <utility>

using namespace clgauge;
using namespace clgauge::test;

namespace {

struct Chip {
    QString name;
    QString ocloc; ///< Empty for AMD's.
    QStringList extensions;
    std::vector<std::uint64_t> subGroups;
    QString fastFma =
        "mad"; ///< The only FP32 instruction that reaches its peak. One shape must use no other.
};

Properties answersOf(const Chip& chip) {
    const bool amd = chip.ocloc.isEmpty();
    const auto number = [](std::uint64_t value) { return Property{value}; };
    const auto text = [](const QString& value) { return Property{value.toStdString()}; };
    const QString version = amd ? "OpenCL 2.0" : "OpenCL 3.0";
    return {
        {"CL_PLATFORM_VERSION", text(version)},
        {"CL_DEVICE_VERSION", text(version)},
        {"CL_DEVICE_NAME", text(chip.name)},
        {"CL_DEVICE_TYPE", number(4)},
        {"CL_DEVICE_VENDOR_ID", number(amd ? 0x1002 : 0x8086)},
        {"CL_DEVICE_EXTENSIONS", text(chip.extensions.join(' '))},
        {"CL_DEVICE_SUB_GROUP_SIZES_INTEL", {chip.subGroups}},
        {"CL_DEVICE_MAX_WORK_GROUP_SIZE", number(amd ? 256 : 1024)},
        {"CL_DEVICE_GLOBAL_MEM_SIZE", number(std::uint64_t{8} << 30)},
        {"CL_DEVICE_IMAGE_SUPPORT", {chip.name != "gfx942" && chip.name != "gfx90a" && chip.name != "pvc"}},
        {"CL_DEVICE_IMAGE2D_MAX_WIDTH", number(16384)},
        {"CL_DEVICE_IMAGE2D_MAX_HEIGHT", number(16384)}};
}

QString titleOf(const TimedKernel& kernel) {
    QString title = QString::fromStdString(kernel.benchmark);
    for (const auto& [name, value] : kernel.parameters) {
        const auto* number = std::get_if<std::int64_t>(&value);
        title += QString::fromStdString(' ' + name + '=' +
                                        (number ? std::to_string(*number) : std::get<std::string>(value)));
    }
    return title;
}

constexpr const char* matrixId = "compute.matrix-fp16";

// One compute unit is work enough for the model.
QString amd(const QString& name) {
    return "use radeon-7900xtx\nuse small-memory\nCL_DEVICE_MAX_COMPUTE_UNITS 1\nCL_DEVICE_NAME " + name +
           '\n';
}

QString intel(const QString& subGroups) {
    return "use arc-b580\nuse small-memory\nCL_DEVICE_MAX_COMPUTE_UNITS 1\nCL_DEVICE_SUB_GROUP_SIZES_INTEL " +
           subGroups + '\n';
}

// The fake driver's rule that puts matrix_model.cl in the place of an instruction of this "M N K lanes".
QString modelled(const Sandbox& sandbox, const QString& shape, const QString& layout, const QString& lost) {
    const QStringList sides = shape.split(' ');
    const QString defines = QString("#define M %1\n#define N %2\n#define K %3\n#define WAVE %4\n"
                                    "#define HOLDER(i, n) %5\n#define FAULT %6\n")
                                .arg(sides[0], sides[1], sides[2], sides[3], layout, lost);
    const QString model = "#include \"" CLGAUGE_SOURCE_DIR "/tests/vendor_kernels/matrix_model.cl\"\n";
    return "on clCreateProgramWithSource about matrix_sums: prepend " +
           sandbox.write("model.cl", (defines + model).toUtf8()) + '\n';
}

Outcome runMatrices(Sandbox& sandbox, const QString& script) {
    sandbox.addFakeDriver(script);
    return sandbox.run({"run", "--json", "--benchmark", matrixId, "--local-size", "64"});
}

} // namespace

Q_DECLARE_METATYPE(Chip)

class VendorKernelsTest : public QObject {
    Q_OBJECT

private slots:
    void eachKernelDoesWhatItsFigureCounts_data() {
        QTest::addColumn<Chip>("chip");
        const auto add = [](const Chip& chip) { QTest::newRow(qPrintable(chip.name)) << chip; };
        const QString halves = "cl_khr_fp16";
        const QString doubles = "cl_khr_fp64";
        const QString dots = "cl_khr_integer_dot_product";
        const QString matrices = "cl_intel_subgroup_matrix_multiply_accumulate";
        // See scripts/test-newest-intel.
        if (const QString newest = qEnvironmentVariable("CLGAUGE_NEWEST_OCLOC"); !newest.isEmpty()) {
            add({"dg2-g10", newest, {halves, dots, matrices}, {8, 16, 32}});
            add({"mtl-h", newest, {halves, doubles, dots}, {8, 16, 32}});
            add({"arl-h", newest, {halves, doubles, dots, matrices}, {8, 16, 32}});
            for (const char* name : {"pvc", "bmg-g21", "lnl-m", "ptl-h"})
                add({name, newest, {halves, doubles, dots, matrices}, {16, 32}});
            return;
        }
        for (const auto& [name, fastFma] : {std::pair("gfx1030", "v_fma"),
                                            {"gfx1100", "v_dual_fma"},
                                            {"gfx1201", "v_dual_fma"},
                                            {"gfx90a", "v_pk_fma"},
                                            {"gfx942", "v_pk_fma"}})
            add({name, {}, {halves, doubles, "cl_amd_device_attribute_query"}, {}, fastFma});
        add({"dg2-g10", "/usr/bin/ocloc", {halves, matrices}, {8, 16, 32}});
    }

    void eachKernelDoesWhatItsFigureCounts() {
        QFETCH(Chip, chip);
        if (chip.ocloc.isEmpty() ? !hasAmdCompiler() : !QFile::exists(chip.ocloc))
            QSKIP("The compiler is not installed. scripts/test installs it on Debian 12.");
        const RecordedKernels recorded = recordKernels(answersOf(chip));
        const CompiledPrograms compiled =
            chip.ocloc.isEmpty() ? compileForAmd(chip.name, recorded.programs)
                                 : compileForIntel(chip.ocloc, chip.name, chip.extensions, recorded.programs);

        // AMD's smallest, and a low estimate of Intel's.
        const std::size_t instructionCache = chip.ocloc.isEmpty() ? 32 << 10 : 48 << 10;
        // Double precision is tried even where it is not offered.
        std::set<BuildRequest> refused;
        std::set<std::string> native;
        QStringList flaws;
        double fastSingles = 0;
        for (const TimedKernel& kernel : recorded.timed) {
            if (kernel.benchmark == "compute.fp64" && !chip.extensions.contains("cl_khr_fp64")) {
                refused.insert(kernel.program);
                continue;
            }
            const CompiledProgram& program = compiled.at(kernel.program);
            QVERIFY2(program.kernels.contains(kernel.name), qPrintable(titleOf(kernel) + ": " + program.log));
            const MachineCode& code = program.kernels.at(kernel.name);
            for (const QString& flaw : flawsOf(kernel, code, instructionCache))
                flaws << titleOf(kernel) + ": " + flaw;
            if (!kernel.emulated)
                native.insert(kernel.benchmark);
            if (kernel.benchmark == "compute.fp32") {
                std::vector<Instruction> fast = code.loop;
                std::erase_if(fast,
                              [&](const Instruction& each) { return !each.text.startsWith(chip.fastFma); });
                fastSingles =
                    std::max(fastSingles, workOf(fast, kernel.benchmark) / kernel.perItem.operations);
            }
        }
        for (const auto& [request, program] : compiled)
            QVERIFY2(refused.contains(request) || !program.kernels.empty(), qPrintable(program.log));
        for (const QString& flaw : flaws)
            qWarning().noquote() << flaw;
        QEXPECT_FAIL("pvc", "kernel.matmul and the short shape of compute.fp64 spill there.", Continue);
        QCOMPARE(flaws.size(), 0);
        QCOMPARE(fastSingles, 1);
        QCOMPARE(native.contains("compute.int8-dot"),
                 chip.ocloc.isEmpty() || chip.extensions.contains("cl_khr_integer_dot_product"));
        QCOMPARE(native.contains(matrixId), chip.name != "gfx1030" && chip.name != "mtl-h");
    }

    void theMatrixCheckHoldsInAnyLayout_data() {
        QTest::addColumn<QString>("device");
        QTest::addColumn<QString>("shape");
        QTest::addColumn<QString>("layout");
        const QString byRows = "(i)";
        const QString byColumns = "((i) % 16 * ((n) / 16) + (i) / 16)";
        const QString scattered = "(((i) ^ (i) >> 3) * 37 + 11)";
        QTest::newRow("gfx942") << amd("gfx942:sramecc+:xnack-") << "16 16 16 64" << byColumns;
        QTest::newRow("gfx950") << amd("gfx950") << "16 16 32 64" << scattered;
        QTest::newRow("gfx1100") << amd("gfx1100") << "16 16 16 32" << byRows;
        QTest::newRow("gfx1201") << amd("gfx1201") << "16 16 16 32" << scattered;
        QTest::newRow("Alchemist") << intel("8 16 32") << "8 8 16 8" << byColumns;
        QTest::newRow("Battlemage, by rows") << intel("16 32") << "8 16 16 16" << byRows;
        QTest::newRow("Battlemage, scattered") << intel("16 32") << "8 16 16 16" << scattered;
    }

    void theMatrixCheckHoldsInAnyLayout() {
        QFETCH(QString, device);
        QFETCH(QString, shape);
        QFETCH(QString, layout);
        Sandbox sandbox;
        const Run run = runMatrices(sandbox, device + modelled(sandbox, shape, layout, "false")).document();
        VERIFY_IN(run, statusOf(run, matrixId) == "ok");
    }

    void aMatrixKernelThatFailsGivesNoFigureAndBlamesNoDriver_data() {
        QTest::addColumn<QString>("lost");
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("reason");
        const QString wrong = "is as expected";
        QTest::newRow("no multiplication") << "true"
                                           << "" << wrong;
        QTest::newRow("all but one multiplication")
            << "call == 0 && row == 5 && column == 2 && inner == 9 && c[at] < 60"
            << "" << wrong;
        QTest::newRow("no such built-in") << ""
                                          << ""
                                          << "did not compile";
        QTest::newRow("a crash") << ""
                                 << "on clBuildProgram about matrix_sums: crash"
                                 << "crashed";
        QTest::newRow("a refused launch") << "false"
                                          << "on clEnqueueNDRangeKernel about matrix_sums: fail -59"
                                          << "CL_INVALID_OPERATION";
        QTest::newRow("a late wrong output")
            << "false"
            << "on clEnqueueNDRangeKernel about matrix_sums from 20: skip" << wrong;
    }

    void aMatrixKernelThatFailsGivesNoFigureAndBlamesNoDriver() {
        QFETCH(QString, lost);
        QFETCH(QString, fault);
        QFETCH(QString, reason);
        Sandbox sandbox;
        const QString model = lost.isEmpty() ? "" : modelled(sandbox, "8 16 16 16", "(i)", lost);
        const Outcome outcome = runMatrices(sandbox, intel("16 32") + model + fault);
        const Run run = outcome.document();
        VERIFY_IN(run, statusOf(run, matrixId) == "skipped");
        VERIFY_MENTIONS(headlineOf(run, matrixId).reason, "nothing against the driver", reason);
        for (const Finding& finding : run.findings)
            VERIFY_IN(run, finding.message.find(matrixId) == std::string::npos);
        QCOMPARE(outcome.status, 0);
    }

    void aGpuWithoutMatrixUnitsIsNotTried_data() {
        QTest::addColumn<QString>("device");
        QTest::newRow("RDNA 2") << amd("gfx1030");
        QTest::newRow("Xe-LP") << "use intel-iris-xe\nuse small-memory\n";
    }

    void aGpuWithoutMatrixUnitsIsNotTried() {
        QFETCH(QString, device);
        Sandbox sandbox;
        VERIFY_MENTIONS(headlineOf(runMatrices(sandbox, device).document(), matrixId).reason,
                        "no matrix units");
    }
};

QTEST_GUILESS_MAIN(VendorKernelsTest)
#include "vendor_kernels_test.moc"
