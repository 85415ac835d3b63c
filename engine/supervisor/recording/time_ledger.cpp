#include "supervisor/recording/time_ledger.h"

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

/// The union of stretches that come by rising start.
struct StretchUnion {
    std::int64_t reach = 0;
    std::int64_t length = 0;

    void add(std::int64_t from, std::int64_t to) {
        if (to > reach) {
            length += to - std::max(from, reach);
            reach = to;
        }
    }
};

} // namespace

TimeLedger::TimeLedger(Nanoseconds elapsed, StretchSorter sorter)
    : elapsed_(elapsed), sorter_(std::move(sorter)), firstRan_(elapsed) {}

void TimeLedger::add(std::size_t tag, Nanoseconds from, Nanoseconds to) {
    const std::int64_t end = std::min(to, elapsed_).count();
    for (std::int64_t at = std::max(from, Nanoseconds{}).count(); at < end; at += Stretch::longest)
        sorter_.add({at, static_cast<std::uint64_t>(std::min(end - at, Stretch::longest)),
                     static_cast<std::uint16_t>(tag)});
}

void TimeLedger::addHost(TimeUse use, Nanoseconds from, Nanoseconds to) {
    add(static_cast<std::size_t>(use), from, to);
}

void TimeLedger::addDevice(std::uint32_t device, Nanoseconds from, Nanoseconds to) {
    firstRan_ = std::min(firstRan_, std::max(from, Nanoseconds{}));
    lastRan_ = std::max(lastRan_, std::min(to, elapsed_));
    add(timeUses + device, from, to);
}

TimeAccount TimeLedger::settle(std::size_t devices) {
    TimeAccount account{.span = std::max(lastRan_ - firstRan_, Nanoseconds{})};
    // Each is the union of its use and all before it, so a use's own time is a difference.
    std::array<StretchUnion, timeUses> upTo{};
    std::vector<StretchUnion> byDevice(devices);
    const auto passUnused = [&](Nanoseconds until) {
        const Nanoseconds from{upTo.back().reach};
        if (until <= from)
            return;
        const Nanoseconds before = std::clamp(firstRan_, from, until) - from;
        const Nanoseconds after = until - std::clamp(lastRan_, from + before, until);
        account.before += before;
        account.after += after;
        account.between += until - from - before - after;
    };
    sorter_.visitInOrder([&](const Stretch& stretch) {
        const std::int64_t to = stretch.from + static_cast<std::int64_t>(stretch.length);
        const auto tag = static_cast<std::size_t>(stretch.tag);
        passUnused(Nanoseconds{stretch.from});
        if (tag >= timeUses)
            byDevice.at(tag - timeUses).add(stretch.from, to);
        for (std::size_t use = tag < timeUses ? tag : 0; use < timeUses; ++use)
            upTo[use].add(stretch.from, to);
    });
    passUnused(elapsed_);

    for (std::size_t use = 0; use < timeUses; ++use)
        account.byUse[use] = Nanoseconds{upTo[use].length - (use > 0 ? upTo[use - 1].length : 0)};
    for (const StretchUnion& busy : byDevice)
        account.busyByDevice.emplace_back(busy.length);
    return account;
}

} // namespace clgauge
