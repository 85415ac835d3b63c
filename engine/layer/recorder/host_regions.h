#pragma once

#include "layer/recorder/ledger.h"

// Mapped buffers and SVM, which a device reaches without the copy that pageable memory needs.
namespace clgauge::layer {

void addRegion(const void* start, std::size_t bytes, bool isSvm) noexcept;

/// Returns its size, or 0.
std::size_t removeRegion(const void* start) noexcept;

/// The one that holds the address. Its size is 0 where there is none.
HostRegion regionAt(const void* address) noexcept;

} // namespace clgauge::layer
