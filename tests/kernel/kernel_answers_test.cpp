#include "kernel/arguments/bound_arguments.h"
#include "kernel/launch/size_clues.h"
#include "kernel/outputs/answers.h"
#include "kernel/outputs/expected_outputs.h"
#include "kernel/outputs/output_arrays.h"
#include "model/names.h"
#include "rules/trust.h"
#include "support/linux/fault_checks.h"

#include <QDir>
#include <QTest>

#include <algorithm>
#include <cmath>

namespace kernel_answers_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

struct Machine : Sandbox {
    explicit Machine(const QByteArray& source) {
        addDriver(RealDriver::Pocl);
        write("k.cl", source);
    }

    Outcome kernel(const QString& options) const { return run(("kernel k.cl --json " + options).split(' ')); }
    std::string conclusionsOf(const Outcome& outcome) const {
        return run({"report", write("run.json", outcome.output.toUtf8())}).output.simplified().toStdString();
    }
};

/// "1 ok; 2 wrong" for the results that were not skipped, with the marks about their outputs.
QString outcomesIn(const Run& run) {
    QStringList lines;
    for (const Result& result : run.results) {
        std::string line = toString(result.localSize) + ' ' + std::string(nameOf(result.status));
        for (const Mark mark : result.marks)
            line += mark >= Mark::DependsOnLocalSize && mark <= Mark::Unconfirmed
                        ? ' ' + std::string(nameOf(mark))
                        : "";
        if (result.status != Status::Skipped && !result.localSize.empty())
            lines.append(QString::fromStdString(line));
    }
    lines.sort();
    return lines.join("; ");
}

bool blamesKernel(const Run& run) {
    return std::ranges::any_of(run.findings,
                               [](const Finding& finding) { return finding.kind.starts_with("kernel-"); });
}

template <class Number>
std::vector<std::uint8_t> bytesOf(const std::vector<Number>& numbers) {
    const auto* start = reinterpret_cast<const std::uint8_t*>(numbers.data());
    return {start, start + numbers.size() * sizeof(Number)};
}

template <class Number>
QByteArray fileOf(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()),
            static_cast<qsizetype>(numbers.size() * sizeof(Number))};
}

template <class Number>
std::string differenceUnder(OutputCheck check, const char* type, const std::vector<Number>& before,
                            const std::vector<Number>& right, const std::vector<Number>& other) {
    Answers answers(1e-4);
    Answers::Blocks blocks;
    const auto listed = [&](const std::vector<Number>& after) {
        return KernelOutput{
            answers.listed("y", *parseElementType(type), check, bytesOf(before), bytesOf(after), blocks)};
    };
    const KernelOutput first = listed(right);
    answers.numberOf(first, blocks);
    const KernelOutput second = listed(other);
    return answers.difference(second, 1, blocks);
}

constexpr const char* reduction = "kernel void k(global const int* x, global int* y, local int* s) {\n"
                                  "    int l = get_local_id(0);\n"
                                  "    s[l] = x[get_global_id(0)];\n"
                                  "    for (int step = get_local_size(0) / 2; step > 0; step /= 2) {\n"
                                  "        barrier(CLK_LOCAL_MEM_FENCE);\n"
                                  "        if (l < step) s[l] += s[l + step];\n"
                                  "    }\n"
                                  "    if (l == 0) y[get_group_id(0)] = s[0];\n"
                                  "}\n";

} // namespace

class KernelAnswersTest : public QObject {
    Q_OBJECT

private slots:
    void comparesAsTheCheckSays() {
        using enum OutputCheck;
        const std::vector<float> before{9, 8, 7, 6};
        QCOMPARE(differenceUnder<float>(Sum, "float", before, {3, 4, 7, 6}, {7, 8, 7, 6}), "");
        QCOMPARE(differenceUnder<float>(Sum, "float", before, {7}, {1, 2, 3, 1}), "");
        QCOMPARE(differenceUnder<float>(Sum, "float", before, {10, 10, 7, 6}, {12, 8, 7, 6}), "");
        QCOMPARE(differenceUnder<float>(Sum, "float", before, {7}, {3, 5, 7, 6}),
                 "the sum of y is 8 instead of 7");
        // The second number is written, although it stays as it was.
        QCOMPARE(differenceUnder<int>(Sum, "int", {9, 8, 7, 6}, {5}, {1, 8, -5, 1}), "");
        QCOMPARE(differenceUnder<float>(Sorted, "float", before, {-1, NAN, 2, -3}, {2, -3, -1.00001F, NAN}),
                 "");
        QCOMPARE(differenceUnder<float>(Sorted, "float2", before, {1, 2, 3, 4}, {3, 2, 1, 4}),
                 "the sorted y[0].s1 is 4 instead of 2");
        QCOMPARE(differenceUnder<int>(Elements, "float", {0, 0}, {-1, 1000000000}, {-1, 1000000001}), "");
        VERIFY_MENTIONS(differenceUnder<int>(Bytes, "float", {0, 0}, {-1, -2}, {-1, -3}), "y[1] is",
                        "(0xfffffffd)");
    }

    void readsTheSizeFromTheSource_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<int>("dimensions");
        QTest::addColumn<QString>("size");
        const auto row = [](const char* name, int dimensions, const char* size, const char* body) {
            QTest::newRow(name) << body << dimensions << size;
        };
        row("stride", 1, "96", "y[get_group_id(0) * 96 + u] = 1;");
        row("several for each", 1, "64",
            "for (int k = 0; k < 4; ++k) y[get_group_id(0) * 256 + k * 64 + u] = t[63 - u]; barrier(1);");
        row("array", 1, "128", "local float a[128]; a[u] = 1; barrier(1); y[get_global_id(0)] = a[127 - u];");
        row("padded tile", 2, "16x16",
            "__local float a[16][16 + 1]; a[v][u] = 1; barrier(1); y[0] = a[u][v];");
        row("tile with a border", 2, "32x8",
            "local float a[10][34]; a[v + 1][u + 1] = 1; barrier(1); y[0] = a[v + 2][u + 2];");
        row("flat tile", 2, "8x4", "local float a[32]; a[v * 8 + u] = 1; barrier(1);");
        row("wide and low", 2, "16x4",
            "local float b[16][17]; y += get_group_id(0) * 64 + u + v * 16 + get_group_id(1) * 16 * n;"
            "for (int k = 0; k < 16; k += 4) b[u][v + k] = y[k]; barrier(1);");
        row("macro", 1, "24", "t[u] = 1; barrier(1); for (int k = 0; k < BLOCK; ++k) y[u] += t[k];");
        row("asks for its size", 1, "",
            "local float a[256]; a[u] = 1; barrier(1); y[0] = a[get_local_size(0) - 1];");
        row("races at any size", 1, "", "local float a[64]; a[u] = 1; y[get_global_id(0)] = a[63 - u];");
        row("plain", 1, "", "y[get_group_id(0) * get_local_size(0) + u] = 1;");
    }
    void readsTheSizeFromTheSource() {
        QFETCH(QString, body);
        QFETCH(int, dimensions);
        const KernelSetup setup{.source = "kernel void k() { int u = get_local_id(0), v = get_local_id(1); " +
                                          body.toStdString() + '}',
                                .defines = {{"BLOCK", {"24"}}}};
        const BoundArguments arguments{.list = {{.parameter = {.name = "y", .kind = ParameterKind::Global}},
                                                {.parameter = {.name = "t", .kind = ParameterKind::Local}},
                                                {.parameter = {.name = "n"}}}};
        const SizeClues clues = sizeCluesOf(
            setup, "k", 0, body.contains("barrier") ? arguments : BoundArguments{{arguments.list[0]}},
            static_cast<std::size_t>(dimensions));
        QTEST(QString::fromStdString(clues.binding ? toString(clues.sizes.front().size) : ""), "size");
    }

    void countsTheGroupsThatABufferHasRoomFor() {
        const BoundArguments arguments{
            .list = {{.parameter = {.name = "y", .kind = ParameterKind::Global}, .count = 8192}}};
        const auto stridesIn = [&](const std::string& statement) {
            return sizeCluesOf(
                       {.source = "kernel void k() { int i = get_group_id(0) * 512 + get_local_id(0); " +
                                  statement + '}'},
                       "k", 0, arguments, 1)
                .strides;
        };
        QCOMPARE(stridesIn("y[i] = 1;").at(0).groups, 16U);
        QVERIFY(stridesIn("if (i < 8192) y[i] = 1;").empty());
    }

    void recommendsTheSizeThatAKernelIsWrittenFor() {
        const Machine machine("kernel void k(global const int* x, global int* y) {\n"
                              "    local int tile[2][6];\n"
                              "    int u = get_local_id(0), v = get_local_id(1);\n"
                              "    int at = (get_group_id(1) * 2 + v) * 6 + get_group_id(0) * 6 + u;\n"
                              "    tile[v][u] = x[at];\n"
                              "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                              "    y[at] = tile[1 - v][5 - u] + 1000;\n"
                              "}\n");
        const Outcome outcome = machine.kernel("--global 6x4 --arg y=[24]");
        const Run run = outcome.document();
        QCOMPARE(outcomesIn(run), "6x2 ok");
        QCOMPARE(outcome.status, 0);
        VERIFY_IN(run, !blamesKernel(run) && isSound(headlineOf(run, "user.k")));
        VERIFY_MENTIONS(machine.conclusionsOf(outcome), "k is written for local size 6x2");
    }

    void doesNotExcuseAFaultAtThatSize() {
        const Outcome outcome =
            Machine("kernel void k(global int* y) { y[get_group_id(0) * 2 + get_local_id(0) + 1] = -1; }")
                .kernel("--global 8 --arg y=[8]");
        QCOMPARE(outcome.status, 1);
        VERIFY_IN(outcome.document(), hasFinding(outcome.document(), "kernel-out-of-bounds"));
    }

    void recognisesPartialSums() {
        const Machine machine(reduction);
        // The tree drops an element of three.
        const Outcome outcome = machine.kernel(
            "--global 24 --arg x=ramp --local-size 2 --local-size 3 --local-size 4 --local-size 8");
        const Run run = outcome.document();
        QCOMPARE(outcomesIn(run), "2 ok; 3 ok depends-on-local-size; 4 ok; 8 ok");
        VERIFY_MENTIONS(machine.conclusionsOf(outcome), "k writes partial sums to y",
                        "The best local size for k is");
        VERIFY_MENTIONS(findingOf(run, "kernel-depends-on-local-size").message,
                        "the sum of y is 176 instead of 276");

        machine.write("total.txt", "276\n");
        QCOMPARE(outcomesIn(machine
                                .kernel("--global 24 --arg x=ramp --local-size 3 --local-size 4 --check "
                                        "y=sum --expect y=@total.txt")
                                .document()),
                 "3 wrong; 4 ok");
    }

    void takesNoOtherOrderForPartialSums() {
        const Machine machine("kernel void k(global int* y) { y[get_global_id(0) ^ (get_local_size(0) - 1)] "
                              "= -1 - get_global_id(0); }");
        QCOMPARE(outcomesIn(machine.kernel("--global 4 --local-size 2 --local-size 4").document()),
                 "2 ok depends-on-local-size; 4 ok depends-on-local-size");
        QCOMPARE(outcomesIn(
                     machine.kernel("--global 4 --local-size 2 --local-size 4 --check y=sorted").document()),
                 "2 ok; 4 ok");
    }

    void standsByTheReferenceAgainstTheMajority() {
        const Machine machine(
            "kernel void k(int unused, global int* scratch, global const int* x, global int* y) {\n"
            "    int i = get_global_id(0), L = get_local_size(0);\n"
            "    scratch[i] = L;\n"
            "    y[i] = x[i] + (L == 2 || i < 3 ? 1000 : 1001);\n"
            "}\n");
        QVERIFY(QDir(machine.path("")).mkpath("private"));
        machine.write("private/plain.cl",
                      "kernel void plain(global int* y, global const int* x) {\n"
                      "    for (int secret = 0; secret < 4; ++secret) y[secret] = x[secret] + 1000;\n}\n");
        const Outcome outcome =
            machine.kernel("--global 4 --arg unused=0 --local-size 1 --local-size 4 --baseline-size 2 "
                           "--check scratch=ignore --reference private/plain.cl "
                           "--reference-global 1 --save-setup home/k.json --save-output y=y.bin");
        const Run run = outcome.document();
        QCOMPARE(outcomesIn(run), "1 wrong; 2 ok; 4 wrong");
        QCOMPARE(outcome.status, 1);
        VERIFY_MENTIONS(findingOf(run, "kernel-wrong-output").message, "reference kernel plain: y[3] is");
        VERIFY_MENTIONS(machine.conclusionsOf(outcome), "in 2 of 3 cases", "Keep the recorded 2");
        VERIFY_MENTIONS(outcome.output.toStdString(),
                        "--reference plain.cl --reference-global 1 --check scratch=ignore --baseline-size 2");
        QVERIFY(!outcome.output.contains("private/") && !outcome.output.contains("secret"));
        QVERIFY(run.plan->kernel->digests.contains("reference"));

        // The worker runs where none of the files can be found by its name.
        const Outcome again = machine.run({"kernel", "home/k.json", "--json", "--expect", "y=@y.bin",
                                           "--save-output", "y=again.bin", "--launcher", "env -C /",
                                           "--remote-worker", programPath("clgauge-worker")});
        QCOMPARE(outcomesIn(again.document()), "1 wrong; 2 ok; 4 wrong");
        VERIFY_MENTIONS(describe(again.document()), "its expected file: y[3] is");
        QCOMPARE(machine.read("again.bin").size(), 16);
        QCOMPARE(machine.read("again.bin"), machine.read("y.bin"));
    }

    void refusesWhatConfirmsNothing_data() {
        QTest::addColumn<QString>("words");
        const auto row = [](const char* options, const char* words) { QTest::newRow(options) << words; };
        row("--expect y=@three.bin", "has 3 elements, but y has 4");
        row("--expect x=@three.bin", "x, which the kernel cannot write. Its output is y");
        row("--check z=sum", "z, which is no parameter");
        row("--check y=mean", "sum, sorted, bytes, ignore");
        row("--reference idle", "changed none");
        row("--reference other", "takes y as float*");
        row("--expect y=@three.bin --save-output y=./three.bin", "which is being read");
        row("--save-output y=k.cl", "which is being read");
    }
    void refusesWhatConfirmsNothing() {
        QFETCH(QString, words);
        const Machine machine(
            "kernel void k(global const int* x, global int* y) { y[get_global_id(0)] = -1; }\n"
            "kernel void idle(global int* y) {}\nkernel void other(global float* y) { *y = 1; }\n");
        machine.write("three.bin", fileOf<int>({-1, -1, -1}));
        const Outcome outcome =
            machine.kernel(QString("--name k --global 4 --local-size 4 ") + QTest::currentDataTag());
        QCOMPARE(outcome.status, 2);
        VERIFY_MENTIONS(outcome.messages.simplified().toStdString(), words);
    }

    void savesAnArrayThatCanBeExpected() {
        const Sandbox machine;
        const BoundArgument argument{.parameter = {.name = "y", .kind = ParameterKind::Global},
                                     .type = *parseElementType("double3"),
                                     .count = 2};
        const OutputArray saved =
            arraysOf(argument, {1, 2}, bytesOf<double>({1, 2, 3, 99, 4, 5, 6.5, 99})).front();
        saveOutput(saved, machine.path("y.npy").toStdString());
        const QByteArray file = machine.read("y.npy");
        VERIFY_MENTIONS(file.mid(10, 100).toStdString(), "'descr': '<f8'", "'shape': (2, 1, 3,)");
        QCOMPARE(file.mid(128), fileOf<double>({1, 2, 3, 4, 5, 6.5}));

        BoundArgument narrow = argument;
        narrow.type = *parseElementType("float3");
        const KernelSetup setup{.expected = {{"y", machine.path("y.npy").toStdString()}}};
        const OutputArray expected{
            "y", narrow.type, {2}, expectedBytes(setup, "y", {{narrow}}, readExpectedData(setup))};
        const OutputArray other{"y", narrow.type, {2}, bytesOf<float>({1, 2, 3, 7, 4, 5, 6, 7})};
        QCOMPARE(differingElements(setup, other, expected), std::vector<std::size_t>{1});
    }
};

QTEST_GUILESS_MAIN(KernelAnswersTest)

} // namespace kernel_answers_test

#include "kernel_answers_test.moc"
