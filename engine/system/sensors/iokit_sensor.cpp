#include "system/sensors/iokit_sensor.h"

#include "system/sensors/apple_registry.h"

namespace clgauge {
namespace {

class IoKitSensor final : public Sensor {
public:
    IoKitSensor(const AppleRegistry& registry, std::uint32_t service)
        : registry_(registry), service_(service) {}

    SensorValues read() override {
        const AppleObject statistics = registry_.property(service_, "PerformanceStatistics");
        const auto number = [&](const char* key) {
            return registry_.numberIn(registry_.member(statistics.get(), key));
        };
        // Only AMD's drivers give these four.
        SensorValues values{{.clock = ifPositive(number("Core Clock(MHz)")),
                             .memoryClock = ifPositive(number("Memory Clock(MHz)")),
                             .power = ifPositive(number("Total Power(W)")),
                             .temperature = ifPositive(number("Temperature(C)"))}};
        if (const auto percent = number("Device Utilization %"))
            values.utilisation = *percent / 100;
        return values;
    }

private:
    AppleRegistry registry_;
    std::uint32_t service_;
};

} // namespace

std::unique_ptr<Sensor> openIoKitSensor(const std::string& library) {
    const AppleRegistry registry(library);
    if (!registry.loaded())
        return nullptr;
    const std::vector<std::uint32_t> gpus = registry.services("IOAccelerator");
    return gpus.size() == 1 ? std::make_unique<IoKitSensor>(registry, gpus.front()) : nullptr;
}

} // namespace clgauge
