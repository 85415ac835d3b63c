#pragma once

#include <compare>
#include <cstddef>
#include <string>
#include <string_view>

namespace clgauge {

/// How commands reach the device: one in-order queue, one out-of-order queue, or several in-order ones.
struct QueueMode {
    static constexpr std::size_t mostQueues = 64;

    std::size_t queues = 1;
    bool outOfOrder = false;
    int unknown = 0; ///< Of a mode from a newer clgauge: its numberUnknownWord().

    static QueueMode inOrder() { return {}; }
    static QueueMode unordered() { return {1, true}; }
    static QueueMode multi(std::size_t count) { return {count, false}; }

    auto operator<=>(const QueueMode&) const = default;
};

/// "in-order", "out-of-order" or "multi:N".
std::string toString(QueueMode mode);

/// Throws InputError.
QueueMode parseQueueMode(std::string_view text);

} // namespace clgauge
