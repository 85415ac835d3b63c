#include "analysis/verdicts/verdicts.h"
#include "support/linux/fault_checks.h"

#include <QTest>

#include <algorithm>

namespace known_queues_test {

using namespace clgauge;
using namespace clgauge::test;

/// The queue verdict, end to end, on drivers whose concurrency is known.
class KnownQueuesTest : public QObject {
    Q_OBJECT

private slots:
    void tellsWhichQueueModeGains_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QStringList>("words");
        QTest::addColumn<bool>("outOfOrderGains");
        QTest::newRow("serial") << "queues serial"
                                << QStringList{"Keep one in-order queue", "advertised but gain nothing."}
                                << false;
        QTest::newRow("only timestamps overlap")
            << "queues sliced" << QStringList{"Keep one in-order queue", "although their timestamps overlap"}
            << false;
        QTest::newRow("only separate queues overlap")
            << "use h100" << QStringList{"Use 8 ", "advertised but gain nothing."} << false;
        // This driver serialises kernels that share a buffer, so the gain also shows that ours share none.
        QTest::newRow("concurrent") << "queues concurrent" << QStringList{"Use an out-of-order queue"}
                                    << true;
    }

    void tellsWhichQueueModeGains() {
        QFETCH(QString, script);
        QFETCH(QStringList, words);
        QFETCH(bool, outOfOrderGains);
        Sandbox sandbox;
        sandbox.addFakeDriver(script + "\non clEnqueueNDRangeKernel about spin: take 10");
        const Run run = sandbox
                            .run({"run", "--json", "--benchmark", "queue.overlap", "--queue", "in-order",
                                  "--queue", "out-of-order", "--queue", "multi:8"})
                            .document();
        const std::vector<Verdict> verdicts = verdictsOf(run);
        VERIFY_IN(run, verdicts.size() == 1);
        VERIFY_MENTIONS(verdicts.front().sentence, words);
        QCOMPARE(hasFinding(run, "out-of-order-no-gain"), !outOfOrderGains);
    }
};

QTEST_GUILESS_MAIN(KnownQueuesTest)

} // namespace known_queues_test

#include "known_queues_test.moc"
