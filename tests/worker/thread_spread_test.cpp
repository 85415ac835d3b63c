#include "support/linux/fault_checks.h"
#include "system/machine/thread_spread.h"

#include <QTest>

#include <latch>
#include <set>
#include <thread>

#include <pthread.h>

namespace thread_spread_test {

using namespace clgauge;

namespace {

std::set<int> coresOf(pthread_t thread) {
    cpu_set_t mask;
    pthread_getaffinity_np(thread, sizeof mask, &mask);
    std::set<int> cores;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &mask))
            cores.insert(core);
    }
    return cores;
}

} // namespace

class ThreadSpreadTest : public QObject {
    Q_OBJECT

private slots:
    void givesEachCoreOneThread_data() {
        QTest::addColumn<int>("missing");
        QTest::addColumn<bool>("placed");
        QTest::newRow("a thread for each core") << 0 << false;
        QTest::newRow("fewer threads") << 1 << false;
        QTest::newRow("placed by the driver") << 0 << true;
    }
    void givesEachCoreOneThread() {
        QFETCH(int, missing);
        QFETCH(bool, placed);
        const std::set<int> allowed = coresOf(pthread_self());
        if (allowed.size() < 2)
            QSKIP("This needs two cores.");
        const ThreadSpread spread;
        std::latch done(1);
        std::vector<std::jthread> pool(allowed.size() - missing);
        for (std::jthread& thread : pool)
            thread = std::jthread([&] { done.wait(); });
        if (placed) {
            cpu_set_t last;
            CPU_ZERO(&last);
            CPU_SET(*allowed.rbegin(), &last);
            pthread_setaffinity_np(pool.front().native_handle(), sizeof last, &last);
        }
        spread.deal();
        std::set<std::set<int>> masks;
        for (std::jthread& thread : pool)
            masks.insert(coresOf(thread.native_handle()));
        done.count_down();

        QCOMPARE(coresOf(pthread_self()), allowed);
        QCOMPARE(masks.contains(allowed), missing > 0 || placed);
        if (!masks.contains(allowed))
            QCOMPARE(masks.size(), allowed.size());
    }
};

QTEST_GUILESS_MAIN(ThreadSpreadTest)

} // namespace thread_spread_test

#include "thread_spread_test.moc"
