#pragma once

#include "recording/log/log_decoder.h"

#include <optional>
#include <vector>

namespace clgauge::logged {

/// Brings one device's timestamps onto the host's clock. A command is queued after its call began, and most
/// drivers stamp it at once, so the promptest stamps give the offset to within a microsecond or so. It is
/// followed through the recording, since clocks drift.
class DeviceClock {
public:
    /// First, with every timed command.
    void learn(const Completed& command);
    void settle();

    /// Nothing where the command claims to have lasted far longer than the host can vouch for.
    std::optional<Stamps> place(const Completed& command) const;

    /// Whether the device's clock ran at a rate that no drift explains, so that its durations are in doubt.
    bool runsOff() const { return runsOff_; }

private:
    /// Two moments by both clocks, between which the offset is pinned.
    struct Bounds {
        Time began{};
        std::int64_t queued = 0;
        Time seen{};
        std::int64_t ended = 0;
        std::int64_t offset = 0; ///< Once settled, at `began`.
    };

    void add(const Bounds& bounds);
    void judgeRate();
    std::int64_t scaled(std::int64_t stamp) const;
    std::int64_t offsetAt(Time when) const;

    std::vector<Bounds> spans_; ///< The tightest of each stretch of time, in order.
    Time stretch_ = std::chrono::milliseconds(10);
    bool countsAppleTicks_ = false;
    bool runsOff_ = false;
};

} // namespace clgauge::logged
