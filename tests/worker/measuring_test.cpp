#include "model/plan.h"
#include "rules/local_size_rules.h"
#include "rules/statistics.h"
#include "support/property_check.h"
#include "worker/measure/bench/pattern.h"
#include "worker/measure/sampling/timer_check.h"
#include "worker/measure/tuning/sweep.h"

#include <algorithm>
#include <random>

namespace measuring_test {

using namespace clgauge;
using namespace std::chrono_literals;

namespace {

constexpr auto roundTrip = 20us;

// An H100's limits, and those that its driver gives for any kernel.
LaunchLimits gpuLimits(std::size_t dimensions) {
    return {.deviceGroupSize = 1024,
            .deviceExtents = {1024, 1024, 64},
            .deviceLocalBytes = 49152,
            .kernel = {.name = "blur", .maxGroupSize = 256, .preferredMultiple = 32},
            .dimensions = dimensions};
}

// A launch that the host saw take 4 ms, by a timer that runs `rate` times as fast as it should.
Trial trialAt(double rate, std::uint64_t number = 0) {
    const auto stamp = [&](std::uint64_t time) {
        return static_cast<std::uint64_t>(rate * static_cast<double>(number * 5'000'003 + time));
    };
    const Clock::time_point start(number * 5ms);
    return {start, start + 4ms, {{.times = {stamp(2'000), stamp(5'000), stamp(10'001), stamp(3'990'000)}}}};
}

bool contains(const std::vector<LocalSize>& sizes, const LocalSize& size) {
    return std::find(sizes.begin(), sizes.end(), size) != sizes.end();
}

} // namespace

class MeasuringTest : public QObject {
    Q_OBJECT

private slots:
    void theIntervalHoldsTheTrueMedianNineteenTimesInTwenty() {
        std::mt19937 random(1);
        for (const std::size_t count : {6U, 9U, 30U, 200U}) {
            int held = 0;
            for (int attempt = 0; attempt < 1000; ++attempt) {
                std::vector<double> values(count);
                std::generate(values.begin(), values.end(), [&] { return static_cast<double>(random()); });
                const Interval interval = estimate(values).interval;
                held += interval.low <= 0x1p31 && 0x1p31 <= interval.high ? 1 : 0;
            }
            QVERIFY2(held >= 935 && held <= 985,
                     qPrintable(QString("%1 of 1000 with %2 values").arg(held).arg(count)));
        }
    }

    void oneOutlierMovesNeitherMedianNorInterval() {
        const Estimate found = estimate(std::vector<double>{10, 11, 12, 13, 14, 15, 16, 17, 9000});
        QCOMPARE(found.median, 14.0);
        QCOMPARE(found.interval, (Interval{11, 17}));
    }

    void aFallingRateDriftsAndAScatteredOneDoesNot() {
        QVERIFY(drifts(std::vector<double>{100, 101, 100, 99, 97, 96, 95, 94, 91, 90, 90, 89}));
        QVERIFY(!drifts(std::vector<double>{100, 89, 101, 90, 97, 96, 95, 94, 91, 100, 90, 99}));
    }

    void namesTheRuleThatALocalSizeBreaks_data() {
        QTest::addColumn<QString>("size");
        QTest::addColumn<QString>("rule");
        QTest::newRow("the device's limit") << "64x32x1"
                                            << "CL_DEVICE_MAX_WORK_GROUP_SIZE";
        QTest::newRow("one dimension's") << "1x1x128"
                                         << "dimension 2: the device allows 64";
        QTest::newRow("divisibility") << "8x7x1"
                                      << "does not divide the global size 256 in dimension 1";
        QTest::newRow("dimensions") << "8x8"
                                    << "has 2 dimensions";
        QTest::newRow("beyond the kernel's limit only") << "32x16x1"
                                                        << "";
    }

    void namesTheRuleThatALocalSizeBreaks() {
        QFETCH(QString, size);
        QFETCH(QString, rule);
        LaunchLimits limits = gpuLimits(3);
        limits.exactGlobal = {256, 256, 256};
        const QString broken =
            QString::fromStdString(brokenRule(parseLocalSizeRequest(size.toStdString()).size, limits));
        QVERIFY2(rule.isEmpty() ? broken.isEmpty() : broken.contains(rule), qPrintable(broken));
    }

    void aRequiredSizeIsTheOnlyValidOne() {
        LaunchLimits limits = gpuLimits(2);
        limits.kernel.requiredSize = {6, 6, 1};
        QCOMPARE(tuningSizes(limits, false), (std::vector<LocalSize>{{6, 6}}));
        QVERIFY(contains(sweepSizes(limits), {6, 6}));
        QVERIFY(brokenRule({6, 6}, limits).empty());
        QVERIFY(brokenRule({8, 8}, limits).find("reqd_work_group_size") != std::string::npos);
        QVERIFY(brokenRule({}, limits).find("reqd_work_group_size") != std::string::npos);
    }

    void aKernelThatNeedsTooMuchLocalMemoryHasNoValidSize() {
        LaunchLimits limits = gpuLimits(1);
        limits.kernel.localBytes = 49153;
        QVERIFY(brokenRule({1}, limits).find("CL_DEVICE_LOCAL_MEM_SIZE") != std::string::npos);
    }

    void aSweepHasPowersMultiplesCliffsAndBothLimits() {
        const std::vector<LocalSize> sizes = sweepSizes(gpuLimits(1));
        for (const std::size_t size : {1U, 32U, 33U, 96U, 100U, 256U, 257U, 1024U, 2048U})
            QVERIFY2(contains(sizes, {size}), qPrintable(QString::number(size)));
    }

    void tuningOffersOnlySizesThatAreSureToLaunch() {
        QVERIFY(test::holds([](bool costly) {
            const auto between = [](std::size_t low, std::size_t high) {
                return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
            };
            LaunchLimits limits{.deviceGroupSize = between(1, 2048),
                                .deviceExtents = {between(1, 1024), between(1, 4), between(1, 4)},
                                .dimensions = between(1, 3)};
            limits.kernel = {.maxGroupSize = between(1, limits.deviceGroupSize),
                             .preferredMultiple = between(0, 64)};
            for (const LocalSize& size : tuningSizes(limits, costly)) {
                RC_ASSERT(size.size() == limits.dimensions);
                RC_ASSERT(itemsIn(size) <= limits.kernel.maxGroupSize);
                for (std::size_t axis = 0; axis < size.size(); ++axis)
                    RC_ASSERT(size[axis] <= limits.deviceExtents[axis]);
            }
        }));
    }

    void aSweepStopsShortOfTheWatchdog_data() {
        QTest::addColumn<int>("at256");
        QTest::addColumn<int>("at32");
        QTest::addColumn<bool>("stops");
        QTest::newRow("short, though many times slower") << 4 << 150 << false;
        QTest::newRow("long, and many times slower") << 40 << 250 << true;
        QTest::newRow("long at every size") << 900 << 1000 << false;
        QTest::newRow("growing, and near the limit") << 500 << 1100 << true;
    }

    void aSweepStopsShortOfTheWatchdog() {
        QFETCH(int, at256);
        QFETCH(int, at32);
        QFETCH(bool, stops);
        WatchdogGuard guard;
        guard.note({256}, at256 * 1ms);
        guard.note({32}, at32 * 1ms);
        QCOMPARE(guard.forbids({16}), stops);
        QVERIFY(!guard.forbids({8, 4}));
        QVERIFY(!guard.forbids({}));
    }

    void aPatternsSumIsThatOfItsWords() {
        QVERIFY(test::holds([](std::uint16_t count, std::uint8_t stride) {
            const Pattern pattern = Pattern::random();
            std::uint32_t sum = 0;
            for (std::size_t index = 0; index < count; ++index)
                sum += pattern[index * stride];
            RC_ASSERT(pattern.sum(count, stride) == sum);
        }));
    }

    void aPatternNoticesOneWrongBit() {
        const Pattern pattern = Pattern::random();
        std::vector<std::uint32_t> words(10'000);
        pattern.fill(words);
        QVERIFY(pattern.matches(words));
        words.back() ^= 1;
        QVERIFY(!pattern.matches(words));
    }

    void judgesATimerByTheHostsClock_data() {
        QTest::addColumn<double>("rate");
        QTest::addColumn<QString>("fault");
        QTest::newRow("right") << 1.0 << "";
        QTest::newRow("0.1% fast") << 1.001 << "";
        QTest::newRow("5% fast") << 1.05 << "timer-scale";
        QTest::newRow("15% slow") << 0.85 << "timer-scale";
        QTest::newRow("42 times too small") << 1 / 41.67 << "timer-scale";
        QTest::newRow("all zero") << 0.0 << "timer-absent";
    }

    void judgesATimerByTheHostsClock() {
        QFETCH(double, rate);
        QFETCH(QString, fault);
        const std::vector<Trial> trials{trialAt(rate, 0), trialAt(rate, 1), trialAt(rate, 2)};
        QCOMPARE(QString::fromStdString(timerFault(trials, roundTrip).value_or(TimerFault{}).kind), fault);
    }

    void aHostThatWokeLateCostsThatSampleNotTheTimer() {
        std::vector<Trial> trials{trialAt(1, 0), trialAt(1, 1), trialAt(1, 2)};
        trials[0].end += 20ms;
        trials[1].end += 1ms;
        QVERIFY(!timerFault(trials, roundTrip));
        QVERIFY(!deviceTime(trials[0], roundTrip));
        QCOMPARE(deviceTime(trials[1], roundTrip), std::optional(3'979'999ns));
    }

    void tellsAHostThatAlwaysWokeLateFromASlowTimer() {
        const auto faultAt = [](double rate) {
            std::vector<Trial> trials;
            for (std::uint64_t number = 0; number < 12; number += 2) {
                trials.push_back(trialAt(rate, number));
                trials.back().end += 1ms;
            }
            return timerFault(trials, roundTrip).value();
        };
        QVERIFY(faultAt(1).mayBeLoad);
        QVERIFY(!faultAt(0.92).mayBeLoad);
    }

    void overlappingCommandsCountFromTheFirstStartToTheLastEnd() {
        Trial trial = trialAt(1);
        trial.commands.push_back({.times = {3'000, 6'000, 20'000, 3'995'000}});
        QCOMPARE(deviceTime(trial, roundTrip), std::optional(3'984'999ns));
    }

    void aSubmitAfterItsStartIsLeftOutAndTheRestIsKept() {
        Trial trial = trialAt(1);
        trial.commands[0].times.submitted = 50'000;
        std::vector<Event> events;
        QVERIFY(appendEvents(events, trial, 0, firstTimestamp(trial)));
        QCOMPARE(events, (std::vector<Event>{{.queued = 0ns, .started = 8'001ns, .ended = 3'988'000ns}}));
    }

    void studiesDefaultToEveryModeAndSomeBenchmarksKeepToOne() {
        const std::vector<Benchmark> catalogue{{.id = "chosen", .suite = Suite::Quick, .dimensions = 1},
                                               {.id = "study", .queueUse = QueueUse::Study},
                                               {.id = "fixed", .queueUse = QueueUse::InOrderOnly},
                                               {.id = "long", .suite = Suite::OnRequest}};
        const auto described = [&](const Plan& plan) {
            QStringList cases;
            for (const Case& job : casesOf(plan, catalogue))
                cases << QString::fromStdString(job.benchmark + " " + toString(job.queue) + " " +
                                                toString(job.localSize));
            return cases;
        };
        QCOMPARE(described({}), QStringList{"chosen in-order auto"});
        QCOMPARE(described({.suite = Suite::Full}).filter("study").size(), 6);
        QCOMPARE(described({.suite = Suite::Full,
                            .queues = {QueueMode::multi(3)},
                            .localSizes = {{LocalSizeChoice::Sweep}}}),
                 (QStringList{"chosen multi:3 sweep", "study multi:3 driver", "fixed in-order driver"}));
    }
};

QTEST_APPLESS_MAIN(MeasuringTest)

} // namespace measuring_test

#include "measuring_test.moc"
