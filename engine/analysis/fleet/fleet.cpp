#include "analysis/fleet/fleet.h"

#include "analysis/charts/plotted_results.h"
#include "analysis/fleet/fleet_conclusions.h"
#include "analysis/fleet/fleet_outliers.h"
#include "analysis/results/results_table.h"
#include "model/device_name.h"
#include "model/names.h"
#include "rules/cpu_share.h"
#include "rules/trust.h"
#include "text/figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

namespace clgauge {
namespace {

using DeviceIndices = std::vector<std::size_t>;

/// What a fleet looks up once for each device and row.
struct FleetIndex {
    explicit FleetIndex(const Run& run) : rows(measuredRows(run)) {
        for (std::size_t index = 0; index < run.results.size(); ++index) {
            if (run.results[index].headline)
                headlines[run.results[index].device].push_back(index);
        }
        for (const Host& host : run.hosts)
            problems[host.label] = host.problem;
    }

    std::vector<RowKey> rows;
    std::map<std::string_view, std::vector<std::size_t>> headlines; ///< By device.
    std::map<std::string_view, std::string_view> problems;          ///< By host.
};

/// A CPU of which the worker had a share is no slow one of its model.
using FleetKind = std::tuple<std::string_view, std::string_view, std::optional<double>>;

FleetKind fleetKindOf(const Run& run, const Device& device) {
    return {modelName(device), platformOf(run, device).name, coresLeftTo(run, device)};
}

std::uint64_t computeUnitsOf(const Device& device) {
    return numberOf(device.properties, "CL_DEVICE_MAX_COMPUTE_UNITS").value_or(0);
}

std::vector<DeviceIndices> devicesByModel(const Run& run) {
    std::set<std::string_view> planned;
    if (run.plan)
        planned.insert(run.plan->devices.begin(), run.plan->devices.end());
    std::vector<DeviceIndices> models;
    // Integrated GPUs of several sizes share a name, and so do the partitions of a card.
    std::map<std::pair<FleetKind, std::uint64_t>, std::size_t> places;
    for (std::size_t index = 0; index < run.devices.size(); ++index) {
        const Device& device = run.devices[index];
        if (run.plan ? !planned.contains(device.id) : !device.duplicateOf.empty())
            continue;
        const auto [place, isNew] =
            places.try_emplace({fleetKindOf(run, device), computeUnitsOf(device)}, models.size());
        if (isNew)
            models.emplace_back();
        models[place->second].push_back(index);
    }
    std::stable_sort(models.begin(), models.end(),
                     [](const DeviceIndices& a, const DeviceIndices& b) { return a.size() > b.size(); });
    return models;
}

std::vector<std::string> modelTitles(const Run& run, const std::vector<DeviceIndices>& models) {
    std::map<std::string_view, std::set<std::string_view>> platforms;
    std::map<FleetKind, std::size_t> sizes;
    for (const DeviceIndices& model : models) {
        const Device& first = run.devices[model.front()];
        platforms[modelName(first)].insert(platformOf(run, first).name);
        ++sizes[fleetKindOf(run, first)];
    }
    std::vector<std::string> titles;
    for (const DeviceIndices& model : models) {
        const Device& first = run.devices[model.front()];
        std::string& title = titles.emplace_back(first.name.empty() ? "Unnamed device" : first.name);
        if (platforms[modelName(first)].size() > 1)
            title += fmt::format(" ({})", platformOf(run, first).name);
        std::vector<std::string> parts;
        if (const auto units = static_cast<std::size_t>(computeUnitsOf(first));
            units > 0 && sizes[fleetKindOf(run, first)] > 1)
            parts.push_back(formatCount(units, "compute unit"));
        if (const auto cores = coresLeftTo(run, first))
            parts.push_back(formatCores(*cores));
        if (!parts.empty())
            title += " with " + formatList(parts);
    }
    return titles;
}

/// Several labels may lead to one.
std::size_t machinesBehind(const Run& run, const std::set<std::string_view>& labels) {
    std::set<std::string_view> machines;
    if (labels.contains(""))
        machines.insert("");
    for (const Host& host : run.hosts) {
        if (labels.contains(host.label))
            machines.insert(host.sameAs ? *host.sameAs : host.label);
    }
    return machines.size();
}

std::set<std::string_view> labelsSpanned(const Run& run, const std::vector<DeviceIndices>& models) {
    std::set<std::string_view> labels;
    for (const Host& host : run.hosts) {
        if (!run.plan || !host.problem.empty())
            labels.insert(host.label);
    }
    for (const DeviceIndices& model : models) {
        for (const std::size_t device : model)
            labels.insert(run.devices[device].host);
    }
    return labels;
}

std::size_t devicesAmong(const std::vector<DeviceIndices>& models) {
    std::size_t count = 0;
    for (const DeviceIndices& model : models)
        count += model.size();
    return count;
}

void addFleetMembers(const Run& run, const DeviceIndices& devices, FleetGroup& group) {
    std::map<std::string_view, std::size_t> perHost;
    for (const std::size_t index : devices)
        ++perHost[run.devices[index].host];
    std::set<std::string_view> labels;
    for (const auto& entry : perHost)
        labels.insert(entry.first);
    for (const std::size_t index : devices) {
        const Device& device = run.devices[index];
        std::string title = device.host.empty() ? "this machine" : device.host;
        if (perHost[device.host] > 1)
            title += fmt::format(" (device {})", index);
        const std::string version = textOf(device.properties, "CL_DRIVER_VERSION");
        group.members.push_back({index, std::move(title), version.empty() ? "unknown" : version});
    }
    group.size = fmt::format("{} on {}", formatCount(devices.size(), "device"),
                             formatCount(machinesBehind(run, labels), "machine"));
}

void addFleetDrivers(FleetGroup& group) {
    std::map<std::string, std::vector<std::size_t>> byVersion;
    for (std::size_t member = 0; member < group.members.size(); ++member)
        byVersion[group.members[member].driver].push_back(member);
    for (const auto& [version, members] : byVersion) {
        std::vector<std::string> titles;
        for (const std::size_t member : members)
            titles.push_back(group.members[member].title);
        group.drivers.push_back({version, members, formatSome(std::move(titles))});
    }
    std::sort(group.drivers.begin(), group.drivers.end(), [](const FleetDriver& a, const FleetDriver& b) {
        return std::pair(b.members.size(), a.members.front()) <
               std::pair(a.members.size(), b.members.front());
    });
    for (FleetMember& member : group.members)
        member.oddDriver = member.driver != group.drivers.front().version;
}

FleetRow fleetRowOf(const Run& run, FleetIndex& index, const FleetGroup& group, const RowKey& key) {
    FleetRow row{.key = key, .title = rowTitle(run, key)};
    for (const FleetMember& member : group.members) {
        const Device& device = run.devices[member.device];
        FleetFigure& figure = row.figures.emplace_back();
        for (const std::size_t at : index.headlines[device.id]) {
            const Result& result = run.results[at];
            if (result.queue != key.queue || result.benchmark != key.benchmark)
                continue;
            figure.result = at;
            // A case that was lost with its host says nothing about the device.
            const std::string_view lost = index.problems[device.host];
            if (isBroken(result) && (lost.empty() || !result.reason.ends_with(lost)))
                figure.standing = Standing::Faulty;
        }
    }
    judgeFleetRow(run, row);
    return row;
}

bool standsOut(const FleetFigure& figure) {
    return figure.standing != Standing::Usual && figure.standing != Standing::Unmeasured;
}

bool graverFigure(const FleetFigure& a, const FleetFigure& b) {
    const auto rank = [](const FleetFigure& figure) {
        return std::pair(figure.standing, figure.speed > 1 ? 1 / figure.speed : figure.speed);
    };
    return rank(a) < rank(b);
}

using NamedFigures = std::vector<std::pair<FleetFigure, std::string>>;

std::string gravestOf(NamedFigures figures) {
    std::stable_sort(figures.begin(), figures.end(),
                     [](const auto& a, const auto& b) { return graverFigure(a.first, b.first); });
    std::vector<std::string> names;
    for (auto& figure : figures)
        names.push_back(std::move(figure.second));
    return formatSome(std::move(names));
}

void describeOutliers(const Run& run, FleetIndex& index, FleetGroup& group) {
    std::vector<NamedFigures> ofMember(group.members.size());
    for (FleetRow& row : group.rows) {
        NamedFigures ofRow;
        for (std::size_t at = 0; at < row.figures.size(); ++at) {
            const FleetFigure& figure = row.figures[at];
            if (figure.speed > 0)
                group.members[at].standing = Standing::Usual;
            if (figure.result && isHindered(run, run.results[*figure.result]))
                group.members[at].hindrance = hindranceTo(run.results[*figure.result]);
            if (!standsOut(figure))
                continue;
            const std::string departure = formatDeparture(run, row, figure);
            ofRow.emplace_back(figure, fmt::format("{} ({})", group.members[at].title, departure));
            ofMember[at].emplace_back(figure, fmt::format("{} ({})", row.title, departure));
        }
        row.outliers = gravestOf(std::move(ofRow));
    }
    for (std::size_t at = 0; at < group.members.size(); ++at) {
        FleetMember& member = group.members[at];
        for (const auto& figure : ofMember[at])
            member.standing =
                std::min(member.standing == Standing::Unmeasured ? Standing::Usual : member.standing,
                         figure.first.standing);
        member.remark = gravestOf(std::move(ofMember[at]));
        const std::string_view lost = index.problems[run.devices[member.device].host];
        if (!member.hindrance.empty() && member.standing > Standing::Slow) {
            member.standing = Standing::Unmeasured;
            member.remark = member.hindrance;
        }
        if (!lost.empty() && member.standing > Standing::Slow) {
            member.standing = Standing::Unmeasured;
            member.remark = lost;
        }
    }
}

} // namespace

bool isFleet(const Run& run) {
    if (run.hosts.empty())
        return false;
    const std::vector<DeviceIndices> models = devicesByModel(run);
    return labelsSpanned(run, models).size() > 1 || (!models.empty() && models.front().size() > 1 &&
                                                     !run.devices[models.front().front()].host.empty());
}

bool isLargeFleet(const Run& run) {
    constexpr std::size_t mostColumns = 8;
    return isFleet(run) && devicesAmong(devicesByModel(run)) > mostColumns;
}

Fleet fleetOf(const Run& run) {
    FleetIndex index(run);
    const std::vector<DeviceIndices> models = devicesByModel(run);
    Fleet fleet{.size = fmt::format(
                    "{}, {}, {}", formatCount(machinesBehind(run, labelsSpanned(run, models)), "machine"),
                    formatCount(devicesAmong(models), "device"), formatCount(models.size(), "model"))};
    const std::vector<std::string> titles = modelTitles(run, models);
    for (const DeviceIndices& model : models) {
        const std::string& title = titles[fleet.groups.size()];
        FleetGroup& group = fleet.groups.emplace_back();
        group.model = title;
        addFleetMembers(run, model, group);
        addFleetDrivers(group);
        for (const RowKey& key : index.rows)
            group.rows.push_back(fleetRowOf(run, index, group, key));
        describeOutliers(run, index, group);
    }
    for (std::size_t host = 0; host < run.hosts.size(); ++host) {
        if (!run.hosts[host].problem.empty())
            fleet.lost.push_back(host);
    }
    fleet.conclusions = conclusionsOf(run, fleet);
    return fleet;
}

std::string formatStanding(Standing standing) {
    constexpr std::array names{"faulty", "slow", "not measured", "fast", "usual"};
    return names.at(static_cast<std::size_t>(standing));
}

std::string formatDeparture(const Run& run, const FleetRow& row, const FleetFigure& figure) {
    if (!figure.result)
        return "not run";
    const Result& result = run.results[*figure.result];
    if (figure.speed == 0)
        return result.value && !standsForDevice(result) ? marksInBrief(result)
                                                        : std::string(nameOf(result.status));
    return fmt::format("{} {}", formatPercent(std::abs(*result.value / row.medianValue - 1)),
                       figure.speed < 1 ? "slower" : "faster");
}

std::string formatSome(std::vector<std::string> names, std::size_t most) {
    if (names.size() > most) {
        const std::size_t others = names.size() - most + 1;
        names.resize(most);
        names.back() = formatCount(others, "other");
    }
    return formatList(names);
}

} // namespace clgauge
