#include "analysis/results/type_table.h"
#include "analysis/verdicts/verdicts.h"
#include "support/sample_runs.h"

#include <QTest>

namespace type_table_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

Run onH100() {
    Run run = listedRun();
    Device& device = run.devices.front();
    device.name = "NVIDIA H100 80GB HBM3";
    device.properties["CL_DEVICE_NAME"] = {.value = device.name};
    for (const auto& [name, value] : {std::pair<const char*, std::uint64_t>{"CL_DEVICE_VENDOR_ID", 0x10de},
                                      {"CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", 9},
                                      {"CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV", 0},
                                      {"CL_DEVICE_MAX_COMPUTE_UNITS", 100},
                                      {"CL_DEVICE_MAX_CLOCK_FREQUENCY", 1000}})
        device.properties[name] = {.value = value};
    return run;
}

void addMatrixResult(Run& run, const std::string& load, double value, double clock) {
    Result result = sampleResult(run, gpuId, "compute.matrix-fp16", value);
    result.headline = load == "burst";
    result.parameters = {{"load", load}, {"instruction", "second"}, {"operands", "ones"}};
    result.conditions.clock = clock;
    run.results.push_back(result);
}

QStringList linesOf(const TypeTable& table) {
    QStringList lines;
    for (const FigureRow& row : table.rows) {
        std::string line = row.title;
        for (const FigureCell& cell : row.cells)
            line += " | " + cell.figure + (cell.spread.empty() ? "" : ", " + cell.spread) +
                    (cell.note.empty() ? "" : ", " + cell.note);
        lines << QString::fromStdString(line);
    }
    return lines;
}

} // namespace

class TypeTableTest : public QObject {
    Q_OBJECT

private slots:
    void setsEachTypesUnitsSideBySide() {
        Run run = onH100();
        run.results = {sampleResult(run, gpuId, "compute.sustained", 1000),
                       sampleResult(run, cpuId, "compute.fp32", 100),
                       sampleResult(run, gpuId, "compute.fp32", 12800),
                       sampleResult(run, gpuId, "compute.fp16", 38400),
                       failedResult(run, gpuId, "compute.matrix-fp8", Status::Skipped, "No.")};
        addMatrixResult(run, "burst", 368640, 1000);
        addMatrixResult(run, "sustained", 204800, 600);
        const TypeTable table = typeTable(run, run.devices.front());
        QCOMPARE(linesOf(table), (QStringList{"FP32 | 12.8 TFLOP/s, 50% | – | –",
                                              "FP16 | 38.4 TFLOP/s, 75% | 369 TFLOP/s, 90%, 1000 MHz | "
                                              "205 TFLOP/s, 50%, 600 MHz",
                                              "FP8 | – | skipped | –"}));
        QCOMPARE(table.caption,
                 "Bars and percentages are the share of the theoretical peak. The matrix units ran "
                 "second. The operands were ones.");
        QVERIFY(table.triedMatrixUnits);
        QVERIFY(!typeTable(run, *findDevice(run, cpuId)).triedMatrixUnits);
    }

    void saysWhyABetterInstructionGaveNoFigure() {
        Run run = onH100();
        run.results = {failedResult(run, gpuId, "compute.matrix-fp16", Status::Skipped, "It crashed.")};
        run.results.front().headline = false;
        run.results.front().parameters = {{"instruction", "first"}};
        addMatrixResult(run, "burst", 1000, 1000);
        QVERIFY(typeTable(run, run.devices.front()).caption.ends_with(" first gave no figure: It crashed."));
    }

    void aVerdictSaysWhatTilingBuys() {
        Run run = listedRun();
        run.results = {sampleResult(run, gpuId, "kernel.matmul", 5000)};
        run.results.back().parameters = {{"kernel", "tiled"}};
        QVERIFY(verdictsOf(run).empty());
        run.results.push_back(sampleResult(run, gpuId, "kernel.matmul", 2000));
        run.results.back().parameters = {{"kernel", "plain"}};
        run.results.back().headline = false;
        QCOMPARE(verdictsOf(run).at(0).sentence, "The tiled kernel runs at 2.50 times the rate of the plain "
                                                 "one: 5.00 TFLOP/s against 2.00 TFLOP/s.");
    }
};

QTEST_APPLESS_MAIN(TypeTableTest)

} // namespace type_table_test

#include "type_table_test.moc"
