#include "analysis/compare/comparison_columns.h"

#include "analysis/plot/colours.h"
#include "model/device_name.h"
#include "rules/device_colours.h"
#include "text/lists.h"
#include "text/strings.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

namespace clgauge {
namespace {

/// Ways to tell a column from others of its device, the most telling first. Any but the last may be empty.
std::vector<std::string> distinctionsOf(const ComparisonColumn& column, const std::string& label,
                                        std::size_t index) {
    const std::string version(trimmed(textOf(column.device->properties, "CL_DRIVER_VERSION")));
    return {trimmed(column.run->name).empty() ? "" : label,
            version.empty() ? "" : "Driver " + version,
            column.driver,
            label,
            label == column.date ? "" : fmt::format("{}, {}", label, column.date),
            fmt::format("{}, column {}", label, columnLetter(index))};
}

bool allDiffer(const std::vector<std::string>& words) {
    const std::set<std::string> distinct(words.begin(), words.end());
    return distinct.size() == words.size() && !distinct.contains("");
}

/// Columns of one name are all told apart in the same way.
void distinguish(std::vector<ComparisonColumn>& columns, const std::vector<Source>& sources) {
    std::map<std::string, std::vector<std::size_t>> namesakes;
    for (std::size_t index = 0; index < columns.size(); ++index)
        namesakes[columns[index].name].push_back(index);
    for (const auto& [name, members] : namesakes) {
        const auto ways = mapped(members, [&](std::size_t index) {
            return distinctionsOf(columns[index], sources[columns[index].source].label, index);
        });
        std::size_t way = 0;
        while (way + 1 < ways.front().size() &&
               !allDiffer(mapped(ways, [way](const std::vector<std::string>& own) { return own[way]; })))
            ++way;
        for (std::size_t member = 0; members.size() > 1 && member < members.size(); ++member)
            columns[members[member]].distinction = ways[member][way];
    }
}

void giveColours(std::vector<ComparisonColumn>& columns) {
    const std::vector<std::size_t> colours = distinctColours(mapped(
        columns, [](const ComparisonColumn& column) { return deviceColour(*column.run, *column.device); }));
    for (std::size_t index = 0; index < columns.size(); ++index)
        columns[index].colour = columns.size() > hueCount ? index : colours[index];
}

void giveTitles(std::vector<ComparisonColumn>& columns) {
    const auto allShare = [&](const auto& part) {
        return columns.size() > 1 && std::ranges::all_of(columns, [&](const ComparisonColumn& column) {
                   return part(column) == part(columns.front());
               });
    };
    const std::vector<std::string> hosts = mapped(columns, [](const ComparisonColumn& column) {
        return column.device->host.empty() ? "This machine" : column.device->host;
    });
    const bool oneName = allShare([](const ComparisonColumn& column) { return column.name; });
    const bool byHost =
        allShare([](const ComparisonColumn& column) { return column.device->name; }) && allDiffer(hosts);
    for (std::size_t index = 0; index < columns.size(); ++index) {
        ComparisonColumn& column = columns[index];
        // Beyond the distinct hues, a chart's bars go by letter.
        const std::string letter = columns.size() > hueCount ? columnLetter(index) + ": " : "";
        column.title =
            letter + column.name + (column.distinction.empty() ? "" : " (" + column.distinction + ')');
        column.heading = oneName  ? letter + column.distinction
                         : byHost ? letter + hosts[index]
                                  : column.title;
    }
}

/// Gives each later column the column of the first run that held its device. A card in another server has
/// another id, so those that the ids leave over pair by name, in order.
void pairWithFirstRun(std::vector<ComparisonColumn>& columns) {
    std::vector<bool> paired(columns.size());
    const auto taken = [&](std::size_t earlier, std::size_t source) {
        for (std::size_t index = 0; index < columns.size(); ++index) {
            if (paired[index] && columns[index].source == source && columns[index].against == earlier)
                return true;
        }
        return false;
    };
    for (const bool byId : {true, false}) {
        for (std::size_t later = 0; later < columns.size(); ++later) {
            for (std::size_t earlier = 0; earlier < columns.size() && !paired[later]; ++earlier) {
                if (columns[earlier].source != columns.front().source ||
                    !measuredAgain(columns[earlier], columns[later]) ||
                    (byId && columns[earlier].device->id != columns[later].device->id) ||
                    taken(earlier, columns[later].source))
                    continue;
                columns[earlier].against = columns[later].against = earlier;
                paired[later] = true;
            }
        }
    }
}

} // namespace

std::string minuteOf(const Run& run) {
    const std::string& started = run.environment.started;
    if (started.size() < 17 || started[10] != 'T' || !started.ends_with('Z'))
        return started;
    return fmt::format("{} {} UTC", started.substr(0, 10), started.substr(11, 5));
}

bool measuredAgain(const ComparisonColumn& earlier, const ComparisonColumn& later) {
    return earlier.source != later.source &&
           (earlier.device->id == later.device->id || modelName(*earlier.device) == modelName(*later.device));
}

std::vector<ComparisonColumn> comparisonColumns(const std::vector<Source>& sources,
                                                const std::vector<Pick>& picks,
                                                std::optional<std::size_t> baseline) {
    std::vector<ComparisonColumn> columns;
    for (const Pick& pick : picks) {
        const Run& run = *sources.at(pick.source).run;
        const Device* device = findDevice(run, pick.device);
        if (!device || baseline >= picks.size())
            throw std::out_of_range("A comparison was asked of a device that is not there.");
        const std::string driver =
            platformOf(run, *device).name + ' ' + textOf(device->properties, "CL_DRIVER_VERSION");
        columns.push_back({.source = pick.source,
                           .run = &run,
                           .device = device,
                           .against = baseline.value_or(0),
                           .name = deviceTitle(run, *device),
                           .driver = std::string(trimmed(driver)),
                           .date = minuteOf(run)});
    }
    if (!baseline)
        pairWithFirstRun(columns);
    distinguish(columns, sources);
    giveTitles(columns);
    giveColours(columns);
    return columns;
}

} // namespace clgauge
