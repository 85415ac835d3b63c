#include "system/sensors/cpu_sensor.h"

#include "system/sensors/sensor_files.h"
#include "text/strings.h"

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

class CpuLoadSensor final : public Sensor {
public:
    CpuLoadSensor(std::filesystem::path root, std::vector<std::size_t> threads, double wanted)
        : root_(std::move(root)), threads_(std::move(threads)), wanted_(wanted) {}

    SensorValues read() override {
        CpuTimes now = cpuTimes(root_, threads_);
        const auto share = othersShareBetween(before_, now, static_cast<double>(threads_.size()), wanted_);
        before_ = std::move(now);
        return {{.othersShare = share}};
    }

private:
    std::filesystem::path root_;
    std::vector<std::size_t> threads_;
    double wanted_;
    CpuTimes before_;
};

class CpuClockSensor final : public Sensor {
public:
    CpuClockSensor(const std::filesystem::path& root, const std::vector<std::size_t>& threads) {
        // Asking a core for its clock may interrupt it, so a few stand for all.
        constexpr std::size_t mostAsked = 8;
        const std::size_t asked = std::min(threads.size(), mostAsked);
        for (std::size_t index = 0; index < asked; ++index) {
            const std::size_t thread = threads[index * threads.size() / asked];
            cores_.push_back(root / "sys/devices/system/cpu" / ("cpu" + std::to_string(thread)));
        }
        highest_ = meanMegahertz("cpufreq/cpuinfo_max_freq");
        for (const std::filesystem::path& chip : entriesStartingWith(root / "sys/class/hwmon", "hwmon")) {
            const std::string name(trimmed(sensorText(chip / "name")));
            if (name == "coretemp" || name == "k10temp" || name == "cpu_thermal")
                packages_.push_back(chip / "temp1_input");
        }
    }

    bool tellsAnything() const { return highest_ || !packages_.empty(); }

    SensorValues read() override {
        Conditions now{.clock = meanMegahertz("cpufreq/scaling_cur_freq"), .highestClock = highest_};
        for (const std::filesystem::path& package : packages_)
            now.temperature = std::max(now.temperature, ifPositive(sensorNumber(package), 1e-3));
        double events = 0;
        for (const std::filesystem::path& core : cores_)
            events += sensorNumber(core / "thermal_throttle/package_throttle_count").value_or(0);
        if (throttleEvents_.next(events) > 0)
            now.throttling.push_back(Throttle::Heat);
        return {now};
    }

    std::chrono::milliseconds period() const override { return std::chrono::milliseconds(100); }

private:
    std::optional<double> meanMegahertz(const char* file) const {
        double kilohertz = 0;
        for (const std::filesystem::path& core : cores_) {
            const auto clock = ifPositive(sensorNumber(core / file));
            if (!clock)
                return std::nullopt;
            kilohertz += *clock / static_cast<double>(cores_.size());
        }
        return ifPositive(kilohertz, 1e-3);
    }

    std::vector<std::filesystem::path> cores_;
    std::vector<std::filesystem::path> packages_;
    std::optional<double> highest_;
    CounterRate throttleEvents_;
};

} // namespace

std::unique_ptr<Sensor> openCpuLoadSensor(const std::filesystem::path& root, const CoreAllowance& cores,
                                          double computeUnits) {
    if (cpuTimes(root, cores.threads).counted <= 0)
        return nullptr;
    return std::make_unique<CpuLoadSensor>(
        root, cores.threads, computeUnits > 0 ? std::min(cores.allowed, computeUnits) : cores.allowed);
}

std::unique_ptr<Sensor> openCpuClockSensor(const std::filesystem::path& root, const CoreAllowance& cores) {
    auto sensor = std::make_unique<CpuClockSensor>(root, cores.threads);
    return sensor->tellsAnything() ? std::move(sensor) : nullptr;
}

} // namespace clgauge
