#include "support/linux/fault_checks.h"
#include "system/machine/spare_memory.h"

#include <QDir>
#include <QFileInfo>
#include <QTest>

namespace integrity_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

constexpr std::uint64_t mebibyte = 1 << 20;

/// A card of 16 MiB for each script.
Outcome checkCards(const QStringList& scripts) {
    QString script = "platform\n";
    for (const QString& own : scripts)
        script += "device\nCL_DEVICE_TYPE 4\nCL_DEVICE_HOST_UNIFIED_MEMORY 0\nCL_DEVICE_GLOBAL_MEM_SIZE "
                  "16777216\n" +
                  own + '\n';
    Sandbox sandbox;
    sandbox.addFakeDriver(script);
    return sandbox.run({"run", "--json", "--benchmark", "memory.integrity"});
}

const MemoryCheck& checkOn(const Run& run, std::size_t device) {
    return headlineOf(run, "memory.integrity", {}, device).memory.value();
}

} // namespace

class IntegrityTest : public QObject {
    Q_OBJECT

private slots:
    void takesWhatIsFreeAndLeavesAReserve() {
        const Outcome outcome = checkCards(
            {"",
             "CL_DEVICE_EXTENSIONS cl_amd_device_attribute_query\nCL_DEVICE_GLOBAL_FREE_MEMORY_AMD 8192 8192",
             "memory-total 5000000"});
        const Run run = outcome.document();
        VERIFY_IN(run, outcome.status == 0);
        QVERIFY(checkOn(run, 0) == (MemoryCheck{12 * mebibyte, 12 * mebibyte, MemoryBound::Stated}));
        QVERIFY(checkOn(run, 1) == (MemoryCheck{6 * mebibyte, 6 * mebibyte, MemoryBound::Free}));
        QCOMPARE(checkOn(run, 2).bound, MemoryBound::Refusal);
        QCOMPARE(checkOn(run, 2).allocated, 19 * mebibyte / 4);
        QVERIFY(checkOn(run, 2).checked <= 3 * checkOn(run, 2).allocated / 4);
        QCOMPARE(run.verdicts.at(0).message, "Healthy: 12 MiB of memory kept every pattern.");
    }

    // The buffers have 512 KiB each.
    void findsStuckBitsAndAliasedAddresses() {
        const Outcome outcome = checkCards({"stuck-bit 5000001 3 1\nstuck-bit 12582908 0 0",
                                            "alias 4096 8192 16", "alias 4096 1052672 4096",
                                            "on clEnqueueNDRangeKernel about check_pattern from 5: skip"});
        const Run run = outcome.document();
        VERIFY_IN(run, outcome.status == 1 && hasFinding(run, "bad-memory"));
        const MemoryCheck& stuck = checkOn(run, 0);
        QCOMPARE(stuck.badWords, 2U);
        QCOMPARE(stuck.examples.at(0).address, 5000000U);
        QCOMPARE(stuck.examples[0].read - stuck.examples[0].written, 1U << 11U);
        QCOMPARE(stuck.examples.at(1).address, 12582908U);
        QCOMPARE(stuck.examples[1].written - stuck.examples[1].read, 1U);
        QCOMPARE(checkOn(run, 1).badWords, 4U);
        QCOMPARE(checkOn(run, 1).examples.at(0).address, 4096U);
        QCOMPARE(checkOn(run, 2).badWords, 1024U);
        QCOMPARE(checkOn(run, 2).examples.size(), 64U);
        // A check that did not run proves nothing of the memory.
        QVERIFY(!headlineOf(run, "memory.integrity", {}, 3).memory);
        for (const DeviceVerdict& verdict : run.verdicts)
            QCOMPARE(verdict.standing, Health::Faulty);
        VERIFY_MENTIONS(run.verdicts.at(0).message, "2 words in 12 MiB", "0x4c4b40");
    }

    void sparesTheHostAndItsControlGroups() {
        const Sandbox sandbox;
        const auto put = [&](const QString& name, const QByteArray& text) {
            QDir().mkpath(QFileInfo(sandbox.path(name)).path());
            sandbox.write(name, text);
        };
        const auto spare = [&] { return spareHostMemory(sandbox.path("").toStdString()); };
        put("proc/meminfo",
            "MemTotal: 9000 kB\nMemFree:    1000 kB\nMemAvailable:   3000 kB\nSwapFree: 99999 kB\n");
        QCOMPARE(spare(), 2000U * 1024);
        put("proc/self/cgroup", "0::/job/step\n");
        put("sys/fs/cgroup/job/step/memory.max", "max\n");
        put("sys/fs/cgroup/job/memory.max", "900000\n");
        put("sys/fs/cgroup/job/memory.current", "500000\n");
        put("sys/fs/cgroup/job/memory.stat", "active_file 7\ninactive_file 200000\n");
        QCOMPARE(spare(), 500000U);
        put("sys/fs/cgroup/job/memory.high", "300000\n");
        QCOMPARE(spare(), 0U);
        put("proc/self/cgroup", "5:cpu,cpuacct:/job\n4:memory:/docker/abc\n");
        put("sys/fs/cgroup/memory/memory.limit_in_bytes", "70000\n");
        put("sys/fs/cgroup/memory/memory.usage_in_bytes", "30000\n");
        QCOMPARE(spare(), 40000U);
    }
};

QTEST_GUILESS_MAIN(IntegrityTest)

} // namespace integrity_test

#include "integrity_test.moc"
