#include "analysis/charts/roofline_charts.h"
#include "analysis/fleet/fleet.h"
#include "report/formats/csv_report.h"
#include "rules/trust.h"
#include "support/linux/fault_checks.h"
#include "support/linux/other_machine.h"
#include "support/sample_runs.h"
#include "system/sensors/cpu_times.h"
#include "worker/measure/conditions/others_watch.h"

#include <QTest>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <map>
#include <thread>

namespace conditions_test {

using namespace clgauge;
using namespace clgauge::test;
using namespace std::chrono_literals;

namespace {

/// A card whose sensor gives only the utilisation of all programs together.
struct SharedCard {
    struct State {
        std::atomic<double> others = 0;
        std::atomic<double> clock = 1980;
        std::atomic<bool> ours = false;
    };

    struct Utilisation final : Sensor {
        explicit Utilisation(std::shared_ptr<State> shared) : state(std::move(shared)) {}
        SensorValues read() override {
            return {{.clock = state->clock, .highestClock = 1980}, state->ours ? 1 : state->others.load()};
        }
        std::chrono::milliseconds period() const override { return 2ms; }
        std::shared_ptr<State> state;
    };

    explicit SharedCard(double others, double clock = 1980, bool knownBusy = false)
        : state(stateWith(others, clock)),
          log({[state = state] { return std::make_unique<Utilisation>(state); }}),
          watch(log, send, {.patience = 400ms, .blindFor = 1h}, knownBusy) {
        awaitReading();
        watch.begin();
    }

    static std::shared_ptr<State> stateWith(double others, double clock) {
        auto made = std::make_shared<State>();
        made->others = others;
        made->clock = clock;
        return made;
    }

    void awaitReading() const {
        for (const auto asked = SensorClock::now(); log.between(asked, SensorClock::now())[0].size() < 2;)
            std::this_thread::sleep_for(1ms);
    }

    /// Says whether it was busy, and whether it paused to see.
    std::string measure(double delayed, std::optional<int> repeats = 0) {
        const auto start = SensorClock::now();
        state->ours = true;
        awaitReading();
        state->ours = false;
        paused = false;
        const OthersWatch::Opinion opinion = watch.judge({start, SensorClock::now(), delayed}, repeats);
        return std::string(opinion.busy ? "busy" : "free") + (paused ? ", paused" : "") +
               (opinion.worthRepeating ? ", again" : "");
    }

    bool paused = false;
    protocol::Send send = [this](const protocol::Message&) { paused = true; };
    std::shared_ptr<State> state;
    SensorLog log;
    OthersWatch watch;
};

void setNvml(const Sandbox& sandbox, const std::map<QString, QByteArray>& answers) {
    for (const auto& [name, answer] : answers)
        sandbox.write("system/nvml/" + name, answer);
}

void addCardWithNvml(Sandbox& sandbox) {
    sandbox.addFakeDriver("use h100\nCL_DEVICE_VENDOR_ID 0x10de");
    sandbox.setVariable("LD_LIBRARY_PATH", CLGAUGE_SENSOR_LIBRARIES);
    setNvml(sandbox, {{"clock", "1755"}, {"max-clock", "1980"}, {"power", "400000"}, {"utilisation", "0"}});
}

QStringList runOf(const QString& benchmark) {
    return {"run", "--json", "--benchmark", benchmark};
}

bool awaitMessage(QProcess& process, const QByteArray& words) {
    process.setReadChannel(QProcess::StandardError);
    QByteArray said;
    while (!said.contains(words) && process.waitForReadyRead(120'000))
        said += process.readAll();
    return said.contains(words);
}

} // namespace

class ConditionsTest : public QObject {
    Q_OBJECT

private slots:
    void neverTakesItsOwnLaunchesForAnothers() {
        SharedCard card(0);
        QCOMPARE(card.measure(0), "free");
        QCOMPARE(card.measure(0.1), "free");
    }

    void takesADesktopForNoLoad() {
        // A third of the time, at the idle clock.
        SharedCard card(0.35, 210);
        QVERIFY(!card.paused);
        QCOMPARE(card.measure(0), "free");
    }

    void waitsOnlyOnceForAProgramThatStays() {
        SharedCard card(1);
        QVERIFY(card.paused);
        QCOMPARE(card.measure(1), "busy");
        QCOMPARE(card.measure(1), "busy");
        SharedCard nextWorker(1, 1980, true);
        QVERIFY(!nextWorker.paused);
        QCOMPARE(nextWorker.measure(1), "busy");
    }

    void noticesAProgramThatComesAndGoes() {
        SharedCard card(0);
        QCOMPARE(card.measure(0), "free");
        card.state->others = 1;
        QCOMPARE(card.measure(1), "busy, paused, again");
        QCOMPARE(card.measure(1, 1), "busy");
        card.state->others = 0;
        QCOMPARE(card.measure(0), "free, paused, again");
        QCOMPARE(card.measure(0, 1), "free");
    }

    void takesSlowStartsAloneForNoProgram() {
        SharedCard card(0);
        QCOMPARE(card.measure(1), "free");
        QCOMPARE(card.measure(0), "free");
        QCOMPARE(card.measure(1), "free, paused, again");
        QCOMPARE(card.measure(1, 1), "free, paused");
        QCOMPARE(card.measure(1, std::nullopt), "free, paused");
        QCOMPARE(card.measure(1), "free");
    }

    void recordsTheConditionsOfASustainedRun() {
        Sandbox sandbox;
        addCardWithNvml(sandbox);
        const Run run = sandbox
                            .run(runOf("compute.sustained") << "--duration"
                                                            << "1")
                            .document();
        const Result& result = headlineOf(run, "compute.sustained");
        VERIFY_IN(run, standsForDevice(result) && !hasFinding(run, "device-busy"));
        const Conditions& conditions = result.conditions;
        QVERIFY(conditions.clock == 1755 && conditions.power == 400 && !conditions.temperature);
        QVERIFY(conditions.readings.size() > 1 &&
                conditions.readings.back().time <= result.samples.back().hostEnd);
        const double seconds = std::chrono::duration<double>(result.samples.back().hostEnd).count();
        QCOMPARE(conditions.energy.value(), 400 * seconds);
        const double batches =
            1e9 * conditions.workPerJoule.value() * *conditions.energy / result.work.operations;
        QVERIFY(batches + 0.01 >= static_cast<double>(result.samples.size()));
        QVERIFY(*conditions.workPerJoule * 400 <= std::ranges::max(result.samples, {}, &Sample::value).value);
        VERIFY_MENTIONS(toCsv(run), ",command,clock_mhz,highest_clock_mhz,", ",1755,1980,,,400,");
    }

    void marksAUsersKernelOnABusyCard() {
        Sandbox sandbox;
        addCardWithNvml(sandbox);
        setNvml(sandbox, {{"utilisation", "100"}});
        sandbox.write("k.cl", "kernel void k(global int* out) { out[get_global_id(0)] = 1; }");
        const Outcome outcome =
            sandbox.run({"kernel", "k.cl", "--global", "256", "--local-size", "64", "--json"});
        const Run run = outcome.document();
        QCOMPARE(run.results.size(), 1U);
        VERIFY_IN(run, hasMark(run.results[0], Mark::Busy) && !standsForDevice(run.results[0]));
        VERIFY_MENTIONS(findingOf(run, "device-busy").message, "H100", "100% of its time");
        QCOMPARE(outcome.messages.count("Waiting for another program"), 1);
    }

    void measuresWithoutASensorThatHangs_data() {
        QTest::addColumn<QString>("query");
        QTest::newRow("at its start") << "init";
        QTest::newRow("in a reading") << "clock";
    }

    void measuresWithoutASensorThatHangs() {
        QFETCH(QString, query);
        Sandbox sandbox;
        addCardWithNvml(sandbox);
        setNvml(sandbox, {{query, "hang"}});
        const Outcome outcome = sandbox.run(runOf("launch.latency"));
        const Run run = outcome.document();
        QCOMPARE(outcome.status, 0);
        const Result& result = headlineOf(run, "launch.latency");
        VERIFY_IN(run, standsForDevice(result) && result.conditions == Conditions{});
    }

    void marksAProcessorUnderRealLoad() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        QFile::link("/proc", sandbox.path("system/proc"));
        sandbox.write("system/sys/devices/system/cpu/online", "0-63");
        const QString core = QString::number(coreAllowance("/").threads.at(0));
        const auto load = sandbox.start({"-c", core, "sh", "-c", "while :; do :; done"}, "/usr/bin/taskset");
        const Outcome outcome = sandbox.run(
            QStringList{"-c", core, programPath("clgauge")} + runOf("compute.fp32") << "--local-size"
                                                                                    << "64",
            "/usr/bin/taskset");
        load->kill();
        load->waitForFinished();
        const Run run = outcome.document();
        const Result& result = headlineOf(run, "compute.fp32");
        VERIFY_IN(run, hasMark(result, Mark::Busy) && hasMark(result, Mark::Restricted));
        QVERIFY(result.conditions.othersShare >= 0.1 && result.conditions.coresAllowed <= 1);
        VERIFY_IN(run, hasFinding(run, "device-busy"));
        VERIFY_MENTIONS(findingOf(run, "device-restricted").message, " of 64");
        // The disturbed attempt has left nothing behind.
        QVERIFY(
            std::ranges::none_of(run.results, [](const Result& one) { return hasMark(one, Mark::Partial); }));
        QCOMPARE(std::ranges::count(run.results, result.parameters, &Result::parameters), 1);
    }

    void takesTurnsAndKeepsTheMachineAwake() {
        Sandbox sandbox;
        const FakeDriver driver = sandbox.addFakeDriver("on clEnqueueNDRangeKernel once: hang");
        writeScript(sandbox, "bin/systemd-inhibit", "echo $$ >>inhibitors\necho \"$@\" >asked\nexec cat");
        sandbox.setVariable("PATH", sandbox.path("bin") + ':' + sandbox.environment().value("PATH"));
        const auto holder = sandbox.start(runOf("launch.latency") << "--deadline"
                                                                  << "600");
        QTRY_VERIFY_WITH_TIMEOUT(driver.count("fault") == 1 && sandbox.read("asked").contains("--what=sleep"),
                                 120'000);
        const qint64 inhibitor = processesIn(sandbox, "inhibitors").at(0);
        QVERIFY(isAlive(inhibitor));

        const auto impatient = sandbox.start(runOf("launch.latency"));
        const auto next = sandbox.start(runOf("launch.latency"));
        QVERIFY(awaitMessage(*impatient, "Waiting for another clgauge"));
        QVERIFY(awaitMessage(*next, "Waiting for another clgauge"));
        kill(static_cast<pid_t>(impatient->processId()), SIGINT);
        QCOMPARE(statusOf(finish(*impatient).document(), "launch.latency"), "cancelled");

        holder->kill();
        holder->waitForFinished();
        const Run run = finish(*next).document();
        VERIFY_IN(run, standsForDevice(headlineOf(run, "launch.latency")));
        QTRY_VERIFY_WITH_TIMEOUT(!isAlive(inhibitor), 60'000);
    }

    void keepsABusyFigureOutOfFleetsAndRooflines() {
        Run run = listedRun();
        run.plan.emplace();
        for (const std::string host : {"a", "b", "c", "d"}) {
            Device device = run.devices.front();
            device.id = device.host = host;
            run.devices.push_back(device);
            run.hosts.push_back({.label = host});
            run.plan->devices.push_back(host);
            run.results.push_back(sampleResult(run, host, "memory.read", 900));
            run.results.push_back(sampleResult(run, host, "compute.fp32", host == "d" ? 500 : 1000));
        }
        QVERIFY(fleetOf(run).groups.at(0).members.at(3).standing == Standing::Slow &&
                roofOf(run, run.devices.back()));
        run.results.back().marks = {Mark::Busy};
        const Fleet fleet = fleetOf(run);
        QVERIFY(fleet.groups.at(0).members.at(3).standing == Standing::Unmeasured &&
                !roofOf(run, run.devices.back()));
        VERIFY_MENTIONS(fleet.conclusions.at(0).sentence, "on d are left out: another program");
    }
};

QTEST_GUILESS_MAIN(ConditionsTest)

} // namespace conditions_test

#include "conditions_test.moc"
