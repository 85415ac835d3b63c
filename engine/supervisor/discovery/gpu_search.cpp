#include "supervisor/discovery/gpu_search.h"

#include "model/pci_address.h"
#include "rules/cpu_share.h"
#include "text/lists.h"

#include <utility>

namespace clgauge {

void searchForGpus(const Launcher& launcher, Run& run) {
    if (launcher.stopped || launcher.lost())
        return;
    protocol::FindUnlistedGpus request{.libraries = mapped(run.drivers, &Driver::library)};
    for (const Device& device : run.devices) {
        const PciAddress address = pciAddressOf(device);
        if (!isCpuDevice(device) && device.duplicateOf.empty())
            request.listed.push_back({static_cast<std::uint64_t>(pciVendorOf(device)),
                                      address.domain.empty() ? address.place : address.text()});
    }
    WorkerLink(launcher, "").ask(request, [&](protocol::Message&& message) {
        if (auto* found = std::get_if<protocol::Found>(&message))
            run.findings.emplace_back(std::move(found->finding)).host.clear();
    });
}

} // namespace clgauge
