#include "analysis/timeline/timeline.h"

#include "model/names.h"
#include "rules/result_selection.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace clgauge {
namespace {

std::uint32_t medianSample(const Result& result) {
    std::vector<std::uint32_t> kept;
    for (const Event& event : result.events) {
        if (kept.empty() || kept.back() != event.sample)
            kept.push_back(event.sample);
    }
    const auto middle = kept.begin() + static_cast<std::ptrdiff_t>(kept.size() / 2);
    std::nth_element(kept.begin(), middle, kept.end(), [&](std::uint32_t left, std::uint32_t right) {
        return result.samples.at(left).value < result.samples.at(right).value;
    });
    return *middle;
}

CommandTrace traceOfResult(const Result& result, bool everySample) {
    CommandTrace trace{.title = formatQueueMode(result.queue)};
    const std::uint32_t sample = medianSample(result);
    std::map<std::uint32_t, std::uint32_t> laneOfQueue;
    std::map<CommandKind, std::uint32_t> labelOfKind;
    std::vector<std::optional<std::uint32_t>> commandOfEvent(result.events.size());
    std::uint32_t count = 0;
    for (std::size_t index = 0; index < result.events.size(); ++index) {
        const Event& event = result.events[index];
        if (!everySample && event.sample != sample)
            continue;
        commandOfEvent[index] = count++;
        laneOfQueue.try_emplace(event.queue);
        labelOfKind.try_emplace(event.kind);
    }
    for (auto& [queue, lane] : laneOfQueue) {
        lane = static_cast<std::uint32_t>(trace.lanes.size());
        trace.lanes.push_back(fmt::format("Queue {}", std::uint64_t{queue} + 1));
    }
    for (auto& [kind, label] : labelOfKind) {
        label = static_cast<std::uint32_t>(trace.labels.size());
        trace.labels.push_back({activityOf(kind), std::string(isKnown(kind) ? "" : nameOf(kind))});
    }

    trace.commands.reserve(count);
    for (std::size_t index = 0; index < result.events.size(); ++index) {
        const Event& event = result.events[index];
        const std::optional<std::uint32_t> command = commandOfEvent[index];
        if (!command)
            continue;
        trace.commands.push_back({.lane = laneOfQueue[event.queue],
                                  .label = labelOfKind[event.kind],
                                  .queued = event.queued,
                                  .submitted = event.submitted,
                                  .started = event.started,
                                  .ended = event.ended});
        if (const auto earlier = event.after ? commandOfEvent.at(*event.after) : std::nullopt)
            trace.dependencies.push_back({*command, *earlier});
    }
    // The host checks results between samples, and those pauses would dilute the overlap.
    trace.summary = summaryOf(trace, !everySample);
    return trace;
}

std::string whyEmpty(const Result* result) {
    if (result == nullptr)
        return "This benchmark has not been measured on this device.";
    if (result->status != Status::Ok)
        return result->reason;
    if (hasMark(*result, Mark::TimerDistrusted))
        return "The device's profiling timestamps cannot be trusted, so there is no timeline.";
    return "This benchmark records no profiling events.";
}

} // namespace

Activity activityOf(CommandKind kind) {
    if (!isKnown(kind))
        return Activity::Other;
    if (kind == CommandKind::Kernel)
        return Activity::Kernel;
    return kind == CommandKind::Upload ? Activity::Upload : Activity::Download;
}

std::string_view titleOf(CommandKind kind) {
    return isKnown(kind) ? titleOf(activityOf(kind)) : nameOf(kind);
}

Timeline timelineOf(const Run& run, const TimelineRequest& request) {
    std::vector<CommandTrace> traces;
    const Result* withoutEvents = nullptr;
    for (const Result& result : run.results) {
        if (result.device != request.device || result.benchmark != request.benchmark ||
            result.queue != request.queue.value_or(result.queue))
            continue;
        if (isTraced(run, result))
            traces.push_back(traceOfResult(result, request.everySample));
        else if (result.headline)
            withoutEvents = &result;
    }
    if (traces.empty())
        return {.caption = whyEmpty(withoutEvents)};
    return timelineOf(std::move(traces), request.stackWaiting);
}

} // namespace clgauge
