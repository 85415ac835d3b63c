#include "system/sensors/gpu_engines_sensor.h"

#include "system/sensors/sensor_library.h"
#include "text/strings.h"

#include <fmt/core.h>
#include <uv.h>

#include <algorithm>
#include <cstddef>
#include <map>

#ifdef _WIN32
#include <pdh.h>
#endif

namespace clgauge {
namespace {

// Declared here, so that this file is built and tested on every system.
struct CounterItem {
    const char* name;
    std::uint32_t status; ///< 0 or 1 where the value is valid.
    double value;
};

constexpr std::uint32_t countersAsDoubles = 0x200;

#ifdef _WIN64
static_assert(sizeof(CounterItem) == sizeof(PDH_FMT_COUNTERVALUE_ITEM_A) &&
              countersAsDoubles == PDH_FMT_DOUBLE);
static_assert(offsetof(CounterItem, value) == offsetof(PDH_FMT_COUNTERVALUE_ITEM_A, FmtValue.doubleValue));
#endif

class GpuEnginesSensor final : public Sensor {
public:
    explicit GpuEnginesSensor(AdapterLuid luid)
        : adapter_(fmt::format("_luid_0x{:08x}_0x{:08x}_", luid.high, luid.low)),
          self_(fmt::format("pid_{}_", uv_os_getpid())) {}

    bool open(const SensorLibrary& pdh) {
        std::int32_t (*openQuery)(const char*, std::uintptr_t, void**) = nullptr;
        std::int32_t (*addCounter)(void*, const char*, std::uintptr_t, void**) = nullptr;
        return pdh.bind(openQuery, "PdhOpenQueryA") && pdh.bind(addCounter, "PdhAddEnglishCounterA") &&
               pdh.bind(collect_, "PdhCollectQueryData") && pdh.bind(list_, "PdhGetFormattedCounterArrayA") &&
               openQuery(nullptr, 0, &query_) == 0 &&
               addCounter(query_, "\\GPU Engine(*)\\Utilization Percentage", 0, &counter_) == 0;
    }

    SensorValues read() override {
        std::uint32_t bytes = 0;
        std::uint32_t count = 0;
        if (collect_(query_) != 0)
            return {};
        list_(counter_, countersAsDoubles, &bytes, &count, nullptr);
        // The names follow the items.
        std::vector<CounterItem> items(bytes / sizeof(CounterItem) + 1);
        if (list_(counter_, countersAsDoubles, &bytes, &count, items.data()) != 0)
            return {};
        std::map<std::string, double> byEngine;
        for (std::size_t index = 0; index < count; ++index) {
            // As in "pid_812_luid_0x00000000_0x0000D3A1_phys_0_eng_0_engtype_3D".
            const std::string name = lowerCase(items[index].name);
            const std::size_t at = name.find(adapter_);
            if (items[index].status <= 1 && at != std::string::npos && runsKernels(name))
                byEngine[name.substr(at)] += name.starts_with(self_) ? 0 : items[index].value / 100;
        }
        SensorValues values;
        for (const auto& [engine, share] : byEngine)
            values.conditions.othersShare = std::max(values.conditions.othersShare.value_or(0), share);
        return values;
    }

    std::chrono::milliseconds period() const override { return std::chrono::milliseconds(100); }

private:
    // Vendors name their engines freely, as in "Compute_0", "Cuda" and "High Priority 3D".
    static bool runsKernels(std::string_view name) {
        name.remove_prefix(std::min(name.find("engtype_"), name.size()));
        const auto has = [&](const char* word) { return name.find(word) != std::string_view::npos; };
        return has("3d") || has("compute") || has("cuda") || has("graphics");
    }

    std::string adapter_;
    std::string self_;
    void* query_ = nullptr;
    void* counter_ = nullptr;
    std::int32_t (*collect_)(void*) = nullptr;
    std::int32_t (*list_)(void*, std::uint32_t, std::uint32_t*, std::uint32_t*, CounterItem*) = nullptr;
};

} // namespace

std::unique_ptr<Sensor> openGpuEnginesSensor(const std::string& library, AdapterLuid luid) {
    auto sensor = std::make_unique<GpuEnginesSensor>(luid);
    return sensor->open(SensorLibrary(library)) ? std::move(sensor) : nullptr;
}

} // namespace clgauge
