#include "system/sensors/amdgpu_sensor.h"

#include "system/sensors/sensor_files.h"

#include <algorithm>
#include <cstring>
#include <sstream>

namespace clgauge {
namespace {

// Each line is a level, such as "2: 2526Mhz *".
std::optional<double> highestDpmLevel(const std::filesystem::path& file) {
    std::istringstream lines(sensorText(file));
    unsigned highest = 0;
    unsigned megahertz = 0;
    for (std::string level, rest; lines >> level >> megahertz && std::getline(lines, rest);)
        highest = std::max(highest, megahertz);
    return ifPositive(highest);
}

// gpu_metrics starts with its size, format and revision. Only some of these have indep_throttle_status.
std::uint64_t amdThrottleBits(const std::string& metrics) {
    if (metrics.size() < 4)
        return 0;
    const std::size_t offset = metrics[2] == 1 && metrics[3] == 3                      ? 112
                               : metrics[2] == 2 && metrics[3] >= 2 && metrics[3] <= 4 ? 120
                                                                                       : metrics.size();
    std::uint64_t bits = 0;
    if (offset + sizeof bits <= metrics.size())
        std::memcpy(&bits, metrics.data() + offset, sizeof bits);
    // A field that the chip lacks is all ones.
    return ~bits == 0 ? 0 : bits;
}

class AmdgpuSensor final : public Sensor {
public:
    explicit AmdgpuSensor(const std::filesystem::path& device)
        : device_(device), hwmon_(device), core_(hwmon_.channel("freq", "sclk", "freq1")),
          memory_(hwmon_.channel("freq", "mclk", "freq2")),
          hottest_(hwmon_.channel("temp", "junction", "temp1")),
          critical_(hwmon_.value(hottest_ + "_crit", 1e-3).value_or(100)),
          fixed_{.highestClock = highestDpmLevel(device / "pp_dpm_sclk"),
                 .highestMemoryClock = highestDpmLevel(device / "pp_dpm_mclk"),
                 .powerLimit = hwmon_.value("power1_cap", 1e-6),
                 .defaultPowerLimit = hwmon_.value("power1_cap_default", 1e-6)} {}

    SensorValues read() override {
        SensorValues values{fixed_};
        Conditions& now = values.conditions;
        now.clock = hwmon_.value(core_ + "_input", 1e-6);
        now.memoryClock = hwmon_.value(memory_ + "_input", 1e-6);
        now.power = hwmon_.value("power1_input", 1e-6);
        if (!now.power)
            now.power = hwmon_.value("power1_average", 1e-6);
        now.temperature = hwmon_.value(hottest_ + "_input", 1e-3);
        now.throttling = throttling(now.temperature.value_or(0));
        if (const auto percent = sensorNumber(device_ / "gpu_busy_percent"); percent >= 0 && percent <= 100)
            values.utilisation = *percent / 100;
        const auto total = sensorNumber(device_ / "mem_info_vram_total");
        if (const auto used = sensorNumber(device_ / "mem_info_vram_used"); used && total >= used)
            values.freeMemory = static_cast<std::uint64_t>(*total - *used);
        return values;
    }

    std::chrono::milliseconds period() const override { return std::chrono::milliseconds(20); }

private:
    std::vector<Throttle> throttling(double temperature) const {
        std::uint64_t bits = amdThrottleBits(sensorText(device_ / "gpu_metrics"));
        // RDNA3 sets the hot spot's bit at any temperature.
        if (temperature < critical_ - 5)
            bits &= ~(std::uint64_t{1} << 36U);
        std::vector<Throttle> causes;
        if ((bits & 0xffffU) != 0)
            causes.push_back(Throttle::PowerLimit);
        if (((bits >> 16U) & 0xffffU) != 0)
            causes.push_back(Throttle::Current);
        if (((bits >> 32U) & 0xffffU) != 0)
            causes.push_back(Throttle::Heat);
        return causes;
    }

    std::filesystem::path device_;
    Hwmon hwmon_;
    std::string core_;
    std::string memory_;
    std::string hottest_;
    double critical_;
    Conditions fixed_;
};

} // namespace

std::unique_ptr<Sensor> openAmdgpuSensor(const std::filesystem::path& device) {
    if (entriesStartingWith(device, "hwmon").empty() && !sensorNumber(device / "gpu_busy_percent"))
        return nullptr;
    return std::make_unique<AmdgpuSensor>(device);
}

} // namespace clgauge
