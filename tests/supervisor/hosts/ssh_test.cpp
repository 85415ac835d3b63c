#include "support/linux/ssh_server.h"

#include <QScopeGuard>
#include <QTest>

#include <csignal>
#include <set>

#include <QDirIterator>
#include <pwd.h>
#include <unistd.h>

namespace ssh_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

const QStringList oneCase{"run", "--json", "--benchmark", "launch.latency"};
const QStringList twoCases = oneCase + QStringList{"--benchmark", "launch.rate"};

/// The first of three devices is sound, and the second hangs at its first launch.
const QString hangsOnSecondDevice = "platform\ndevice\ndevice\non clEnqueueNDRangeKernel: hang\ndevice";

QFileInfoList sentWorkers(const SshServer& server) {
    QFileInfoList files;
    for (QDirIterator found(server.remote.path("home/.cache/clgauge/workers"), QDir::Files,
                            QDirIterator::Subdirectories);
         found.hasNext();)
        files.append(found.nextFileInfo());
    return files;
}

} // namespace

class SshTest : public QObject {
    Q_OBJECT

private slots:
    void listsRemoteDevicesBesideLocalOnes() {
        SshServer server;
        installWorker(server.remote);
        server.local.addFakeDriver("CL_DEVICE_NAME Card");
        server.remote.addFakeDriver("CL_DEVICE_NAME Card");
        const QString user = getpwuid(geteuid())->pw_name;
        const Outcome outcome = server.local.run({"devices", "--json", "--host", user + "@gpu1", "--host",
                                                  "[::1]", "--host", "interactive", "--host", "interactive"});
        const Run run = outcome.document();
        VERIFY_IN(run, outcome.status == 0);
        std::vector<std::string> hosts;
        std::set<std::string> ids;
        for (const Device& device : run.devices) {
            hosts.push_back(device.host);
            ids.insert(device.id);
            QCOMPARE(driverOf(run, device).host, device.host);
            QCOMPARE(device.duplicateOf, hosts.size() > 2 ? run.devices.at(1).id : "");
        }
        QCOMPARE(hosts, (std::vector<std::string>{"", "gpu1", "::1", "interactive"}));
        QCOMPARE(ids.size(), 4U);
        QVERIFY(run.hosts.at(0).system.starts_with("Linux") && !run.hosts.at(0).loader.empty());
        QVERIFY(!outcome.output.contains(user + "@"));
        QCOMPARE(run.devices.at(0).id, server.local.run({"devices", "--json"}).document().devices.at(0).id);
    }

    void measuresThroughOneLoginDespiteBanners() {
        SshServer server(
            "printf 'Welcome\\n{\"type\":\"done\"}\\nLast login'; printf 'quota: not found' >&2");
        installWorker(server.remote);
        server.local.addFakeDriver();
        const FakeDriver driver = server.remote.addFakeDriver();
        const Outcome outcome = server.local.run(oneCase + QStringList{"--host", "gpu1"});
        const Run run = outcome.document();
        VERIFY_IN(run, outcome.status == 0 && run.findings.empty());
        QCOMPARE(statusesOn(run, "gpu1"), QStringList{"ok"});
        QCOMPARE(statusesOn(run, ""), QStringList());
        QCOMPARE(keptRun(server.local).drivers.at(1).log, "");
        QCOMPARE(server.sessions().size(), 1);
        QTRY_VERIFY_WITH_TIMEOUT(!anythingLeft(server.remote, driver), longWait);
    }

    void isolatesDriversAsItDoesLocally() {
        SshServer server;
        installWorker(server.remote);
        server.remote.addFakeDriver("on clGetPlatformIDs: abort");
        server.remote.addFakeDriver("crash-in-company\non clEnqueueNDRangeKernel once: print oops; crash");
        server.remote.addFakeDriver("crash-in-company\nCL_DEVICE_NAME Other");
        const Run run =
            server.local.run(twoCases + QStringList{"--host", "gpu1", "--device", "0"}).document();
        QCOMPARE(run.devices.size(), 2U);
        QCOMPARE(statusesOn(run, "gpu1"), (QStringList{"crashed", "ok"}));
        VERIFY_MENTIONS(findingOf(run, "driver-crashed").message, "gpu1: ", "SIGABRT");
        VERIFY_MENTIONS(run.findings.back().message, "on gpu1", "clEnqueueNDRangeKernel", "SIGSEGV");
        VERIFY_MENTIONS(keptRun(server.local).findings.back().details, "oops");
        QCOMPARE(run.findings.back().host, "gpu1");
        QCOMPARE(run.hosts.at(0).problem, "");
        QCOMPARE(server.sessions().size(), 1);
    }

    void losesOnlyTheHostThatCannotBeUsed_data() {
        QTest::addColumn<QString>("host");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* host, const char* kind, const char* cause) {
            QTest::newRow(host) << host << kind << cause;
        };
        row("closed", "host-unreachable", "Connection refused");
        row("keyless", "host-refused", "refused your key");
        row("stranger", "host-key-untrusted", "is not known");
        row("changed", "host-key-untrusted", "has changed");
    }

    void losesOnlyTheHostThatCannotBeUsed() {
        QFETCH(QString, host);
        QFETCH(QString, kind);
        QFETCH(QString, cause);
        SshServer server;
        installWorker(server.remote);
        server.remote.addFakeDriver();
        const QByteArray known = server.local.read("known_hosts");
        const Outcome outcome = server.local.run({"devices", "--json", "--host", host, "--host", "gpu1"});
        const Run run = outcome.document();
        QCOMPARE(outcome.status, 1);
        QCOMPARE(run.devices.size(), 1U);
        const Finding& finding = findingOf(run, kind.toStdString());
        VERIFY_MENTIONS(finding.message, host, cause);
        QCOMPARE(finding.host, host.toStdString());
        QCOMPARE(run.hosts.at(0).problem, finding.message);
        QCOMPARE(server.sessions().size(), 1);
        QCOMPARE(server.local.read("known_hosts"), known);
    }

    void sendsItsWorkerOnceAndOnlyWithConsent() {
        SshServer server("printf 'Last login'");
        server.remote.addFakeDriver();
        const QStringList command = oneCase + QStringList{"--host", "gpu1"};
        VERIFY_MENTIONS(findingOf(server.local.run(command).document(), "worker-missing").advice,
                        "--send-worker");
        QVERIFY(sentWorkers(server).isEmpty());

        QDateTime written;
        for (int round = 1; round <= 2; ++round) {
            const Run run = server.local.run(command + QStringList{"--send-worker"}).document();
            VERIFY_IN(run, statusesOn(run, "gpu1") == QStringList{"ok"});
            QCOMPARE(server.sessions().size(), 1 + round);
            const QFileInfoList sent = sentWorkers(server);
            QCOMPARE(sent.size(), 1);
            QCOMPARE(sent.front().size(), QFileInfo(programPath("clgauge-worker")).size());
            QVERIFY(round == 1 || sent.front().lastModified() == written);
            written = sent.front().lastModified();
        }
    }

    void leavesNothingWhereItsWorkerCannotGo_data() {
        QTest::addColumn<QString>("tool");
        QTest::addColumn<QString>("does");
        QTest::addColumn<QString>("cause");
        QTest::newRow("another processor") << "uname"
                                           << "echo Linux riscv64"
                                           << "that machine is Linux riscv64";
        QTest::newRow("a full disk") << "head"
                                     << "echo part"
                                     << "cannot be stored";
    }

    void leavesNothingWhereItsWorkerCannotGo() {
        QFETCH(QString, tool);
        QFETCH(QString, does);
        QFETCH(QString, cause);
        SshServer server;
        writeScript(server.remote, "bin/" + tool, does);
        const Run run = server.local.run({"devices", "--json", "--host", "gpu1", "--send-worker"}).document();
        VERIFY_MENTIONS(findingOf(run, "worker-missing").message, cause);
        QVERIFY(sentWorkers(server).isEmpty());
    }

    void givesTheCommandThatInstallsTheWorker_data() {
        QTest::addColumn<QString>("installed");
        QTest::addColumn<QString>("kind");
        QTest::newRow("none") << ""
                              << "worker-missing";
        QTest::newRow("an old one") << R"(echo '{"type":"hello","protocol":1}'; cat)"
                                    << "worker-mismatch";
    }

    void givesTheCommandThatInstallsTheWorker() {
        QFETCH(QString, installed);
        QFETCH(QString, kind);
        SshServer server;
        server.remote.addFakeDriver();
        if (!installed.isEmpty())
            writeScript(server.remote, "bin/clgauge-worker", installed);
        const Outcome outcome = server.local.run(oneCase + QStringList{"--host", "gpu1"});
        QCOMPARE(outcome.status, 3);
        VERIFY_IN(outcome.document(), hasFinding(outcome.document(), kind.toStdString()));

        const QString command =
            outcome.messages.mid(outcome.messages.indexOf("ssh gpu1")).section('\n', 0, 0);
        const Outcome fixed = server.local.run({"-c", command}, "/bin/sh");
        QVERIFY2(fixed.status == 0, qPrintable(command + fixed.messages));
        QCOMPARE(server.local.run({"devices", "--json", "--host", "gpu1"}).document().devices.size(), 1U);
    }

    void triesAgainOnlyWhereTheFailureMayPass_data() {
        QTest::addColumn<QString>("words");
        QTest::addColumn<int>("tries");
        const auto row = [](const char* name, const char* words, int tries) {
            QTest::newRow(name) << words << tries;
        };
        row("up to 9.4", "kex_exchange_identification: Connection closed by remote host", 2);
        row("from 9.5", "Connection closed by 192.0.2.7 port 22", 2);
        row("other words", "Verbindung beendet", 2);
        row("refused by a jump host",
            "me@gate: Permission denied (publickey).\nConnection closed by UNKNOWN port 65535", 1);
        row("no such name", "ssh: Could not resolve hostname gpu1: Name or service not known", 1);
        row("timed out", "ssh: connect to host gpu1 port 22: Connection timed out", 1);
    }

    void triesAgainOnlyWhereTheFailureMayPass() {
        QFETCH(QString, words);
        QFETCH(int, tries);
        Sandbox sandbox;
        sandbox.addFakeDriver();
        writeScript(
            sandbox, "bin/ssh",
            QString("cd '%1'; echo >>tries; [ -e tried ] && exec '%2'\n: >tried; echo '%3' >&2; exit 255")
                .arg(sandbox.path("."), programPath("clgauge-worker"), words));
        sandbox.setVariable("PATH", sandbox.path("bin") + ":" + sandbox.environment().value("PATH"));
        QCOMPARE(sandbox.run({"devices", "--host", "gpu1"}).status, tries > 1 ? 0 : 1);
        QCOMPARE(sandbox.read("tries").size(), tries);
    }

    void startsAWorkerWhosePathNeedsQuotes() {
        SshServer server;
        installWorker(server.remote);
        server.remote.addFakeDriver();
        const QString installed = R"(C:\Program Files (x86)\clgauge\bin\clgauge-worker.exe)";
        writeScript(server.remote, "bin/" + installed, "exec clgauge-worker");
        writeScript(server.remote, "home/Zoë's tools/worker", "exec clgauge-worker");
        for (const QStringList& options : {QStringList{installed},
                                           {"~/Zoë's tools/worker"},
                                           {'"' + installed + '"', "--launcher", "env ssh {host}"}}) {
            const Run run =
                server.local
                    .run(QStringList{"devices", "--json", "--host", "gpu1", "--remote-worker"} + options)
                    .document();
            VERIFY_IN(run, run.devices.size() == 1);
        }
    }

    void losesOnlyTheRemainingCasesWithTheLink_data() {
        QTest::addColumn<int>("signal");
        QTest::addColumn<QString>("cause");
        QTest::newRow("dropped") << SIGKILL << "closed";
        QTest::newRow("silent") << SIGSTOP << "nothing came through";
    }

    void losesOnlyTheRemainingCasesWithTheLink() {
        QFETCH(int, signal);
        QFETCH(QString, cause);
        SshServer server;
        installWorker(server.remote);
        const FakeDriver driver = server.remote.addFakeDriver(hangsOnSecondDevice);
        // Fills the driver's cache, so that no build misses the short deadline.
        server.remote.run(oneCase + QStringList{"--device", "0"});
        const auto process =
            server.local.start(oneCase + QStringList{"--host", "gpu1", "--deadline", patience});
        QTRY_VERIFY_WITH_TIMEOUT(driver.count("fault") > 0, longWait);
        const auto session = static_cast<pid_t>(server.sessions().at(0));
        kill(session, signal);
        const auto resume = qScopeGuard([&] {
            if (signal == SIGSTOP)
                kill(session, SIGKILL);
        });
        const Outcome outcome = finish(*process);
        const Run run = outcome.document();
        QCOMPARE(outcome.status, 1);
        QCOMPARE(statusesOn(run, "gpu1"), (QStringList{"ok", "failed", "failed"}));
        VERIFY_MENTIONS(findingOf(run, "host-lost").message, "gpu1", cause);
        VERIFY_IN(run, !hasFinding(run, "driver-hung") && !hasFinding(run, "driver-crashed"));
        QTRY_VERIFY_WITH_TIMEOUT(!anythingLeft(server.remote, driver), longWait);
    }

    void leavesNoWorkerWhenEnded_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("interrupted") << SIGINT;
        QTest::newRow("killed") << SIGKILL;
    }

    void leavesNoWorkerWhenEnded() {
        QFETCH(int, signal);
        SshServer server;
        installWorker(server.remote);
        const FakeDriver driver = server.remote.addFakeDriver(hangsOnSecondDevice);
        const auto process = server.local.start(oneCase + QStringList{"--host", "gpu1", "--deadline", "600"});
        QTRY_VERIFY_WITH_TIMEOUT(driver.count("fault") > 0, longWait);
        kill(static_cast<pid_t>(process->processId()), signal);
        const Outcome outcome = finish(*process);
        QTRY_VERIFY_WITH_TIMEOUT(!anythingLeft(server.remote, driver), longWait);
        if (signal == SIGINT) {
            QCOMPARE(outcome.status, 130);
            QCOMPARE(statusesOn(outcome.document(), "gpu1"), (QStringList{"ok", "cancelled", "cancelled"}));
        }
    }

    void reachesMoreHostsAtOnceThanSshdLetsLogIn() {
        SshServer server;
        installWorker(server.remote);
        QStringList arguments{"devices", "--json", "--parallel", "32"};
        for (int host = 0; host < 24; ++host)
            arguments += {"--host", QString("node%1").arg(host)};
        const Run run = server.local.run(arguments).document();
        QCOMPARE(server.sessions().size(), 24);
        for (const Host& host : run.hosts)
            QCOMPARE(host.problem, "");
        QVERIFY(!server.remote.read("log").contains("MaxStartups"));
    }
};

QTEST_GUILESS_MAIN(SshTest)

} // namespace ssh_test

#include "ssh_test.moc"
