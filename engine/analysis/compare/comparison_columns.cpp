#include "analysis/compare/comparison_columns.h"

#include "analysis/plot/colours.h"
#include "model/device_name.h"
#include "text/strings.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace clgauge {
namespace {

/// As little is added to a name as tells it from the others.
void giveTitles(std::vector<ComparisonColumn>& columns, const std::vector<Source>& sources) {
    const auto wordingsOf = [&](std::size_t index) {
        const ComparisonColumn& column = columns[index];
        const std::string& label = sources[column.source].label;
        return std::array{column.name, fmt::format("{} ({})", column.name, label),
                          label == column.date ? ""
                                               : fmt::format("{} ({}, {})", column.name, label, column.date),
                          fmt::format("{} ({}, column {})", column.name, label, columnLetter(index))};
    };
    std::vector<std::array<std::string, 4>> wordings;
    for (std::size_t index = 0; index < columns.size(); ++index)
        wordings.push_back(wordingsOf(index));
    for (std::size_t index = 0; index < columns.size(); ++index) {
        std::size_t level = 0;
        const auto alike = [&](const auto& other) { return other[level] == wordings[index][level]; };
        while (level + 1 < wordings[index].size() &&
               (wordings[index][level].empty() || std::count_if(wordings.begin(), wordings.end(), alike) > 1))
            ++level;
        // Beyond the distinct hues, a chart's bars go by letter.
        columns[index].title =
            (columns.size() > hueCount ? columnLetter(index) + ": " : "") + wordings[index][level];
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
    giveTitles(columns, sources);
    return columns;
}

} // namespace clgauge
