#include "layer/recorder/ledger.h"

namespace clgauge::layer {
namespace {

std::atomic<Ledger*> currentLedger;

} // namespace

void openLedger() {
    currentLedger = std::make_unique<Ledger>().release();
}

LockedLedger::LockedLedger() : ledger_(*currentLedger), lock_(ledger_.mutex) {}

void logHostCall(logged::HostWork work, const CallTime& spent, std::optional<std::uint32_t> queue,
                 std::uint64_t bytes) noexcept {
    quietly([&] {
        LockedLedger()
            ->log.begin(logged::Tag::HostCall)
            .call(spent)
            .numbers(work, queue ? *queue + 1 : 0, bytes)
            .commit();
    });
}

} // namespace clgauge::layer
