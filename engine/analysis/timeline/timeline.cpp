#include "analysis/timeline/timeline.h"

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

Nanoseconds firstTimestamp(const TracedCommand& command) {
    return std::min({command.queued.value_or(command.started), command.submitted.value_or(command.started),
                     command.started});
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

void addUp(Stretches& stretches) {
    stretches.before.reserve(stretches.blocks.size());
    Nanoseconds total{};
    for (const Block& block : stretches.blocks)
        stretches.before.push_back(std::exchange(total, total + (block.to - block.from)));
}

void addBlocks(TimelineRow& row, const CommandTrace& trace, std::uint32_t index) {
    const auto add = [&](Activity activity, Nanoseconds from, Nanoseconds to) {
        row.byActivity.at(static_cast<std::size_t>(activity)).blocks.push_back({from, to, index});
    };
    const TracedCommand& command = trace.commands[index];
    const Nanoseconds submitted = command.submitted.value_or(command.started);
    if (command.queued && *command.queued < submitted)
        add(Activity::Queued, *command.queued, submitted);
    if (submitted < command.started)
        add(Activity::Submitted, submitted, command.started);
    add(trace.labelOf(index).activity, command.started, command.ended);
}

/// Each command takes the topmost row that is free; when all are taken, the one that is free soonest.
void fillLane(Track& track, std::vector<std::uint32_t>& indices, bool stackWaiting) {
    const std::vector<TracedCommand>& commands = track.trace.commands;
    const auto begins = [&](std::uint32_t index) {
        return stackWaiting ? firstTimestamp(commands[index]) : commands[index].started;
    };
    const auto earlier = [&](std::uint32_t left, std::uint32_t right) {
        return begins(left) < begins(right);
    };
    if (!std::is_sorted(indices.begin(), indices.end(), earlier))
        std::stable_sort(indices.begin(), indices.end(), earlier);

    Lane& lane = track.lanes.back();
    std::vector<Nanoseconds> freeFrom;
    for (const std::uint32_t index : indices) {
        const Nanoseconds ended = commands[index].ended;
        auto row = std::find_if(freeFrom.begin(), freeFrom.end(),
                                [begin = begins(index)](Nanoseconds time) { return time <= begin; });
        if (row == freeFrom.end() && freeFrom.size() < Lane::mostRows) {
            row = freeFrom.insert(row, ended);
            lane.rows.emplace_back();
        } else if (row == freeFrom.end()) {
            row = std::min_element(freeFrom.begin(), freeFrom.end());
        }
        *row = std::max(*row, ended);
        track.places[index] = {static_cast<std::uint32_t>(track.lanes.size() - 1),
                               static_cast<std::uint32_t>(row - freeFrom.begin())};
        addBlocks(lane.rows[track.places[index].row], track.trace, index);
    }
    for (TimelineRow& row : lane.rows) {
        for (const Activity activity : activities) {
            Stretches& stretches = row.byActivity.at(static_cast<std::size_t>(activity));
            mergeOverlaps(stretches.blocks);
            if (!isWaitBefore(activity))
                addUp(stretches);
        }
    }
}

void startAtZero(std::vector<TracedCommand>& commands) {
    Nanoseconds origin = Nanoseconds::max();
    for (const TracedCommand& command : commands)
        origin = std::min(origin, firstTimestamp(command));
    for (TracedCommand& command : commands) {
        if (command.queued)
            *command.queued -= origin;
        if (command.submitted)
            *command.submitted -= origin;
        command.started -= origin;
        command.ended = std::max(command.ended - origin, command.started);
    }
}

Track trackOfTrace(CommandTrace source, bool stackWaiting) {
    Track track{.trace = std::move(source)};
    CommandTrace& trace = track.trace;
    const std::size_t count = trace.commands.size();
    startAtZero(trace.commands);
    std::erase_if(trace.dependencies, [count](const Dependency& each) {
        return std::max(each.command, each.waitedFor) >= count;
    });
    std::stable_sort(
        trace.dependencies.begin(), trace.dependencies.end(),
        [](const Dependency& left, const Dependency& right) { return left.command < right.command; });
    if (trace.summary.empty())
        trace.summary = summaryOf(trace, false);

    std::vector<std::vector<std::uint32_t>> byLane(trace.lanes.size());
    for (std::uint32_t index = 0; index < count; ++index) {
        const TracedCommand& command = trace.commands[index];
        byLane.at(command.lane).push_back(index);
        track.length = std::max(track.length, command.ended);
        if (!isOnHost(trace.labelOf(index).activity))
            track.running.blocks.push_back({command.started, command.ended, index});
    }
    mergeOverlaps(track.running.blocks);
    addUp(track.running);

    track.places.resize(count);
    for (std::size_t lane = 0; lane < byLane.size(); ++lane) {
        if (byLane[lane].empty())
            continue;
        track.lanes.push_back({trace.lanes[lane]});
        fillLane(track, byLane[lane], stackWaiting);
    }
    return track;
}

bool occursIn(const std::vector<Track>& tracks, Activity activity) {
    for (const Track& track : tracks) {
        for (const Lane& lane : track.lanes) {
            if (std::any_of(lane.rows.begin(), lane.rows.end(),
                            [activity](const TimelineRow& row) { return !row.of(activity).blocks.empty(); }))
                return true;
        }
    }
    return false;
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

Timeline timelineOf(std::vector<CommandTrace> traces, bool stackWaiting) {
    Timeline timeline;
    for (CommandTrace& trace : traces) {
        if (trace.commands.empty())
            continue;
        timeline.tracks.push_back(trackOfTrace(std::move(trace), stackWaiting));
        timeline.length = std::max(timeline.length, timeline.tracks.back().length);
    }
    for (const Activity activity : activities) {
        if (occursIn(timeline.tracks, activity))
            timeline.shown.push_back(activity);
    }
    if (timeline.tracks.empty())
        return {.caption = "There are no commands to show."};
    timeline.caption =
        "A bar is a command running; the line under it is the wait before. A pale bar stands for "
        "many short commands with pauses between them. Timestamps can overlap without the "
        "work finishing any sooner.";
    return timeline;
}

std::vector<Block> blocksIn(const TimelineRow& row, Activity activity, Nanoseconds from, Nanoseconds to,
                            Nanoseconds resolution) {
    const std::vector<Block>& blocks = row.of(activity).blocks;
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
    for (const Activity activity : activities) {
        if (isWaitBefore(activity))
            continue;
        const std::vector<Block>& blocks = row.of(activity).blocks;
        const auto found = firstReaching(blocks, time);
        if (found != blocks.begin())
            consider(*(found - 1));
        if (found != blocks.end())
            consider(*found);
    }
    for (const Activity activity : {Activity::Submitted, Activity::Queued}) {
        const std::vector<Block>& blocks = row.of(activity).blocks;
        const auto found = firstReaching(blocks, time);
        if (!nearest && found != blocks.end() && found->from <= time)
            nearest = found->event;
    }
    return nearest;
}

Nanoseconds timeCovered(const Stretches& stretches, Nanoseconds from, Nanoseconds to) {
    const std::vector<Block>& blocks = stretches.blocks;
    if (blocks.empty())
        return {};
    const auto until = [&](Nanoseconds time) {
        const auto block = std::min(firstReaching(blocks, time), blocks.end() - 1);
        return stretches.before.at(static_cast<std::size_t>(block - blocks.begin())) +
               (std::clamp(time, block->from, block->to) - block->from);
    };
    return until(to) - until(from);
}

} // namespace clgauge
