#pragma once

#include <compare>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// How commands reach the device: one in-order queue, one out-of-order queue, several in-order ones, or
/// command buffers on one in-order queue. The simpler mode is the lesser.
struct QueueMode {
    static constexpr std::size_t mostQueues = 64;

    bool commandBuffer = false; ///< Launches are recorded beforehand, and replayed with one call.
    std::size_t queues = 1;
    bool outOfOrder = false;
    int unknown = 0; ///< Of a mode from a newer clgauge: its numberUnknownWord().

    static QueueMode inOrder() { return {}; }
    static QueueMode unordered() { return {.outOfOrder = true}; }
    static QueueMode multi(std::size_t count) { return {.queues = count}; }
    static QueueMode recorded() { return {.commandBuffer = true}; }

    auto operator<=>(const QueueMode&) const = default;
};

/// The modes that a queue study compares, where the user names none.
std::vector<QueueMode> studiedModes();

/// "in-order", "out-of-order", "multi:N" or "command-buffer".
std::string toString(QueueMode mode);

/// Throws InputError.
QueueMode parseQueueMode(std::string_view text);

} // namespace clgauge
