#include "support/linux/fault_checks.h"
#include "system/machine/device_turn.h"
#include "system/sensors/cpu_sensor.h"
#include "system/sensors/device_sensors.h"
#include "system/sensors/gpu_engines_sensor.h"
#include "system/sensors/iokit_sensor.h"
#include "system/sensors/ioreport_sensor.h"
#include "system/sensors/nvml_sensor.h"
#include "system/sensors/sensor_library.h"
#include "system/sensors/sensor_summary.h"

#include <QDir>
#include <QTest>

#include <sys/stat.h>

#include <future>
#include <map>
#include <thread>

namespace sensors_test {

using namespace clgauge;
using namespace clgauge::test;
using namespace std::chrono_literals;

namespace {

const std::string standIns = CLGAUGE_SENSOR_LIBRARIES "/libnvidia-ml.so.1";

using Files = std::map<QString, QByteArray>;

/// A Linux system's folders.
struct System {
    Sandbox sandbox;
    std::filesystem::path root = sandbox.path("system").toStdString();

    void write(const QString& folder, const Files& files) const {
        for (const auto& [name, text] : files)
            sandbox.write("system/" + folder + '/' + name, text + '\n');
    }

    /// `chain` has the addresses from the root port down to the card. Returns the card's folder.
    QString addCard(const QString& chain, const Files& files) const {
        QString folder = "sys/devices/pci0000:00/" + chain;
        write(folder, files);
        QDir(sandbox.path("system")).mkpath("sys/bus/pci/devices");
        QFile::link(sandbox.path("system/" + folder),
                    sandbox.path("system/sys/bus/pci/devices/" + chain.section('/', -1)));
        return folder;
    }

    void addPort(const QString& chain, const char* vendor, const char* speed, const char* width) const {
        addCard(chain, {{"vendor", vendor},
                        {"current_link_speed", speed},
                        {"current_link_width", width},
                        {"max_link_speed", "16.0 GT/s PCIe"},
                        {"max_link_width", "16"}});
    }

    /// What every source of the device tells, between two readings that `meanwhile` lies between.
    SensorHistory read(
        std::uint64_t vendor, const std::string& address,
        const std::function<void()>& meanwhile = [] {}) const {
        const Device device{
            .properties = {
                {"CL_DEVICE_VENDOR_ID", {vendor}},
                {vendor == 0x1002 ? "CL_DEVICE_TOPOLOGY_AMD" : "CL_DEVICE_PCI_BUS_INFO_KHR", {address}}}};
        std::vector<std::unique_ptr<Sensor>> sensors;
        for (const SensorOpener& open : gpuSensors(device, root)) {
            if (auto sensor = open())
                sensors.emplace_back(std::move(sensor))->read();
        }
        meanwhile();
        SensorHistory history;
        for (const auto& sensor : sensors)
            history.push_back({{sensor->read(), {}, 1ms}});
        return history;
    }
};

QByteArray amdMetrics(char format, char revision, qsizetype offset, quint64 throttling) {
    QByteArray table(offset + 8, '\xff');
    table[2] = format;
    table[3] = revision;
    return table.replace(offset, 8, reinterpret_cast<const char*>(&throttling), 8);
}

struct CountingSensor final : Sensor {
    explicit CountingSensor(std::function<void()> made) : each(std::move(made)) {}
    SensorValues read() override {
        each();
        return {{.clock = ++count}};
    }
    std::chrono::milliseconds period() const override { return 0ms; }

    std::function<void()> each;
    double count = 0;
};

} // namespace

class SensorsTest : public QObject {
    Q_OBJECT

private slots:
    void readsNvml() {
        const System system;
        system.sandbox.enter();
        system.write("nvml", {{"clock", "1410"},
                              {"max-clock", "1980"},
                              {"memory-clock", "2619"},
                              {"power", "249000"},
                              {"power-limit", "250000"},
                              {"default-power-limit", "700000"},
                              {"temperature", "61"},
                              {"reasons", "0x4"},
                              {"generation", "4"},
                              {"width", "4"},
                              {"max-generation", "5"},
                              {"max-width", "16"},
                              {"utilisation", "37"},
                              {"free-memory", "80000000000"}});
        QVERIFY(!openNvmlSensor(standIns, "0000:00:07.0"));
        QVERIFY(!openNvmlSensor("libabsent.so", "0000:00:06.0"));
        const auto sensor = openNvmlSensor(standIns, "0000:00:06.0");
        const SensorValues values = sensor->read();
        QVERIFY(values.conditions == (Conditions{.clock = 1410,
                                                 .highestClock = 1980,
                                                 .memoryClock = 2619,
                                                 .power = 249,
                                                 .powerLimit = 250,
                                                 .defaultPowerLimit = 700,
                                                 .temperature = 61,
                                                 .throttling = {Throttle::PowerLimit},
                                                 .link = PcieLink{4, 4},
                                                 .bestLink = PcieLink{5, 16}}));
        QCOMPARE(values.utilisation.value(), 0.37);
        QCOMPARE(values.freeMemory.value(), 80'000'000'000U);

        system.write("nvml", {{"field-186", "301000"}});
        QCOMPARE(sensor->read().conditions.power.value(), 301.0);
        const std::map<QByteArray, std::vector<Throttle>> reasons{{"0x1", {}},
                                                                  {"0x2", {Throttle::ClockSetting}},
                                                                  {"0x8", {Throttle::Other}},
                                                                  {"0x20", {Throttle::Heat}},
                                                                  {"0x48", {Throttle::Heat}},
                                                                  {"0x88", {Throttle::PowerBrake}}};
        for (const auto& [bits, causes] : reasons) {
            system.write("nvml", {{"reasons", bits}});
            QVERIFY2(sensor->read().conditions.throttling == causes, bits);
        }
    }

    void readsAmdgpu() {
        const System system;
        const QString card =
            system.addCard("0001:03:00.0", {{"vendor", "0x1002"},
                                            {"gpu_busy_percent", "12"},
                                            {"mem_info_vram_total", "1000"},
                                            {"mem_info_vram_used", "300"},
                                            {"pp_dpm_sclk", "S: 19Mhz\n0: 500Mhz\n1: 2310Mhz *\n2: 2526Mhz"},
                                            {"pp_dpm_mclk", "0: 96Mhz\n1: 1249Mhz *"},
                                            {"hwmon/hwmon3/freq1_input", "2310000000"},
                                            {"hwmon/hwmon3/freq2_input", "1249000000"},
                                            {"hwmon/hwmon3/power1_average", "327000000"},
                                            {"hwmon/hwmon3/power1_cap", "327000000"},
                                            {"hwmon/hwmon3/temp1_input", "55000"},
                                            {"hwmon/hwmon3/temp1_label", "edge"},
                                            {"hwmon/hwmon3/temp2_input", "78000"},
                                            {"hwmon/hwmon3/temp2_label", "junction"},
                                            {"hwmon/hwmon3/temp2_crit", "110000"},
                                            {"gpu_metrics", amdMetrics(1, 3, 112, (1ULL << 36U) | 1U)}});
        system.addCard("0000:03:00.0", {{"vendor", "0x8086"}});
        const SensorHistory history = system.read(0x1002, "03:00.0");
        QVERIFY(conditionsIn(history) == (Conditions{.clock = 2310,
                                                     .highestClock = 2526,
                                                     .memoryClock = 1249,
                                                     .highestMemoryClock = 1249,
                                                     .power = 327,
                                                     .powerLimit = 327,
                                                     .temperature = 78,
                                                     .throttling = {Throttle::PowerLimit}}));
        QCOMPARE(utilisationIn(history).value(), 0.12);
        QCOMPARE(freeMemoryIn(history).value(), 700U);

        const auto throttling = [&](const QByteArray& metrics) {
            system.write(card, {{"gpu_metrics", metrics}, {"hwmon/hwmon3/temp2_input", "109000"}});
            return conditionsIn(system.read(0x1002, "03:00.0")).throttling;
        };
        QVERIFY(throttling(amdMetrics(1, 3, 112, 1ULL << 36U)) == std::vector{Throttle::Heat});
        QVERIFY(throttling(amdMetrics(2, 2, 120, 1U << 16U)) == std::vector{Throttle::Current});
        QVERIFY(throttling(amdMetrics(1, 3, 112, ~0ULL)).empty());
        QVERIFY(throttling(amdMetrics(3, 0, 112, 1)).empty());
        QVERIFY(throttling(amdMetrics(1, 3, 112, 1).first(60)).empty());

        // Without a domain, nothing tells two such cards apart.
        system.addCard("0002:03:00.0", {{"vendor", "0x1002"}, {"gpu_busy_percent", "99"}});
        QVERIFY(system.read(0x1002, "03:00.0").empty());
    }

    void readsIntel_data() {
        QTest::addColumn<QString>("names");
        QTest::newRow("i915")
            << "drm/card1/gt/gt0/rps_act_freq_mhz drm/card1/gt/gt0/rps_RP0_freq_mhz "
               "drm/card1/gt/gt0/throttle_reason_status drm/card1/gt/gt0/throttle_reason_pl1";
        QTest::newRow("older i915")
            << "drm/card0/gt_act_freq_mhz drm/card0/gt_RP0_freq_mhz "
               "drm/card0/gt/gt0/throttle_reason_status drm/card0/gt/gt0/throttle_reason_pl2";
        QTest::newRow("xe")
            << "tile0/gt0/freq0/act_freq tile0/gt0/freq0/rp0_freq tile0/gt0/freq0/throttle/status "
               "tile0/gt0/freq0/throttle/reason_pl4";
    }

    void readsIntel() {
        QFETCH(QString, names);
        const QStringList name = names.split(' ');
        const System system;
        const QString card = system.addCard("0000:03:00.0", {{name[0], "2100"},
                                                             {name[1], "2400"},
                                                             {name[2], "1"},
                                                             {name[3], "1"},
                                                             {"hwmon/hwmon2/energy2_label", "pkg"},
                                                             {"hwmon/hwmon2/energy2_input", "5000000"},
                                                             {"hwmon/hwmon2/power1_max", "190000000"},
                                                             {"hwmon/hwmon2/temp2_label", "pkg"},
                                                             {"hwmon/hwmon2/temp2_input", "66000"}});
        const auto start = SensorClock::now();
        Conditions found = conditionsIn(system.read(0x8086, "0000:03:00.0", [&] {
            system.write(card, {{"hwmon/hwmon2/energy2_input", "7000000"}});
            std::this_thread::sleep_for(20ms);
        }));
        // Two joules, in at least that sleep.
        const double watts = std::exchange(found.power, {}).value();
        QVERIFY(watts <= 100 &&
                watts * std::chrono::duration<double>(SensorClock::now() - start).count() >= 1.99);
        QVERIFY(found == (Conditions{.clock = 2100,
                                     .highestClock = 2400,
                                     .powerLimit = 190,
                                     .temperature = 66,
                                     .throttling = {Throttle::PowerLimit}}));
    }

    void leavesOutWhatIsMissingOrNonsense() {
        const System system;
        QVERIFY(conditionsIn(system.read(0x8086, "0000:03:00.0")) == Conditions{});
        system.addCard("0000:03:00.0", {{"vendor", "0x1002"},
                                        {"gpu_busy_percent", "65535"},
                                        {"pp_dpm_sclk", "\xff:"},
                                        {"hwmon/hwmon0/freq1_input", ""},
                                        {"hwmon/hwmon0/power1_input/folder", "1"},
                                        {"hwmon/hwmon0/temp1_input", "N/A"},
                                        {"current_link_speed", "Unknown"},
                                        {"current_link_width", "255"}});
        const SensorHistory history = system.read(0x1002, "03:00.0");
        QVERIFY(conditionsIn(history) == Conditions{} && !utilisationIn(history));
    }

    void findsTheNarrowestLinkOutsideTheCard() {
        const System system;
        const auto link = [&](const char* address) { return conditionsIn(system.read(0x8086, address)); };
        // An Arc in a slot of four lanes.
        system.addPort("0000:00:01.0", "0x8086", "8.0 GT/s PCIe", "4");
        system.addPort("0000:00:01.0/0000:01:00.0", "0x8086", "8.0 GT/s PCIe", "4");
        system.addPort("0000:00:01.0/0000:01:00.0/0000:02:01.0", "0x8086", "2.5 GT/s PCIe", "1");
        system.addPort("0000:00:01.0/0000:01:00.0/0000:02:01.0/0000:03:00.0", "0x8086", "2.5 GT/s PCIe", "1");
        QVERIFY(link("0000:03:00.0") == (Conditions{.link = PcieLink{3, 4}, .bestLink = PcieLink{4, 16}}));
        // Behind a switch of the board's, which has the narrower link.
        system.addPort("0000:00:02.0", "0x1022", "16.0 GT/s PCIe", "8");
        system.addPort("0000:00:02.0/0000:04:00.0", "0x10b5", "16.0 GT/s PCIe", "8");
        system.addPort("0000:00:02.0/0000:04:00.0/0000:05:00.0", "0x10b5", "16.0 GT/s PCIe", "16");
        system.addPort("0000:00:02.0/0000:04:00.0/0000:05:00.0/0000:06:00.0", "0x8086", "16.0 GT/s PCIe",
                       "16");
        QVERIFY(link("0000:06:00.0").link == (PcieLink{4, 8}));
        // A virtual machine's root port is made up.
        system.addPort("0000:00:03.0", "0x1b36", "2.5 GT/s PCIe", "1");
        system.addPort("0000:00:03.0/0000:07:00.0", "0x8086", "16.0 GT/s PCIe", "16");
        QVERIFY(link("0000:07:00.0").link == (PcieLink{4, 16}));
    }

    void countsOnlyOtherClientsOfThatGpu() {
        const System system;
        const auto client = [&](qint64 process, int descriptor, const char* address, int id, int cycles,
                                int all) {
            const QString folder = QString("proc/%1").arg(process);
            system.write(
                folder, {{QString("fdinfo/%1").arg(descriptor),
                          QString("drm-driver:\txe\ndrm-client-id:\t%1\ndrm-pdev:\t%2\ndrm-cycles-ccs:\t%3\n"
                                  "drm-total-cycles-ccs:\t%4\ndrm-cycles-vcs:\t%4\ndrm-total-cycles-vcs:\t%4")
                              .arg(id)
                              .arg(address)
                              .arg(cycles)
                              .arg(all)
                              .toUtf8()}});
            const std::filesystem::path links = system.root / folder.toStdString() / "fd";
            std::error_code exists;
            create_directories(links);
            create_symlink("/dev/dri/renderD128", links / std::to_string(descriptor), exists);
        };
        const auto clients = [&](int step) {
            const qint64 self = QCoreApplication::applicationPid();
            client(self, 3, "0000:03:00.0", 1, 500 * step, 1000 * step);
            client(self + 1, 3, "0000:03:00.0", 2, 300 * step, 1000 * step);
            client(self + 1, 4, "0000:03:00.0", 2, 300 * step, 1000 * step);
            client(self + 2, 3, "0000:03:00.0", 3, 100 * step, 1000 * step);
            client(self + 3, 3, "0000:00:02.0", 4, 900 * step, 1000 * step);
        };
        clients(1);
        QCOMPARE(othersShareIn(system.read(0x8086, "0000:03:00.0", [&] { clients(2); })).value(), 0.4);
    }

    void readsWindows() {
        const AdapterLuid luid = adapterAt(standIns, {3, 0, 0}).value();
        QVERIFY(!adapterAt(standIns, {5, 0, 0}) && !openD3dkmtSensor(standIns, {1, 0}));
        QVERIFY(conditionsIn({{{openD3dkmtSensor(standIns, luid)->read()}}}) ==
                (Conditions{.clock = 2310,
                            .highestClock = 2500,
                            .memoryClock = 1250,
                            .powerShare = 0.875,
                            .temperature = 64.5}));
        const auto engines = openGpuEnginesSensor(standIns, luid);
        QVERIFY(!engines->read().conditions.othersShare);
        QCOMPARE(engines->read().conditions.othersShare.value(), 0.35);
    }

    void readsMacOs() {
        QVERIFY(!openIoKitSensor("libabsent.so") && !openIoReportSensor(standIns, "libabsent.so"));
        QCOMPARE(openIoKitSensor(standIns)->read().utilisation.value(), 0.42);
        auto reports = openIoReportSensor(standIns, standIns);
        const auto start = SensorClock::now();
        QVERIFY(!reports->read().conditions.clock);
        std::this_thread::sleep_for(10ms);
        const Conditions found = reports->read().conditions;
        QCOMPARE(found.clock.value(), 0.25 * 396 + 0.75 * 1278);
        QCOMPARE(found.highestClock.value(), 1278.0);
        QVERIFY(found.power <= 0.2 &&
                found.power >= 0.002 / std::chrono::duration<double>(SensorClock::now() - start).count());
        reports.reset();
        int (*alive)() = nullptr;
        QVERIFY(SensorLibrary(standIns).bind(alive, "appleObjectsAlive"));
        QCOMPARE(alive(), 0);
    }

    void readsTheProcessor() {
        const System system;
        system.write("",
                     {{"sys/devices/system/cpu/online", "0-4093,5000"},
                      {"proc/self/cgroup", "0::/job"},
                      {"sys/fs/cgroup/job/cpu.max", "50000 100000"},
                      {"proc/stat",
                       "cpu  9 9 9 9 9 9 9 9\ncpu0 1 1 1 1 1 1 1 1\ncpu1 100 0 0 200 50 0 0 30 0 0\nintr 5"},
                      {"sys/devices/system/cpu/cpu1/cpufreq/scaling_cur_freq", "3100000"},
                      {"sys/devices/system/cpu/cpu1/cpufreq/cpuinfo_max_freq", "4200000"},
                      {"sys/class/hwmon/hwmon0/name", "nvme"},
                      {"sys/class/hwmon/hwmon0/temp1_input", "99000"},
                      {"sys/class/hwmon/hwmon1/name", "k10temp"},
                      {"sys/class/hwmon/hwmon1/temp1_input", "71500"}});
        const CoreAllowance cores = coreAllowance(system.root);
        QVERIFY(cores.allowed == 0.5 && cores.online == 4095);
        const CpuTimes times = cpuTimes(system.root, {1});
        QCOMPARE(times.counted, 3.8);
        QCOMPARE(times.idle, 2.5);
        QCOMPARE(times.stolen, 0.3);
        const auto clocks = openCpuClockSensor(system.root, {.threads = {1}});
        QVERIFY(clocks->read().conditions ==
                (Conditions{.clock = 3100, .highestClock = 4200, .temperature = 71.5}));
        system.write("sys/devices/system/cpu/cpu1", {{"thermal_throttle/package_throttle_count", "3"}});
        QVERIFY(clocks->read().conditions.throttling == std::vector{Throttle::Heat});
    }

    void tellsOthersLoadOfTheProcessorFromOurs() {
        const CpuTimes before{.clock = 10, .counted = 100, .ours = {{1, 5}, {2, 70}}};
        // One second of four cores.
        const auto share = [&](double idle, double stolen, double ours, double wanted = 4) {
            return 1 +
                   othersShareBetween(before, {11, 104, idle, stolen, {{1, 4.5 + ours}, {3, 0.5}}}, 4, wanted)
                       .value();
        };
        QCOMPARE(share(0, 0, 4), 1.0);
        QCOMPARE(share(3, 0, 1), 1.0);
        QCOMPARE(share(0, 0, 3), 1.25);
        QCOMPARE(share(0, 2, 4), 1.5);
        // Under a quota of two cores, the other two are there for the taking.
        QCOMPARE(share(0, 0, 2, 2), 1.0);
        QCOMPARE(share(0, 0, 1, 2), 1.5);
        QVERIFY(!othersShareBetween(before, {.clock = 11, .counted = 100}, 4, 4));
    }

    void sumsUpALongRun() {
        const SensorClock::time_point start;
        SensorHistory history(1);
        for (int tick = 0; tick <= 10'000; ++tick) {
            const bool hot = tick > 7000;
            history[0].push_back(
                {{{.clock = hot ? 1500 : 1980,
                   .power = hot ? 400 : 500,
                   .temperature = 40 + tick / 200,
                   .throttling = hot ? std::vector{Throttle::Heat}
                                     : std::vector<Throttle>(tick == 5 ? 1 : 0, Throttle::PowerLimit),
                   .link = PcieLink{tick < 6000 ? 1U : 4U, 16}}},
                 start + tick * 10ms});
        }
        QVERIFY(conditionsIn(history) == (Conditions{.clock = 1980,
                                                     .power = 500,
                                                     .temperature = 90,
                                                     .throttling = {Throttle::Heat},
                                                     .link = PcieLink{4, 16}}));
        QCOMPARE(energyIn(history, start, start + 100s).value(), 70.0 * 500 + 30 * 400);
        // The sensor fell silent halfway.
        QVERIFY(!energyIn(history, start, start + 200s));
        const std::vector<SensorReading> series = seriesIn(history, start, start + 100s);
        QVERIFY(series.size() > 200 && series.size() <= 401);
        QVERIFY(series.front().clock == 1980 && series.back().clock == 1500 && series.back().time == 100s);
    }

    void goesOnBesideSensorsThatHang() {
        std::promise<void> release;
        const auto hang = [released = release.get_future().share()] { released.wait(); };
        const auto start = SensorClock::now();
        SensorLog log({[=]() -> std::unique_ptr<Sensor> {
                           hang();
                           return nullptr;
                       },
                       [=] { return std::make_unique<CountingSensor>(hang); },
                       []() -> std::unique_ptr<Sensor> { throw std::runtime_error("broken"); },
                       [] { return std::make_unique<CountingSensor>([] {}); }});
        const auto all = [&] {
            log.catchUp(SensorClock::now());
            return log.between(start, SensorClock::now());
        };
        QTRY_VERIFY_WITH_TIMEOUT(conditionsIn(all()).clock > 6000, 120'000);
        const SensorHistory history = all();
        QVERIFY(history[0].empty() && history[1].empty() && history[2].empty());
        QVERIFY(history[3].size() <= 4096 && history[3].front().conditions.clock == 1);
    }

    void givesEachDeviceToOneAtATime() {
        const System system;
        const mode_t usual = umask(077);
        std::optional<DeviceTurn> first(std::in_place, system.root, "card");
        umask(usual);
        const DeviceTurn second(system.root, "card");
        QVERIFY(first->tryToTake() && !second.tryToTake());
        QVERIFY(QDir(system.sandbox.path("system/tmp"))
                    .entryInfoList(QDir::Files)
                    .at(0)
                    .permission(QFile::ReadOther));
        QVERIFY(DeviceTurn(system.root, "other card").tryToTake());
        QVERIFY(DeviceTurn(system.root / "absent", "card").tryToTake());
        first.reset();
        QVERIFY(second.tryToTake());
    }
};

QTEST_GUILESS_MAIN(SensorsTest)

} // namespace sensors_test

#include "sensors_test.moc"
