#include "kernel/files/setup_files.h"
#include "kernel/search/standings.h"
#include "kernel/setup/combinations.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/setup_sizes.h"
#include "rules/statistics.h"

#include <QTest>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <set>

namespace search_strategy_test {

using namespace clgauge;

namespace {

/// A search space with the time of each valid combination.
struct Landscape {
    KernelSetup setup;
    std::map<std::size_t, double> times;
};

Landscape recordedOnH100() {
    Landscape recorded{readKernelSetup(CLGAUGE_SOURCE_DIR "/tests/recorded/search/gemm.kernel.json")};
    std::ifstream table(CLGAUGE_SOURCE_DIR "/tests/recorded/search/gemm-h100.txt");
    for (const std::size_t combination : *validCombinations(recorded.setup))
        table >> recorded.times[combination];
    return table ? recorded : Landscape{};
}

/// A bowl along products of macros, with a cliff, and a few percent of chance on top.
Landscape madeUp() {
    Landscape made{{.defines = {parseDefine("X=1,2,4,8,16,32"), parseDefine("Y=1,2,4,8,16"),
                                parseDefine("M=1,2,4,8"), parseDefine("N=1,2,4,8"), parseDefine("U=1,2,3"),
                                parseDefine("A=0,1"), parseDefine("B=0,1,2")},
                    .where = {"4 <= X*Y <= 128"}}};
    Dice dice(1);
    for (const std::size_t combination : *validCombinations(made.setup)) {
        Quantities value = macroQuantities(made.setup, combination);
        const auto off = [](double amount, double ideal) { return std::pow(std::log2(amount / ideal), 2); };
        made.times[combination] =
            std::exp(0.08 * off(value["X"] * value["Y"], 64) + 0.1 * off(value["M"] * value["N"], 16) +
                     0.04 * off(value["X"] * value["N"], value["Y"] * value["M"]) - 0.05 * value["U"] +
                     (value["M"] * value["N"] * value["U"] > 40 ? 1 : 0) +
                     (value["A"] == value["B"] ? 0 : 0.1) + 0.1 * dice.share());
    }
    return made;
}

enum class Order { Strategy, Random };

/// How many combinations it takes to come within 2% of the best, in the batches of sixteen workers. It gives
/// up past a tenth of them.
std::size_t triesToNearBest(const Landscape& landscape, std::uint32_t seed, Order order) {
    KernelSetup setup = landscape.setup;
    setup.seed = seed;
    const std::vector<std::size_t> valid = *validCombinations(setup);
    const double best =
        std::ranges::min_element(landscape.times, {}, [](const auto& entry) { return entry.second; })->second;
    SearchStandings standings(setup, valid, [](std::vector<Result>&) {});
    SearchStrategy blind(setup.defines, valid, seed);
    std::size_t tries = 0;
    while (tries <= valid.size() / 10) {
        for (const std::size_t combination :
             order == Order::Strategy ? standings.next(32) : blind.propose(32)) {
            const double time = landscape.times.at(combination);
            standings.add(combination, {{.value = time}});
            if (++tries; time <= 1.02 * best)
                return tries;
        }
    }
    return tries;
}

Result screenedAs(double time, std::size_t answer) {
    return {.localSize = {64}, .value = time, .samples = {{time}}, .answer = answer};
}

} // namespace

class SearchStrategyTest : public QObject {
    Q_OBJECT

private slots:
    void comesNearTheBestAfterATenth_data() {
        QTest::addColumn<bool>("recorded");
        QTest::newRow("matrix product on an H100") << true;
        QTest::newRow("made up") << false;
    }

    // docs/tuning.md has its figures for CLGAUGE_SEEDS=200.
    void comesNearTheBestAfterATenth() {
        QFETCH(bool, recorded);
        const Landscape landscape = recorded ? recordedOnH100() : madeUp();
        QVERIFY(landscape.times.size() >= 5000);
        const auto seeds =
            static_cast<std::uint32_t>(std::max(qEnvironmentVariableIntValue("CLGAUGE_SEEDS"), 10));
        const std::size_t tenth = landscape.times.size() / 10;
        std::map<Order, std::size_t> hits;
        std::vector<double> needed;
        for (std::uint32_t seed = 0; seed < seeds; ++seed) {
            const std::size_t tries = triesToNearBest(landscape, seed, Order::Strategy);
            needed.push_back(static_cast<double>(tries));
            hits[Order::Strategy] += tries <= tenth ? 1 : 0;
            hits[Order::Random] += triesToNearBest(landscape, seed, Order::Random) <= tenth ? 1 : 0;
        }
        qInfo("Within 2%% after %zu of %zu: %zu of %u seeds (median %.0f tries, 90%% within %.0f); at random "
              "%zu",
              tenth, landscape.times.size(), hits[Order::Strategy], seeds, median(needed),
              percentile(needed, 0.9), hits[Order::Random]);
        QVERIFY(10 * hits[Order::Strategy] >= 9 * std::size_t{seeds});
        QVERIFY(hits[Order::Strategy] > hits[Order::Random]);
    }

    void proposesEachOnceAndTheSameForASeed() {
        const KernelSetup setup{.defines = {parseDefine("A=1,2,3,4,5,6,7"), parseDefine("T=int,float"),
                                            parseDefine("B=0,1,2,3,4")},
                                .where = {"A != B"}};
        const std::vector<std::size_t> valid = *validCombinations(setup);
        const auto orderFor = [&](std::uint64_t seed) {
            SearchStrategy strategy(setup.defines, valid, seed);
            std::vector<std::size_t> order;
            for (auto batch = strategy.propose(5); !batch.empty(); batch = strategy.propose(5)) {
                for (const std::size_t combination : batch) {
                    strategy.observe(combination,
                                     combination % 3 == 0
                                         ? std::nullopt
                                         : std::optional(1.0 + static_cast<double>(combination % 7)));
                    order.push_back(combination);
                }
            }
            return order;
        };
        QVERIFY(std::ranges::is_permutation(orderFor(1), valid));
        QVERIFY(orderFor(1) == orderFor(1) && orderFor(1) != orderFor(2));
    }

    void letsNoOddOutputLead() {
        const KernelSetup setup{.defines = {parseDefine("A=0,1,2,3,4")}};
        SearchStandings standings(setup, *validCombinations(setup), [](std::vector<Result>& results) {
            for (Result& result : results) {
                if (result.answer == 2)
                    result.marks.push_back(Mark::DependsOnDefines);
            }
        });
        standings.add(0, {screenedAs(1, 2)});
        standings.add(1, {screenedAs(12, 1)});
        standings.add(2, {screenedAs(10, 1)});
        standings.add(3, {screenedAs(100, 1)});
        QCOMPARE(standings.next(8), std::vector<std::size_t>{4});
        QCOMPARE(standings.timeToBeat(), 10.0);
        const auto finalists = standings.finalists(16);
        QCOMPARE(finalists.size(), 2U);
        QVERIFY(finalists[0].combination == 2 && finalists[1].combination == 1);
    }
};

QTEST_GUILESS_MAIN(SearchStrategyTest)

} // namespace search_strategy_test

#include "search_strategy_test.moc"
