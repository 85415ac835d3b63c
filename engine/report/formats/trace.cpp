#include "report/formats/trace.h"

#include "analysis/recording/recording_timeline.h"
#include "model/names.h"
#include "rules/result_selection.h"
#include "wording/run_wording.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

namespace clgauge {
namespace {

std::string jsonString(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string microseconds(Nanoseconds time) {
    return fmt::format("{:.3f}", static_cast<double>(time.count()) / 1000);
}

class TraceWriter {
public:
    /// `more` gives a command's first arguments, as members of a JSON object.
    void addProcess(const CommandTrace& trace, const std::function<std::string(std::size_t)>& more) {
        const std::vector<TracedCommand>& commands = trace.commands;
        process_ = ++lastId_;
        origin_ = Nanoseconds::max();
        for (const TracedCommand& command : commands)
            origin_ = std::min({origin_, command.started, command.queued.value_or(command.started)});
        add(fmt::format(R"("ph":"M","name":"process_name","args":{{"name":{}}})", jsonString(trace.title)),
            process_);
        add(fmt::format(R"("ph":"M","name":"process_sort_index","args":{{"sort_index":{}}})", process_),
            process_);

        const std::vector<std::size_t> threads = assignThreads(trace);
        for (std::size_t index = 0; index < commands.size(); ++index)
            addSlice(commands[index], trace.labels.at(commands[index].label), more(index), threads[index]);
        for (const auto& [command, waitedFor] : trace.dependencies) {
            ++flow_;
            addFlowEnd(R"("ph":"s")", commands[waitedFor], threads[waitedFor]);
            addFlowEnd(R"("ph":"f","bp":"e")", commands[command], threads[command]);
        }
    }

    std::string finish() const {
        return "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[" + events_ + "\n]}\n";
    }

private:
    void add(const std::string& fields, std::size_t thread) {
        events_ += fmt::format("{}\n{{{},\"pid\":{},\"tid\":{}}}", events_.empty() ? "" : ",", fields,
                               process_, thread);
    }

    /// Ids of threads and processes are unique in the whole file, as a viewer expects of an operating
    /// system's.
    std::vector<std::size_t> assignThreads(const CommandTrace& trace) {
        const std::vector<TracedCommand>& events = trace.commands;
        std::vector<std::size_t> order(events.size());
        std::iota(order.begin(), order.end(), 0);
        const auto key = [&](std::size_t at) {
            return std::tie(events[at].lane, events[at].started, events[at].ended);
        };
        std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return key(a) < key(b); });

        std::vector<std::size_t> threads(events.size());
        std::vector<Nanoseconds> busyUntil;
        std::optional<std::uint32_t> lane;
        for (const std::size_t index : order) {
            const TracedCommand& event = events[index];
            if (std::exchange(lane, event.lane) != event.lane)
                busyUntil.clear();
            const auto row =
                static_cast<std::size_t>(std::find_if(busyUntil.begin(), busyUntil.end(),
                                                      [&](auto end) { return end <= event.started; }) -
                                         busyUntil.begin());
            if (row == busyUntil.size()) {
                busyUntil.emplace_back();
                add(fmt::format(R"("ph":"M","name":"thread_name","args":{{"name":{}}})",
                                jsonString(trace.lanes.at(event.lane) +
                                           (row == 0 ? "" : fmt::format(", row {}", row + 1)))),
                    ++lastId_);
            }
            busyUntil[row] = event.ended;
            threads[index] = lastId_ + 1 - busyUntil.size() + row;
        }
        return threads;
    }

    void addSlice(const TracedCommand& event, const CommandLabel& label, std::string details,
                  std::size_t thread) {
        if (event.queued && event.submitted)
            details += R"(,"queued_us":)" + microseconds(*event.submitted - *event.queued);
        if (event.submitted)
            details += R"(,"submitted_us":)" + microseconds(event.started - *event.submitted);
        if (event.launch > 0)
            details += fmt::format(R"(,"launch":{})", event.launch);
        if (!label.detail.empty())
            details += R"(,"size":)" + jsonString(label.detail);
        add(fmt::format(R"("ph":"X","cat":"{}","name":{},"ts":{},"dur":{},"args":{{{}}})",
                        isOnHost(label.activity) ? "host" : "opencl", jsonString(label.name),
                        microseconds(event.started - origin_), microseconds(event.ended - event.started),
                        details),
            thread);
    }

    // A flow binds to the slice around its time. At a slice's edge that could be the neighbour.
    void addFlowEnd(std::string_view phase, const TracedCommand& event, std::size_t thread) {
        add(fmt::format(R"({},"cat":"dependency","name":"waits for","id":{},"ts":{})", phase, flow_,
                        microseconds(event.started - origin_ + (event.ended - event.started) / 2)),
            thread);
    }

    std::string events_;
    std::size_t process_ = 0;
    std::size_t lastId_ = 0;
    std::size_t flow_ = 0;
    Nanoseconds origin_{};
};

/// Every sample's commands, named as in a run file.
CommandTrace everyEventOf(const Result& result, std::string title) {
    CommandTrace trace{.title = std::move(title)};
    std::map<std::uint32_t, std::uint32_t> lanes;
    for (const Event& event : result.events)
        lanes[event.queue];
    for (auto& [queue, lane] : lanes) {
        lane = static_cast<std::uint32_t>(trace.lanes.size());
        trace.lanes.push_back(fmt::format("Queue {}", std::uint64_t{queue} + 1));
    }
    for (const Event& event : result.events) {
        const auto index = static_cast<std::uint32_t>(trace.commands.size());
        trace.labels.push_back({.name = std::string(nameOf(event.kind))});
        trace.commands.push_back(
            {lanes[event.queue], index, 0, event.queued, event.submitted, event.started, event.ended});
        if (event.after)
            trace.dependencies.push_back({index, *event.after});
    }
    return trace;
}

} // namespace

std::string toTrace(const Run& run) {
    TraceWriter writer;
    for (const Result& result : run.results) {
        if (isTraced(run, result))
            writer.addProcess(
                everyEventOf(result, fmt::format("{}, {}: {}", result.benchmark, toString(result.queue),
                                                 deviceTitle(run, *findDevice(run, result.device)))),
                [&](std::size_t index) {
                    return fmt::format(R"("command":{},"sample":{})", index + 1,
                                       result.events[index].sample + 1);
                });
    }
    return writer.finish();
}

std::string toTrace(const Recording& recording) {
    CommandTrace trace = traceOf(recording);
    trace.title += ": " + trace.summary;
    TraceWriter writer;
    writer.addProcess(trace, [&](std::size_t index) {
        const std::size_t commands = recording.commands.size();
        return index < commands ? fmt::format(R"("command":{})", index + 1)
                                : fmt::format(R"("call":{})", index - commands + 1);
    });
    return writer.finish();
}

} // namespace clgauge
