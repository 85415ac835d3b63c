// The benchmarks themselves: on PoCL, on a small device, and under Oclgrind.

#include "support/linux/fault_checks.h"

#include <QRegularExpression>
#include <QTest>

#include <algorithm>
#include <set>

namespace benchmarks_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

Run measured(const Sandbox& sandbox, const QString& options) {
    return sandbox.run(QStringList{"run", "--json"} + options.split(' ')).document();
}

Run onPocl(const QString& options) {
    Sandbox sandbox;
    sandbox.addDriver(RealDriver::Pocl);
    return measured(sandbox, options);
}

std::vector<Result> resultsOf(const Run& run, std::string_view benchmark) {
    std::vector<Result> results;
    std::copy_if(run.results.begin(), run.results.end(), std::back_inserter(results),
                 [&](const Result& result) { return result.benchmark == benchmark; });
    return results;
}

QStringList withoutAFigure(const Run& run) {
    QStringList benchmarks;
    for (const Result& result : run.results) {
        // The fake driver has no command buffers.
        if (result.headline && result.status != Status::Ok && !result.queue.commandBuffer)
            benchmarks << QString::fromStdString(result.benchmark);
    }
    return benchmarks;
}

QStringList matrixBenchmarks() {
    return QStringList{"fp16", "bf16", "tf32", "int8", "fp8", "fp64"}.replaceInStrings(
        QRegularExpression("^"), "compute.matrix-");
}

bool nothingWentWrong(const Run& run) {
    return std::none_of(run.results.begin(), run.results.end(),
                        [](const Result& result) { return wentWrong(result.status); });
}

} // namespace

class BenchmarksTest : public QObject {
    Q_OBJECT

private slots:
    void theFullSuiteFitsAQuarterOfASmallDevice() {
        Sandbox sandbox;
        sandbox.addFakeDriver("CL_DEVICE_GLOBAL_MEM_SIZE 268435456\n"
                              "CL_DEVICE_MAX_MEM_ALLOC_SIZE 67108864\n"
                              "memory-total 67108864");
        const Run run = measured(sandbox, "--suite full");
        VERIFY_IN(run, nothingWentWrong(run));
        VERIFY_IN(run, !hasFinding(run, "out-of-memory"));
        QStringList missing = withoutAFigure(run);
        missing.removeAll("compute.fp16");
        QCOMPARE(missing, matrixBenchmarks());

        for (const Benchmark& benchmark : run.benchmarks) {
            QCOMPARE(resultsOf(run, benchmark.id).empty(), benchmark.suite == Suite::OnRequest);
            QVERIFY2(!benchmark.axis || resultsOf(run, benchmark.id).size() >= 5, benchmark.id.c_str());
        }
        for (const Result& result : run.results) {
            QVERIFY2(result.value ? *result.value >= result.interval->low &&
                                        *result.value <= result.interval->high && !result.samples.empty()
                                  : !result.reason.empty(),
                     result.benchmark.c_str());
        }
    }

    void aFigureIsTheWorkOverTheTimeOfItsEvents() {
        const Run run = onPocl(
            "--benchmark compute.fp32 --local-size 64 --queue in-order --queue out-of-order --queue multi:3");
        for (const auto& [mode, launches, queues] : {std::tuple(QueueMode::inOrder(), 1U, 1U),
                                                     {QueueMode::unordered(), 4U, 1U},
                                                     {QueueMode::multi(3), 3U, 3U}}) {
            const Result& result = headlineOf(run, "compute.fp32", mode);
            VERIFY_IN(run, result.status == Status::Ok && result.timer == Timer::Device);
            QCOMPARE(result.localSize, LocalSize{64});
            Nanoseconds first = Nanoseconds::max();
            Nanoseconds last{};
            std::multiset<std::uint32_t> used;
            for (const Event& event : result.events) {
                if (event.sample != 0)
                    continue;
                first = std::min(first, event.started);
                last = std::max(last, event.ended);
                used.insert(event.queue);
            }
            QCOMPARE(used.size(), launches);
            QCOMPARE(*used.rbegin() + 1, queues);
            QCOMPARE(result.samples.front().value,
                     result.work.operations / static_cast<double>((last - first).count()));
        }
    }

    void zeroCopyIsLabelledAndHasNoBandwidth() {
        const Run run = onPocl("--benchmark transfer.to-host");
        std::set<std::string> withAFigure;
        for (const Result& result : run.results) {
            const std::string memory = textOf(result.parameters, "memory");
            QCOMPARE(hasMark(result, Mark::ZeroCopy), memory == "mapped");
            if (result.value)
                withAFigure.insert(memory);
        }
        QCOMPARE(withAFigure, (std::set<std::string>{"pageable", "pinned", "svm"}));
        QCOMPARE(textOf(headlineOf(run, "transfer.to-host").parameters, "memory"), "pinned");
    }

    void aSweepGivesEverySizeTheSameWork_data() {
        QTest::addColumn<QString>("benchmark");
        QTest::addColumn<std::size_t>("dimensions");
        QTest::newRow("1-D") << "kernel.reduce" << std::size_t{1};
        QTest::newRow("2-D") << "kernel.stencil" << std::size_t{2};
        QTest::newRow("3-D") << "memory.volume" << std::size_t{3};
    }

    void aSweepGivesEverySizeTheSameWork() {
        QFETCH(QString, benchmark);
        QFETCH(std::size_t, dimensions);
        // Small limits keep the sizes few, since PoCL compiles for each.
        Sandbox sandbox;
        sandbox.addFakeDriver("CL_DEVICE_GLOBAL_MEM_SIZE 67108864\n"
                              "CL_DEVICE_MAX_WORK_GROUP_SIZE 16\n"
                              "CL_DEVICE_MAX_WORK_ITEM_SIZES 16 4 2\n"
                              "CL_KERNEL_WORK_GROUP_SIZE 16");
        const Run run = measured(sandbox, "--local-size sweep --benchmark " + benchmark);
        VERIFY_IN(run, nothingWentWrong(run));
        const Result& best = headlineOf(run, benchmark.toStdString());
        std::set<LocalSize> ran;
        int invalid = 0;
        for (const Result& result : run.results) {
            QVERIFY(result.localSize.empty() || result.localSize.size() == dimensions);
            if (result.value) {
                QCOMPARE(result.work, best.work);
                QVERIFY(*result.value <= *best.value);
                QVERIFY(ran.insert(result.localSize).second);
            } else {
                VERIFY_MENTIONS(result.reason, "CL_DEVICE_MAX_WORK_");
                ++invalid;
            }
        }
        QVERIFY(ran.contains({}) && ran.size() >= 5 && invalid > 0);
    }

    void aSustainedRunLastsAsLongAsAsked() {
        const Run run = onPocl("--benchmark compute.sustained --local-size 64 --duration 2");
        const Result& result = headlineOf(run, "compute.sustained");
        VERIFY_IN(run, result.status == Status::Ok);
        QVERIFY(result.samples.back().hostEnd > std::chrono::seconds(1));
    }

    void theTiledProductNeitherRacesNorLeavesItsBuffers() {
        NEEDS_DRIVER(RealDriver::Oclgrind);
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Oclgrind);
        sandbox.setVariable("OCLGRIND_DATA_RACES", "1");
        // These leave only the smallest tile.
        sandbox.setVariable("OCLGRIND_GLOBAL_MEM_SIZE", "2097152");
        sandbox.setVariable("OCLGRIND_MAX_WGSIZE", "64");
        const Run run = measured(sandbox, "--benchmark kernel.matmul");
        QCOMPARE(run.results.size(), 2U);
        VERIFY_IN(run, run.results[0].headline && run.results[0].value && run.results[1].value);
        QCOMPARE(textOf(run.results[0].parameters, "tile"), "32x32x8");
        QCOMPARE(textOf(run.results[1].parameters, "kernel"), "plain");
        QCOMPARE(QString::fromStdString(keptRun(sandbox).drivers.front().log), "");
    }

    void aDeviceWithoutRoomForATileRunsThePlainProduct() {
        Sandbox sandbox;
        sandbox.addFakeDriver("use small-memory\nCL_DEVICE_TYPE 4\nCL_DEVICE_MAX_WORK_GROUP_SIZE 4");
        const Run run = measured(sandbox, "--benchmark kernel.matmul");
        VERIFY_IN(run, statusOf(run, "kernel.matmul") == "ok");
        QCOMPARE(textOf(headlineOf(run, "kernel.matmul").parameters, "kernel"), "plain");
    }

    // Oclgrind says that it is both a CPU and a GPU, so it is given the kernel shapes of both.
    void noKernelRacesOrLeavesItsBuffers() {
        NEEDS_DRIVER(RealDriver::Oclgrind);
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Oclgrind);
        // Oclgrind deletes its images as plain buffers, which would end a worker under AddressSanitizer.
        sandbox.setVariable("ASAN_OPTIONS",
                            qEnvironmentVariable("ASAN_OPTIONS") + ":new_delete_type_mismatch=0");
        sandbox.setVariable("OCLGRIND_DATA_RACES", "1");
        sandbox.setVariable("OCLGRIND_CHECK_API", "1");
        sandbox.setVariable("OCLGRIND_GLOBAL_MEM_SIZE", "2097152");
        // 24 divides no range, so the work-items that pad each one run too.
        QString options = "--queue in-order --local-size 24";
        // Oclgrind cannot simulate half precision, whose kernel the other types share, and would take
        // long over all of its memory. The rest bring no kernel of their own.
        const std::set<std::string> leftOut{"compute.fp16",     "memory.integrity", "compute.sustained",
                                            "transfer.to-host", "transfer.both",    "queue.batching"};
        const Run catalogue = sandbox.run({"list", "--json"}).document();
        for (const Benchmark& benchmark : catalogue.benchmarks) {
            if (!leftOut.contains(benchmark.id))
                options += " --benchmark " + QString::fromStdString(benchmark.id);
        }
        const Run run = measured(sandbox, options);
        VERIFY_IN(run, nothingWentWrong(run));
        QCOMPARE(withoutAFigure(run), matrixBenchmarks());
        QCOMPARE(QString::fromStdString(keptRun(sandbox).drivers.front().log), "");
    }
};

QTEST_GUILESS_MAIN(BenchmarksTest)

} // namespace benchmarks_test

#include "benchmarks_test.moc"
