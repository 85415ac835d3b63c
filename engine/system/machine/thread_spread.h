#pragma once

#include <set>

namespace clgauge {

/// Linux can leave two of a driver's threads on one core for seconds, while another core idles. That halves a
/// figure by chance, so each thread is given its core. Does nothing on other systems.
class ThreadSpread {
public:
    /// Notes the threads that this process has so far, which stay as they are.
    ThreadSpread();

    /// Deals the threads that have started since out to the allowed cores. It leaves them alone if they are
    /// fewer than the cores, or if the driver has placed any itself.
    void deal() const;

private:
    std::set<int> earlier_;
};

} // namespace clgauge
