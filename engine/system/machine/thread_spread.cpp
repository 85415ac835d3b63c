#include "system/machine/thread_spread.h"

#ifdef __linux__
#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include <sched.h>
#endif

namespace clgauge {

#ifdef __linux__
namespace {

/// Ids rise as threads start, so a pool's are neighbours.
std::set<int> ownThreads() {
    std::set<int> ids;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/task", unreadable))
        ids.insert(std::stoi(entry.path().filename().string()));
    return ids;
}

} // namespace

ThreadSpread::ThreadSpread() : earlier_(ownThreads()) {}

void ThreadSpread::deal() const {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    std::set<int> threads = ownThreads();
    std::erase_if(threads, [&](int id) { return earlier_.contains(id); });
    const auto placed = [&](int id) {
        cpu_set_t own;
        return sched_getaffinity(id, sizeof own, &own) == 0 && !CPU_EQUAL(&own, &allowed);
    };
    if (std::ssize(threads) < CPU_COUNT(&allowed) || std::ranges::any_of(threads, placed))
        return;
    std::size_t core = 0;
    for (const int id : threads) {
        while (!CPU_ISSET(core % CPU_SETSIZE, &allowed))
            ++core;
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(core++ % CPU_SETSIZE, &one);
        sched_setaffinity(id, sizeof one, &one);
    }
}
#else
ThreadSpread::ThreadSpread() = default;

void ThreadSpread::deal() const {}
#endif

} // namespace clgauge
