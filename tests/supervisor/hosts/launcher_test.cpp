#include "analysis/fleet/fleet.h"
#include "command_lines/plan_command.h"
#include "model/json/run_json.h"
#include "rules/cpu_share.h"
#include "store/run_file.h"
#include "supervisor/hosts/machines.h"
#include "supervisor/supervisor.h"
#include "support/linux/other_machine.h"
#include "support/sample_runs.h"
#include "system/machine/environment.h"

#include <QTest>

#include <algorithm>
#include <csignal>
#include <set>
#include <thread>
#include <utility>

#include <sched.h>

namespace launcher_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

const QStringList latencyRun{"run", "--json", "--benchmark", "launch.latency"};

/// Another machine behind a script that takes the host's name, runs `before`, and then runs `start`.
struct Launched {
    explicit Launched(const QString& before = {}, const QString& start = R"(exec "$@")")
        : script(writeScript(remote, "the launcher",
                             linesToEnter(remote) + "host=$1; shift\n" + before + "\n" + start)) {
        installWorker(remote);
    }

    QStringList options(const QStringList& hosts) const {
        QStringList words{"--launcher", "'" + script + "' {host}"};
        for (const QString& host : hosts)
            words += {"--host", host};
        return words;
    }

    Sandbox local;
    Sandbox remote;
    QString script;
};

/// The launcher that replays the reference H100 for every host.
QString replaying(const Sandbox& sandbox, const QString& traits) {
    // A worker with another catalogue would be refused.
    Run reference = readRun(CLGAUGE_SOURCE_DIR "/resources/reference/h100.json");
    reference.benchmarks = listedRun().benchmarks;
    const QString file = sandbox.write("reference.json", QByteArray::fromStdString(toJson(reference)));
    sandbox.run({"record", file, "recording"}, CLGAUGE_REPLAY);
    return QString("'%1' play '%2' {host} %3").arg(CLGAUGE_REPLAY, sandbox.path("recording"), traits);
}

std::vector<Machine> machinesBehind(const QString& launcher, const std::vector<std::string>& names) {
    std::vector<Machine> machines;
    for (const std::string& name : names)
        addMachine(machines, {name, launcher.toStdString()});
    return machines;
}

} // namespace

class LauncherTest : public QObject {
    Q_OBJECT

private slots:
    void waitsInAQueueWithoutBlamingTheDriver() {
        // Longer than any limit that --deadline sets.
        Launched machine("echo 'job 7 queued and waiting for resources' >&2; sleep 7");
        machine.remote.addFakeDriver();
        const Outcome outcome = machine.local.run(QStringList{"devices", "--json", "--deadline", patience} +
                                                  machine.options({"n1"}));
        VERIFY_IN(outcome.document(), outcome.status == 0);
        QCOMPARE(outcome.document().devices.size(), 1U);
        QVERIFY2(outcome.messages.contains("Waiting for n1 (job 7 queued"), qPrintable(outcome.messages));
    }

    void asksAQueuedLauncherToEndWhenInterrupted() {
        Launched machine(
            "trap 'sleep 0.3; echo yes >../revoked; exit' TERM; echo yes >../queued; sleep 600 & wait");
        const auto process = machine.local.start(latencyRun + machine.options({"n1"}));
        QTRY_VERIFY_WITH_TIMEOUT(!machine.remote.read("queued").isEmpty(), longWait);
        kill(static_cast<pid_t>(process->processId()), SIGINT);
        QCOMPARE(finish(*process).status, 130);
        QTRY_COMPARE_WITH_TIMEOUT(machine.remote.read("revoked"), QByteArray("yes\n"), longWait);
    }

    void givesUpAnIdleAllocationThatAnotherHostWaitsFor() {
        Launched machine("until mkdir ../only-slot 2>/dev/null; do sleep 0.1; done",
                         R"("$@"; /bin/rmdir ../only-slot)");
        machine.remote.addFakeDriver();
        const Run run =
            machine.local.run(QStringList{"devices", "--json"} + machine.options({"a", "b"})).document();
        QCOMPARE(run.devices.size(), 2U);
    }

    void worksThroughALauncherThatRewritesLines() {
        Launched machine({}, R"("$@" 2>&1 | sed -u 's/^/0: /; s/$/\r/')");
        machine.remote.addFakeDriver(R"(CL_DEVICE_NAME Car`d \xc3\xa9)");
        const Run run = machine.local.run(latencyRun + machine.options({"n1"})).document();
        QCOMPARE(statusesOn(run, "n1"), QStringList{"ok"});
        QCOMPARE(run.devices.at(0).name, "Car`d é");
    }

    void tellsAHungDriverFromALostLink() {
        Launched machine;
        machine.remote.addFakeDriver("on clBuildProgram: hang");
        const Run run =
            machine.local.run(latencyRun + machine.options({"n1"}) + QStringList{"--deadline", patience})
                .document();
        QCOMPARE(statusesOn(run, "n1"), QStringList{"timeout"});
        VERIFY_MENTIONS(findingOf(run, "driver-hung").message, "on n1", "clBuildProgram");
        QCOMPARE(run.hosts.at(0).problem, "");
    }

    void saysWhatIsWrongWithALauncher_data() {
        QTest::addColumn<QString>("start");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const char* start, const char* kind, const char* cause) {
            QTest::newRow(name) << start << kind << cause;
        };
        row("refused", "echo 'Invalid partition' >&2; exit 1", "launcher-failed", "exit status 1");
        row("no input", R"(exec "$@" </dev/null)", "launcher-failed", "standard input");
        row("two tasks", R"("$@" </dev/null; exec "$@")", "launcher-failed", "more than one worker");
        row("no worker", R"(PATH=/nowhere; exec "$@")", "worker-missing", "has no clgauge-worker");
        row("endless banner", "exec cat /dev/zero", "worker-mismatch", "cannot be understood");
        row("another revision", R"("$@" | sed -u 's/"revision":[0-9]*/"revision":99/')", "worker-mismatch",
            "revision 99");
    }

    void saysWhatIsWrongWithALauncher() {
        QFETCH(QString, start);
        QFETCH(QString, kind);
        QFETCH(QString, cause);
        const Launched machine({}, start);
        const Outcome outcome = machine.local.run(latencyRun + machine.options({"n1"}));
        QCOMPARE(outcome.status, 3);
        VERIFY_MENTIONS(findingOf(outcome.document(), kind.toStdString()).message, "n1", cause);
    }

    void showsWhatALoginPrintedOnlyAsDetails_data() {
        QTest::addColumn<QString>("ending");
        const auto row = [](const char* name, const char* ending) { QTest::newRow(name) << ending; };
        row("launcher", "say ask bastion7; exit 1");
        row("unreachable", "say 'ssh: connect to host bastion7 port 22: Connection refused'; exit 255");
        row("refused", "say 'me@bastion7: Permission denied (bastion7).'; exit 255");
        row("unfit", "say 'bastion7: clgauge-worker: Permission denied'; exit 126");
        row("garbled", R"(echo '{"type":"hello","protocol":bastion7}'; cat)");
        row("lost at once", R"("$@" </dev/null; say Connection to bastion7 closed.; exit 255)");
        row("lost later", R"(sed -u '/"run"/Q' | "$@"; say Connection to bastion7 closed.; exit 255)");
    }

    void showsWhatALoginPrintedOnlyAsDetails() {
        QFETCH(QString, ending);
        Launched machine(R"(say() { echo "$@" >&2; }; echo Welcome to bastion7)", ending);
        machine.remote.addFakeDriver();
        machine.local.enter();
        Supervisor supervisor({.worker = programPath("clgauge-worker").toStdString(),
                               .machines = machinesBehind(machine.options({}).at(1), {"a"}),
                               .keepLinks = true});
        Run run = supervisor.discover();
        supervisor.measure(run, {.devices = usualDevices(run), .benchmarks = {"launch.latency"}});
        QVERIFY(!run.hosts.at(0).problem.empty());
        std::string details;
        for (Finding& finding : run.findings)
            details += std::exchange(finding.details, {});
        VERIFY_MENTIONS(details, "bastion7");
        VERIFY_IN(run, toJson(run).find("bastion7") == std::string::npos);
    }

    void printsALaunchersLastWordsUnasked() {
        const Launched machine({}, "echo 'Invalid partition' >&2; exit 1");
        const Outcome outcome = machine.local.run(QStringList{"devices"} + machine.options({"n1"}));
        VERIFY_MENTIONS((outcome.output + outcome.messages).toStdString(), "| Invalid partition");
    }

    void measuresTwoNamesOfOneMachineOnce() {
        Launched machine;
        machine.remote.addFakeDriver();
        const Run run = machine.local.run(latencyRun + machine.options({"n[1-2]"})).document();
        QCOMPARE(statusesOn(run, "n1"), QStringList{"ok"});
        QCOMPARE(statusesOn(run, "n2"), QStringList());
        QCOMPARE(run.devices.at(1).duplicateOf, run.devices.at(0).id);
        QCOMPARE(findingOf(run, "same-machine").host, "n2");
        QCOMPARE(fleetOf(run).size, "1 machine, 1 device, 1 model");
    }

    void measuresOneMachinesContainersInTurn() {
        Launched machine(R"(export OCL_ICD_VENDORS="$HOME/../drivers/libfake$host.so" OCL_ICD_FILENAMES=)");
        machine.remote.addFakeDriver("CL_DEVICE_NAME First");
        machine.remote.addFakeDriver("CL_DEVICE_NAME Second");
        machine.local.enter();
        SupervisorOptions options{.worker = programPath("clgauge-worker").toStdString(),
                                  .machines = machinesBehind(machine.options({}).at(1), {"0", "1"})};
        Run run = Supervisor(options).discover();
        QCOMPARE(usualDevices(run).size(), 2U);
        writeScript(machine.remote, "the launcher",
                    QString("echo + >>'%1'\n(\n%2)\necho - >>'%1'")
                        .arg(machine.remote.path("turns"), QString(machine.remote.read("the launcher"))));
        Supervisor(options).measure(run, {.devices = usualDevices(run), .benchmarks = {"launch.latency"}});
        QCOMPARE(statusesOn(run, "0") + statusesOn(run, "1"), (QStringList{"ok", "ok"}));
        QCOMPARE(machine.remote.read("turns"), "+\n-\n+\n-\n");
        QCOMPARE(fleetOf(run).size, "1 machine, 2 devices, 2 models");
    }

    void reportsTheCoresThatTheWorkerMayUse() {
        if (usableCores() < 2)
            QSKIP("There is no core to take away.");
        Launched machine({}, QString(R"(exec /usr/bin/taskset -c %1 "$@")").arg(sched_getcpu()));
        machine.remote.addDriver(RealDriver::Pocl);
        const Run run =
            machine.local.run(QStringList{"devices", "--json"} + machine.options({"n1"})).document();
        VERIFY_MENTIONS(run.hosts.at(0).processor, ", 1 logical core of ");
        QCOMPARE(coresLeftTo(run, run.devices.at(0)).value_or(0), 1.0);
        VERIFY_MENTIONS(findingOf(run, "cores-withheld").advice, "salloc");
    }

    void takesAShareOfACpuForNoDuplicateOfTheWhole() {
        if (usableCores() < 2)
            QSKIP("There is no core to take away.");
        Launched machine(
            QString(R"([ $host = whole ] || exec /usr/bin/taskset -c %1 "$@")").arg(sched_getcpu()));
        machine.remote.addDriver(RealDriver::Pocl);
        const Run run =
            machine.local.run(QStringList{"devices", "--json"} + machine.options({"whole,share"})).document();
        QCOMPARE(usualDevices(run).size(), 2U);
    }

    void startsAWorkerWhosePathHoldsSpaces() {
        Launched machine;
        machine.remote.addFakeDriver();
        const QString path = writeScript(machine.remote, "my tools (x86)/worker", "exec clgauge-worker");
        const Outcome outcome = machine.local.run(QStringList{"devices", "--json", "--remote-worker", path} +
                                                  machine.options({"n1"}));
        QCOMPARE(outcome.document().devices.size(), 1U);
    }

    void refusesBadOptionsBeforeStartingAnything_data() {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("complaint");
        const auto row = [](const char* complaint, const QStringList& options) {
            QTest::newRow(complaint) << options << complaint;
        };
        row("cannot be a machine's name", {"--host=-oProxyCommand=true"});
        row("no range of machines", {"--host", "[a,b]"});
        row("limit of 4096", {"--host", "n[1-99999999999]"});
        row("empty value", {"--host", " "});
        row("No such file", {"--host-file", "absent"});
        row("from 1 to 64", {"--parallel", "0"});
        row("worker's path", {"--remote-worker", "a;b"});
    }

    void refusesBadOptionsBeforeStartingAnything() {
        QFETCH(QStringList, options);
        QFETCH(QString, complaint);
        const Launched machine;
        const Outcome outcome = machine.local.run(latencyRun + machine.options({"n1"}) + options);
        QCOMPARE(outcome.status, 2);
        VERIFY_MENTIONS(outcome.messages.toStdString(), complaint);
        QVERIFY(loginsTo(machine.remote).isEmpty());
    }

    void keepsALaunchersArgumentsOutOfTheRun() {
        Sandbox sandbox;
        sandbox.addFakeDriver();
        const Outcome outcome = sandbox.run({"devices", "--json", "--launcher", "env TOKEN=hunter2"});
        const Run run = outcome.document();
        QCOMPARE(run.devices.at(1).host, "env");
        QVERIFY(!outcome.output.contains("hunter2"));
        const Plan plan{.devices = usualDevices(run)};
        QCOMPARE(commandFor(run, plan), "clgauge run --launcher 'env ...'");
        QCOMPARE(commandFor(run, plan, {{.launcher = "env TOKEN=hunter2"}}),
                 "clgauge run --launcher 'env TOKEN=hunter2'");
    }

    void measuresNothingOnAnotherNodeThanWasListed() {
        Sandbox sandbox;
        sandbox.enter();
        const SupervisorOptions options{.worker = programPath("clgauge-worker").toStdString(),
                                        .machines =
                                            machinesBehind(replaying(sandbox, "moving=a"), {"a", "b"})};
        Run run = Supervisor(options).discover();
        Supervisor(options).measure(run, {.devices = usualDevices(run), .benchmarks = {"compute.fp32"}});
        QCOMPARE(statusesOn(run, "a"), QStringList{"failed"});
        QCOMPARE(statusesOn(run, "b"), QStringList{"ok"});
        QCOMPARE(findingOf(run, "host-changed").host, "a");
    }

    void measuresNothingOnAnotherCardThanWasListed() {
        Launched machine;
        machine.local.enter();
        machine.remote.addFakeDriver("CL_DEVICE_NAME First");
        const SupervisorOptions options{.worker = programPath("clgauge-worker").toStdString(),
                                        .machines = machinesBehind(machine.options({}).at(1), {"a"})};
        Run run = Supervisor(options).discover();
        machine.remote.write("drivers/libfake0.so.script", "CL_DEVICE_NAME Second");
        Supervisor(options).measure(run, {.devices = usualDevices(run), .benchmarks = {"launch.latency"}});
        QCOMPARE(statusesOn(run, "a"), QStringList{"failed"});
        VERIFY_MENTIONS(findingOf(run, "host-changed").message, "other devices");
    }

    void showsTheObserverAWholeRunOnItsOwnThread() {
        Sandbox sandbox;
        sandbox.enter();
        Supervisor supervisor(
            {.worker = programPath("clgauge-worker").toStdString(),
             .machines = machinesBehind(replaying(sandbox, "drop=b down=d"), {"a", "b", "c", "d", "e"}),
             .parallel = 2});
        Run run = supervisor.discover();
        Progress last;
        const auto thread = std::this_thread::get_id();
        supervisor.measure(
            run,
            {.devices = usualDevices(run), .benchmarks = {"compute.fp32", "compute.fp64", "compute.fp16"}},
            [&](const Run& seen, const Progress& progress) {
                QCOMPARE(std::this_thread::get_id(), thread);
                QCOMPARE(seen.devices.size(), 4U);
                QVERIFY(progress.done >= last.done && progress.total == 12);
                QVERIFY(std::count_if(seen.results.begin(), seen.results.end(), [](const Result& result) {
                            return result.headline;
                        }) >= static_cast<std::ptrdiff_t>(progress.done));
                last = progress;
            });
        QCOMPARE(last.done, 12U);
        QCOMPARE(statusesOn(run, "b"), (QStringList{"ok", "failed", "failed"}));
        QCOMPARE(statusesOn(run, "e"), (QStringList{"ok", "ok", "ok"}));
        QVERIFY(runFromJson(toJson(run)) == run);
    }

    void usesNoMoreHostsAtATimeThanAllowed() {
        Launched machine("echo + >>../turns; sleep 0.3", R"("$@"; echo - >>../turns)");
        machine.local.run(QStringList{"devices", "--parallel", "2"} +
                          machine.options({"a", "b", "c", "d", "e"}));
        int inUse = 0;
        int most = 0;
        for (const char mark : machine.remote.read("turns"))
            most = std::max(most, inUse += (mark == '+') - (mark == '-'));
        QCOMPARE(most, 2);
        QCOMPARE(loginsTo(machine.remote).size(), 5);
    }

    void findsTheSlowDeviceAmongTwoHundredHosts() {
        Sandbox sandbox;
        QByteArray names;
        for (int host = 200; host > 0; --host)
            names += "node" + QByteArray::number(host) + "\r\n";
        const Outcome outcome =
            sandbox.run({"run", "--benchmark", "compute.fp32", "--benchmark", "memory.copy", "-o", "run.json",
                         "--host-file", sandbox.write("hosts", names), "--launcher",
                         replaying(sandbox, "slow=node117 old=node42 down=node7")});
        const Run run = runFromJson(sandbox.read("run.json").toStdString());
        QCOMPARE(outcome.status, 1);
        QCOMPARE(run.devices.size(), 199U);
        QCOMPARE(run.devices.front().host, "node200");

        const Fleet fleet = fleetOf(run);
        std::vector<std::string> marked;
        for (const FleetMember& member : fleet.groups.at(0).members) {
            if (member.standing != Standing::Usual || member.oddDriver)
                marked.push_back(member.title +
                                 (member.oddDriver ? " driver" : " " + formatStanding(member.standing)));
        }
        QCOMPARE(marked, (std::vector<std::string>{"node117 slow", "node42 driver"}));
        VERIFY_MENTIONS(outcome.output.toStdString(), "node117 is slower", "535.104.05 on node42", "node7");
        QVERIFY2(outcome.output.count('\n') < 30, qPrintable(outcome.output));

        std::vector<std::string> order;
        std::set<std::string> withEvents;
        for (const Result& result : run.results) {
            if (order.empty() || order.back() != result.device)
                order.push_back(result.device);
            if (!result.events.empty())
                withEvents.insert(result.device);
        }
        QCOMPARE(order, run.plan->devices);
        QCOMPARE(withEvents.size(), order.size());
        QVERIFY(!hasFinding(run, "detail-limited"));
    }
};

QTEST_GUILESS_MAIN(LauncherTest)

} // namespace launcher_test

#include "launcher_test.moc"
