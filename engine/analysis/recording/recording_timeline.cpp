#include "analysis/recording/recording_timeline.h"

#include "analysis/recording/recording_answer.h"
#include "text/figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace clgauge {
namespace {

// Some programs make a thread or a queue for each piece of work. The last lane takes all the later ones.
constexpr std::uint32_t mostHostLanes = 8;
constexpr std::uint32_t mostQueueLanes = 64;

CommandLabel labelOfRecorded(const Recording& recording, const RecordedCommand& command) {
    if (command.kernel)
        return {Activity::Kernel, recording.kernels.at(*command.kernel).name,
                fmt::format("global {}, local {}", toString(command.global), toString(command.local))};
    return {command.kind == RecordedKind::Upload     ? Activity::Upload
            : command.kind == RecordedKind::Download ? Activity::Download
                                                     : Activity::Other,
            std::string(titleOf(command.kind)), command.bytes > 0 ? formatBytes(command.bytes) : ""};
}

/// Gives each thread its lane.
std::map<std::uint32_t, std::uint32_t> addHostLanes(CommandTrace& trace, const Recording& recording) {
    std::map<std::uint32_t, std::uint32_t> lanes;
    for (const RecordedCall& call : recording.calls)
        lanes[call.thread];
    for (auto& [thread, lane] : lanes) {
        if (trace.lanes.size() == mostHostLanes)
            trace.lanes.back() = fmt::format("Host {}+", mostHostLanes);
        else
            trace.lanes.push_back(lanes.size() == 1 ? "Host"
                                                    : fmt::format("Host {}", trace.lanes.size() + 1));
        lane = static_cast<std::uint32_t>(trace.lanes.size() - 1);
    }
    return lanes;
}

} // namespace

CommandTrace traceOf(const Recording& recording) {
    CommandTrace trace{.title = recording.program.name};
    const std::map<std::uint32_t, std::uint32_t> hostLanes = addHostLanes(trace, recording);
    const auto firstQueueLane = static_cast<std::uint32_t>(trace.lanes.size());
    for (std::size_t queue = 1; queue <= std::min<std::size_t>(recording.queues.size(), mostQueueLanes);
         ++queue)
        trace.lanes.push_back(fmt::format(
            "Queue {}{}", queue, queue == mostQueueLanes && recording.queues.size() > queue ? "+" : ""));

    for (const CallTally& function : recording.functions)
        trace.labels.push_back({function.work == HostWork::Build  ? Activity::Build
                                : function.work == HostWork::Wait ? Activity::Wait
                                                                  : Activity::BlockingCall,
                                function.function});
    std::map<std::tuple<RecordedKind, std::optional<std::uint32_t>, LocalSize, LocalSize, std::uint64_t>,
             std::uint32_t>
        labels;
    for (const RecordedCommand& command : recording.commands) {
        const auto [label, added] =
            labels.try_emplace({command.kind, command.kernel, command.global, command.local, command.bytes},
                               static_cast<std::uint32_t>(trace.labels.size()));
        if (added)
            trace.labels.push_back(labelOfRecorded(recording, command));
        for (const std::uint32_t earlier : command.after)
            trace.dependencies.push_back({static_cast<std::uint32_t>(trace.commands.size()), earlier});
        trace.commands.push_back({.lane = firstQueueLane + std::min(command.queue, mostQueueLanes - 1),
                                  .label = label->second,
                                  .launch = static_cast<std::uint32_t>(command.launch),
                                  .queued = command.queued,
                                  .submitted = command.submitted,
                                  .started = command.started,
                                  .ended = command.ended});
    }
    for (const RecordedCall& call : recording.calls)
        trace.commands.push_back({.lane = hostLanes.at(call.thread),
                                  .label = call.function,
                                  .started = call.started,
                                  .ended = call.ended});

    const std::uint64_t all = commandsIn(recording);
    const std::string kept = withThousands(std::to_string(recording.commands.size()));
    trace.summary = formatTimes(all, "command");
    if (recording.commands.size() < all)
        trace.summary = recording.commands.size() >= Recording::mostOnTimeline
                            ? fmt::format("the first {} of {}", kept, trace.summary)
                            : fmt::format("the {} of {} that were timed", kept, trace.summary);
    if (recording.calls.size() >= Recording::mostOnTimeline)
        trace.summary += ", and the host's first " + formatTimes(recording.calls.size(), "call");
    return trace;
}

Timeline timelineOf(const Recording& recording, bool stackWaiting) {
    std::vector<CommandTrace> traces;
    traces.push_back(traceOf(recording));
    Timeline timeline = timelineOf(std::move(traces), stackWaiting);
    timeline.caption =
        timeline.tracks.empty()
            ? "Nothing was timed, so there is no timeline."
            : "The host's bars are its builds, waits and other long calls. " + timeline.caption;
    return timeline;
}

Timeline closeUpOf(const Recording& recording) {
    constexpr std::size_t shown = 40;
    const std::size_t count = recording.commands.size();
    if (count < 2 * shown)
        return {};
    const std::size_t first = (count - shown) / 2;
    Nanoseconds from = Nanoseconds::max();
    Nanoseconds to = Nanoseconds::min();
    for (std::size_t index = first; index < first + shown; ++index) {
        from = std::min(from, recording.commands[index].started);
        to = std::max(to, recording.commands[index].ended);
    }
    std::vector<CommandTrace> traces;
    CommandTrace& trace = traces.emplace_back(traceOf(recording));
    trace.summary =
        fmt::format("{}, from {} after its start", formatDuration(to - from), formatDuration(from));
    trace.dependencies.clear();
    // What crosses an edge is left out, since a long wait would set the scale.
    std::erase_if(trace.commands,
                  [&](const TracedCommand& command) { return command.started < from || command.ended > to; });
    for (TracedCommand& command : trace.commands) {
        if (command.queued < from)
            command.queued.reset();
        if (command.submitted < from)
            command.submitted.reset();
    }
    Timeline timeline = timelineOf(std::move(traces));
    timeline.caption = "Its time starts anew, and what crosses either edge is left out.";
    return timeline;
}

} // namespace clgauge
