#include "analysis/tuning/tuning_table.h"
#include "analysis/tuning/version_change.h"
#include "analysis/verdicts/verdicts.h"
#include "kernel/launch/kernel_plan.h"
#include "kernel/search/dice.h"
#include "kernel/search/old_kernel.h"
#include "kernel/search/unused_macros.h"
#include "kernel/setup/candidates.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/setup_sizes.h"
#include "model/names.h"
#include "rules/statistics.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <QTest>

namespace search_rules_test {

using namespace clgauge;

namespace {

KernelSetup setupWith(const QString& macros, std::vector<std::string> where = {}) {
    KernelSetup setup{.kernel = "k", .global = "64", .where = std::move(where)};
    for (const QString& macro : macros.split(' ', Qt::SkipEmptyParts))
        setup.defines.push_back(parseDefine(macro.toStdString()));
    return setup;
}

QString leftBy(const KernelSetup& setup, const std::vector<LocalSizeRequest>& sizes = {}) {
    try {
        checkSetup(setup);
        QStringList names;
        for (const std::size_t combination : combinationsToTry(setup, sizes))
            names.append(QString::fromStdString(combinationName(setup, combination)));
        return names.join("; ");
    } catch (const InputError& error) {
        return error.what();
    }
}

/// A run of the kernel k, to which launches are added.
struct Contest : Run {
    explicit Contest(const KernelSetup& setup) {
        devices = {{.id = "d", .name = "Device"}};
        for (const char* id : {"user.k", "user.k.old"})
            benchmarks.push_back({.id = id,
                                  .title = "k",
                                  .unit = "us",
                                  .lowerIsBetter = true,
                                  .traits = {BenchmarkGroup::User}});
        plan = Plan{.devices = {"d"},
                    .kernel = KernelPlan{.setup = setup, .combinations = combinationCount(setup)}};
    }

    /// Twelve rounds of four turns, each of which every launch finds slowed alike, by up to half.
    Result& timedInTurns(const char* defines, double time, double noise = 0.004,
                         const char* benchmark = "user.k") {
        Result result{.device = "d",
                      .benchmark = benchmark,
                      .localSize = {16},
                      .unit = "us",
                      .answer = 1,
                      .written = {{"y", 1}}};
        result.parameters.emplace(definesParameter, defines);
        Dice load(1);
        for (std::uint32_t turn = 0; turn < 48; ++turn)
            result.samples.push_back(
                {.value = time * (1 + load.share() / 2) * (1 + noise * chance.share()), .round = turn / 4});
        result.value = median(valuesOf(result.samples));
        return results.emplace_back(std::move(result));
    }

    SearchOutcome outcome() const { return searchOutcomeOf(*this, devices.front(), {"user.k"}).value(); }
    QString verdict() const { return QString::fromStdString(verdictsOf(*this).at(0).sentence); }

    Dice chance{2};
};

} // namespace

class SearchRulesTest : public QObject {
    Q_OBJECT

private slots:
    void rulesCombinationsOut_data() {
        QTest::addColumn<QString>("macros");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* condition, const char* macros, const char* expected) {
            QTest::newRow(condition) << macros << expected;
        };
        row("A*B <= 4", "A=1,2,4 B=2,4", "A=1 B=2; A=1 B=4; A=2 B=2");
        row("2 <= A < 8", "A=1,2,4,8", "A=2; A=4");
        row("A == 0 || 12 % A == 0", "A=0,5,6", "A=0; A=6");
        row("12 / A > 1", "A=0,6", "A=6");
        row("not A > 1 and B != 2 or A // 2 == 2", "A=1,5 B=1,2", "A=1 B=1; A=5 B=1; A=5 B=2");
        row("!A && (B > 1) == (A < 1)", "A=0,1 B=1,2", "A=0 B=2");
        row("order > 1", "order=1,2", "order=2");
        row("T == float || T != 'half' && N > 1", "T=float,int,half N=1,2",
            "T=float N=1; T=float N=2; T=int N=2");
        row("B > 4", "A=2,4 B=A*2", "A=4");
        row("A > 1 && local < 64", "A=1,2", "A=2");
        row("A > 2", "A=1,2", "The conditions rule out all 2 combinations of macros.");
        row("A = 2", "A=1,2", "Write == to compare.");
        row("A >", "A=1,2", "It ends too early.");
        row("A & 1", "A=1,2", "It cannot be read from \"& 1\" on.");
        row("C > 1", "A=1,2",
            "\"C\" is not a number or a known name. Here those are A, local, local.x, local.y and local.z.");
    }

    void rulesCombinationsOut() {
        QFETCH(QString, macros);
        QFETCH(QString, expected);
        const std::string condition = QTest::currentDataTag();
        const QString opening = QString::fromStdString("Cannot use the condition \"" + condition + "\". ");
        QCOMPARE(leftBy(setupWith(macros, {condition})).remove(opening), expected);
    }

    void knowsLocalSizesBeforeBuildingWhereItCan() {
        KernelSetup setup = setupWith("X=0,8,32 Y=1,4", {"X > 0", "local <= 32"});
        setup.local = "XxY";
        setup.global = "1024/X x 4";
        QCOMPARE(leftBy(setup), "X=8 Y=1; X=8 Y=4; X=32 Y=1");
        QCOMPARE(toString(largestGlobalSize(setup)), "128x4");
        QCOMPARE(leftBy(setupWith("X=8,16,32", {"local.x == X"}),
                        {parseLocalSizeRequest("8"), parseLocalSizeRequest("32")}),
                 "X=8; X=32");
    }

    void takesAMillionCombinationsAndNoMore() {
        QString macros;
        for (const char name : std::string("ABCDEF"))
            macros += QString(" %1=0,1,2,3,4,5,6,7,8,9").arg(name);
        QCOMPARE(validCombinations(setupWith(macros))->size(), 1000000U);
        QCOMPARE(leftBy(setupWith(macros, {"A+B+C == 27", "D*E*F > 700"})), "A=9 B=9 C=9 D=9 E=9 F=9");
        QCOMPARE(leftBy(setupWith(macros + " G=0,1")),
                 "The macros' values make more than the limit of 1,000,000 combinations.");
    }

    void findsTheMacrosThatNothingUses() {
        KernelSetup setup =
            setupWith("USED=1,2 REMARK=1,2 HEADER=1,2 SIZE=1,2 INNER=1,2 OUTER=INNER FIXED=1 PART_X=1,2");
        setup.local = "SIZExSIZE";
        SourceFiles files{"int a = USED, USED_TOO; // REMARK\n", {{"h.h", "#if HEADER\n#endif"}}};
        QCOMPARE(unusedMacrosOf(setup, files), (std::vector<std::string>{"REMARK", "PART_X"}));
        files.text += "#define OF(axis) PART_ ## axis\n";
        QCOMPARE(unusedMacrosOf(setup, files), std::vector<std::string>{"REMARK"});
    }

    void namesOnlyTheValuesThatWonInTurns() {
        Contest run(setupWith("T=8,16,128 U=1,2 FAST"));
        run.timedInTurns("T=16 U=1", 100);
        run.timedInTurns("T=16 U=2", 99.7);
        run.timedInTurns("T=8 U=1", 103);
        // Luck in screening makes no winner.
        Result& lucky = run.timedInTurns("T=128 U=2", 50);
        lucky.marks = {Mark::Screened};
        QVERIFY2(run.verdict().startsWith("The best combination found for k is T=16 with local size 16"),
                 qPrintable(run.verdict()));
        QVERIFY(run.verdict().endsWith("The fastest differ in U, and cannot be told apart."));

        const TuningTable table = tuningTableOf(run, run.outcome());
        QCOMPARE(mapped(table.rows, [](const TuningRow& row) { return row.cells.back().text; }),
                 (std::vector<std::string>{"tied", "tied", "", "screened"}));
        QVERIFY(sortsBefore(table.rows[2].cells[0], table.rows[0].cells[0]) &&
                sortsBefore(table.rows[0].cells[0], table.rows[3].cells[0]));

        run.plan->kernel->unusedMacros = {"U"};
        QCOMPARE(textToPaste(run, *run.outcome().winner), "-D T=16 -D FAST=1 --local-size 16");
    }

    void judgesVersions_data() {
        QTest::addColumn<double>("time");
        QTest::addColumn<double>("noise");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("opening");
        QTest::newRow("unchanged") << 100.0 << 0.004 << "passed"
                                   << "k is as fast as the old version";
        QTest::newRow("faster") << 80.0 << 0.004 << "passed"
                                << "k is faster than the old version: it takes 20% less";
        QTest::newRow("within the limit") << 103.0 << 0.004 << "passed"
                                          << "k is slower than the old version";
        QTest::newRow("beyond it") << 107.0 << 0.004 << "slower"
                                   << "k is slower than the old version";
        QTest::newRow("in doubt") << 107.0 << 5.0 << "cannot-judge"
                                  << "Cannot tell";
    }

    void judgesVersions() {
        QFETCH(double, time);
        QFETCH(double, noise);
        QFETCH(QString, opening);
        Contest run(setupWith(""));
        run.plan->kernel->against.emplace();
        run.timedInTurns("", time, noise);
        run.timedInTurns("", 100, noise, "user.k.old");
        QTEST(QString::fromStdString(std::string(nameOf(judgeVersion(versionChangesOf(run).at(0), 0.05)))),
              "outcome");
        QVERIFY2(run.verdict().startsWith(opening), qPrintable(run.verdict()));
        run.findings.push_back({.kind = std::string(kernelDiffersFromOld), .device = "d"});
        QVERIFY(judgeVersion(versionChangesOf(run).at(0), 0.05) == GateOutcome::Slower);
    }
};

QTEST_GUILESS_MAIN(SearchRulesTest)

} // namespace search_rules_test

#include "search_rules_test.moc"
