#include "worker/measure/tuning/watchdog_guard.h"

#include <algorithm>

namespace clgauge {

void WatchdogGuard::note(const LocalSize& size, Nanoseconds launch) {
    using namespace std::chrono_literals;
    quickest_ = std::min(quickest_, launch);
    // A kernel that is long at every size is still tuned, so only a launch that has grown counts. Near the
    // limit a little growth is enough.
    const bool slow =
        (launch > 200ms && launch / 4 > quickest_) || (launch > 750ms && launch / 3 * 2 > quickest_);
    if (slow && !size.empty())
        fewestItems_ = std::max(fewestItems_, itemsIn(size));
}

} // namespace clgauge
