#include "analysis/timeline/command_trace.h"

#include "text/figures.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {

std::string_view titleOf(Activity activity) {
    constexpr auto titles = std::to_array<std::string_view>(
        {"Queued", "Submitted", "Kernel", "Upload", "Download", "Other", "Build", "Wait", "Blocking call"});
    static_assert(titles.size() == activities.size());
    return titles.at(static_cast<std::size_t>(activity));
}

std::string_view titleOf(const CommandLabel& label) {
    return label.name.empty() ? titleOf(label.activity) : label.name;
}

std::string summaryOf(const CommandTrace& trace, bool withOverlap) {
    Nanoseconds first = Nanoseconds::max();
    Nanoseconds last = Nanoseconds::min();
    double running = 0;
    std::size_t count = 0;
    for (const TracedCommand& command : trace.commands) {
        if (isOnHost(trace.labels.at(command.label).activity))
            continue;
        first = std::min(first, command.started);
        last = std::max(last, command.ended);
        running += static_cast<double>((command.ended - command.started).count());
        ++count;
    }
    if (count == 0)
        return "no commands";
    std::string summary = formatCount(count, "command") + " in " + formatDuration(last - first);
    const double overlap = last > first ? running / static_cast<double>((last - first).count()) : 0;
    constexpr double leastOverlap = 1.05;
    if (withOverlap && overlap >= leastOverlap)
        summary += fmt::format(", timestamps overlap {:.1f} times", overlap);
    return summary;
}

} // namespace clgauge
