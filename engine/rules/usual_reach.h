#pragma once

#include "model/benchmark.h"
#include "rules/peak_table.h"

#include <optional>
#include <span>
#include <string_view>

// How much of its theoretical peak a sound GPU really reaches, under its maker's driver.
namespace clgauge {

enum class ReachSource {
    Own,       ///< clgauge has measured it.
    Published, ///< Another program has, with other kernels.
    Estimate   ///< From the nearest architecture that was measured.
};

struct Reach {
    double share = 0; ///< The least that is known of a sound device. Zero where nothing is.
    ReachSource source = ReachSource::Estimate;

    /// From here on a figure shows a sound device.
    double sound() const;
    /// Below this it shows a slow one. The weaker the source, the wider the gap between the two.
    double slow() const;
};

struct UsualReach {
    std::string_view architectures; ///< Their names, joined by '|'.
    Reach fp32;
    Reach memory;
    Reach matrix;
};

std::span<const UsualReach> usualReaches();

/// Nothing for a processor: there the driver's compiler decides, and sound ones reach 5 to 80%.
std::optional<Reach> usualReachOf(const Architecture& architecture, Peak kind);

} // namespace clgauge
