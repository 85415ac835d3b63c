#include "supervisor/hosts/host_file.h"
#include "supervisor/hosts/machines.h"
#include "support/linux/other_machine.h"
#include "system/machine/environment.h"
#include "text/input_error.h"

#include <QDir>
#include <QStringEncoder>
#include <QTest>

namespace host_file_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

/// The names with spaces between them, or the refusal.
QString namesInFile(const QByteArray& text) {
    const Sandbox sandbox;
    try {
        QStringList names;
        for (const std::string& name : readHostFile(sandbox.write("hosts", text).toStdString()))
            names.append(QString::fromStdString(name));
        return names.join(' ');
    } catch (const InputError& error) {
        return error.what();
    }
}

void addFileRow(const char* name, const QByteArray& text, const QString& expected) {
    QTest::newRow(name) << text << expected;
}

} // namespace

/// What says where a worker runs: host files, ranges of names, its path and its share of the cores.
class HostFileTest : public QObject {
    Q_OBJECT

private slots:
    void readsWhatMpiAndSchedulersWrite_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        addFileRow("by hand", "# rack 1\n a # spare /*\n\nb,\tc, d e\ra", "a b c d e");
        addFileRow("Open MPI", "a slots=4 max_slots=8\nb slots = 2 // old\n/* c\nd */ e max-slots=1\n",
                   "a b e");
        addFileRow("Open MPI's users", "a username=me slots=2 port=22\nyou@b\n", "me@a you@b");
        addFileRow("Open MPI's exclusions", "me@a\nb\n^a slots=2\n", "b");
        addFileRow("Open MPI's ranks", "rank 0=a slot=1:0-2\nrank 1=b slot=0,1\nrank 2=a slot=3\n", "a b");
        addFileRow("MPICH", "a:4\nb:2 ifhn=b-ib binding=user:0,2\n10.0.0.7:128 user=me\n", "a b me@10.0.0.7");
        addFileRow("PBS", "a.cm.cluster\na.cm.cluster\nb\nb\na.cm.cluster\n", "a.cm.cluster b");
        addFileRow("Torque's nodes", "a np=8 gpus=2 bigmem ib\nb np=4\n", "a b");
        addFileRow(
            "Grid Engine",
            "a 8 all.q@a UNDEFINED\nb 4 gpu.q@b.example.org <NULL>\nc 2 all.q@c 0,0:0,1\nd 1 d.q UNDEFINED\n",
            "a b c d");
        addFileRow("LSF's counts", "a 4 b 8\nc 2 me@d 2\n4*e\n", "a b c me@d e");
        addFileRow("LSF's affinities", "a 0,1,2,3 0 1\nb 4-7\n", "a b");
        addFileRow("uniq -c", "     16 a\n      8 b\n", "a b");
        addFileRow("Slurm's ranges", "n[08-10,012],gpu[9-10]\n", "n08 n09 n10 n012 gpu9 gpu10");
        addFileRow("several brackets", "me@r[1-2]n[1,3].ib:4 slots=2",
                   "me@r1n1.ib me@r1n3.ib me@r2n1.ib me@r2n3.ib");
        addFileRow("Slurm's repeats", "a*4,b*2\n", "a b");
        addFileRow("IPv6", "2001:db8::1\n[2001:db8::2]:4\nme@[::1] slots=2\nfe80::[1-2]%eth0\n",
                   "2001:db8::1 2001:db8::2 me@::1 fe80::1%eth0 fe80::2%eth0");
        addFileRow("a launcher's names", "10.0.0.7:5555 12345678\n0 1\n", "10.0.0.7:5555 12345678 0 1");
    }

    void readsWhatMpiAndSchedulersWrite() {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        QCOMPARE(namesInFile(text), expected);
        const QString windows = QString(text).replace("\n", "\r\n");
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE})
            QCOMPARE(namesInFile(QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(windows)),
                     expected);
    }

    void readsALineForEachCoreOfALargeJob() {
        QByteArray text;
        for (int node = 0; node < 512; ++node)
            text += ("node" + QByteArray::number(node) + ".cluster.example.org\n").repeated(128);
        QCOMPARE(namesInFile(text).split(' ').size(), 512);
    }

    void refusesWithTheLineAndTheCause_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        addFileRow("an option", "a\r\n\r\n-v\r\n", "Line 3: \"-v\"");
        addFileRow("an option as the user", "a user=-v", "cannot be a machine's name");
        addFileRow("a command", "n[1-2];id", "cannot be a machine's name");
        addFileRow("only comments", "# none\n", "names no machine");
        addFileRow("only a setting", "a\nslots=4\n", "Line 2: \"slots=4\" follows no");
        addFileRow("a port", "a port=2222", "~/.ssh/config");
        addFileRow("a falling range", "n[4-1]", "\"[4-1]\" is no range");
        addFileRow("an empty range", "n[]", "is no range");
        addFileRow("an open bracket", "n[1-4", "cannot be a machine's name");
        addFileRow("an open comment", "a /* b", "never closed");
        addFileRow("the widest range", "n[0-18446744073709551615]", "limit of 4096");
        addFileRow("a huge product", "a[1-4000]b[1-4000]c[1-4000]", "limit of 4096");
        addFileRow("one too many", "a[1-4096]\nb\n", "Line 2: That names more machines");
        addFileRow("a long name", "n" + QByteArray("[1]").repeated(300), "at most 255");
    }

    void refusesWithTheLineAndTheCause() {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        VERIFY_MENTIONS(namesInFile(text).toStdString(), "Cannot read machines", expected);
    }

    void opensTheQuotesWithinAPathForPowerShell() {
        QCOMPARE(commandForAnyShell(R"(C:\Program Files\clgauge\bin\clgauge-worker.exe)"),
                 R"(C:"\Program Files\clgauge\bin\clgauge-worker.exe")");
        QCOMPARE(commandForAnyShell(R"(\\nas\my tools\w.exe)"), R"(\\nas"\my tools\w.exe")");
        QCOMPARE(commandForAnyShell(R"(.\my tools\w.exe)"), R"(.\my" tools\w.exe")");
        QCOMPARE(commandForAnyShell(R"(C:\bin\w.exe)"), R"(C:\bin\w.exe)");
    }

    void refusesAPathThatCouldBeACommand() {
        for (const char* path : {"a;b", "a & b", "a $(b)", "a `b`", "a\" b", "a %B%", "a !b", "a\nb", "a|b",
                                 "A=b c", "-v a", "(a)", "a b\\", "a \xE2\x80\x9D b", "a >b"})
            QVERIFY_THROWS_EXCEPTION(InputError, checkedMachine({"n1", "", path}));
    }

    void findsTheTightestQuotaOfAnyCgroup() {
        const Sandbox sandbox;
        QDir().mkpath(sandbox.path("job/step/task"));
        QDir().mkpath(sandbox.path("cpu,cpuacct"));
        const auto quotaOf = [&](const QByteArray& membership) {
            return coreQuota(sandbox.write("cgroup", membership).toStdString(),
                             sandbox.path(".").toStdString());
        };
        sandbox.write("job/cpu.max", "250000 100000\n");
        sandbox.write("job/step/cpu.max", "800000 100000\n");
        sandbox.write("job/step/task/cpu.max", "max 100000\n");
        QCOMPARE(quotaOf("0::/job/step/task\n").value_or(0), 2.5);
        QVERIFY(!quotaOf("0::/other\n"));

        const QByteArray container = "5:cpuset:/job\n4:cpu,cpuacct:/docker/1f\n";
        sandbox.write("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
        sandbox.write("cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
        QVERIFY(!quotaOf(container));
        sandbox.write("cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
        QCOMPARE(quotaOf(container).value_or(0), 0.5);
    }
};

QTEST_GUILESS_MAIN(HostFileTest)

} // namespace host_file_test

#include "host_file_test.moc"
