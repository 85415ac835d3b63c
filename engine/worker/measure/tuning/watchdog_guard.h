#pragma once

#include "model/result.h"

#include <cstddef>
#include <string_view>

namespace clgauge {

/// A desktop resets a GPU whose launch takes two seconds, and halving a group can double a launch. Told of
/// sizes from the largest down, this says where to stop.
class WatchdogGuard {
public:
    static constexpr std::string_view reason =
        "Larger groups are already so slow that this launch might outlast a display's watchdog.";

    void note(const LocalSize& size, Nanoseconds launch);
    bool forbids(const LocalSize& size) const { return !size.empty() && itemsIn(size) < fewestItems_; }

private:
    Nanoseconds quickest_ = Nanoseconds::max();
    std::size_t fewestItems_ = 0;
};

} // namespace clgauge
