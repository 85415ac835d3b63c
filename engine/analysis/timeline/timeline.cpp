#include "analysis/timeline/timeline.h"

#include "model/names.h"
#include "rules/result_selection.h"
#include "text/figures.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace clgauge {
namespace {

Nanoseconds firstTimestamp(const Event& event) {
    return std::min(
        {event.queued.value_or(event.started), event.submitted.value_or(event.started), event.started});
}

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

void mergeOverlaps(std::vector<Block>& blocks) {
    const auto earlier = [](const Block& left, const Block& right) { return left.from < right.from; };
    if (!std::is_sorted(blocks.begin(), blocks.end(), earlier))
        std::stable_sort(blocks.begin(), blocks.end(), earlier);
    std::size_t kept = 0;
    for (const Block& block : blocks) {
        if (kept > 0 && block.from < blocks[kept - 1].to) {
            blocks[kept - 1].to = std::max(blocks[kept - 1].to, block.to);
            blocks[kept - 1].several = true;
        } else {
            blocks[kept++] = block;
        }
    }
    blocks.resize(kept);
    blocks.shrink_to_fit();
}

void addBlocks(TimelineRow& row, const Event& event, std::uint32_t index, Nanoseconds origin) {
    const auto add = [&](Activity activity, Nanoseconds from, Nanoseconds to) {
        row.blocks.at(static_cast<std::size_t>(activity)).push_back({from - origin, to - origin, index});
    };
    const Nanoseconds submitted = event.submitted.value_or(event.started);
    if (event.queued && *event.queued < submitted)
        add(Activity::Queued, *event.queued, submitted);
    if (submitted < event.started)
        add(Activity::Submitted, submitted, event.started);
    add(activityOf(event.kind), event.started, event.ended);
}

/// Each command takes the topmost row that is free; when all are taken, the one that is free soonest.
void fillLane(Track& track, std::vector<PlacedCommand*>& commands, bool stackWaiting) {
    const std::vector<Event>& events = track.result->events;
    const auto begins = [&](const PlacedCommand* command) {
        return stackWaiting ? firstTimestamp(events[command->event]) : events[command->event].started;
    };
    std::stable_sort(commands.begin(), commands.end(),
                     [&](const auto* left, const auto* right) { return begins(left) < begins(right); });

    Lane& lane = track.lanes.back();
    std::vector<Nanoseconds> freeFrom;
    for (PlacedCommand* command : commands) {
        const Event& event = events[command->event];
        auto row = std::find_if(freeFrom.begin(), freeFrom.end(),
                                [begin = begins(command)](Nanoseconds time) { return time <= begin; });
        if (row == freeFrom.end() && freeFrom.size() < Lane::mostRows) {
            row = freeFrom.insert(row, event.ended);
            lane.rows.emplace_back();
        } else if (row == freeFrom.end()) {
            row = std::min_element(freeFrom.begin(), freeFrom.end());
        }
        *row = std::max(*row, event.ended);
        command->lane = static_cast<std::uint32_t>(track.lanes.size() - 1);
        command->row = static_cast<std::uint32_t>(row - freeFrom.begin());
        addBlocks(lane.rows[command->row], event, command->event, track.origin);
    }
    for (TimelineRow& row : lane.rows)
        std::for_each(row.blocks.begin(), row.blocks.end(), mergeOverlaps);
}

std::string summaryOf(const Track& track, bool everySample) {
    Nanoseconds first = Nanoseconds::max();
    Nanoseconds last = Nanoseconds::min();
    double running = 0;
    for (const PlacedCommand& command : track.commands) {
        const Event& event = track.result->events[command.event];
        first = std::min(first, event.started);
        last = std::max(last, event.ended);
        running += static_cast<double>((event.ended - event.started).count());
    }
    const std::size_t count = track.commands.size();
    std::string summary =
        fmt::format("{} command{} in {}", count, count == 1 ? "" : "s", formatDuration(last - first));
    // The host checks results between samples, and those pauses would dilute the ratio.
    const double overlap = last > first ? running / static_cast<double>((last - first).count()) : 0;
    constexpr double leastOverlap = 1.05;
    if (!everySample && overlap >= leastOverlap)
        summary += fmt::format(", timestamps overlap {:.1f} times", overlap);
    return summary;
}

Track trackOf(const Result& result, const TimelineRequest& request) {
    Track track{.result = &result, .title = formatQueueMode(result.queue), .origin = Nanoseconds::max()};
    const std::uint32_t sample = medianSample(result);
    Nanoseconds end = Nanoseconds::min();
    for (std::uint32_t index = 0; index < result.events.size(); ++index) {
        const Event& event = result.events[index];
        if (!request.everySample && event.sample != sample)
            continue;
        track.commands.push_back({index});
        track.origin = std::min(track.origin, firstTimestamp(event));
        end = std::max(end, event.ended);
    }
    track.length = end - track.origin;
    track.summary = summaryOf(track, request.everySample);

    std::map<std::uint32_t, std::vector<PlacedCommand*>> byQueue;
    for (PlacedCommand& command : track.commands)
        byQueue[result.events[command.event].queue].push_back(&command);
    for (auto& [queue, commands] : byQueue) {
        track.lanes.push_back({fmt::format("Queue {}", std::uint64_t{queue} + 1)});
        fillLane(track, commands, request.stackWaiting);
    }
    return track;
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

const std::vector<Block>& blocksOf(const TimelineRow& row, Activity activity) {
    return row.blocks.at(static_cast<std::size_t>(activity));
}

auto firstReaching(const std::vector<Block>& blocks, Nanoseconds time) {
    return std::partition_point(blocks.begin(), blocks.end(),
                                [time](const Block& block) { return block.to < time; });
}

/// The first block from `next` on that ends at `time` or later. It is usually near, and a search that
/// widens from here stays in the processor's cache, where one over the whole row would not.
template <class Iterator>
Iterator skipTo(Iterator next, Iterator end, Nanoseconds time) {
    std::ptrdiff_t step = 1;
    for (; step < end - next && next[step].to < time; step *= 2)
        next += step;
    return std::partition_point(next, next + std::min(step, end - next),
                                [time](const Block& block) { return block.to < time; });
}

} // namespace

Activity activityOf(CommandKind kind) {
    if (!isKnown(kind))
        return Activity::Other;
    if (kind == CommandKind::Kernel)
        return Activity::Kernel;
    return kind == CommandKind::Upload ? Activity::Upload : Activity::Download;
}

std::string_view titleOf(Activity activity) {
    constexpr auto titles =
        std::to_array<std::string_view>({"Queued", "Submitted", "Kernel", "Upload", "Download", "Other"});
    return titles.at(static_cast<std::size_t>(activity));
}

std::string_view titleOf(CommandKind kind) {
    return isKnown(kind) ? titleOf(activityOf(kind)) : nameOf(kind);
}

Timeline timelineOf(const Run& run, const TimelineRequest& request) {
    Timeline timeline;
    const Result* withoutEvents = nullptr;
    for (const Result& result : run.results) {
        if (result.device != request.device || result.benchmark != request.benchmark ||
            result.queue != request.queue.value_or(result.queue))
            continue;
        if (!isTraced(run, result)) {
            withoutEvents = result.headline ? &result : withoutEvents;
            continue;
        }
        timeline.tracks.push_back(trackOf(result, request));
        timeline.length = std::max(timeline.length, timeline.tracks.back().length);
    }
    timeline.caption = timeline.tracks.empty()
                           ? whyEmpty(withoutEvents)
                           : "A bar is a command running; the line under it is the wait before. Timestamps "
                             "can overlap without the batch finishing any sooner.";
    return timeline;
}

std::vector<Block> blocksIn(const TimelineRow& row, Activity activity, Nanoseconds from, Nanoseconds to,
                            Nanoseconds resolution) {
    const std::vector<Block>& blocks = blocksOf(row, activity);
    resolution = std::max(resolution, Nanoseconds{1});
    std::vector<Block> visible;
    bool mergeable = false;
    for (auto next = firstReaching(blocks, from); next != blocks.end() && next->from <= to;) {
        Block block = *next;
        const bool narrow = block.to - block.from < resolution;
        const auto after = narrow ? skipTo(next + 1, blocks.end(), block.from + resolution) : next + 1;
        block.to = (after - 1)->to;
        block.several = block.several || after - next > 1;
        if (narrow && mergeable && block.from - visible.back().to < resolution) {
            visible.back().to = block.to;
            visible.back().several = true;
        } else {
            visible.push_back(block);
        }
        mergeable = narrow;
        next = after;
    }
    return visible;
}

std::optional<std::uint32_t> eventAt(const TimelineRow& row, Nanoseconds time, Nanoseconds tolerance) {
    std::optional<std::uint32_t> nearest;
    const auto consider = [&](const Block& block) {
        const Nanoseconds distance = std::max({block.from - time, time - block.to, Nanoseconds{}});
        if (distance <= tolerance) {
            tolerance = distance;
            nearest = block.event;
        }
    };
    for (const Activity activity :
         {Activity::Kernel, Activity::Upload, Activity::Download, Activity::Other}) {
        const std::vector<Block>& blocks = blocksOf(row, activity);
        const auto found = firstReaching(blocks, time);
        if (found != blocks.begin())
            consider(*(found - 1));
        if (found != blocks.end())
            consider(*found);
    }
    for (const Activity activity : {Activity::Submitted, Activity::Queued}) {
        const std::vector<Block>& blocks = blocksOf(row, activity);
        const auto found = firstReaching(blocks, time);
        if (!nearest && found != blocks.end() && found->from <= time)
            nearest = found->event;
    }
    return nearest;
}

const PlacedCommand* findCommand(const Track& track, std::uint32_t event) {
    const auto found = std::partition_point(track.commands.begin(), track.commands.end(),
                                            [event](const auto& command) { return command.event < event; });
    return found != track.commands.end() && found->event == event ? &*found : nullptr;
}

} // namespace clgauge
