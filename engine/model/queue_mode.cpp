#include "model/queue_mode.h"

#include "text/input_error.h"
#include "text/strings.h"
#include "text/unknown_word.h"

#include <fmt/core.h>

namespace clgauge {

std::string toString(QueueMode mode) {
    if (!isKnown(mode.unknown))
        return std::string(unknownWord(mode.unknown));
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
    if (name.starts_with(multi)) {
        const auto count = parseCount(std::string_view(name).substr(multi.size()));
        if (count && *count >= 2 && *count <= QueueMode::mostQueues)
            return QueueMode::multi(*count);
    }
    throw InputError(
        fmt::format("Unknown queue mode \"{}\". Use in-order, out-of-order, or multi:N with N from 2 to {}.",
                    text, QueueMode::mostQueues));
}

} // namespace clgauge
