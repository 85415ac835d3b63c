#include "kernel/launch/launch_conditions.h"
#include "support/linux/fault_checks.h"
#include "text/lists.h"

#include <QDirIterator>
#include <QFile>
#include <QTest>

#include <algorithm>
#include <set>

namespace kernel_search_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

/// Its time follows `turns`, and its output only `factor`.
QByteArray loopingKernel(const QByteArray& turns, const QByteArray& factor = "2",
                         const QByteArray& more = "") {
    return "kernel void k(global const uint* x, global uint* y" + more +
           ") {\n"
           "    volatile uint sum = 0;\n"
           "    for (int turn = 0; turn < " +
           turns +
           "; ++turn) sum += turn;\n"
           "    y[get_global_id(0)] = x[get_global_id(0)] * (" +
           factor +
           ");\n"
           "}\n";
}

QStringList commandWith(const QString& options) {
    return ("kernel k.cl --global 64 --local-size 16 " + options).split(' ');
}

const Result& launchWith(const Run& run, const std::string& defines) {
    const auto found =
        allWhere(run.results, [&](const Result& result) { return definesOf(result) == defines; });
    if (found.size() != 1)
        throw std::runtime_error("There is not exactly one result for " + defines);
    return *found.front();
}

qsizetype linesOfSearches(const Sandbox& machine) {
    qsizetype lines = 0;
    for (QDirIterator files(machine.path("home"), {"*.search"}, QDir::Files | QDir::Hidden,
                            QDirIterator::Subdirectories);
         files.hasNext();) {
        if (QFile file(files.next()); file.open(QIODevice::ReadOnly))
            lines += file.readAll().count('\n');
    }
    return lines;
}

} // namespace

class KernelSearchTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheRightWinnerAmongTheHopelessTheWrongAndTheFatal() {
        Sandbox machine;
        const FakeDriver driver = machine.addFakeDriver("on clBuildProgram about fatal_value: crash");
        machine.write("k.cl", "#if N == 7\n#error ruled out\n#endif\n" + loopingKernel("N", "N > 1 ? 2 : 3"));
        const Outcome outcome =
            machine.run(commandWith("-D N=2000,1,7,2500,3000,3500,2000000,fatal_value -D UNUSED=1,2 --where "
                                    "N!=7 --where N!=fatal_value||UNUSED==1 "
                                    "--where N!=2000000||UNUSED==1 --json -o run.html"));
        const Run run = outcome.document();
        QCOMPARE(run.plan->kernel->combinations, 12U);
        QCOMPARE(run.results.size(), 12U);
        QVERIFY(launchWith(run, "N=fatal_value UNUSED=1").status == Status::Crashed);
        QCOMPARE(driver.count("fault"), 1);
        VERIFY_IN(run, hasMark(launchWith(run, "N=1 UNUSED=1"), Mark::DependsOnDefines));
        const Result hopeless = launchWith(run, "N=2000000 UNUSED=1");
        QVERIFY(hasMark(hopeless, Mark::Screened) && hopeless.samples.size() == 1);
        const Result& winner = headlineOf(run, "user.k");
        QVERIFY(winner.samples.size() > 5 && winner.answer == hopeless.answer &&
                !hasMark(winner, Mark::Screened));
        VERIFY_MENTIONS(machine.read("run.html").toStdString(), "Nothing uses UNUSED.", "dropped", "-D N=");
    }

    void resumesAKilledSearchOfTheSameSource() {
        Sandbox machine;
        machine.addDriver(RealDriver::Pocl);
        machine.write("k.cl", loopingKernel("100 + N"));
        const QStringList command = commandWith("-D N=1,2,3,4,5 --json");
        // A budget that is spent at once leaves one combination.
        QCOMPARE(machine.run(command + QStringList{"--budget", "0.001"}).document().results.size(), 1U);
        const qsizetype begun = linesOfSearches(machine);
        QVERIFY(begun > 0);

        machine.write("k.cl", loopingKernel("200 + N"));
        const Run edited = machine.run(command + QStringList{"--budget", "0.001"}).document();
        VERIFY_IN(edited, !hasFinding(edited, "kernel-search-resumed"));

        const auto killed = machine.start(command);
        QTRY_VERIFY_WITH_TIMEOUT(
            linesOfSearches(machine) >= 2 * begun + 2 || killed->state() == QProcess::NotRunning, 200000);
        killed->kill();
        // On a quick machine it may have ended by itself.
        if (finish(*killed).status == 0)
            machine.run(command + QStringList{"--budget", "0.001"});
        const Outcome outcome = machine.run(command);
        const Run run = outcome.document();
        QCOMPARE(outcome.status, 0);
        VERIFY_IN(run, hasFinding(run, "kernel-search-resumed"));
        QCOMPARE(run.results.size(), 5U);
        VERIFY_IN(run,
                  std::ranges::all_of(run.results, [](const Result& result) { return result.answer == 1; }));
        QCOMPARE(linesOfSearches(machine), begun);
    }

    void setsANewVersionAgainstTheOld_data() {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("words");
        QTest::newRow("faster, with a further argument")
            << loopingKernel("100", "factor", ", uint factor") << 0 << "Their outputs agree.";
        QTest::newRow("far slower") << loopingKernel("200000", "factor", ", uint factor") << 1
                                    << "k is slower than the old version";
        QTest::newRow("faster, but wrong")
            << loopingKernel("100", "factor + 1", ", uint factor") << 1 << "is not the old version's";
    }

    void setsANewVersionAgainstTheOld() {
        QFETCH(QByteArray, source);
        QFETCH(QString, words);
        Sandbox machine;
        machine.addDriver(RealDriver::Pocl);
        machine.write("k.cl", source);
        machine.write("old.cl", loopingKernel("10000"));
        const Outcome outcome =
            machine.run(commandWith("--arg factor=2 --against old.cl --fail-if-slower 5 -o a.html"));
        VERIFY_MENTIONS((outcome.output + outcome.messages).simplified().toStdString(), words);
        QTEST(outcome.status, "status");
        QVERIFY(machine.read("a.html").contains(outcome.status == 0 ? "Passed: " : "Failed, with a limit"));
    }
};

QTEST_GUILESS_MAIN(KernelSearchTest)

} // namespace kernel_search_test

#include "kernel_search_test.moc"
