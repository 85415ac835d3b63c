// Other vendors' GPUs, as their owners see them: through the fake driver's profiles, and through Intel's real
// driver in its mode without hardware.

#include "analysis/compare/comparison.h"
#include "analysis/fleet/fleet.h"
#include "model/device_name.h"
#include "model/json/run_json.h"
#include "support/sample_runs.h"
#include "support/sandbox.h"
#include "text/digest.h"

#include <QTest>

#include <memory>
#include <string>
#include <vector>

namespace vendors_test {

using namespace clgauge;
using namespace clgauge::test;

namespace {

Run inspectedWith(const QString& script) {
    Sandbox sandbox;
    sandbox.addFakeDriver(script);
    return sandbox.run({"info", "--json"}).document();
}

QString failedQueries(const Device& device) {
    QString failed;
    for (const auto& [name, property] : device.properties) {
        if (!property.error.empty())
            failed += QString::fromStdString(name + ": " + property.error + "\n");
    }
    return failed;
}

struct Card {
    std::string board;
    std::uint64_t units = 48;
    double bandwidth = 900;
};

/// Cards of one instruction set, each on a host of its own, opened from a file that names them by that set.
Run releasedRunOf(const std::vector<Card>& cards, const std::string& hosts = "n") {
    Run run = listedRun();
    const Device model = *findDevice(run, gpuId);
    run.plan.emplace();
    for (const Card& card : cards) {
        Device& device = run.devices.emplace_back(model);
        device.id = device.host = hosts + std::to_string(run.hosts.size());
        device.name = "gfx1100";
        device.properties["CL_DEVICE_NAME"] = {device.name};
        device.properties["CL_DEVICE_BOARD_NAME_AMD"] = {card.board};
        device.properties["CL_DEVICE_MAX_COMPUTE_UNITS"] = {card.units};
        run.hosts.push_back({device.host});
        run.plan->devices.push_back(device.id);
        run.results.push_back(sampleResult(run, device.id, "memory.read", card.bandwidth));
    }
    return runFromJson(toJson(run));
}

} // namespace

class VendorsTest : public QObject {
    Q_OBJECT

private slots:
    void inspectsWithoutAnError_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("radeon-7900xtx") << "AMD Radeon RX 7900 XTX";
        QTest::newRow("mi300x") << "AMD Instinct MI300X";
        QTest::newRow("arc-b580") << "Intel(R) Arc(TM) B580 Graphics";
        QTest::newRow("intel-iris-xe") << "Intel(R) Iris(R) Xe Graphics";
        QTest::newRow("apple-m4-pro") << "Apple M4 Pro";
        QTest::newRow("geforce") << "NVIDIA GeForce RTX 4090";
    }

    void inspectsWithoutAnError() {
        QFETCH(const QString, name);
        const Run run = inspectedWith(QString("use ") + QTest::currentDataTag());
        QCOMPARE(run.devices.at(0).name, name.toStdString());
        QCOMPARE(failedQueries(run.devices.at(0)), "");
        QVERIFY(run.findings.empty());
    }

    void keepsTheChipWhereTheBoardSaysLittle_data() {
        QTest::addColumn<QString>("board");
        QTest::addColumn<QString>("name");
        QTest::newRow("no name") << ""
                                 << "gfx90c:xnack-";
        QTest::newRow("a PCI id") << "Device 1638"
                                  << "gfx90c:xnack-";
        QTest::newRow("a family") << "AMD Radeon(TM) Graphics"
                                  << "AMD Radeon(TM) Graphics (gfx90c)";
        QTest::newRow("a model") << "AMD Radeon 780M Graphics"
                                 << "AMD Radeon 780M Graphics";
    }

    void keepsTheChipWhereTheBoardSaysLittle() {
        QFETCH(const QString, board);
        QFETCH(const QString, name);
        const Properties answers{{"CL_DEVICE_NAME", {std::string("gfx90c:xnack-")}},
                                 {"CL_DEVICE_BOARD_NAME_AMD", {board.toStdString()}}};
        QCOMPARE(ownersName(answers), name.toStdString());
    }

    void makesTheIdOfACardWithoutAnAddressFromItsChip() {
        const Run run =
            inspectedWith("use radeon-7900xtx\non clGetDeviceInfo about CL_DEVICE_TOPOLOGY_AMD: fail -30");
        QCOMPARE(run.devices.at(0).id, digestOf("\nAMD Accelerated Parallel Processing\ngfx1100\n0"));
    }

    void choosesARadeonByEitherName() {
        Sandbox sandbox;
        sandbox.addFakeDriver("use mi300x\nuse radeon-7900xtx");
        for (const auto& [word, title] :
             {std::pair("gfx1100", "RX 7900 XTX"), {"7900 xtx", "RX 7900 XTX"}, {"gfx942", "MI300X"}}) {
            const Outcome outcome = sandbox.run({"info", word, "--filter", "board name"});
            QVERIFY2(outcome.output.contains(title), qPrintable(outcome.messages));
            QVERIFY(outcome.output.contains("MI300X") != outcome.output.contains("RX 7900 XTX"));
        }
    }

    void readsTheListsThatAmdMiscounts() {
        const Properties answers =
            inspectedWith("use mi300x\nCL_DEVICE_NUM_P2P_DEVICES_AMD 3\nCL_DEVICE_P2P_DEVICES_AMD 16 32 48\n"
                          "CL_DEVICE_GLOBAL_FREE_MEMORY_AMD 2048 1024")
                .devices.at(0)
                .properties;
        QCOMPARE(numbersOf(answers, "CL_DEVICE_GLOBAL_FREE_MEMORY_AMD"),
                 (std::vector<std::uint64_t>{2048, 1024}));
        QCOMPARE(numbersOf(answers, "CL_DEVICE_P2P_DEVICES_AMD"), (std::vector<std::uint64_t>{16, 32, 48}));
    }

    void doubtsRusticlsLocalMemoryOnAGpu() {
        NEEDS_DRIVER(RealDriver::Rusticl);
        for (const bool gpu : {false, true}) {
            Sandbox sandbox;
            sandbox.addDriver(RealDriver::Rusticl);
            sandbox.setVariable("RUSTICL_DEVICE_TYPE", gpu ? "gpu" : "cpu");
            const Properties answers = sandbox.run({"devices", "--json"}).document().devices.at(0).properties;
            QCOMPARE(answers.at("CL_DEVICE_LOCAL_MEM_TYPE").text, "CL_GLOBAL");
            QCOMPARE(answers.at("CL_DEVICE_LOCAL_MEM_TYPE").warning.empty(), !gpu);
        }
    }

    void rereadsTheAnswersOfAReleasedRun() {
        Run run = releasedRunOf({{"AMD Radeon RX 7900 XTX"}});
        QCOMPARE(run.devices.back().name, "AMD Radeon RX 7900 XTX");
        QCOMPARE(textOf(run.devices.back().properties, "CL_DEVICE_NAME"), "gfx1100");
        QVERIFY(runFromJson(toJson(run)) == run);

        run.devices.front().properties["CL_DEVICE_IP_VERSION_INTEL"] = {std::uint64_t{0x30DC008}, "12.220.8"};
        QCOMPARE(runFromJson(toJson(run)).devices.front().properties.at("CL_DEVICE_IP_VERSION_INTEL").text,
                 "12.55.8");
    }

    void pairsCardsByTheirBoards() {
        const Run earlier = releasedRunOf({{"Radeon RX 7900 XT"}, {"Radeon RX 7900 XTX"}});
        const Run later = releasedRunOf({{"AMD Radeon RX 7900 XTX"}}, "m");
        const std::vector<Source> sources{sourceOf(std::make_shared<const Run>(earlier)),
                                          sourceOf(std::make_shared<const Run>(later))};
        QCOMPARE(compare(sources, everyDevice(sources)).columns.at(2).against, 1U);
    }

    void groupsAFleetByBoardAndComputeUnits() {
        const Card fast{"AMD Radeon RX 7900 XTX"};
        const Card whole{"AMD Radeon Graphics", 8, 90};
        const Fleet fleet = fleetOf(releasedRunOf({fast,
                                                   fast,
                                                   fast,
                                                   fast,
                                                   {"Radeon RX 7900 XTX"},
                                                   {"AMD Radeon RX 7900 GRE", 40, 500},
                                                   whole,
                                                   whole,
                                                   {"AMD Radeon Graphics", 6, 60}}));
        QStringList groups;
        for (const FleetGroup& group : fleet.groups) {
            groups << QString("%1 x %2").arg(group.members.size()).arg(group.model.c_str());
            QCOMPARE(group.rows.at(0).outliers, "");
        }
        QCOMPARE(groups, (QStringList{"5 x AMD Radeon RX 7900 XTX",
                                      "2 x AMD Radeon Graphics (gfx1100) with 8 compute units",
                                      "1 x AMD Radeon RX 7900 GRE",
                                      "1 x AMD Radeon Graphics (gfx1100) with 6 compute units"}));
    }

    void inspectsThroughIntelsDriver_data() {
        QTest::addColumn<QString>("ip");
        QTest::addColumn<bool>("integrated");
        QTest::newRow("skl") << "9.0.0" << true;
        QTest::newRow("tgllp") << "12.0.0" << true;
        QTest::newRow("dg2") << "12.7.1" << false;
    }

    void inspectsThroughIntelsDriver() {
        NEEDS_DRIVER(RealDriver::IntelGpu);
        QFETCH(const QString, ip);
        QFETCH(const bool, integrated);
        Sandbox sandbox;
        sandbox.addDriver(RealDriver::IntelGpu);
        sandbox.setVariable("ProductFamilyOverride", QTest::currentDataTag());
        const Outcome listed = sandbox.run({"devices"});
        QCOMPARE(listed.status, 0);
        QVERIFY2(listed.output.contains("Intel(R) "), qPrintable(listed.output + listed.messages));

        const Run run = sandbox.run({"info", "--json"}).document();
        const Device& device = run.devices.at(0);
        QVERIFY(run.findings.empty());
        QCOMPARE(failedQueries(device), "");
        QCOMPARE(device.properties.at("CL_DEVICE_IP_VERSION_INTEL").text, ip.toStdString());
        QCOMPARE(flagOf(device.properties, "CL_DEVICE_HOST_UNIFIED_MEMORY"), integrated);
        QVERIFY2(device.kernel, device.kernelProblem.c_str());
        QVERIFY(device.kernel->preferredMultiple >= 8);
    }
};

QTEST_GUILESS_MAIN(VendorsTest)

} // namespace vendors_test

#include "vendors_test.moc"
