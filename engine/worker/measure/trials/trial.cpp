#include "worker/measure/trials/trial.h"

#include "worker/measure/trials/recording.h"

#include <algorithm>

namespace clgauge {
namespace {

void enqueueAll(const Setup& setup, const std::vector<Command>& commands, std::vector<cl::Event>& events) {
    for (const Command& command : commands) {
        const cl::Queue& queue = setup.queues->forStream(command.stream);
        cl_event after = command.after ? events.at(*command.after).get() : nullptr;
        const Launch& launch = command.launch;
        events.push_back(
            command.enqueue ? command.enqueue(queue, after)
                            : queue.launch(*launch.kernel, launch.global, setup.local, launch.offset, after));
        if (command.waited && events.size() < commands.size())
            setup.queues->finish();
    }
}

} // namespace

Trial runTrial(Bench& bench, const Setup& setup) {
    bench.step(protocol::Phase::Run);
    setup.workload->useLocalSize(setup.local);
    setup.workload->poison();
    std::vector<Command> commands = setup.workload->commands();
    for (Command& command : commands) {
        if (command.launch.kernel && !command.launch.exact)
            command.launch.global = padded(command.launch.global, setup.local);
    }
    // Afresh for each trial, since a recording keeps the arguments that poison() has just changed.
    if (setup.queues->records())
        commands = withLaunchesRecorded(commands, setup);
    std::vector<cl::Event> events;
    events.reserve(commands.size());

    Trial trial;
    trial.start = Clock::now();
    try {
        enqueueAll(setup, commands, events);
    } catch (const cl::Error&) {
        // Earlier commands may still be using memory that is about to be freed.
        if (!events.empty() && !cl::driverLost)
            setup.queues->finish();
        throw;
    }
    setup.queues->finish();
    trial.end = Clock::now();

    for (std::size_t index = 0; index < commands.size(); ++index) {
        const Command& command = commands[index];
        cl::checkCompleted(events[index]);
        const bool timed = setup.queues->profiled() && !bench.experience.distrusts(command.type);
        trial.commands.push_back({command.kind, setup.queues->indexFor(command.stream), command.after,
                                  timed ? cl::timestampsOf(events[index]) : cl::Timestamps{}, command.type});
    }
    events.clear();
    setup.workload->verify();
    bench.experience.roundTrip =
        std::min(bench.experience.roundTrip.value_or(Nanoseconds::max()), trial.hostTime());
    return trial;
}

LaunchLimits launchLimitsOf(const Bench& bench, Workload& workload) {
    for (const Command& command : workload.commands()) {
        if (const Launch& launch = command.launch; launch.kernel) {
            LaunchLimits limits = bench.launchLimits(*launch.kernel, launch.global.size());
            limits.groupMultiple = launch.groupMultiple;
            return limits;
        }
    }
    return {};
}

} // namespace clgauge
