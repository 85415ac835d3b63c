#include "rules/rounds.h"
#include "rules/speed_ratio.h"
#include "rules/statistics.h"

#include <QTest>

#include <cmath>
#include <random>

namespace speed_ratio_test {

using namespace clgauge;

namespace {

/// One sample for each round.
Result figureOf(const std::vector<double>& rounds, std::vector<Mark> marks = {}) {
    Result result{.marks = std::move(marks)};
    for (const double value : rounds)
        result.samples.push_back(
            {.value = value, .round = static_cast<std::uint32_t>(result.samples.size())});
    concludeFromSamples(result);
    return result;
}

/// Times whose logarithms scatter almost normally, and alike with every standard library.
class Machine {
public:
    explicit Machine(double scatter) : scatter_(scatter) {}

    std::vector<double> rounds(std::size_t count, double time) {
        std::vector<double> times(count);
        for (double& one : times) {
            double sum = -6;
            for (int term = 0; term < 12; ++term)
                sum += std::ldexp(static_cast<double>(chance_()), -32);
            one = time * std::exp(scatter_ * sum);
        }
        return times;
    }

private:
    double scatter_;
    std::mt19937 chance_{1}; // NOLINT(cert-msc32-c, cert-msc51-cpp)
};

} // namespace

class SpeedRatioTest : public QObject {
    Q_OBJECT

private slots:
    void followsStudentsTable_data() {
        QTest::addColumn<double>("freedom");
        QTest::addColumn<double>("confidence");
        QTest::addColumn<double>("quantile");
        QTest::newRow("1") << 1.0 << 0.95 << 12.706;
        QTest::newRow("2") << 2.0 << 0.95 << 4.303;
        QTest::newRow("5") << 5.0 << 0.95 << 2.571;
        QTest::newRow("8, strictly") << 8.0 << 0.999 << 5.041;
        QTest::newRow("60") << 60.0 << 0.95 << 2.000;
    }
    void followsStudentsTable() {
        QFETCH(double, freedom);
        QFETCH(double, confidence);
        QFETCH(double, quantile);
        const Interval interval = Scatter{0.01, freedom}.around(1, confidence);
        QVERIFY(std::abs(100 * std::log(interval.high) - quantile) < 0.001);
    }

    void manySamplesOfFewRoundsDoNotNarrowTheInterval() {
        Result result;
        for (std::uint32_t round = 0; round < 3; ++round)
            result.samples.insert(result.samples.end(), 500, {.value = 90.0 + 10 * round, .round = round});
        concludeFromSamples(result);
        QCOMPARE(result.value, 100.0);
        QVERIFY(result.interval->low < 90 && result.interval->high > 110 && hasMark(result, Mark::Noisy));
    }

    void leavesOutBusyRoundsOnlyWhileEnoughRemain() {
        std::vector parts{figureOf({50}, {Mark::Busy}), figureOf({100}), figureOf({101})};
        QVERIFY(hasMark(joinRounds(parts), Mark::Busy));
        parts.push_back(figureOf({102}));
        const Result whole = joinRounds(parts);
        QVERIFY(!hasMark(whole, Mark::Busy));
        QCOMPARE(roundMedians(whole.samples), (std::vector<double>{100, 101, 102}));
    }

    void turnsCancelWhatBothSidesShare() {
        const Result before = figureOf({100, 300, 150, 220, 120, 400});
        const Result after = figureOf({110, 331, 165, 241, 132, 440});
        QCOMPARE(judgeLoss(ratioBetween(before, after, true), 0.05, true), GateOutcome::CannotJudge);
        QCOMPARE(judgeLoss(pairedRatio(before.samples, after.samples, true), 0.05, true),
                 GateOutcome::Slower);
    }

    void lookingAfterEveryRoundStaysRight_data() {
        QTest::addColumn<double>("scatter");
        QTest::newRow("0.3%") << 0.003;
        QTest::newRow("5%") << 0.05;
        QTest::newRow("30%") << 0.3;
    }
    void lookingAfterEveryRoundStaysRight() {
        QFETCH(double, scatter);
        Machine machine(scatter);
        const auto decision = [&](double time) {
            const Result before = figureOf(machine.rounds(usualRounds, 1));
            std::vector<double> later = machine.rounds(usualRounds - 1, time);
            GateOutcome outcome = GateOutcome::CannotJudge;
            while (outcome == GateOutcome::CannotJudge && later.size() < 20) {
                later.push_back(machine.rounds(1, time).front());
                outcome = judgeLoss(ratioBetween(before, figureOf(later), true), 0.05, true);
            }
            return outcome;
        };
        int falseFailures = 0;
        int falsePasses = 0;
        for (int pair = 0; pair < 200; ++pair) {
            falseFailures += decision(1) == GateOutcome::Slower ? 1 : 0;
            falsePasses += decision(2) == GateOutcome::Passed ? 1 : 0;
        }
        QVERIFY2(falseFailures <= 1, qPrintable(QString::number(falseFailures)));
        QCOMPARE(falsePasses, 0);
    }
};

QTEST_GUILESS_MAIN(SpeedRatioTest)

} // namespace speed_ratio_test

#include "speed_ratio_test.moc"
