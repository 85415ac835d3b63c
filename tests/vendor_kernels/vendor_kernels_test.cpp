// Every benchmark's kernels, as AMD's and Intel's compilers translate them, and the matrix kernels on a
// model of their instructions.

#include "compilers.h"
#include "counted_work.h"
#include "recorded_kernels.h"
#include "support/linux/fault_checks.h"
#include "worker/benchmarks/matrix/hopper_ptx.h"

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
    QString matrixTypes; ///< Those that its matrix units multiply.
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
        {"CL_DEVICE_LOCAL_MEM_SIZE", number(64 << 10)},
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

QString hopper() {
    return "use geforce\nuse small-memory\nCL_DEVICE_MAX_COMPUTE_UNITS 1\n"
           "CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV 9\nCL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV 0\n"
           "on clCreateProgramWithSource about mma.sync.aligned: prepend " CLGAUGE_SOURCE_DIR
           "/tests/vendor_kernels/warp_model.cl\n";
}

// The fake driver's rule that puts matrix_model.cl in the place of an instruction: "function type M N K
// lanes".
QString modelled(const Sandbox& sandbox, const QString& instruction, const QString& layout,
                 const QString& lost) {
    const QStringList words = instruction.split(' ');
    const QString function = words[0].startsWith("intel") ? words[0] : "__builtin_amdgcn_" + words[0];
    const QString form = function.contains("mfma")  ? "MODEL_WITH_MODES"
                         : function.contains("iu8") ? "MODEL_WITH_SIGNS"
                                                    : "MODEL";
    const QString defines =
        QString("#define %1 %2\n#define TYPE %3\n#define M %4\n#define N %5\n#define K %6\n"
                "#define WAVE %7\n#define HOLDER(i, n) %8\n#define FAULT %9\n")
            .arg(function, form, words[1], words[2], words[3], words[4], words[5], layout, lost);
    const QString model = "#include \"" CLGAUGE_SOURCE_DIR "/tests/vendor_kernels/matrix_model.cl\"\n";
    return "on clCreateProgramWithSource about matrix_sums: prepend " +
           sandbox.write("model.cl", (defines + model).toUtf8()) + '\n';
}

constexpr const char* wideDpas = "intel_sub_group_f16_f16_matrix_mad_k16 fp16 8 16 16 16";

Outcome runMatrices(Sandbox& sandbox, const QString& script, const QString& id = matrixId,
                    const QString& localSize = "64") {
    sandbox.addFakeDriver(script);
    return sandbox.run({"run", "--json", "--benchmark", id, "--local-size", localSize});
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
        const QString usual = "fp16 bf16 int8";
        // See scripts/test-newest-intel.
        if (const QString newest = qEnvironmentVariable("CLGAUGE_NEWEST_OCLOC"); !newest.isEmpty()) {
            add({"dg2-g10", newest, {halves, dots, matrices}, {8, 16, 32}, usual});
            add({"mtl-h", newest, {halves, doubles, dots}, {8, 16, 32}});
            add({"arl-h", newest, {halves, doubles, dots, matrices}, {8, 16, 32}, usual});
            for (const char* name : {"pvc", "bmg-g21", "lnl-m", "ptl-h"})
                add({name,
                     newest,
                     {halves, doubles, dots, matrices, matrices + "_tf32"},
                     {16, 32},
                     usual + " tf32"});
            return;
        }
        const QStringList amd{halves, doubles, "cl_amd_device_attribute_query"};
        add({"gfx1030", {}, amd, {}, {}, "v_fma"});
        add({"gfx1100", {}, amd, {}, usual, "v_dual_fma"});
        add({"gfx1201", {}, amd, {}, usual + " fp8", "v_dual_fma"});
        add({"gfx90a", {}, amd, {}, usual + " fp64", "v_pk_fma"});
        add({"gfx942", {}, amd, {}, usual + " tf32 fp8 fp64", "v_pk_fma"});
        add({"dg2-g10", "/usr/bin/ocloc", {halves, matrices}, {8, 16, 32}, usual});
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
        QEXPECT_FAIL("pvc", "The short shape of compute.fp64 spills there.", Continue);
        QCOMPARE(flaws.size(), 0);
        QCOMPARE(flaws.filter("kernel.matmul"), QStringList());
        QCOMPARE(fastSingles, 1);
        QCOMPARE(native.contains("compute.int8-dot"),
                 chip.ocloc.isEmpty() || chip.extensions.contains("cl_khr_integer_dot_product"));
        for (const QString type : {"fp16", "bf16", "tf32", "int8", "fp8", "fp64"})
            QVERIFY2(native.contains("compute.matrix-" + type.toStdString()) ==
                         chip.matrixTypes.contains(type),
                     qPrintable(type));
    }

    void theMatrixCheckHoldsInAnyLayout_data() {
        QTest::addColumn<QString>("device");
        QTest::addColumn<QString>("instruction");
        QTest::addColumn<QString>("layout");
        const QString byRows = "(i)";
        const QString byColumns = "((i) % 16 * ((n) / 16) + (i) / 16)";
        const QString scattered = "(((i) ^ (i) >> 3) * 37 + 11)";
        // Each type, each width of a team, and fragments of one entry, of two, and of two copies.
        const QString mi300 = amd("gfx942:sramecc+:xnack-");
        QTest::newRow("gfx942, FP8") << mi300 << "mfma_f32_16x16x32_fp8_fp8 fp8_fnuz 16 16 32 64"
                                     << byColumns;
        QTest::newRow("gfx942, TF32") << mi300 << "mfma_f32_16x16x8_xf32 tf32 16 16 8 64" << scattered;
        QTest::newRow("gfx90a, FP64") << amd("gfx90a") << "mfma_f64_16x16x4f64 fp64 16 16 4 64" << byRows;
        QTest::newRow("gfx950, FP16")
            << amd("gfx950") << "mfma_f32_16x16x32_f16 fp16 16 16 32 64" << scattered;
        QTest::newRow("gfx1100, INT8")
            << amd("gfx1100") << "wmma_i32_16x16x16_iu8_w32 int8 16 16 16 32" << byRows;
        QTest::newRow("gfx1201, FP8")
            << amd("gfx1201") << "wmma_f32_16x16x16_fp8_fp8_w32_gfx12 fp8 16 16 16 32" << scattered;
        QTest::newRow("Alchemist, BF16")
            << intel("8 16 32") << "intel_sub_group_bf16_bf16_matrix_mad_k16 bf16 8 8 16 8" << byColumns;
        QTest::newRow("Battlemage, FP16") << intel("16 32") << wideDpas << scattered;
    }

    void theMatrixCheckHoldsInAnyLayout() {
        QFETCH(QString, device);
        QFETCH(QString, instruction);
        QFETCH(QString, layout);
        Sandbox sandbox;
        const QString id = "compute.matrix-" + instruction.section(' ', 1, 1).section('_', 0, 0);
        const Run run =
            runMatrices(sandbox, device + modelled(sandbox, instruction, layout, "false"), id).document();
        VERIFY_IN(run, statusOf(run, id.toStdString()) == "ok");
        QCOMPARE(textOf(headlineOf(run, id.toStdString()).parameters, "instruction"),
                 instruction.section(' ', 0, 0).toStdString());
    }

    void theNextBestInstructionTakesOver_data() {
        QTest::addColumn<QString>("fault");
        QTest::newRow("no build") << "on clBuildProgram about wgmma.mma_async: fail -11";
        QTest::newRow("a crash") << "on clBuildProgram about wgmma.mma_async: crash";
    }

    void theNextBestInstructionTakesOver() {
        QFETCH(QString, fault);
        Sandbox sandbox;
        const Outcome outcome = runMatrices(sandbox, hopper() + fault, matrixId, "128");
        const Run run = outcome.document();
        QStringList results;
        for (const Result& result : run.results)
            results << QString::fromStdString(
                textOf(result.parameters, "instruction") + ' ' + textOf(result.parameters, "load") +
                (result.value ? "" : " skipped") + (result.headline ? " headline" : ""));
        QCOMPARE(results, (QStringList{"wgmma.m64n256k16.f32.f16.f16 burst skipped",
                                       "mma.sync.m16n8k16.f32.f16.f16.f32 burst headline",
                                       "mma.sync.m16n8k16.f32.f16.f16.f32 sustained"}));
        QCOMPARE(outcome.status, 0);
    }

    void hoppersInstructionsComeOutOfTheirComments() {
        const std::string ready =
            ".target sm_90a, texmode_independent\n\twgmma.fence;\nwgmma.commit; // end\n";
        QCOMPARE(benchmarks::withWarpGroupInstructions(".target sm_90, texmode_independent\n\t//sm_90a "
                                                       "wgmma.fence;\n//sm_90a wgmma.commit; // end\n"),
                 ready);
        QCOMPARE(benchmarks::withWarpGroupInstructions(ready), ready);
    }

    void aTimeThatDoesNotFollowTheWorkGivesNoFigure() {
        Sandbox sandbox;
        const Run run = runMatrices(sandbox, intel("16 32") + modelled(sandbox, wideDpas, "(i)", "false") +
                                                 "on clEnqueueNDRangeKernel about matrix_sums: take 20")
                            .document();
        VERIFY_IN(run, statusOf(run, matrixId) == "skipped");
        VERIFY_MENTIONS(headlineOf(run, matrixId).reason, "Half the work took");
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
        const QString model = lost.isEmpty() ? "" : modelled(sandbox, wideDpas, "(i)", lost);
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

    void aTypeThatTheMatrixUnitsLackIsNotTried() {
        Sandbox sandbox;
        const char* id = "compute.matrix-fp8";
        VERIFY_MENTIONS(headlineOf(runMatrices(sandbox, amd("gfx1100"), id).document(), id).reason,
                        "no instruction for FP8");
    }
};

QTEST_GUILESS_MAIN(VendorKernelsTest)
#include "vendor_kernels_test.moc"
