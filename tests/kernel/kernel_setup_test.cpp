#include "command_lines/plan_command.h"
#include "kernel/arguments/argument_rows.h"
#include "kernel/building/build_log.h"
#include "kernel/files/setup_files.h"
#include "kernel/launch/kernel_plan.h"
#include "kernel/launch/launch_rules.h"
#include "kernel/setup/argument_text.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/setup_sizes.h"
#include "model/json/run_json.h"
#include "support/sandbox.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"
#include "text/shell_word.h"

#include <QDir>
#include <QTest>

namespace kernel_setup_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

#define VERIFY_HOLDS(text, words) QVERIFY2(QString(text).contains(words), qPrintable(QString(text)))

QString shown(const std::string& text) {
    return QString::fromStdString(text);
}

/// From "float a; global float* y; local int* t; const float* x; int n".
BuiltKernel kernelTaking(const QString& declarations) {
    BuiltKernel kernel{.limits = {.name = "k", .maxGroupSize = 256, .preferredMultiple = 32}};
    for (const QString& declaration : declarations.split("; ", Qt::SkipEmptyParts)) {
        const QStringList words = declaration.split(' ');
        const std::string declared = words[words.size() - 2].toStdString();
        const std::string type = declared.substr(0, declared.find('*'));
        kernel.parameters.push_back({words.back().toStdString(), declared, parseElementType(type) ? type : "",
                                     type == "queue_t"          ? ParameterKind::Opaque
                                     : words.front() == "local" ? ParameterKind::Local
                                     : declared.ends_with('*')  ? ParameterKind::Global
                                                                : ParameterKind::Value,
                                     words.front() == "const"});
    }
    kernel.parameterCount = kernel.parameters.size();
    return kernel;
}

KernelSetup setupWith(const QString& global, const QString& arguments = {}, const QString& source = {}) {
    KernelSetup setup{.source = source.toStdString(), .global = global.toStdString()};
    for (const QString& argument : arguments.split("; ", Qt::SkipEmptyParts))
        setup.arguments.push_back(parseKernelArgument(argument.toStdString()));
    return setup;
}

QString valuesOf(const KernelSetup& setup, const BuiltKernel& kernel) {
    QStringList values;
    for (const ArgumentRow& row : argumentRows(setup, kernel))
        values.append(shown(row.problem.empty() ? row.value : row.problem));
    return values.join("; ");
}

Device smallGpu() {
    return {.id = "gpu",
            .name = "GPU",
            .properties = {{"CL_DEVICE_VERSION", {std::string("OpenCL 2.0")}},
                           {"CL_DEVICE_MAX_WORK_GROUP_SIZE", {std::uint64_t{1024}}},
                           {"CL_DEVICE_MAX_WORK_ITEM_SIZES", {std::vector<std::uint64_t>{1024, 1024, 64}}},
                           {"CL_DEVICE_LOCAL_MEM_SIZE", {std::uint64_t{16384}}}}};
}

QString refusalOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "It was not refused.";
}

} // namespace

class KernelSetupTest : public QObject {
    Q_OBJECT

private slots:
    void givesArgumentsTheirValues_data() {
        for (const char* column : {"parameters", "global", "given", "source", "values"})
            QTest::addColumn<QString>(column);
        const auto row = [](const char* name, const char* parameters, const char* global, const char* given,
                            const char* values, const char* source = "") {
            QTest::newRow(name) << parameters << global << given << source << values;
        };
        row("saxpy", "float a; const float* x; uint n", "1000", "",
            "float:0.5; float[1000]:random; uint:1000", "kernel void k() { if (get_global_id(0) < n) {} }");
        row("a stride that was given", "float* a; int width; int height; int pitch", "60x10", "pitch=width+4",
            "float[640]:random; int:60; int:10; int:64");
        row("local memory", "local float* t; local int* u", "64x64", "u=[local]",
            "local float[(local.x+4)*(local.y+4)]; local int[local]");
        row("a counter", "uint* count", "16", "", "uint[16]:zeros");
        row("vectors", "float4 v; int2 size; int2 w", "8x4", "v=1,2.5f,-3,1e-2; w=7",
            "float4:1,2.5,-3,0.01; int2:8,4; int2:7");
        row("every bit of a seed", "ulong seed", "1", "0xFFFFFFFFFFFFFFFFul", "ulong:18446744073709551615");
        row("contents", "int n; float* a; int* b; half* c; float* d", "4",
            "n=4; a=[2*n]:ramp; b=random:-5..5; c=1.5; d=@a=b.raw",
            "int:4; float[8]:ramp; int[4]:random:-5..5; half[4]:1.5; float[]:@a=b.raw");
        row("a struct's stand-in", "Body* b", "4", "b=float4[2*global]", "float4[8]:random");
    }
    void givesArgumentsTheirValues() {
        QFETCH(QString, parameters);
        QFETCH(QString, global);
        QFETCH(QString, given);
        QFETCH(QString, source);
        QTEST(valuesOf(setupWith(global, given, source), kernelTaking(parameters)), "values");
    }

    void saysWhatIsWrongWithASetup_data() {
        for (const char* column : {"parameters", "global", "given", "words"})
            QTest::addColumn<QString>(column);
        const auto row = [](const char* parameters, const char* global, const char* given,
                            const char* words) {
            QTest::newRow(words) << parameters << global << given << words;
        };
        row("queue_t work", "4", "", "work of k: The type queue_t is not supported");
        row("Body* b", "4", "", "does not show what Body* holds");
        row("int n", "4", "m=3", "no parameter m. It takes n");
        row("int n", "4", "n=2.5", "int cannot hold 2.5");
        row("uchar nelem", "300", "", "uchar cannot hold 300");
        row("float a", "4", "a=2,5", "takes 1 number");
        row("float a", "4", "a=int:2", "Its type is float of 4 bytes, not int");
        row("float a", "4", "a=[4]", "not a buffer");
        row("float* a", "4", "a=rnd", "Unknown contents \"rnd\"");
        row("float* a", "4", "a=flaot[4]", "\"flaot\" is not supported");
        row("float* a", "4", "a=[local]", "\"local\" is not a number or a known name");
        row("float* a", "4", "a=[1/0]", "\"1/0\" is not a number");
        row("", "", "", "The global size is missing");
        row("", "0", "", "should be from 1");
        row("", "1,024", "", "\"1,024\" is not a number");
        row("", "2x2x2x2", "", "more than three dimensions");
        row("", "100000x100000", "", "limit of 4294967296");
    }
    void saysWhatIsWrongWithASetup() {
        QFETCH(QString, parameters);
        QFETCH(QString, global);
        QFETCH(QString, given);
        QFETCH(QString, words);
        VERIFY_HOLDS(refusalOf([&] {
                         planKernel(setupWith(global, given), {{.kernels = {kernelTaking(parameters)}}});
                     }),
                     words);
    }

    void takesArgumentsRowByRowWhereTheDriverCannotTellThem() {
        const BuiltKernel kernel{.limits = {.name = "k"}, .parameterCount = 3};
        KernelSetup setup = setupWith("8");
        setArgument(setup, kernel, 2, "n=uint:8");
        QCOMPARE(argumentRows(setup, kernel)[2], (ArgumentRow{"n", "", "uint:8", true, ""}));
        VERIFY_HOLDS(valuesOf(setup, kernel), "cannot tell a kernel's parameters");
        setArgument(setup, kernel, 0, "local int[local]");
        setArgument(setup, kernel, 1, "const float[2*n]");
        QCOMPARE(valuesOf(setup, kernel), "local int[local]; float[16]:random; uint:8");
    }

    void goesBackToTheDefaultForAnEmptyRow() {
        const BuiltKernel kernel = kernelTaking("float a; int n");
        KernelSetup setup = setupWith("8", "3; 5; gone=1");
        setArgument(setup, kernel, 2, "");
        setArgument(setup, kernel, 0, "");
        QCOMPARE(valuesOf(setup, kernel), "float:0.5; int:5");
    }

    void sweepsEveryCombinationWithItsOwnSizes() {
        KernelSetup setup{
            .defines = {parseDefine("size_x=8, 16"), parseDefine("F(a,b)=max(a,b)"), parseDefine("W=1,3,")},
            .global = "100/W x 64"};
        setLocalSizes(setup, {"size_x x 2*W"});
        QCOMPARE(combinationCount(setup), 4U);
        QCOMPARE(combinationName(setup, 3), "size_x=16 W=3");
        QCOMPARE(toString(globalSizeOf(setup, 3)), "34x64");
        QCOMPARE(toString(localSizesOf(setup, 3).at(0)), "16x6");
        QCOMPARE(toString(largestGlobalSize(setup)), "100x64");
    }

    void namesTheBrokenRuleAndTheNearestSizes_data() {
        for (const char* column : {"global", "local", "words"})
            QTest::addColumn<QString>(column);
        const auto row = [](const char* global, const char* local, const char* words) {
            QTest::newRow(words) << global << local << words;
        };
        row("1000", "64",
            "does not divide the global size 1000 in dimension 0. The nearest sizes that work are 50, 100, "
            "40 and 125. "
            "Or round the global size up to 1024");
        row("1920x1080", "16x16", "in dimension 1. The nearest sizes that work are 16x15,");
        row("1024", "512",
            "allows 256 work-items a group (CL_KERNEL_WORK_GROUP_SIZE). The nearest sizes that work are "
            "256,");
        row("64x64", "64x64", "(CL_DEVICE_MAX_WORK_GROUP_SIZE). The nearest sizes that work are 16x16,");
        row("1x1x128", "1x1x128", "CL_INVALID_WORK_ITEM_SIZE: ");
        row("1009", "8", "The only size that works is 1.");
        row("64", "8x8", "has 2 dimensions");
    }
    void namesTheBrokenRuleAndTheNearestSizes() {
        QFETCH(QString, global);
        QFETCH(QString, local);
        QFETCH(QString, words);
        const auto check = [&](const LocalSize& size) {
            return checkLaunch(smallGpu(), setupWith(global), kernelTaking(""), size);
        };
        const LaunchCheck found = check(parseLocalSizeRequest(local.toStdString()).size);
        VERIFY_HOLDS(shown(found.error + ": " + found.rule + ' ' + found.advice), words);
        for (const LocalSize& size : found.nearest)
            QCOMPARE(check(size).rule, "");
    }

    void countsLocalArgumentsRequiredSizesAndPartialGroups() {
        BuiltKernel kernel = kernelTaking("local float16* t");
        KernelSetup setup = setupWith("1024");
        const LaunchCheck tooMuch = checkLaunch(smallGpu(), setup, kernel, {256});
        QCOMPARE(tooMuch.error, "CL_OUT_OF_RESOURCES");
        QCOMPARE(tooMuch.nearest.at(0), LocalSize{128});
        setup.options = "-cl-std=CL2.0";
        QCOMPARE(checkLaunch(smallGpu(), setup, kernel, {100}).rule, "");
        kernel.limits.requiredSize = {32, 1, 1};
        QCOMPARE(checkLaunch(smallGpu(), setup, kernel, {}).nearest, std::vector<LocalSize>{{32}});
    }

    void sweepsAnAwkwardRangeAtSizesThatDivideIt() {
        const LaunchRules rules(smallGpu().properties, setupWith("1000x1001"), kernelTaking(""), 0);
        const std::vector<LocalSize> sizes = rules.sizesFor({LocalSizeChoice::Sweep}, false);
        QVERIFY(std::count_if(sizes.begin(), sizes.end(),
                              [&](auto& size) { return rules.check(size).rule.empty(); }) > 15);
        for (const LocalSize& size : rules.sizesFor({LocalSizeChoice::Auto}, false))
            QCOMPARE(rules.check(size).rule, "");
    }

    void readsEachCompilersLog_data() {
        QTest::addColumn<QString>("log");
        QTest::newRow("PoCL")
            << "error: /home/u/.cache/pocl/tempfile_a.cl:12:5: no: 'x'\nDevice cpu failed to build";
        QTest::newRow("PoCL in a macro") << "error: /t/a.cl:12:5 <Spelling=/t/a.cl:1:9>: no: 'x'";
        QTest::newRow("NVIDIA") << "<kernel>:12:5: error: no: 'x'\n    y = x;\n    ^\n";
        QTest::newRow("old NVIDIA") << ":12:5: error: no: 'x'";
        QTest::newRow("Intel") << "Compilation started\n1:12:5: error: no: 'x'\r\nCompilation failed";
        QTest::newRow("Apple") << "<program source>:12:5: error: no: 'x'";
        QTest::newRow("AMD on Windows") << "C:\\Temp\\OCL1.cl:12:5: fatal error: no: 'x'\n1 error generated.";
    }
    void readsEachCompilersLog() {
        QFETCH(QString, log);
        const Diagnostic found = parseBuildLog(log.toStdString()).at(0);
        QVERIFY(found == (Diagnostic{found.file, 12, 5, Severity::Error, "no: 'x'"}));
        QCOMPARE(parseBuildLog(uniformLog(log.toStdString(), {})), std::vector{found});
    }

    void placesTheMessagesOfACompilerThatIgnoresLineDirectives() {
        const SourceFiles built{"#line 1 \"-D\"\n#define T 8\n#line 1 \"k.cl\"\na\nb\nc\n",
                                {{"clgauge_header_0.h", "#line 1 \"a.h\"\n#define A oops\n"}}};
        QCOMPARE(QString::fromStdString(
                     uniformLog("<kernel>:6:36: error: one\n./clgauge_header_0.h:2:11: note: two\n"
                                "cl_kernel.h:1369:27: note: three\nk.cl:2:1: error: four",
                                built)),
                 "k.cl:3:36: error: one\na.h:1:11: note: two\ncl_kernel.h:1369:27: note: three\nk.cl:2:1: "
                 "error: four");
    }

    void opensSetupsOfVersionOne() {
        const KernelSetup setup = readKernelSetup(CLGAUGE_SOURCE_DIR "/tests/recorded/version-1.kernel.json");
        VERIFY_HOLDS(QDir::fromNativeSeparators(shown(setup.includeFolders.at(0))), "tests/include");
        VERIFY_HOLDS(QDir::fromNativeSeparators(shown(setup.arguments.at(0).value)),
                     "recorded/data/photo.raw");
        const Plan plan{.queues = setup.queues, .localSizes = setup.localSizes, .kernel = KernelPlan{setup}};
        QCOMPARE(shown(commandFor({}, recorded(plan))),
                 "clgauge kernel blur.cl --name blur --global '1920/WIDE x 1080' --local-size '8*WIDE x 8' "
                 "--build-options -cl-mad-enable -D " +
                     shown(shellWord("WIDE=1,2")) +
                     " -D FAST --arg 'image=uchar4[]:@photo.raw' --arg gain=2.5 "
                     "--flops '9*global' --ops global --bytes '8*global' --tolerance 0.001 --queue in-order "
                     "--queue multi:2 "
                     "--local-size sweep --local-size 16x8");
    }

    void savesTheSourceOnlyWhereItsFileLacksIt() {
        const Sandbox folder;
        KernelSetup setup = readKernelSetup(folder.write("home/k.cl", "first").toStdString());
        const std::string saved = folder.path("tmp/k.kernel.json").toStdString();
        saveKernelSetup(setup, pathFromUtf8(saved));
        VERIFY_HOLDS(folder.read("tmp/k.kernel.json"), "\"../home/k.cl\"");
        folder.write("home/k.cl", "second");
        QCOMPARE(readKernelSetup(saved).source, "second");
        saveKernelSetup(setup, pathFromUtf8(saved));
        QCOMPARE(readKernelSetup(saved).source, "first");
    }

    void refusesFilesThatItCannotUse() {
        const Sandbox folder;
        const auto refusal = [&](const char* name, const QByteArray& contents) {
            return refusalOf([&] { readKernelSetup(folder.write(name, contents).toStdString()); });
        };
        VERIFY_HOLDS(refusal("run.json", QByteArray::fromStdString(toJson(Run{}))),
                     "a saved run, whose source is never built");
        VERIFY_HOLDS(refusal("new.json", R"({"format":"clgauge-kernel","version":2})"), "format version 2");
        VERIFY_HOLDS(refusal("wide.cl", QByteArray("k\0e\0", 4)), "it is not text");
        VERIFY_HOLDS(refusal("long.cl", QByteArray(7 << 20, ' ')), "limit of 6 MiB");
    }
};

QTEST_GUILESS_MAIN(KernelSetupTest)

} // namespace kernel_setup_test

#include "kernel_setup_test.moc"
