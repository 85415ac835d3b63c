#include "layer/recorder/host_regions.h"

#include <algorithm>

namespace clgauge::layer {

void addRegion(const void* start, std::size_t bytes, bool isSvm) noexcept {
    if (!start)
        return;
    quietly([&] {
        const LockedLedger ledger;
        boundEntries(ledger->regions);
        HostRegion& region = ledger->regions[reinterpret_cast<std::uintptr_t>(start)];
        // A buffer that uses SVM as its memory is mapped at the same address.
        region = {region.isSvm ? std::max(region.bytes, bytes) : bytes, region.uses + 1,
                  isSvm || region.isSvm};
    });
}

std::size_t removeRegion(const void* start) noexcept {
    const LockedLedger ledger;
    const auto found = ledger->regions.find(reinterpret_cast<std::uintptr_t>(start));
    if (found == ledger->regions.end())
        return 0;
    const std::size_t bytes = found->second.bytes;
    if (--found->second.uses == 0)
        ledger->regions.erase(found);
    return bytes;
}

HostRegion regionAt(const void* address) noexcept {
    const auto place = reinterpret_cast<std::uintptr_t>(address);
    const LockedLedger ledger;
    auto found = ledger->regions.upper_bound(place);
    if (found == ledger->regions.begin())
        return {};
    --found;
    return place - found->first < found->second.bytes ? found->second : HostRegion{};
}

} // namespace clgauge::layer
