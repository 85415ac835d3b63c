#include "analysis/compare/comparison_charts.h"
#include "analysis/compare/slowdown_check.h"
#include "analysis/verdicts/verdicts.h"
#include "kernel/launch/kernel_plan.h"
#include "kernel/launch/launch_conditions.h"
#include "kernel/launch/launch_rules.h"
#include "kernel/outputs/answers.h"
#include "kernel/outputs/output_flags.h"
#include "model/names.h"
#include "report/export.h"
#include "rules/trust.h"
#include "support/sample_runs.h"
#include "text/digest.h"

#include <QFile>
#include <QTemporaryDir>
#include <QTest>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

namespace trust_test {

using namespace clgauge;
using namespace clgauge::test;

using Change = std::function<void(Run&)>;

namespace {

template <class Number>
std::span<const std::uint8_t> bytesOf(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const std::uint8_t*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// Each launch is "SIZE OUTPUT MICROSECONDS [PERCENT_WRITTEN]", with "T=1" before it for a macro. The output
/// is a number, or one of idle, varies, partial and wrong.
Run measured(const QStringList& launches) {
    KernelPlan kernel{.setup = {.source = "text", .kernel = "k", .global = "64"}};
    if (launches.front().startsWith("T="))
        kernel.setup.defines = {{"T", {"1", "2", "3", "4", "5"}}};
    Run run = listedRun();
    run.benchmarks = {benchmarkOf(kernel)};
    run.plan = Plan{.devices = {gpuId}, .benchmarks = {"user.k"}, .kernel = kernel};
    Answers answers(0);
    for (const QString& launch : launches) {
        QStringList words = launch.split(' ');
        Result result{.device = gpuId,
                      .benchmark = "user.k",
                      .localSizeChoice = LocalSizeChoice::Sweep,
                      .headline = run.results.empty(),
                      .unit = "us"};
        if (words[0].startsWith("T="))
            result.parameters["defines"] = words.takeFirst().toStdString();
        if (words[0] != "driver")
            result.localSize = {words[0].toUInt()};
        if (words[1] == "wrong") {
            result.status = Status::Wrong;
        } else if (words[1] == "partial") {
            result.value = words[2].toDouble();
            result.marks = {Mark::Partial};
        } else {
            const std::vector output{words[1].toFloat()};
            Answers::Blocks blocks;
            const KernelOutput listed{{"y", "float", answers.cut(bytesOf(output), blocks)}};
            result.answer = answers.numberOf(listed, blocks);
            result.value = words[2].toDouble();
            result.written["y"] = words[1] == "idle" ? 0 : words.value(3, "100").toDouble() / 100;
            result.sums["y"] = summaryOfOutput({}, bytesOf(std::vector{0.0F}), bytesOf(output)).sum;
            if (words[1] == "idle" || words[1] == "varies")
                result.marks = {words[1] == "idle" ? Mark::NoOutput : Mark::Unrepeatable};
        }
        run.results.push_back(result);
    }
    flagOutputs(run, "user.k", answers);
    return run;
}

Comparison compared(const Run& before, const Run& after) {
    return compare({sourceOf(std::make_shared<const Run>(before), "a.json"),
                    sourceOf(std::make_shared<const Run>(after), "b.json")},
                   {{0, gpuId}, {1, gpuId}});
}

QString flagsOf(const Comparison& comparison) {
    QStringList kinds;
    for (const Flag& flag : comparison.rows.at(0).cells[1].flags)
        kinds << QString::fromStdString(flag.kind);
    return kinds.join(' ');
}

QString conclusionsOf(const Run& run) {
    QString sentences;
    for (const Verdict& verdict : verdictsOf(run))
        sentences += QString::fromStdString(verdict.sentence) + '\n';
    return sentences;
}

} // namespace

class TrustTest : public QObject {
    Q_OBJECT

private slots:
    void namesOnlyAConfirmedResultBest_data() {
        QTest::addColumn<QStringList>("launches");
        QTest::addColumn<QString>("marks");
        QTest::addColumn<QString>("words");
        QTest::addColumn<bool>("broken");
        const auto row = [](const char* name, const QStringList& launches, const char* marks,
                            const char* words, bool broken = false) {
            QTest::newRow(name) << launches << marks << words << broken;
        };
        row("idle sizes outnumber two that work", {"1 idle 1", "2 idle 1", "4 idle 1", "8 5 30", "16 5 20"},
            "no-output,no-output,no-output,,*", "The best local size for k is 16");
        row("one works", {"4 idle 1", "8 idle 1", "16 5 20"}, "no-output,no-output,*unconfirmed",
            "Only local size 16 is left");
        row("the driver's choice confirms nothing", {"8 idle 1", "16 5 20", "driver 5 30"},
            "no-output,*unconfirmed,unconfirmed", "Only local size 16 is left");
        row("the others are wrong", {"8 wrong", "16 5 20"}, ",*unconfirmed", "Only local size 16 is left",
            true);
        row("the others vary", {"8 varies 1", "16 5 20"}, "unrepeatable,*unconfirmed",
            "Only local size 16 is left");
        row("all idle", {"8 idle 1", "16 idle 2"}, "*no-output,no-output", "changed no buffer at any", true);
        row("all idle or varying", {"8 idle 1", "16 varies 2"}, "no-output,*unrepeatable",
            "changes from launch to launch", true);
        row("most write only a border", {"1 7 1 3", "2 7 1 3", "4 7 1 3", "8 5 30", "16 5 20"},
            "depends-on-local-size,depends-on-local-size,depends-on-local-size,,*",
            "The best local size for k is 16");
        row("most leave out a quarter", {"4 7 1 75", "8 7 2 75", "16 5 20"},
            "*depends-on-local-size,depends-on-local-size,depends-on-local-size",
            "No local size is recommended");
        row("a result for each group", {"1 1 30 100", "2 2 20 50", "4 3 10 25"},
            "depends-on-local-size,depends-on-local-size,*depends-on-local-size",
            "No local size is recommended");
        row("idle macros", {"T=1 8 idle 1", "T=2 8 idle 1", "T=3 8 idle 1", "T=4 8 5 30", "T=5 8 5 20"},
            "no-output,no-output,no-output,,*", "The best combination for k is T=5");
        row("one macro works", {"T=1 8 idle 1", "T=2 16 5 20"}, "no-output,*unconfirmed",
            "No combination is recommended");
        row("each macro works at its own size",
            {"T=1 8 5 30", "T=1 16 idle 1", "T=2 8 idle 1", "T=2 16 5 20"}, ",no-output,no-output,*",
            "The best combination for k is T=2");
        row("a faster one is partial", {"8 5 30", "16 partial 1"}, "*,partial",
            "The best local size for k is 8");
    }
    void namesOnlyAConfirmedResultBest() {
        QFETCH(QStringList, launches);
        QFETCH(QString, words);
        const Run run = measured(launches);
        QStringList marks;
        for (const Result& result : run.results) {
            marks.append(result.headline ? "*" : "");
            for (const Mark mark : result.marks)
                marks.back() += QString::fromStdString(std::string(nameOf(mark)));
        }
        QTEST(marks.join(','), "marks");
        QTEST(hasBrokenResult(run), "broken");
        const QString conclusions = conclusionsOf(run);
        QVERIFY2(conclusions.contains(words), qPrintable(conclusions));
        QCOMPARE(conclusions.contains("The best"), words.startsWith("The best"));
    }

    void recommendsNoQueueModeInWhichTheKernelIsIdle() {
        Run run = measured({"8 5 100"});
        run.results.push_back(measured({"8 idle 1"}).results.front());
        run.results.back().queue = QueueMode::multi(2);
        for (Result& result : run.results)
            result.samples.assign(9, {*result.value});
        QVERIFY(!conclusionsOf(run).contains("Use "));
        run.results.back().marks.clear();
        QVERIFY(conclusionsOf(run).contains("Use "));
    }

    void concludesWithWhatWasGuessedAndWritten() {
        Run run = measured({"8 5 100"});
        run.plan->kernel->guessed = {"n = 64"};
        run.results[0].written = {{"a", 0}, {"b", 1e-6}, {"c", 0.25}, {"d", 0.99999}, {"e", 1}};
        QVERIFY(
            conclusionsOf(run).contains("k ran with n = 64, which clgauge guessed. It wrote none of a, under "
                                        "0.1% of b, 25% of c, over 99.9% of d and 100% of e."));
    }

    void failsTheGateOnAKernelThatBroke_data() {
        QTest::addColumn<QStringList>("before");
        QTest::addColumn<QStringList>("after");
        QTest::addColumn<bool>("ratio");
        QTest::addColumn<QString>("failure");
        const auto row = [](const char* name, const QStringList& before, const QStringList& after, bool ratio,
                            const char* failure) {
            QTest::newRow(name) << before << after << ratio << failure;
        };
        const QStringList sound{"4 5 40", "8 5 30", "16 5 20"};
        row("faster at another size", sound, {"4 5 10", "8 5 30", "16 5 20"}, true, "");
        row("rounds otherwise", {"8 5 30"}, {"8 5.0001 30"}, true, "");
        row("idle", sound, {"4 idle 1", "8 idle 1"}, false, "broke: it changed no buffer");
        row("idle before and after", {"8 idle 1"}, {"8 idle 1"}, false, "not comparable (no output");
        row("unrepeatable", sound, {"8 varies 1"}, false, "broke: its output changes");
        row("unrepeatable before and after", {"8 varies 1"}, {"8 varies 1"}, true, "");
        row("another output", sound, {"32 6 1"}, false, "broke: it gives another output in y");
        row("less output", {"8 5 30"}, {"8 2 1 1"}, false,
            "it wrote 1.0% of y, where the baseline wrote 100% of y");
        row("idle at one size", sound, {"4 idle 1", "8 5 30", "16 5 20"}, true,
            "with local size 4, it changed no");
        row("wrong at one size", sound, {"4 wrong", "8 5 30", "16 5 20"}, true,
            "with local size 4, its status");
        row("odd at one size", sound, {"4 6 1", "8 5 30", "16 5 20"}, true,
            "with local size 4, it gives another");
        row("a result for each group, at another size", {"8 1 30", "16 2 31"}, {"8 1 31", "16 2 30"}, true,
            "");
        row("tried at more sizes than it works at", {"16 5 20"}, {"8 idle 1", "16 5 20"}, true, "");
        row("stopped midway", sound, {"16 partial 1"}, false, "stopped midway");
    }
    void failsTheGateOnAKernelThatBroke() {
        QFETCH(QStringList, before);
        QFETCH(QStringList, after);
        QFETCH(QString, failure);
        const Comparison comparison = compared(measured(before), measured(after));
        QTEST(comparison.rows.at(0).cells[1].ratio.has_value(), "ratio");
        QString failures;
        for (const std::string& sentence : checkSlowdown(comparison, 0.05).failures)
            failures += QString::fromStdString(sentence);
        QVERIFY2(failure.isEmpty() ? failures.isEmpty() : failures.contains(failure), qPrintable(failures));
    }

    void tellsOtherInputsUnderOneName_data() {
        QTest::addColumn<Change>("change");
        QTest::addColumn<QString>("flags");
        QTest::addColumn<bool>("ratio");
        const auto row = [](const char* flags, bool ratio, const Change& change) {
            QTest::newRow(*flags != '\0' ? flags : "none") << change << flags << ratio;
        };
        row("", true, [](Run& run) { run.plan->kernel->setup.source.clear(); });
        row("source", true, [](Run& run) { run.plan->kernel->digests["source"] = "other"; });
        row("headers", true, [](Run& run) { run.plan->kernel->digests["header a.h"] = "other"; });
        row("data", false, [](Run& run) { run.plan->kernel->digests["data x"] = "other"; });
        row("unknown-files", true, [](Run& run) { run.plan->kernel->digests.clear(); });
        row("cache", false, [](Run& run) { noteColdStart(run.results[0]); });
    }
    void tellsOtherInputsUnderOneName() {
        QFETCH(Change, change);
        Run before = measured({"8 5 30"});
        before.plan->kernel->arguments = {{"x", "@x.bin"}};
        before.plan->kernel->digests = {
            {"source", textDigestOf("text")}, {"header a.h", "1"}, {"data x", "2"}};
        Run after = before;
        change(after);
        for (const Comparison& comparison : {compared(before, after), compared(after, before)}) {
            QTEST(flagsOf(comparison), "flags");
            QTEST(comparison.rows[0].cells[1].ratio.has_value(), "ratio");
        }
    }

    void sumsOutputsSoThatOnlyRoundingGoesUnnoticed() {
        const std::vector<float> before(20000, 0.5F);
        std::vector<float> right(before.size());
        for (std::size_t index = 0; index < right.size(); ++index)
            right[index] = std::sin(static_cast<float>(index) / 1000);
        right[7] = std::numeric_limits<float>::max();
        right[8] = std::numeric_limits<float>::quiet_NaN();
        const auto flagsFor = [&](const std::function<void(std::vector<float>&)>& change) {
            std::vector<float> other = right;
            change(other);
            Run one = measured({"8 5 30"});
            Run two = one;
            one.results[0].sums["y"] = summaryOfOutput({}, bytesOf(before), bytesOf(right)).sum;
            two.results[0].sums["y"] = summaryOfOutput({}, bytesOf(before), bytesOf(other)).sum;
            return flagsOf(compared(one, two));
        };
        const auto scaled = [](float factor) {
            return [factor](std::vector<float>& numbers) {
                for (float& number : numbers)
                    number *= factor;
            };
        };
        QCOMPARE(flagsFor(scaled(0.99991F)), "");
        QCOMPARE(flagsFor(scaled(0.99F)), "output");
        QCOMPARE(flagsFor(scaled(-1)), "output");
        QCOMPARE(flagsFor([](auto& numbers) { std::reverse(numbers.begin(), numbers.end()); }), "output");

        const ElementType int3 = *parseElementType("int3");
        const auto summary = [&](const std::vector<int>& after) {
            return summaryOfOutput(int3, bytesOf(std::vector<int>(8)), bytesOf(after));
        };
        QCOMPARE(summary({1, 2, 0, 0, 0, 0, 0, 9}).written, 0.5);
        QVERIFY(summary({1, 2, 0, 0, 0, 0, 0, 9}).sum == summary({1, 2, 0, 0, 0, 0, 0, 0}).sum);
        QVERIFY(summary({1, 2, 0, 0, 0, 0, 0, 0}).sum != summary({2, 1, 0, 0, 0, 0, 0, 0}).sum);
    }

    void showsEveryMarkInEveryReportOfAComparison_data() {
        QTest::addColumn<QString>("words");
        QTest::newRow("md") << "· drifting|· differs by device|Another device gives another output.";
        QTest::newRow("html") << "· drifting|· differs by device|Another device gives another output.";
        QTest::newRow("csv") << "drifting|depends-on-device";
        QTest::newRow("json") << "drifting|depends-on-device";
    }
    void showsEveryMarkInEveryReportOfAComparison() {
        QFETCH(QString, words);
        Run before = measured({"8 5 30"});
        Run after = before;
        before.results[0].marks = {Mark::Drifting};
        after.results[0].marks = {Mark::DependsOnDevice};
        const QTemporaryDir folder;
        QFile file(folder.filePath(QString("report.") + QTest::currentDataTag()));
        exportComparison(compared(before, after), file.filesystemFileName(), Shown::Everything);
        QVERIFY(file.open(QFile::ReadOnly));
        // The runs that JSON ends with have always held their marks.
        const QString text = QString::fromUtf8(file.readAll()).section("\"runs\": [", 0, 0);
        for (const QString& part : words.split('|'))
            QVERIFY2(text.contains(part), qPrintable(part));
    }

    void showsEveryMarkInTheChartsOfAComparison() {
        Run run = measured({"4 idle 1", "8 5 30", "16 5 20"});
        run.results[2].marks = {Mark::Drifting};
        const Comparison comparison = compared(run, run);
        const FigureRow& row = comparison.rows.at(0);
        const Chart sweep = overlaidSweeps(comparison, row).at(0);
        for (const Chart& chart : {ratioCharts(comparison).at(0), figureCharts(comparison, row).at(0), sweep})
            QVERIFY2(chart.caption.find("drifting") != std::string::npos, chart.caption.c_str());
        QVERIFY(sweep.caption.find("no output") != std::string::npos);
        QVERIFY(sweep.series[0].points.at(0).hollow);
        QCOMPARE(sweep.series[0].points.at(2).label, "best: 16");
    }

    void letsTheKernelsOwnLimitRaiseTheDevices() {
        Properties device;
        device["CL_DEVICE_MAX_WORK_GROUP_SIZE"] = {std::uint64_t{256}};
        device["CL_DEVICE_MAX_WORK_ITEM_SIZES"] = {std::vector<std::uint64_t>{256, 256, 64}};
        const auto rules = [&](const KernelLimits& limits) {
            return LaunchRules(device, {.global = "2048x1x128"}, {.limits = limits}, 0);
        };
        QCOMPARE(rules({.maxGroupSize = 1024}).broken({1024, 1, 1}), "");
        QVERIFY(!rules({.maxGroupSize = 1024}).broken({2048, 1, 1}).empty());
        QVERIFY(!rules({.maxGroupSize = 1024}).broken({1, 1, 128}).empty());
        QVERIFY(!rules({.maxGroupSize = 256}).broken({1024, 1, 1}).empty());
        QCOMPARE(rules({.maxGroupSize = 256, .requiredSize = {1024, 1, 1}}).broken({1024, 1, 1}), "");
    }
};

QTEST_GUILESS_MAIN(TrustTest)

} // namespace trust_test

#include "trust_test.moc"
