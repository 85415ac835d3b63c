#include "system/sensors/intel_sensor.h"

#include "system/sensors/sensor_files.h"
#include "text/lists.h"

#include <array>
#include <utility>

namespace clgauge {
namespace {

/// The two drivers tell the same things under other names.
struct IntelFiles {
    std::filesystem::path clock;
    std::filesystem::path highestClock;
    std::filesystem::path allowedClock;
    std::filesystem::path throttled;
    std::filesystem::path reasons; ///< A folder.
    std::string reasonPrefix;
};

std::vector<IntelFiles> intelLayouts(const std::filesystem::path& device) {
    const std::filesystem::path xe = device / "tile0/gt0/freq0";
    std::vector<IntelFiles> layouts{{xe / "act_freq", xe / "rp0_freq", xe / "max_freq",
                                     xe / "throttle/status", xe / "throttle", "reason_"}};
    for (const std::filesystem::path& card : entriesStartingWith(device / "drm", "card")) {
        const std::filesystem::path gt = card / "gt/gt0";
        layouts.push_back({gt / "rps_act_freq_mhz", gt / "rps_RP0_freq_mhz", gt / "rps_max_freq_mhz",
                           gt / "throttle_reason_status", gt, "throttle_reason_"});
        layouts.push_back({card / "gt_act_freq_mhz", card / "gt_RP0_freq_mhz", card / "gt_max_freq_mhz",
                           gt / "throttle_reason_status", gt, "throttle_reason_"});
    }
    return layouts;
}

constexpr auto intelReasons = std::to_array<std::pair<const char*, Throttle>>({
    {"pl1", Throttle::PowerLimit},
    {"pl2", Throttle::PowerLimit},
    {"pl4", Throttle::PowerLimit},
    {"thermal", Throttle::Heat},
    {"prochot", Throttle::Heat},
    {"ratl", Throttle::Heat},
    {"vr_thermalert", Throttle::Heat},
    {"vr_tdc", Throttle::Current},
});

class IntelSensor final : public Sensor {
public:
    IntelSensor(const std::filesystem::path& device, IntelFiles files)
        : files_(std::move(files)), hwmon_(device),
          energy_(hwmon_.channel("energy", "card", hwmon_.channel("energy", "pkg", "energy1"))),
          temperature_(hwmon_.channel("temp", "pkg", "temp1")),
          allowedClock_(ifPositive(sensorNumber(files_.allowedClock))) {
        const std::string power = hwmon_.channel("power", "card", hwmon_.channel("power", "pkg", "power1"));
        fixed_ = {.highestClock = ifPositive(sensorNumber(files_.highestClock)),
                  .powerLimit = hwmon_.value(power + "_max", 1e-6),
                  .defaultPowerLimit = hwmon_.value(power + "_rated_max", 1e-6)};
    }

    SensorValues read() override {
        SensorValues values{fixed_};
        Conditions& now = values.conditions;
        now.clock = ifPositive(sensorNumber(files_.clock));
        now.power = ifPositive(watts_.next(hwmon_.value(energy_ + "_input", 1e-6)));
        now.temperature = hwmon_.value(temperature_ + "_input", 1e-3);
        if (sensorNumber(files_.throttled) > 0) {
            for (const auto& [reason, cause] : intelReasons) {
                if (sensorNumber(files_.reasons / (files_.reasonPrefix + reason)) > 0)
                    addOnce(now.throttling, cause);
            }
            if (now.throttling.empty())
                now.throttling.push_back(Throttle::Other);
        }
        if (allowedClock_ && now.clock >= allowedClock_ && now.clock < now.highestClock)
            now.throttling.push_back(Throttle::ClockSetting);
        return values;
    }

    std::chrono::milliseconds period() const override { return std::chrono::milliseconds(20); }

private:
    IntelFiles files_;
    Hwmon hwmon_;
    std::string energy_;
    std::string temperature_;
    std::optional<double> allowedClock_;
    Conditions fixed_;
    CounterRate watts_;
};

} // namespace

std::unique_ptr<Sensor> openIntelSensor(const std::filesystem::path& device) {
    for (const IntelFiles& files : intelLayouts(device)) {
        if (sensorNumber(files.clock))
            return std::make_unique<IntelSensor>(device, files);
    }
    return nullptr;
}

} // namespace clgauge
