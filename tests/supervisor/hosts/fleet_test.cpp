#include "analysis/fleet/fleet.h"
#include "model/protocol/relay_frame.h"
#include "supervisor/discovery/same_machine.h"
#include "supervisor/links/host_connection.h"
#include "support/linux/fault_checks.h"
#include "support/property_check.h"
#include "support/sample_runs.h"
#include "text/input_error.h"

#include <QTest>

#include <random>

namespace fleet_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

using Words = std::vector<std::string>;

/// A host with one GPU for each value.
Run fleetWith(const std::vector<double>& values, const std::string& benchmark = "memory.read") {
    Run run = listedRun();
    const Device model = *findDevice(run, gpuId);
    run.plan.emplace();
    for (const double value : values) {
        Device& device = run.devices.emplace_back(model);
        device.id = device.host = "n" + std::to_string(run.hosts.size());
        run.hosts.push_back({device.host});
        run.plan->devices.push_back(device.id);
        run.results.push_back(sampleResult(run, device.id, benchmark, value));
    }
    return run;
}

/// The first letter of each member's standing.
QString standingsIn(const Run& run) {
    QString letters;
    const Fleet fleet = fleetOf(run);
    for (const FleetMember& member : fleet.groups.at(0).members)
        letters += member.standing == Standing::Faulty ? '!' : formatStanding(member.standing).front();
    return letters;
}

std::string conclusionsIn(const Run& run) {
    std::string text;
    for (const FleetConclusion& conclusion : fleetOf(run).conclusions)
        text += conclusion.sentence + "\n";
    return text;
}

template <class Action>
std::string refusalOf(Action action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

} // namespace

class FleetTest : public QObject {
    Q_OBJECT

private slots:
    void marksOutliersBeyondNoise_data() {
        QTest::addColumn<QList<double>>("values");
        QTest::addColumn<QString>("benchmark");
        QTest::addColumn<QString>("standings");
        const auto row = [](const char* name, const QList<double>& values, const char* benchmark,
                            const char* standings) {
            QTest::newRow(name) << values << benchmark << standings;
        };
        row("one slow of three", {100, 70, 101}, "memory.read", "usu");
        row("two are too few", {100, 70}, "memory.read", "uu");
        row("equal figures", {100, 100, 100, 98}, "memory.read", "uuuu");
        row("a slow third", {100, 50, 101, 52, 99, 100}, "memory.read", "ususuu");
        row("7% among many", {100, 100, 101, 99, 100, 100, 100, 93}, "memory.read", "uuuuuuus");
        row("all scatter", {70, 85, 100, 115, 130}, "memory.read", "uuuuu");
        row("a fast one", {100, 101, 99, 150}, "memory.read", "uuuf");
        row("a longer time is slower", {10, 10, 20, 10}, "launch.latency", "uusu");
        row("hosts differ in latency", {10, 10, 11.5, 10}, "launch.latency", "uuuu");
    }

    void marksOutliersBeyondNoise() {
        QFETCH(QList<double>, values);
        QFETCH(QString, benchmark);
        QTEST(standingsIn(fleetWith({values.begin(), values.end()}, benchmark.toStdString())), "standings");
    }

    void doesNotMarkAFigureWhoseIntervalReachesTheOthers() {
        Run run = fleetWith({100, 70, 101, 100});
        run.results[1].interval = {60, 98};
        QCOMPARE(standingsIn(run), "uuuu");
    }

    void marksNoneOfManySoundDevices() {
        std::mt19937 engine(1);
        for (const double deviation : {0.002, 0.02, 0.1}) {
            std::lognormal_distribution<double> figures(5, deviation);
            std::vector<double> values(1000);
            for (double& value : values)
                value = figures(engine);
            QCOMPARE(standingsIn(fleetWith(values)), QString(1000, 'u'));
        }
    }

    void tellsAFaultyDeviceFromALostHost() {
        Run run = fleetWith({100, 100, 100, 100, 100});
        run.hosts[0].problem = "The link to n0 was lost.";
        run.results[0] = failedResult(run, "n0", "memory.read", Status::Failed, run.hosts[0].problem);
        run.results[1] = failedResult(run, "n1", "memory.read", Status::Wrong, "Word 3 is wrong.");
        QCOMPARE(standingsIn(run), "n!uuu");
        VERIFY_MENTIONS(conclusionsIn(run), "on n1 went wrong", "lost on the way: n0");
    }

    void groupsByModelAndNamesDifferingDrivers() {
        Run run = fleetWith({100, 10, 100, 70, 100});
        const auto deviceOn = [&](std::size_t host) -> Device& {
            return run.devices[run.devices.size() - 5 + host];
        };
        deviceOn(1).name = "Small GPU";
        deviceOn(3).properties["CL_DRIVER_VERSION"].value = std::string("0.9");
        QCOMPARE(standingsIn(run), "uusu");
        QCOMPARE(fleetOf(run).groups.at(1).model, "Small GPU");
        VERIFY_MENTIONS(conclusionsIn(run), "on n3 is slower", "30% slower", "2 different drivers",
                        "0.9 on n3");
    }

    void takesOnlyOneMachinesSameCardForADuplicate() {
        Run run = fleetWith({100, 100, 100, 100});
        std::erase_if(run.devices, [](const Device& device) { return device.host.empty(); });
        for (std::size_t index = 0; index < run.hosts.size(); ++index) {
            run.hosts[index].boot.id = index == 3 ? "other" : "shared";
            Properties& properties = run.devices[index].properties;
            properties["CL_DEVICE_UUID_KHR"].value = std::string("8680a056");
            properties["CL_DEVICE_PCI_BUS_INFO_KHR"].value =
                std::string(index == 1 ? "0000:04:00.0" : "0000:03:00.0");
        }
        markSameMachines(run);
        Words originals;
        Words machines;
        for (std::size_t index = 0; index < run.hosts.size(); ++index) {
            originals.push_back(run.devices[index].duplicateOf);
            machines.push_back(run.hosts[index].sameAs.value_or("-"));
        }
        QCOMPARE(originals, (Words{"", "", run.devices[0].id, ""}));
        QCOMPARE(machines, (Words{"-", "n0", "n0", "-"}));
    }

    void setsAShareOfACpuApartFromWholeOnes() {
        Run run = fleetWith({100, 25, 101, 99});
        run.hosts[1].usableCores = 4;
        QCOMPARE(standingsIn(run), "usuu");
        for (Device& device : run.devices)
            device.properties["CL_DEVICE_TYPE"].value = std::uint64_t{2};
        const Fleet fleet = fleetOf(run);
        QCOMPARE(fleet.groups.at(0).members.size(), 3U);
        QCOMPARE(fleet.groups.at(1).model, fleet.groups.at(0).model + " with 4 logical cores");
        QVERIFY(fleet.groups.at(1).members.at(0).standing != Standing::Slow);
    }

    void chartsTheSlowestFirstAndApart() {
        const Run run = fleetWith({100, 70, 101});
        const Fleet fleet = fleetOf(run);
        const Chart chart = fleetChart(run, fleet.groups.at(0), fleet.groups.at(0).rows.at(0));
        QCOMPARE(chart.x.categories, (Words{"n1", "n0", "n2"}));
        QCOMPARE(chart.series.at(1).points.size(), 1U);
        VERIFY_MENTIONS(chart.series.at(1).points.at(0).tip, "n1", "30% slower");
        QVERIFY(chart.guides.at(1).at > 70 && chart.guides.at(1).at < chart.guides.at(0).at);
    }

    void passesANameAsOneWordAfterTheOptions() {
        for (const char* name :
             {"gpu1", "me@gpu-1.example.org", "me@corp@gate", "fe80::1%eth0", "a+b", "10.0.0.7:5555"}) {
            const Words words = launchCommand(checkedMachine({name}), {}).words;
            QCOMPARE(Words(words.end() - 3, words.end() - 1), (Words{"--", name}));
            for (const std::string& word : words)
                QVERIFY(word.find("HostKey") == std::string::npos &&
                        word.find("KnownHosts") == std::string::npos);
        }
        QCOMPARE(launchCommand({"n1", "C:\\bin\\run \"-w {host}\" 'a \"b' c\\ d ''"}, {}).words,
                 (Words{"C:\\bin\\run", "-w n1", "a \"b", "c d", "", "clgauge-worker"}));
    }

    void refusesANameThatCouldBeAnOptionOrACommand() {
        for (const char* name :
             {"-v",  "me@-v", "-v@a", "a b", "a;b",     "$(a)", "`a`", "a|b", "a&",     "a\nb",   "a'b",
              "A=b", "a*",    "~a",   "%h",  "a%PATH%", "../a", "@a",  "a@",  "{host}", "n[1-4]", "é"})
            VERIFY_MENTIONS(refusalOf([&] { checkedMachine({name}); }), "cannot be a machine's name");
    }

    void refusesALauncherThatDoesNotSuitTheName() {
        VERIFY_MENTIONS(refusalOf([] { checkedMachine({"a", "srun"}); }), "holds no {host}");
        VERIFY_MENTIONS(refusalOf([] { checkedMachine({"", "srun -w {host}"}); }), "no machine is named");
        VERIFY_MENTIONS(refusalOf([] { checkedMachine({"a", "{host} x"}); }), "starts with a program");
        VERIFY_MENTIONS(refusalOf([] { checkedMachine({"", "sh -c 'x"}); }), "never closed");
    }

    void labelsMachinesWithoutUsersAndApart() {
        QCOMPARE(labelsOf({{"me@a"}, {"you@a"}, {"", "/bin/docker run x"}, {"", "docker run y"}}),
                 (Words{"a", "you@a", "docker", "docker (2)"}));
    }

    void relaysAnyBytesInOneLine() {
        QVERIFY(holds([](const std::string& text) {
            std::string line = toLines(relay::Frame{relay::Verb::Output, 7, text});
            RC_ASSERT(line.find_first_of("\r\n") == line.size() - 1);
            line.back() = '\r';
            RC_ASSERT(relay::frameIn("noise" + line).value().text == text);
        }));
    }
};

QTEST_GUILESS_MAIN(FleetTest)

} // namespace fleet_test

#include "fleet_test.moc"
