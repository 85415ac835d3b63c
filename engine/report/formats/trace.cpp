#include "report/formats/trace.h"

#include "analysis/timeline/timeline_phases.h"
#include "model/names.h"
#include "rules/result_selection.h"
#include "wording/run_wording.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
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
    void addProcess(const std::string& name, const Result& result) {
        process_ = ++lastId_;
        origin_ = Nanoseconds::max();
        for (const Event& event : result.events)
            origin_ = std::min({origin_, event.started, event.queued.value_or(event.started)});
        add(fmt::format(R"("ph":"M","name":"process_name","args":{{"name":{}}})", jsonString(name)),
            process_);
        add(fmt::format(R"("ph":"M","name":"process_sort_index","args":{{"sort_index":{}}})", process_),
            process_);

        const std::vector<std::size_t> threads = assignThreads(result.events);
        for (std::size_t index = 0; index < result.events.size(); ++index)
            addSlice(result.events[index], index, threads[index]);
        for (std::size_t index = 0; index < result.events.size(); ++index) {
            if (const auto after = result.events[index].after) {
                ++flow_;
                addFlowEnd(R"("ph":"s")", result.events[*after], threads[*after]);
                addFlowEnd(R"("ph":"f","bp":"e")", result.events[index], threads[index]);
            }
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
    std::vector<std::size_t> assignThreads(const std::vector<Event>& events) {
        std::vector<std::size_t> order(events.size());
        std::iota(order.begin(), order.end(), 0);
        const auto key = [&](std::size_t at) {
            return std::tie(events[at].queue, events[at].started, events[at].ended);
        };
        std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return key(a) < key(b); });

        std::vector<std::size_t> threads(events.size());
        std::vector<Nanoseconds> busyUntil;
        std::optional<std::uint32_t> queue;
        for (const std::size_t index : order) {
            const Event& event = events[index];
            if (std::exchange(queue, event.queue) != event.queue)
                busyUntil.clear();
            const auto row =
                static_cast<std::size_t>(std::find_if(busyUntil.begin(), busyUntil.end(),
                                                      [&](auto end) { return end <= event.started; }) -
                                         busyUntil.begin());
            if (row == busyUntil.size()) {
                busyUntil.emplace_back();
                add(fmt::format(R"("ph":"M","name":"thread_name","args":{{"name":"Queue {}{}"}})",
                                event.queue + 1, row == 0 ? "" : fmt::format(", row {}", row + 1)),
                    ++lastId_);
            }
            busyUntil[row] = event.ended;
            threads[index] = lastId_ + 1 - busyUntil.size() + row;
        }
        return threads;
    }

    void addSlice(const Event& event, std::size_t index, std::size_t thread) {
        std::string details = fmt::format(R"("command":{},"sample":{})", index + 1, event.sample + 1);
        if (const auto wait = durationOf(event, CommandPhase::Queued))
            details += R"(,"queued_us":)" + microseconds(*wait);
        if (const auto wait = durationOf(event, CommandPhase::Submitted))
            details += R"(,"submitted_us":)" + microseconds(*wait);
        add(fmt::format(R"("ph":"X","cat":"opencl","name":"{}","ts":{},"dur":{},"args":{{{}}})",
                        nameOf(event.kind), microseconds(event.started - origin_),
                        microseconds(event.ended - event.started), details),
            thread);
    }

    // A flow binds to the slice around its time. At a slice's edge that could be the neighbour.
    void addFlowEnd(std::string_view phase, const Event& event, std::size_t thread) {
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

} // namespace

std::string toTrace(const Run& run) {
    TraceWriter writer;
    for (const Result& result : run.results) {
        if (isTraced(run, result))
            writer.addProcess(fmt::format("{}, {}: {}", result.benchmark, toString(result.queue),
                                          deviceTitle(run, *findDevice(run, result.device))),
                              result);
    }
    return writer.finish();
}

} // namespace clgauge
