#include "supervisor/discovery/same_machine.h"

#include "rules/cpu_share.h"
#include "supervisor/discovery/device_identity.h"
#include "system/machine/environment.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <string>
#include <vector>

namespace clgauge {
namespace {

constexpr std::string_view sameMachineKind = "same-machine";

/// What tells one host's devices apart, whatever its name. Containers and allocations on one machine may
/// have other cards, drivers or cores, so the machine alone does not decide.
std::vector<std::string> namelessIds(const Run& run, const std::vector<Device*>& devices) {
    Run nameless;
    std::map<std::size_t, std::size_t> platforms;
    for (const Device* device : devices) {
        const auto [place, isNew] = platforms.try_emplace(device->platform, platforms.size());
        if (isNew) {
            nameless.platforms.emplace_back(platformOf(run, *device)).driver = place->second;
            nameless.drivers.push_back(driverOf(run, *device));
        }
        Device& copy = nameless.devices.emplace_back(*device);
        copy.platform = place->second;
        copy.host.clear();
    }
    identifyDevices(nameless);
    std::vector<std::string> ids;
    for (std::size_t index = 0; index < devices.size(); ++index) {
        const Device& device = *devices[index];
        std::string& id = ids.emplace_back(
            fmt::format("{} {}", nameless.devices[index].id, coresLeftTo(run, device).value_or(0)));
        // Some drivers make the UUID from the model alone, and then only the address tells two cards apart.
        for (const char* name : {"CL_DRIVER_VERSION", "CL_DEVICE_PCI_BUS_INFO_KHR", "CL_DEVICE_TOPOLOGY_AMD"})
            id += "\n" + textOf(device.properties, name);
    }
    return ids;
}

void forgetOtherHostsDevices(const std::vector<Device*>& devices) {
    std::set<std::string> own;
    for (Device* device : devices) {
        if (!own.contains(device->duplicateOf))
            device->duplicateOf.clear();
        own.insert(device->id);
    }
}

Finding sameMachineFinding(const Host& host, const Host& first) {
    return {.kind = std::string(sameMachineKind),
            .severity = Severity::Note,
            .message =
                fmt::format("{} is the same machine as {}. clgauge measures them in turn, and a device "
                            "that both list only once, unless you choose both.",
                            host.label, first.label),
            .host = host.label};
}

} // namespace

void markSameMachines(Run& run) {
    if (run.hosts.empty())
        return;
    std::erase_if(run.findings, [](const Finding& finding) { return finding.kind == sameMachineKind; });
    std::map<std::string, std::vector<Device*>> devicesOf;
    for (Device& device : run.devices)
        devicesOf[device.host].push_back(&device);
    std::map<std::string, std::vector<Host*>> namesOf;
    for (Host& host : run.hosts) {
        host.sameAs.reset();
        forgetOtherHostsDevices(devicesOf[host.label]);
        if (!host.boot.id.empty())
            namesOf[host.boot.id].push_back(&host);
    }

    // Devices that are also this machine's stay as they are: a command with hosts takes theirs only.
    const std::string here = currentBoot().id;
    std::map<std::string, std::string> firstOfKind;
    for (Host& host : run.hosts) {
        const std::vector<Host*>& names = namesOf[host.boot.id];
        if (host.boot.id == here)
            host.sameAs = "";
        if (names.size() < 2)
            continue;
        if (&host != names.front()) {
            host.sameAs = host.sameAs.value_or(names.front()->label);
            run.findings.push_back(sameMachineFinding(host, *names.front()));
        }
        const std::vector<Device*>& devices = devicesOf[host.label];
        const std::vector<std::string> ids = namelessIds(run, devices);
        for (std::size_t index = 0; index < devices.size(); ++index) {
            Device& device = *devices[index];
            if (!device.duplicateOf.empty())
                continue;
            if (const auto [first, isNew] = firstOfKind.emplace(host.boot.id + ids[index], device.id); !isNew)
                device.duplicateOf = first->second;
        }
    }
}

} // namespace clgauge
