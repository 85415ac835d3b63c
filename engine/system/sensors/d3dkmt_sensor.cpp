#include "system/sensors/d3dkmt_sensor.h"

#include "system/sensors/sensor_library.h"

#include <algorithm>

namespace clgauge {
namespace {

// MinGW has no d3dkmthk.h, so these follow Microsoft's reference for it. A query of another size is refused.
namespace kmt {

using Handle = std::uint32_t;

struct OpenAdapterFromLuid {
    AdapterLuid luid;
    Handle adapter;
};

struct AdapterInfo {
    Handle adapter;
    AdapterLuid luid;
    std::uint32_t sources;
    std::int32_t precisePresentRegions;
};

struct EnumAdapters2 {
    std::uint32_t count;
    AdapterInfo* adapters;
};

enum class Query : std::uint32_t { AdapterAddress = 6, NodePerfData = 61, AdapterPerfData = 62 };

struct QueryAdapterInfo {
    Handle adapter;
    Query type;
    void* data;
    std::uint32_t size;
};

struct NodePerfData {
    std::uint32_t node;
    std::uint32_t physicalAdapter;
    std::uint64_t frequency;
    std::uint64_t maxFrequency;
    std::uint64_t maxFrequencyOverclocked;
    std::array<std::uint32_t, 3> voltages;
    std::uint64_t maxTransitionLatency;
};

struct AdapterPerfData {
    std::uint32_t physicalAdapter;
    std::uint64_t memoryFrequency;
    std::uint64_t maxMemoryFrequency;
    std::uint64_t maxMemoryFrequencyOverclocked;
    std::uint64_t memoryBandwidth;
    std::uint64_t pcieBandwidth;
    std::uint32_t fanRpm;
    std::uint32_t power;       ///< In tenths of a per cent of the limit.
    std::uint32_t temperature; ///< In tenths of a degree.
    std::uint8_t powerStateOverride;
};

template <class Argument>
bool call(const SensorLibrary& library, const char* name, Argument& argument) {
    std::int32_t (*function)(Argument*) = nullptr;
    return library.bind(function, name) && function(&argument) == 0;
}

/// All zeros where the driver does not answer.
template <class Answer>
Answer ask(const SensorLibrary& library, Handle adapter, Query type) {
    Answer answer{};
    QueryAdapterInfo query{adapter, type, &answer, sizeof answer};
    return call(library, "D3DKMTQueryAdapterInfo", query) ? answer : Answer{};
}

} // namespace kmt

class D3dkmtSensor final : public Sensor {
public:
    D3dkmtSensor(const SensorLibrary& library, kmt::Handle adapter) : library_(library), adapter_(adapter) {}

    SensorValues read() override {
        const auto megahertz = [](std::uint64_t hertz) {
            return ifPositive(static_cast<double>(hertz), 1e-6);
        };
        // The first node is the engine for 3D, whose clock is that of the compute units.
        const auto node = kmt::ask<kmt::NodePerfData>(library_, adapter_, kmt::Query::NodePerfData);
        const auto card = kmt::ask<kmt::AdapterPerfData>(library_, adapter_, kmt::Query::AdapterPerfData);
        return {{.clock = megahertz(node.frequency),
                 .highestClock = megahertz(node.maxFrequency),
                 .memoryClock = megahertz(card.memoryFrequency),
                 .highestMemoryClock = megahertz(card.maxMemoryFrequency),
                 .powerShare = ifPositive(card.power, 1e-3),
                 .temperature = ifPositive(card.temperature, 0.1)}};
    }

private:
    SensorLibrary library_;
    kmt::Handle adapter_;
};

} // namespace

std::optional<AdapterLuid> adapterAt(const std::string& library, const AdapterPlace& place) {
    const SensorLibrary gdi(library);
    std::vector<kmt::AdapterInfo> adapters(64);
    kmt::EnumAdapters2 list{static_cast<std::uint32_t>(adapters.size()), adapters.data()};
    if (!kmt::call(gdi, "D3DKMTEnumAdapters2", list))
        return std::nullopt;
    adapters.resize(std::min<std::size_t>(list.count, adapters.size()));
    std::vector<AdapterLuid> there;
    for (kmt::AdapterInfo& info : adapters) {
        if (kmt::ask<AdapterPlace>(gdi, info.adapter, kmt::Query::AdapterAddress) == place)
            there.push_back(info.luid);
        kmt::call(gdi, "D3DKMTCloseAdapter", info.adapter);
    }
    return there.size() == 1 ? std::optional(there.front()) : std::nullopt;
}

std::unique_ptr<Sensor> openD3dkmtSensor(const std::string& library, AdapterLuid luid) {
    const SensorLibrary gdi(library);
    kmt::OpenAdapterFromLuid opening{luid, 0};
    if (!kmt::call(gdi, "D3DKMTOpenAdapterFromLuid", opening))
        return nullptr;
    return std::make_unique<D3dkmtSensor>(gdi, opening.adapter);
}

} // namespace clgauge
