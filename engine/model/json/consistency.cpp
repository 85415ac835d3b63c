#include "model/json/consistency.h"

#include "text/input_error.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace clgauge {

void checkConsistency(const Result& result) {
    const auto require = [&](bool condition, std::string_view problem) {
        if (!condition)
            throw InputError(fmt::format("a result of {} {}", result.benchmark, problem));
    };
    require(result.value.has_value() == (result.status == Status::Ok),
            result.value ? "has a value although its status is not ok" : "is ok but has no value");
    require(result.value.value_or(0) >= 0, "has a negative value");
    require(result.localSize.size() <= 3 && !contains(result.localSize, 0U), "has an impossible local size");
    for (const Event& event : result.events) {
        require(event.sample < result.samples.size(), "has an event of a sample that is not there");
        require(event.after.value_or(0) < result.events.size(), "has an event that waits for a missing one");
        require(event.queue < QueueMode::mostQueues, "has an event on a queue that is not there");
        require(event.started <= event.ended, "has an event that ends before it starts");
    }
}

void checkConsistency(const Run& run) {
    for (const Platform& platform : run.platforms) {
        if (platform.driver >= run.drivers.size())
            throw InputError(fmt::format("the platform \"{}\" belongs to no listed driver", platform.name));
    }
    std::set<std::string_view> ids;
    for (const Device& device : run.devices) {
        if (device.platform >= run.platforms.size())
            throw InputError(fmt::format("the device \"{}\" belongs to no listed platform", device.name));
        if (!ids.insert(device.id).second)
            throw InputError(fmt::format("two devices have the id \"{}\"", device.id));
    }
    const auto requireDevice = [&](const std::string& id) {
        if (!ids.contains(id))
            throw InputError(fmt::format("it refers to a device \"{}\" that it does not list", id));
    };
    if (run.plan)
        std::for_each(run.plan->devices.begin(), run.plan->devices.end(), requireDevice);
    for (const Result& result : run.results) {
        requireDevice(result.device);
        if (!findBenchmark(run, result.benchmark))
            throw InputError(
                fmt::format("it has a result of \"{}\", which it does not list", result.benchmark));
        checkConsistency(result);
    }
}

} // namespace clgauge
