#include "analysis/plot/date_ticks.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <ctime>

namespace clgauge {
namespace {

/// So many of one field of a date.
struct CalendarStep {
    int std::tm::*field;
    int count;
    double fieldSeconds; ///< At least.
};

constexpr double daySeconds = 86400;

constexpr auto calendarSteps = std::to_array<CalendarStep>({
    {&std::tm::tm_min, 1, 60},
    {&std::tm::tm_min, 5, 60},
    {&std::tm::tm_min, 15, 60},
    {&std::tm::tm_min, 30, 60},
    {&std::tm::tm_hour, 1, 3600},
    {&std::tm::tm_hour, 3, 3600},
    {&std::tm::tm_hour, 6, 3600},
    {&std::tm::tm_hour, 12, 3600},
    {&std::tm::tm_mday, 1, daySeconds},
    {&std::tm::tm_mday, 2, daySeconds},
    {&std::tm::tm_mday, 7, daySeconds},
    {&std::tm::tm_mday, 14, daySeconds},
    {&std::tm::tm_mon, 1, 28 * daySeconds},
    {&std::tm::tm_mon, 3, 28 * daySeconds},
    {&std::tm::tm_mon, 6, 28 * daySeconds},
    {&std::tm::tm_year, 1, 365 * daySeconds},
    {&std::tm::tm_year, 10, 365 * daySeconds},
});

/// Windows knows no date before 1970 or after 3000.
std::tm localDate(double seconds) {
    constexpr double latest = 3.2e10;
    const auto time = static_cast<std::time_t>(seconds > 0 ? std::min(seconds, latest) : 0);
    std::tm date{};
#ifdef _WIN32
    localtime_s(&date, &time);
#else
    localtime_r(&time, &date);
#endif
    return date;
}

std::tm roundedDown(std::tm date, const CalendarStep& step) {
    date.tm_sec = 0;
    for (const auto field : {&std::tm::tm_min, &std::tm::tm_hour, &std::tm::tm_mday, &std::tm::tm_mon}) {
        if (field == step.field)
            break;
        date.*field = field == &std::tm::tm_mday ? 1 : 0;
    }
    if (step.field != &std::tm::tm_mday)
        date.*step.field -= date.*step.field % step.count;
    return date;
}

std::string calendarLabel(const std::tm& date, const CalendarStep& step, bool first) {
    if (step.field == &std::tm::tm_year)
        return fmt::format("{:%Y}", date);
    if (step.field == &std::tm::tm_mon)
        return fmt::format("{:%b %Y}", date);
    std::string day = fmt::format("{:%b} {}", date, date.tm_mday);
    if (step.field == &std::tm::tm_mday || (date.tm_hour == 0 && date.tm_min == 0))
        return day;
    return fmt::format("{}{:%H:%M}", first ? day + ", " : "", date);
}

} // namespace

std::vector<Tick> dateTicks(Interval view, std::size_t most) {
    std::vector<Tick> ticks;
    for (const CalendarStep& step : calendarSteps) {
        if (view.high - view.low >= static_cast<double>(most) * step.count * step.fieldSeconds)
            continue;
        std::tm next = roundedDown(localDate(view.low), step);
        for (std::size_t tried = 0; tried <= most && ticks.size() < most; ++tried) {
            std::tm date = next;
            date.tm_isdst = -1;
            const auto at = static_cast<double>(std::mktime(&date));
            if (at >= view.low && at <= view.high && (ticks.empty() || at > ticks.back().at))
                ticks.push_back({at, calendarLabel(date, step, ticks.empty())});
            next.*step.field += step.count;
        }
        break;
    }
    return ticks;
}

std::string dateLabel(double seconds) {
    return fmt::format("{:%Y-%m-%d %H:%M:%S}", localDate(seconds));
}

} // namespace clgauge
