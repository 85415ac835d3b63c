#include "system/sensors/nvml_sensor.h"

#include "system/sensors/nvml_api.h"
#include "system/sensors/sensor_library.h"

namespace clgauge {
namespace {

std::vector<Throttle> nvmlThrottling(unsigned long long reasons, const Conditions& now) {
    std::vector<Throttle> causes;
    if ((reasons & nvmlClocksThrottleReasonSwPowerCap) != 0)
        causes.push_back(Throttle::PowerLimit);
    if ((reasons & (nvmlClocksThrottleReasonSwThermalSlowdown | nvmlClocksThrottleReasonHwThermalSlowdown)) !=
        0)
        causes.push_back(Throttle::Heat);
    if ((reasons & nvmlClocksThrottleReasonHwPowerBrakeSlowdown) != 0)
        causes.push_back(Throttle::PowerBrake);
    // Both heat and the brake set this bit too.
    if ((reasons & nvmlClocksThrottleReasonHwSlowdown) != 0 && causes.empty())
        causes.push_back(Throttle::Other);
    // This one is also set where the chosen clock is the highest.
    if ((reasons & nvmlClocksThrottleReasonApplicationsClocksSetting) != 0 && now.clock < now.highestClock)
        causes.push_back(Throttle::ClockSetting);
    return causes;
}

class NvmlSensor final : public Sensor {
public:
    NvmlSensor(const SensorLibrary& library, nvmlDevice_t device) : library_(library), device_(device) {
        Conditions& fixed = latest_.conditions;
        fixed.highestClock = positive("nvmlDeviceGetMaxClockInfo", 1, NVML_CLOCK_SM);
        fixed.highestMemoryClock = positive("nvmlDeviceGetMaxClockInfo", 1, NVML_CLOCK_MEM);
        fixed.defaultPowerLimit = positive("nvmlDeviceGetPowerManagementDefaultLimit", 1e-3);
        fixed.bestLink = link("nvmlDeviceGetGpuMaxPcieLinkGeneration", "nvmlDeviceGetMaxPcieLinkWidth");
        if (!fixed.bestLink)
            fixed.bestLink = link("nvmlDeviceGetMaxPcieLinkGeneration", "nvmlDeviceGetMaxPcieLinkWidth");
    }

    SensorValues read() override {
        if (SensorClock::now() >= slowDue_)
            readSlowOnes();
        Conditions& now = latest_.conditions;
        now.clock = positive("nvmlDeviceGetClockInfo", 1, NVML_CLOCK_SM);
        now.throttling = nvmlThrottling(
            ask<unsigned long long>("nvmlDeviceGetCurrentClocksThrottleReasons").value_or(0), now);
        now.power = power();
        const auto use = ask<nvmlUtilization_t>("nvmlDeviceGetUtilizationRates");
        latest_.utilisation = use ? std::optional(use->gpu / 100.0) : std::nullopt;
        return latest_;
    }

    // The driver renews its answers about every 100 ms.
    std::chrono::milliseconds period() const override { return std::chrono::milliseconds(25); }

private:
    // Every query takes the device, what it is about, and a place for the answer.
    template <class Answer, class... About>
    std::optional<Answer> ask(const char* name, About... about) const {
        nvmlReturn_t (*query)(nvmlDevice_t, About..., Answer*) = nullptr;
        Answer answer{};
        if (library_.bind(query, name) && query(device_, about..., &answer) == NVML_SUCCESS)
            return answer;
        return std::nullopt;
    }

    template <class... About>
    std::optional<double> positive(const char* name, double factor, About... about) const {
        return ifPositive(ask<unsigned>(name, about...).value_or(0), factor);
    }

    std::optional<PcieLink> link(const char* generation, const char* width) const {
        const PcieLink found{ask<unsigned>(generation).value_or(0), ask<unsigned>(width).value_or(0)};
        return found.generation > 0 && found.lanes > 0 ? std::optional(found) : std::nullopt;
    }

    // From Ampere on the usual query averages over a second, which would lag behind a change of load.
    std::optional<double> power() const {
        nvmlReturn_t (*query)(nvmlDevice_t, int, nvmlFieldValue_t*) = nullptr;
        nvmlFieldValue_t field{};
        field.fieldId = NVML_FI_DEV_POWER_INSTANT;
        if (library_.bind(query, "nvmlDeviceGetFieldValues") && query(device_, 1, &field) == NVML_SUCCESS &&
            field.nvmlReturn == NVML_SUCCESS && field.value.uiVal > 0)
            return field.value.uiVal * 1e-3;
        return positive("nvmlDeviceGetPowerUsage", 1e-3);
    }

    void readSlowOnes() {
        slowDue_ = SensorClock::now() + std::chrono::milliseconds(100);
        Conditions& now = latest_.conditions;
        now.memoryClock = positive("nvmlDeviceGetClockInfo", 1, NVML_CLOCK_MEM);
        now.powerLimit = positive("nvmlDeviceGetEnforcedPowerLimit", 1e-3);
        now.temperature = positive("nvmlDeviceGetTemperature", 1, NVML_TEMPERATURE_GPU);
        now.link = link("nvmlDeviceGetCurrPcieLinkGeneration", "nvmlDeviceGetCurrPcieLinkWidth");
        const auto memory = ask<nvmlMemory_t>("nvmlDeviceGetMemoryInfo");
        latest_.freeMemory = memory ? std::optional<std::uint64_t>(memory->free) : std::nullopt;
    }

    SensorLibrary library_;
    nvmlDevice_t device_;
    SensorValues latest_;
    SensorClock::time_point slowDue_;
};

} // namespace

std::unique_ptr<Sensor> openNvmlSensor(const std::string& library, const std::string& address) {
    const SensorLibrary nvml(library);
    nvmlReturn_t (*start)() = nullptr;
    nvmlReturn_t (*find)(const char*, nvmlDevice_t*) = nullptr;
    nvmlDevice_t device{};
    // NVML's order of the cards is not OpenCL's, so an index would not do.
    if (!nvml.bind(start, "nvmlInit_v2") || !nvml.bind(find, "nvmlDeviceGetHandleByPciBusId_v2") ||
        start() != NVML_SUCCESS || find(address.c_str(), &device) != NVML_SUCCESS)
        return nullptr;
    return std::make_unique<NvmlSensor>(nvml, device);
}

} // namespace clgauge
