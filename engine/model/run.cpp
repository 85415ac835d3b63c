#include "model/run.h"

#include "text/lists.h"

#include <algorithm>

namespace clgauge {

const Device* findDevice(const Run& run, std::string_view id) {
    return firstWhere(run.devices, [&](const Device& device) { return device.id == id; });
}

const Benchmark* findBenchmark(const Run& run, std::string_view id) {
    return firstWhere(run.benchmarks, [&](const Benchmark& benchmark) { return benchmark.id == id; });
}

const Host* findHost(const Run& run, std::string_view label) {
    return firstWhere(run.hosts, [&](const Host& host) { return host.label == label; });
}

const Benchmark* findBenchmark(const Run& run, Role role) {
    return firstWhere(run.benchmarks, [&](const Benchmark& one) { return one.traits.role == role; });
}

Traits traitsOf(const Run& run, std::string_view benchmark) {
    const Benchmark* found = findBenchmark(run, benchmark);
    return found ? found->traits : Traits{};
}

bool isUserKernel(const Run& run, std::string_view benchmark) {
    return traitsOf(run, benchmark).group == BenchmarkGroup::User;
}

bool usesDuration(const Run& run, const Plan& plan) {
    return std::ranges::any_of(
        plan.benchmarks, [&](const std::string& id) { return traitsOf(run, id).role == Role::Sustained; });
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
