#include "window_driver.h"

#include "support/sample_runs.h"

#include <QApplication>
#include <QFile>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>

#include <algorithm>

namespace machines_window_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

/// Reaches this machine under any name, unless a file says that it is down or has yet to come up.
QString launcherIn(const Sandbox& sandbox) {
    const QString script =
        sandbox.write("launch", "#!/bin/sh\n"
                                "state=$(dirname \"$0\")/$1; shift\n"
                                "[ -e \"$state.down\" ] && echo 'node is drained' >&2 && exit 1\n"
                                "while [ -e \"$state.queued\" ]; do sleep 0.1; done\n"
                                "exec \"$@\"\n");
    QFile::setPermissions(script, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return script + " {host}";
}

void fillIn(const WindowDriver& user, const Sandbox& sandbox, const QString& names) {
    user.click("Add machine");
    QTest::keyClicks(user.find<QPlainTextEdit>("Names"), names);
    user.type("Launcher", launcherIn(sandbox));
    user.type("Worker", programPath("clgauge-worker"));
}

int rowEndingIn(const WindowDriver& user, const QString& ending) {
    int row = -1;
    WindowDriver::waitUntil(
        [&] {
            const QStringList titles = user.column("Devices");
            for (int at = 0; at < titles.size(); ++at)
                row = titles[at].endsWith(ending) ? at : row;
            return row >= 0;
        },
        "the device" + ending);
    return row;
}

/// One GPU on each of 200 hosts. That of gpu117 is slow at reading memory, and gpu42 has an older driver.
Run plantedFleet() {
    const Run model = listedRun();
    Run run{.environment = model.environment, .benchmarks = model.benchmarks, .plan = Plan{}};
    for (std::size_t index = 0; index < 200; ++index) {
        const std::string host = "gpu" + std::to_string(index);
        run.hosts.push_back({.label = host, .system = "Linux"});
        run.drivers.push_back({.host = host});
        run.platforms.push_back({.name = "Sample", .driver = index});
        run.devices.push_back({.id = host + "-0", .name = "Sample GPU", .platform = index, .host = host});
        run.devices.back().properties["CL_DRIVER_VERSION"].value = std::string(index == 42 ? "1.0" : "2.0");
        run.plan->devices.push_back(host + "-0");
        const double usual = 1000 + static_cast<double>(index % 7);
        run.results.push_back(sampleResult(run, host + "-0", "compute.fp32", usual));
        run.results.push_back(sampleResult(run, host + "-0", "memory.read", index == 117 ? 700 : usual));
    }
    run.hosts.push_back({.label = "gone", .problem = "It did not answer."});
    return run;
}

} // namespace

/// Other machines in the real window. A launcher script stands in for ssh, and starts real workers.
class MachinesWindowTest : public QObject {
    Q_OBJECT

private slots:
    void addsMeasuresRemembersAndRemovesAMachine() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        {
            WindowDriver user(sandbox);
            user.waitUntilIdle();
            fillIn(user, sandbox, "me@alpha");
            user.click("Add");
            QCOMPARE(rowEndingIn(user, " on alpha"), 2);
            user.waitForText(" on alpha");

            user.clickCheckBox("Devices", 1);
            user.press(Qt::CTRL | Qt::Key_U);
            user.waitForText("--host me@alpha --launcher '" + launcherIn(sandbox) + "'");
            user.click("Cancel");
            user.workspace().jobs().measure(
                {.devices = user.workspace().checkedDevices(), .benchmarks = {"launch.latency"}});
            user.waitUntilIdle();
            const Run& run = *user.workspace().records().back().run;
            QVERIFY(run.results.at(0).value && findDevice(run, run.results[0].device)->host == "alpha");
        }
        WindowDriver again(sandbox);
        again.waitUntilIdle();
        again.press(Qt::Key_F5);
        again.waitUntilIdle();
        QVERIFY(!again.workspace().machines().connecting("alpha"));
        QCOMPARE(again.workspace().machine()->devices.size(), 1U);
        again.clickCell("Devices", rowEndingIn(again, "alpha"));
        again.waitForText("alpha is not connected");
        again.click("Connect");
        again.clickCell("Devices", rowEndingIn(again, " on alpha"));
        again.openMenu("Run");
        WindowDriver::choose("Remove this machine");
        QCOMPARE(again.column("Devices").size(), 1);
        QVERIFY(WindowDriver(sandbox).workspace().machines().machines().empty());
    }

    void aQueuedOrFailedMachineHoldsUpNothing() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox);
        user.waitUntilIdle();
        const QString queued = sandbox.write("slow.queued", "");
        const QString down = sandbox.write("broken.down", "");
        fillIn(user, sandbox, "slow, broken");
        user.click("Add");
        user.waitForText("Connecting to slow");
        user.clickCell("Devices", rowEndingIn(user, "broken"));
        user.waitForText("broken cannot be used");
        const auto boxes = QApplication::allWidgets();
        QVERIFY(std::any_of(boxes.begin(), boxes.end(), [](const QWidget* widget) {
            const auto* box = qobject_cast<const QPlainTextEdit*>(widget);
            return box != nullptr && box->isVisible() && box->toPlainText() == "node is drained";
        }));

        user.workspace().jobs().measure(
            {.devices = user.workspace().checkedDevices(), .benchmarks = {"launch.latency"}});
        user.waitUntilIdle();
        const Run run = *user.workspace().records().back().run;
        QVERIFY(run.results.at(0).value && run.hosts.empty());

        QFile::remove(queued);
        rowEndingIn(user, " on slow");
        QFile::remove(down);
        user.clickCell("Devices", rowEndingIn(user, "broken"));
        user.click("Try again");
        user.waitForText(" on broken");
    }

    void choosesADeviceOnceUnderTwoNames() {
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::Pocl);
        WindowDriver user(sandbox);
        user.waitUntilIdle();
        for (const QString name : {"first", "second"}) {
            fillIn(user, sandbox, name);
            user.click("Add");
            rowEndingIn(user, " on " + name);
        }
        const auto chosenHosts = [&] {
            std::vector<std::string> hosts;
            for (const std::string& id : user.workspace().checkedDevices())
                hosts.push_back(findDevice(*user.workspace().machine(), id)->host);
            return hosts;
        };
        QTRY_COMPARE(chosenHosts(), (std::vector<std::string>{"", "first"}));
        user.clickCell("Devices", rowEndingIn(user, " on first"));
        user.openMenu("Run");
        WindowDriver::choose("Remove this machine");
        QTRY_COMPARE(chosenHosts(), (std::vector<std::string>{"", "second"}));
    }

    void refusesANameThatCouldBeAnOptionAndReadsAFileOfNames() {
        const Sandbox sandbox;
        WindowDriver user(sandbox);
        fillIn(user, sandbox, "one");
        const auto* add = user.find<QPushButton>("Add");
        auto* names = user.find<QPlainTextEdit>("Names");
        QTest::keyClicks(names, " -x");
        QVERIFY2(!add->isEnabled() && user.text().contains("\"-x\""), qPrintable(user.text()));
        names->clear();
        user.click("From a file…");
        user.answerFileDialog(sandbox.write("hosts", "# rack 1\r\none slots=4\r\nn[1-2]:4\r\none\r\n"));
        user.waitForText("3 machines");
        user.click("Whole Slurm nodes");
        QVERIFY(user.find<QLineEdit>("Launcher")->text().startsWith("salloc ") && add->isEnabled());
        user.type("Launcher", launcherIn(sandbox));
        user.click("Add");
        user.waitForText("one has no OpenCL device");
        QCOMPARE(user.workspace().machines().machines().size(), 3U);
    }

    void findsTheSlowDeviceAndTheOddDriverAmong200() {
        const Sandbox sandbox;
        WindowDriver user(sandbox);
        user.workspace().library().addOpened(std::make_shared<const Run>(plantedFleet()), "fleet.json");
        const QStringList machines = user.column("Fleet devices");
        QCOMPARE(machines.size(), 201);
        QCOMPARE(machines.first(2), (QStringList{"gpu117", "gpu42"}));
        QCOMPARE(machines.back(), "gone");
        QCOMPARE(user.column("Fleet devices", 2).at(1), "1.0 (differs)");
        QVERIFY(user.column("Fleet devices", 1).front().startsWith("700 GB/s"));
        user.clickCell("Fleet benchmarks", 0);
        QVERIFY(user.column("Fleet devices", 1).front().contains("TFLOP/s"));

        user.type("Search machines", "gpu150");
        user.clickCell("Fleet devices", 0);
        user.click("Selected device");
        user.click("Figures");
        QVERIFY(user.find<QAbstractItemView>("Results")
                    ->model()
                    ->headerData(0, Qt::Horizontal)
                    .toString()
                    .endsWith("gpu150"));
        user.click("Fleet");
        QTest::keyClick(user.find<QWidget>("Fleet devices"), Qt::Key_Return);
        user.waitForText("Sample GPU on gpu150");
    }

public:
    static void initMain() { prepareForWindows(); }
};

QTEST_MAIN(MachinesWindowTest)

} // namespace machines_window_test

#include "machines_window_test.moc"
