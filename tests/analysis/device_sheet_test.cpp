#include "analysis/sheets/device_sheet.h"
#include "support/sample_runs.h"

#include <QTest>

namespace device_sheet_test {

using namespace clgauge;
using namespace std::string_literals;

namespace {

using Strings = std::vector<std::string>;

Property number(std::uint64_t value) {
    return {.value = value};
}

Run inspectedRun() {
    Run run = test::listedRun();
    Device& device = run.devices.at(0);
    device.kernel = KernelLimits{.name = "scale", .maxGroupSize = 128, .preferredMultiple = 32};
    device.properties = {
        {"CL_DEVICE_TYPE", number(5)},
        {"CL_DEVICE_VERSION", {.value = "OpenCL 3.0 CUDA"s}},
        {"CL_DEVICE_GLOBAL_MEM_SIZE", number(85017493504)},
        {"CL_DEVICE_QUEUE_PROPERTIES", number(2)},
        {"CL_DEVICE_MAX_WORK_GROUP_SIZE", number(1024)},
        {"CL_DEVICE_MAX_WORK_ITEM_SIZES", {.value = std::vector<std::uint64_t>{1024, 1, 1}}},
        {"CL_DEVICE_MAX_COMPUTE_UNITS", {.value = std::uint64_t{0}, .warning = "0 is too small to be true."}},
        {"CL_DEVICE_ILS_WITH_VERSION", {.error = "CL_INVALID_VALUE"}},
        {"CL_DEVICE_EXTENSIONS", {.value = "cl_khr_fp64  cl_khr_icd cl_acme_magic"s}},
        {"CL_DEVICE_EXTENSIONS_WITH_VERSION", {.value = Strings{"cl_khr_fp64 1.0.0", "cl_only_here 0.9.0"}}},
        {"CL_MEM_OBJECT_IMAGE2D",
         {.value =
              Strings{"CL_R CL_FLOAT read write", "CL_R CL_HALF_FLOAT read write", "CL_A CL_FLOAT read"}}},
        {"CL_DEVICE_FROM_THE_FUTURE", number(7)},
    };
    return run;
}

Sheet sheetOf(const Run& run) {
    return deviceSheet(run, run.devices.at(0));
}

Sheet overviewOf(const Run& run) {
    return deviceOverview(run, run.devices.at(0));
}

SheetRow rowOf(const Sheet& sheet, std::string_view keyOrTitle) {
    for (const SheetGroup& group : sheet) {
        for (const SheetRow& row : group.rows) {
            if (row.key == keyOrTitle || row.title == keyOrTitle)
                return row;
        }
    }
    return {.value = "no such row"};
}

} // namespace

class DeviceSheetTest : public QObject {
    Q_OBJECT

private slots:
    void showsEveryProperty() {
        const Run run = inspectedRun();
        for (const Properties* properties : {&run.devices[0].properties, &run.platforms[0].properties}) {
            for (const auto& [name, property] : *properties)
                QCOMPARE(rowOf(sheetOf(run), name).key, name);
        }
        QCOMPARE(rowOf(sheetOf(run), "Driver library").value, run.drivers[0].library);
    }

    void makesValuesReadableAndKeepsTheExactOnes() {
        const Sheet sheet = sheetOf(inspectedRun());
        QCOMPARE(rowOf(sheet, "Global memory").value, "79.2 GiB");
        QCOMPARE(rowOf(sheet, "Global memory").exact, "85017493504");
        QCOMPARE(rowOf(sheet, "Type").value, "default, GPU");
        QCOMPARE(rowOf(sheet, "Type").exact, "CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_GPU");
        QCOMPARE(rowOf(sheet, "CL_DEVICE_FROM_THE_FUTURE").value, "7");
    }

    void showsFailuresAndWarnings() {
        const Sheet sheet = sheetOf(inspectedRun());
        QVERIFY(rowOf(sheet, "CL_DEVICE_ILS_WITH_VERSION").failed);
        QCOMPARE(rowOf(sheet, "CL_DEVICE_ILS_WITH_VERSION").value, "CL_INVALID_VALUE");
        QCOMPARE(rowOf(sheet, "Compute units").value, "0");
        QCOMPARE(rowOf(sheet, "Compute units").warning, "0 is too small to be true.");
    }

    void listsEachExtensionOnceWithItsVersionAndMeaning() {
        const Sheet sheet = sheetOf(inspectedRun());
        const std::vector<SheetRow> extensions = rowOf(sheet, "CL_DEVICE_EXTENSIONS").children;
        QCOMPARE(extensions.size(), 3U);
        QCOMPARE(extensions[0].title + " " + extensions[0].value, "cl_khr_fp64 1.0.0");
        QVERIFY(extensions[0].explanation.find("double") != std::string::npos);
        const std::vector<SheetRow> others = rowOf(sheet, "CL_DEVICE_EXTENSIONS_WITH_VERSION").children;
        QCOMPARE(others.size(), 1U);
        QCOMPARE(others[0].title, "cl_only_here");
    }

    void gathersImageFormatsByChannelOrder() {
        const std::vector<SheetRow> formats = rowOf(sheetOf(inspectedRun()), "2-D image formats").children;
        QCOMPARE(formats.size(), 2U);
        QCOMPARE(formats[0].title, "CL_R (read, write)");
        QCOMPARE(formats[0].value, "CL_FLOAT, CL_HALF_FLOAT");

        Run run = inspectedRun();
        Properties& properties = run.devices[0].properties;
        properties["CL_MEM_OBJECT_IMAGE3D"] = properties["CL_MEM_OBJECT_IMAGE2D"];
        properties["CL_MEM_OBJECT_IMAGE1D"] = {.value = Strings{"CL_R CL_FLOAT read"}};
        QCOMPARE(rowOf(sheetOf(run), "3-D image formats").value, "as for 2-D images");
        QCOMPARE(rowOf(sheetOf(run), "1-D image formats").value, "1 format");
    }

    void putsQueueModesAndAllThreeLimitsInTheOverview() {
        const Run run = inspectedRun();
        const Sheet overview = overviewOf(run);
        QCOMPARE(deviceSummary(run.devices[0]), "GPU, OpenCL 3.0");
        QCOMPARE(rowOf(overview, "Out-of-order").value, "no");
        QCOMPARE(rowOf(overview, "Profiling").value, "yes");
        QCOMPARE(rowOf(overview, "CL_DEVICE_MAX_WORK_GROUP_SIZE").value, "1024");
        QCOMPARE(rowOf(overview, "CL_DEVICE_MAX_WORK_ITEM_SIZES").value, "1024 x 1 x 1");
        QCOMPARE(rowOf(overview, "CL_KERNEL_WORK_GROUP_SIZE").value, "128");
    }

    void neverSaysNoWhereTheDriverGaveNoAnswer() {
        Run run = inspectedRun();
        run.devices[0].properties = {{"CL_DEVICE_QUEUE_PROPERTIES", {.error = "crashed"}}};
        run.devices[0].kernel.reset();
        run.devices[0].kernelProblem = "The device has no compiler.";
        QCOMPARE(deviceSummary(run.devices[0]), "Device, unknown OpenCL version");
        QCOMPARE(rowOf(overviewOf(run), "Out-of-order").value, "unknown");
        QCOMPARE(rowOf(overviewOf(run), "CL_KERNEL_WORK_GROUP_SIZE").value, "The device has no compiler.");
    }

    void letsProbesCorrectTheOverview() {
        Run run = inspectedRun();
        run.devices[0].claims = {
            {.id = "queue.on-device", .agreement = Agreement::Exceeded},
            {.id = "queue.profiling", .observed = "Refused.", .agreement = Agreement::Broken}};
        QCOMPARE(rowOf(overviewOf(run), "On-device").value, "not advertised, yet works");
        QVERIFY(rowOf(overviewOf(run), "Profiling").warning.ends_with("Refused."));
    }

    void letsAMeasurementCorrectTheOverview() {
        Run run = inspectedRun();
        run.results = {test::sampleResult(run, test::gpuId, "compute.fp32", 1)};
        run.results[0].queue = QueueMode::unordered();
        QCOMPARE(rowOf(overviewOf(run), "Out-of-order").value, "not advertised, yet works");
    }

    void searchesNamesValuesAndExplanations_data() {
        QTest::addColumn<QString>("search");
        QTest::addColumn<QString>("found");
        QTest::newRow("key") << "global_MEM_size"
                             << "Global memory";
        QTest::newRow("value") << " 79.2  gib "
                               << "Global memory";
        QTest::newRow("exact value") << "85017493504"
                                     << "Global memory";
        QTest::newRow("words in any order") << "thread own unit"
                                            << "Compute units";
        QTest::newRow("one member of a list") << "double precision"
                                              << "Extensions/cl_khr_fp64";
        QTest::newRow("not a pattern") << ".*"
                                       << "";
    }

    void searchesNamesValuesAndExplanations() {
        QFETCH(const QString, search);
        QFETCH(const QString, found);
        QStringList titles;
        for (const SheetGroup& group : filtered(sheetOf(inspectedRun()), search.toStdString())) {
            for (const SheetRow& row : group.rows) {
                titles << QString::fromStdString(row.title);
                for (const SheetRow& child : row.children)
                    titles << QString::fromStdString(child.title);
            }
        }
        QCOMPARE(titles.join('/'), found);
    }

    void keepsEverythingForAnEmptySearch() {
        const Sheet sheet = sheetOf(inspectedRun());
        QCOMPARE(toPlainText(filtered(sheet, " ")), toPlainText(sheet));
    }

    void keepsADriversTextAsTextWhenCopied() {
        const Sheet sheet{
            {"Identity", {{.key = "CL_DEVICE_NAME", .title = "Name", .value = "a|b <i>[x](y)\n\x1b"}}}};
        QVERIFY(toPlainText(sheet).ends_with("  a|b <i>[x](y) \\x1b\n"));
        QVERIFY(
            toMarkdown(sheet).ends_with("| Name | a\\|b \\<i\\>\\[x\\](y) \\\\x1b | CL\\_DEVICE\\_NAME |\n"));
    }
};

QTEST_GUILESS_MAIN(DeviceSheetTest)

} // namespace device_sheet_test

#include "device_sheet_test.moc"
