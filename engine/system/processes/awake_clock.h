#pragma once

#include <chrono>
#include <utility>

namespace clgauge {

/// For those who look at it many times a second. A longer gap means that this process was suspended or the
/// machine asleep, which is nobody else's doing and does not count.
class AwakeClock {
public:
    using Clock = std::chrono::steady_clock;

    Clock::time_point now() {
        const auto time = Clock::now();
        if (const auto gap = time - std::exchange(lastLook_, time); gap > std::chrono::seconds(1))
            absence_ += gap;
        return time - absence_;
    }

private:
    Clock::time_point lastLook_ = Clock::now();
    Clock::duration absence_{};
};

} // namespace clgauge
