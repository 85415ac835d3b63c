#pragma once

#include "model/result.h"
#include "supervisor/recording/stretch_sorter.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace clgauge {

/// What a moment is put down to. Where several apply, it is the first.
enum class TimeUse : std::uint8_t {
    Device,
    Layer,
    Build,
    FirstLaunch,
    Allocation,
    Setup,
    WaitAfterOneLaunch,
    WaitForSmallCopy,
    Wait,
    EnqueueSmallCopy,
    Enqueue
};

inline constexpr std::size_t timeUses = static_cast<std::size_t>(TimeUse::Enqueue) + 1;

/// All but `busyByDevice` add up to the elapsed time.
struct TimeAccount {
    std::array<Nanoseconds, timeUses> byUse{};
    // What had no use, beside the first and the last moment in which a device ran.
    Nanoseconds before{};
    Nanoseconds between{};
    Nanoseconds after{};
    Nanoseconds span{}; ///< From that first moment to that last.
    std::vector<Nanoseconds> busyByDevice;

    Nanoseconds operator[](TimeUse use) const { return byUse.at(static_cast<std::size_t>(use)); }
};

/// Puts each moment of a program's life down to one use, exactly, from stretches in any order and number.
/// It throws as StretchSorter does.
class TimeLedger {
public:
    TimeLedger(Nanoseconds elapsed, StretchSorter sorter);

    /// What lies outside the elapsed time is passed over.
    void addHost(TimeUse use, Nanoseconds from, Nanoseconds to);
    void addDevice(std::uint32_t device, Nanoseconds from, Nanoseconds to);

    /// Call it once, at the end.
    TimeAccount settle(std::size_t devices);

private:
    void add(std::size_t tag, Nanoseconds from, Nanoseconds to);

    Nanoseconds elapsed_;
    StretchSorter sorter_;
    Nanoseconds firstRan_;
    Nanoseconds lastRan_{};
};

} // namespace clgauge
