#include "system/sensors/ioreport_sensor.h"

#include "system/sensors/apple_registry.h"
#include "text/strings.h"

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

// Pairs of a clock and a voltage, the first for a GPU that is off. Newer chips give kHz in place of Hz.
std::vector<double> appleGpuClocks(const AppleRegistry& registry) {
    std::vector<double> megahertz;
    for (const std::uint32_t service : registry.services("AppleARMIODevice")) {
        const std::vector<std::uint32_t> words =
            registry.wordsIn(registry.property(service, "voltage-states9").get());
        for (std::size_t at = 0; at + 1 < words.size(); at += 2)
            megahertz.push_back(words[at] / (words[at] > 10'000'000 ? 1e6 : 1e3));
        if (!megahertz.empty())
            break;
    }
    return megahertz;
}

class IoReportSensor final : public Sensor {
public:
    explicit IoReportSensor(const AppleRegistry& registry)
        : registry_(registry), clocks_(appleGpuClocks(registry)) {}

    // Apple publishes no header for this library.
    bool open(const SensorLibrary& library) {
        const void* (*channelsOf)(const void*, const void*, std::uint64_t, std::uint64_t, std::uint64_t) =
            nullptr;
        void (*merge)(const void*, const void*, const void*) = nullptr;
        const void* (*subscribe)(const void*, const void*, const void**, std::uint64_t, const void*) =
            nullptr;
        if (clocks_.empty() || !library.bind(channelsOf, "IOReportCopyChannelsInGroup") ||
            !library.bind(merge, "IOReportMergeChannels") ||
            !library.bind(subscribe, "IOReportCreateSubscription") ||
            !library.bind(sample_, "IOReportCreateSamples") ||
            !library.bind(difference_, "IOReportCreateSamplesDelta") ||
            !library.bind(name_, "IOReportChannelGetChannelName") ||
            !library.bind(unit_, "IOReportChannelGetUnitLabel") ||
            !library.bind(integer_, "IOReportSimpleGetIntegerValue") ||
            !library.bind(states_, "IOReportStateGetCount") ||
            !library.bind(residency_, "IOReportStateGetResidency"))
            return false;
        const AppleObject wanted = registry_.owned(channelsOf(
            registry_.text("GPU Stats").get(), registry_.text("GPU Performance States").get(), 0, 0, 0));
        const AppleObject energy =
            registry_.owned(channelsOf(registry_.text("Energy Model").get(), nullptr, 0, 0, 0));
        if (!wanted || !energy)
            return false;
        merge(wanted.get(), energy.get(), nullptr);
        const void* granted = nullptr;
        subscription_ = registry_.owned(subscribe(nullptr, wanted.get(), &granted, 0, nullptr));
        channels_ = registry_.owned(granted);
        return subscription_ && channels_;
    }

    SensorValues read() override {
        const AppleObject before =
            std::exchange(latest_, registry_.owned(sample_(subscription_.get(), channels_.get(), nullptr)));
        const AppleObject change =
            before && latest_ ? registry_.owned(difference_(before.get(), latest_.get(), nullptr)) : nullptr;
        SensorValues values{{.highestClock = ifPositive(*std::max_element(clocks_.begin(), clocks_.end()))}};
        for (const void* channel : registry_.items(registry_.member(change.get(), "IOReportChannels"))) {
            const std::string name = registry_.textIn(name_(channel));
            if (name == "GPUPH")
                values.conditions.clock = meanClock(channel);
            else if (name == "GPU Energy")
                joules_ += joulesIn(channel);
        }
        values.conditions.power = ifPositive(watts_.next(joules_));
        return values;
    }

private:
    // Over the time that it was on.
    std::optional<double> meanClock(const void* channel) const {
        double time = 0;
        double weighted = 0;
        for (int state = 1; state < states_(channel) && std::cmp_less(state, clocks_.size()); ++state) {
            const auto spent = static_cast<double>(residency_(channel, state));
            time += spent;
            weighted += spent * clocks_[static_cast<std::size_t>(state)];
        }
        return time > 0 ? std::optional(weighted / time) : std::nullopt;
    }

    double joulesIn(const void* channel) const {
        const std::string unit(trimmed(registry_.textIn(unit_(channel))));
        const double factor = unit == "mJ" ? 1e-3 : unit == "uJ" ? 1e-6 : unit == "nJ" ? 1e-9 : 0;
        return factor * static_cast<double>(integer_(channel, 0));
    }

    AppleRegistry registry_;
    std::vector<double> clocks_;
    AppleObject subscription_;
    AppleObject channels_;
    AppleObject latest_;
    double joules_ = 0;
    CounterRate watts_;
    const void* (*sample_)(const void*, const void*, const void*) = nullptr;
    const void* (*difference_)(const void*, const void*, const void*) = nullptr;
    const void* (*name_)(const void*) = nullptr;
    const void* (*unit_)(const void*) = nullptr;
    std::int64_t (*integer_)(const void*, int) = nullptr;
    int (*states_)(const void*) = nullptr;
    std::int64_t (*residency_)(const void*, int) = nullptr;
};

} // namespace

std::unique_ptr<Sensor> openIoReportSensor(const std::string& ioKit, const std::string& ioReport) {
    const AppleRegistry registry(ioKit);
    if (!registry.loaded())
        return nullptr;
    auto sensor = std::make_unique<IoReportSensor>(registry);
    return sensor->open(SensorLibrary(ioReport)) ? std::move(sensor) : nullptr;
}

} // namespace clgauge
