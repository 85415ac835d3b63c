#include "analysis/verdicts/verdicts.h"
#include "kernel/expressions/element_type.h"
#include "kernel/launch/kernel_plan.h"
#include "kernel/outputs/output_flags.h"
#include "model/names.h"
#include "support/property_check.h"

#include <cmath>

namespace kernel_output_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

template <class Number>
std::size_t answerOf(Answers& answers, const std::vector<Number>& numbers, const char* type = "float") {
    Answers::Blocks blocks;
    const std::span bytes(reinterpret_cast<const std::uint8_t*>(numbers.data()),
                          numbers.size() * sizeof(Number));
    const KernelOutput output{{"y", type, answers.cut(bytes, blocks)}};
    return answers.numberOf(output, blocks);
}

/// Each launch is "DEVICE MACRO SIZE OUTPUT MICROSECONDS", with - for no macro.
Run flagged(const QStringList& launches) {
    const KernelPlan kernel{.setup = {.defines = {{"T", {"1", "2", "3"}}}, .kernel = "k", .global = "64"}};
    Run run{.drivers = {{}},
            .platforms = {{}},
            .devices = {{.id = "a", .name = "A"}, {.id = "b", .name = "B"}, {.id = "c", .name = "C"}},
            .benchmarks = {benchmarkOf(kernel)},
            .plan = Plan{.kernel = kernel}};
    Answers answers(0);
    for (const QString& launch : launches) {
        const QStringList words = launch.split(' ');
        Result result{.device = words[0].toStdString(),
                      .benchmark = "user.k",
                      .localSize = {words[2].toUInt()},
                      .localSizeChoice = LocalSizeChoice::Sweep,
                      .headline = run.results.empty() || run.results.back().device != words[0].toStdString(),
                      .value = words[4].toDouble(),
                      .unit = "us",
                      .answer = answerOf(answers, std::vector{words[3].toFloat()})};
        if (words[1] != "-")
            result.parameters["defines"] = "T=" + words[1].toStdString();
        run.results.push_back(result);
    }
    flagOutputs(run, "user.k", answers);
    return run;
}

} // namespace

class KernelOutputTest : public QObject {
    Q_OBJECT

private slots:
    void noticesOneWrongElementAmongRoundedOnes() {
        std::vector<float> right(70000);
        for (std::size_t index = 0; index < right.size(); ++index)
            right[index] = 1 + static_cast<float>(index % 1000);
        std::vector<float> rounded = right;
        for (std::size_t index = 0; index < rounded.size(); index += 101)
            rounded[index] *= 1.000001F;
        Answers known(1e-4);
        QCOMPARE(answerOf(known, right), 1U);
        QCOMPARE(answerOf(known, rounded), 1U);
        QVERIFY(holds([&] {
            Answers answers = known;
            std::vector<float> wrong = rounded;
            wrong[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, wrong.size()))] += 0.25F;
            RC_ASSERT(answerOf(answers, wrong) == 2U);
        }));
    }

    void judgesElementsByTheStatedTolerance_data() {
        QTest::addColumn<QList<float>>("one");
        QTest::addColumn<QList<float>>("other");
        QTest::addColumn<bool>("agree");
        const auto row = [](const char* name, QList<float> one, QList<float> other, bool agree) {
            QTest::newRow(name) << one << other << agree;
        };
        row("just within", {1000}, {1000.09F}, true);
        row("just beyond", {1000}, {1000.11F}, false);
        row("a small element beside large ones", {1e9F, 1e-9F, 1e9F}, {1e9F, 2e-9F, 1e9F}, false);
        row("a sum that cancels", {1, 2, 1e-7F}, {1.0000001F, 2.0000002F, -1e-7F}, true);
        row("two elements that changed places", {1, 2}, {2, 1}, false);
        row("NaNs and zeros of either sign", {NAN, 0.0F}, {-NAN, -0.0F}, true);
        row("NaN for a number", {1}, {NAN}, false);
        row("infinity for a number", {3e38F}, {INFINITY}, false);
    }
    void judgesElementsByTheStatedTolerance() {
        QFETCH(QList<float>, one);
        QFETCH(QList<float>, other);
        Answers answers(1e-4);
        answerOf(answers, std::vector(one.begin(), one.end()));
        QTEST(answerOf(answers, std::vector(other.begin(), other.end())) == 1, "agree");
    }

    void comparesIntegersExactlyAndIgnoresPadding() {
        Answers answers(0.1);
        QCOMPARE(answerOf(answers, std::vector{1000000, 2, 3, 4}, "int3"), 1U);
        QCOMPARE(answerOf(answers, std::vector{1000000, 2, 3, 99}, "int3"), 1U);
        QCOMPARE(answerOf(answers, std::vector{1000001, 2, 3, 4}, "int3"), 2U);
        QCOMPARE(answers.difference(answers.all()[1], 1), "y[0].s0 is 1000001 instead of 1000000");
    }

    void storesEveryHalfAsItWasLoaded() {
        const ElementType half = *parseElementType("half");
        for (unsigned bits = 0; bits <= 0x7C00; ++bits) {
            const std::array given{static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(bits >> 8U)};
            std::array<std::uint8_t, 2> stored{};
            storeLane(half, loadLane(half, given.data()), stored.data());
            QVERIFY(stored == given);
        }
        QCOMPARE(loadLane(half, std::array<std::uint8_t, 2>{0x00, 0xC1}.data()), -2.5);
    }

    void flagsWhatStandsOut_data() {
        QTest::addColumn<QStringList>("launches");
        QTest::addColumn<QString>("marks");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const QStringList& launches, const char* marks,
                            const char* words) { QTest::newRow(name) << launches << marks << words; };
        row("all agree", {"a - 8 1 20", "a - 16 1 10", "b - 8 1 10"}, ",*,*",
            "is the same in every launch, at 2 local sizes and on 2 devices. Results were compared with each "
            "other, "
            "not with a reference.");
        row("the fastest size is the odd one", {"a - 8 7 5", "a - 16 1 10", "a - 32 1 20"},
            "depends-on-local-size,*,", "The best local size for k is 16");
        row("no majority", {"a - 8 1 20", "a - 16 2 10"}, "depends-on-local-size,*depends-on-local-size",
            "No local size is recommended for k");
        row("the fastest macro is the odd one", {"a 1 8 7 5", "a 2 8 1 20", "a 3 16 1 10"},
            "depends-on-defines,,*", "The best combination for k is T=3 with local size 16");
        row("each macro has its answer", {"a 1 8 1 5", "a 2 8 2 20"},
            "*depends-on-defines,depends-on-defines", "but its output is not that of most combinations");
        row("one device of three", {"a - 8 1 5", "b - 16 2 5", "c - 8 1 5"}, "*,*depends-on-device,*",
            "differs from another device's");
        row("devices agree size by size", {"a - 8 1 5", "a - 16 2 9", "b - 8 1 5"},
            "*depends-on-local-size,depends-on-local-size,*", "depends on the local size");
        row("one size, two answers", {"a - 8 1 5", "a - 8 2 9"}, "*unrepeatable,unrepeatable",
            "changes from launch to launch");
    }
    void flagsWhatStandsOut() {
        QFETCH(QStringList, launches);
        QFETCH(QString, words);
        const Run run = flagged(launches);
        QStringList marks;
        for (const Result& result : run.results) {
            marks.append(result.headline ? "*" : "");
            for (const Mark mark : result.marks)
                marks.back() += QString::fromStdString(std::string(nameOf(mark)));
        }
        QTEST(marks.join(','), "marks");
        QCOMPARE(run.findings.empty(), marks.join("").remove('*').isEmpty());
        QString sentences;
        for (const Verdict& verdict : verdictsOf(run))
            sentences += QString::fromStdString(verdict.sentence) + '\n';
        QVERIFY2(sentences.contains(words), qPrintable(sentences));
    }
};

QTEST_GUILESS_MAIN(KernelOutputTest)

} // namespace kernel_output_test

#include "kernel_output_test.moc"
