#include "worker/measure/trials/recording.h"

#include "worker/measure/bench/failure.h"

#include <algorithm>
#include <memory>

namespace clgauge {

std::vector<Command> withLaunchesRecorded(const std::vector<Command>& commands, const Setup& setup) {
    const auto isLaunch = [](const Command& command) { return !command.enqueue; };
    if (std::ranges::none_of(commands, isLaunch))
        throw Unsupported("A command buffer cannot hold a transfer to or from the host.");

    // The one queue is in order, so no command needs an event to wait for.
    std::vector<Command> replayed;
    for (auto next = commands.begin(); next != commands.end();) {
        if (!isLaunch(*next)) {
            replayed.emplace_back(*next++).after.reset();
            continue;
        }
        const auto buffer = std::make_shared<cl::CommandBuffer>(setup.queues->commandBuffer());
        bool waited = false;
        for (; next != commands.end() && isLaunch(*next) && !waited; ++next) {
            buffer->record(*next->launch.kernel, next->launch.global, setup.local, next->launch.offset);
            waited = next->waited;
        }
        buffer->finalize();
        replayed.push_back(
            {.enqueue = [buffer](const cl::Queue&, cl_event) { return buffer->replay(); }, .waited = waited});
    }
    return replayed;
}

} // namespace clgauge
