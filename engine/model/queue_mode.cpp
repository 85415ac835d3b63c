#include "model/queue_mode.h"

#include "text/input_error.h"
#include "text/strings.h"
#include "text/unknown_word.h"

#include <fmt/core.h>

namespace clgauge {

std::vector<QueueMode> studiedModes() {
    return {QueueMode::inOrder(), QueueMode::unordered(), QueueMode::multi(2),
            QueueMode::multi(4),  QueueMode::multi(8),    QueueMode::recorded()};
}

std::string toString(QueueMode mode) {
    if (!isKnown(mode.unknown))
        return std::string(unknownWord(mode.unknown));
    if (mode.commandBuffer)
        return "command-buffer";
    if (mode.queues > 1)
        return fmt::format("multi:{}", mode.queues);
    return mode.outOfOrder ? "out-of-order" : "in-order";
}

QueueMode parseQueueMode(std::string_view text) {
    constexpr std::string_view multi = "multi:";
    const std::string name = lowerCase(trimmed(text));
    if (name == "in-order")
        return QueueMode::inOrder();
    if (name == "out-of-order")
        return QueueMode::unordered();
    if (name == "command-buffer")
        return QueueMode::recorded();
    if (name.starts_with(multi)) {
        const auto count = parseCount(std::string_view(name).substr(multi.size()));
        if (count && *count >= 2 && *count <= QueueMode::mostQueues)
            return QueueMode::multi(*count);
    }
    throw InputError(fmt::format("Unknown queue mode \"{}\". Use in-order, out-of-order, command-buffer, or "
                                 "multi:N with N from 2 to {}.",
                                 text, QueueMode::mostQueues));
}

} // namespace clgauge
