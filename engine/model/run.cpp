#include "model/run.h"

#include <algorithm>

namespace clgauge {
namespace {

template <class Item>
const Item* findById(const std::vector<Item>& items, std::string_view id) {
    for (const Item& item : items) {
        if (item.id == id)
            return &item;
    }
    return nullptr;
}

} // namespace

const Device* findDevice(const Run& run, std::string_view id) {
    return findById(run.devices, id);
}

const Benchmark* findBenchmark(const Run& run, std::string_view id) {
    return findById(run.benchmarks, id);
}

const Host* findHost(const Run& run, std::string_view label) {
    for (const Host& host : run.hosts) {
        if (host.label == label)
            return &host;
    }
    return nullptr;
}

const Benchmark* findBenchmark(const Run& run, Role role) {
    const auto found =
        std::find_if(run.benchmarks.begin(), run.benchmarks.end(),
                     [&](const Benchmark& benchmark) { return benchmark.traits.role == role; });
    return found == run.benchmarks.end() ? nullptr : &*found;
}

Traits traitsOf(const Run& run, std::string_view benchmark) {
    const Benchmark* found = findBenchmark(run, benchmark);
    return found ? found->traits : Traits{};
}

bool isUserKernel(const Run& run, std::string_view benchmark) {
    return traitsOf(run, benchmark).group == BenchmarkGroup::User;
}

bool usesDuration(const Run& run, const Plan& plan) {
    return std::any_of(plan.benchmarks.begin(), plan.benchmarks.end(),
                       [&](const std::string& id) { return traitsOf(run, id).role == Role::Sustained; });
}

std::vector<std::string> usualDevices(const Run& run) {
    std::vector<std::string> ids;
    for (const Device& device : run.devices) {
        if (device.duplicateOf.empty() && device.host.empty() == run.hosts.empty())
            ids.push_back(device.id);
    }
    return ids;
}

const Platform& platformOf(const Run& run, const Device& device) {
    return run.platforms.at(device.platform);
}

const Driver& driverOf(const Run& run, const Device& device) {
    return run.drivers.at(platformOf(run, device).driver);
}

} // namespace clgauge
