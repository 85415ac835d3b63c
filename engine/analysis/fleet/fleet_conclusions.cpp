#include "analysis/fleet/fleet_conclusions.h"

#include "analysis/fleet/fleet_outliers.h"
#include "text/figures.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace clgauge {
namespace {

using FleetConclusions = std::vector<FleetConclusion>;

constexpr std::size_t mostNamedOutliers = 5;

double lowestSpeed(const FleetGroup& group, std::size_t member) {
    double lowest = 1;
    for (const FleetRow& row : group.rows) {
        if (row.figures[member].standing == Standing::Slow)
            lowest = std::min(lowest, row.figures[member].speed);
    }
    return lowest;
}

std::string outlierSentence(const FleetGroup& group, const FleetMember& member) {
    const char* verb = member.standing == Standing::Faulty ? "went wrong"
                       : member.standing == Standing::Slow ? "is slower than the others of its model"
                                                           : "is faster than the others of its model";
    std::string sentence = fmt::format("{} on {} {}: {}.", group.model, member.title, verb, member.remark);
    if (member.oddDriver)
        sentence += fmt::format(" Its driver differs too: {}.", member.driver);
    return sentence;
}

/// Returns how many members have this standing.
std::size_t concludeOnOutliers(const FleetGroup& group, Standing standing, Severity severity,
                               FleetConclusions& conclusions) {
    std::vector<std::pair<double, std::size_t>> found;
    for (std::size_t member = 0; member < group.members.size(); ++member) {
        if (group.members[member].standing == standing)
            found.emplace_back(lowestSpeed(group, member), member);
    }
    std::sort(found.begin(), found.end());
    std::vector<std::string> others;
    for (std::size_t rank = 0; rank < found.size(); ++rank) {
        const FleetMember& member = group.members[found[rank].second];
        if (rank < mostNamedOutliers)
            conclusions.push_back({severity, outlierSentence(group, member), member.device});
        else
            others.push_back(member.title);
    }
    if (!others.empty())
        conclusions.push_back({severity, fmt::format("{} is also {} on {}.", group.model,
                                                     formatStanding(standing), formatSome(others, 8))});
    return found.size();
}

void concludeOnPair(const Run& run, const FleetGroup& group, FleetConclusions& conclusions) {
    double widest = 1;
    std::string difference;
    for (const FleetRow& row : group.rows) {
        for (std::size_t member = 0; row.measured == 2 && member < row.figures.size(); ++member) {
            const FleetFigure& figure = row.figures[member];
            if (figure.speed == 0 || figure.speed >= widest)
                continue;
            widest = figure.speed;
            const Result& result = run.results[*figure.result];
            difference = fmt::format(" They differ most in {}: {} on {}, against {}.", row.title,
                                     formatMeasured(result), group.members[member].title,
                                     formatFigure(2 * row.medianValue - *result.value, result.unit));
        }
    }
    conclusions.push_back({Severity::Note, fmt::format("Two figures of {} are too few to tell an outlier.{}",
                                                       group.model, difference)});
}

void concludeOnFigures(const Run& run, const FleetGroup& group, FleetConclusions& conclusions) {
    const std::size_t outliers = concludeOnOutliers(group, Standing::Faulty, Severity::Error, conclusions) +
                                 concludeOnOutliers(group, Standing::Slow, Severity::Warning, conclusions) +
                                 concludeOnOutliers(group, Standing::Fast, Severity::Note, conclusions);
    std::size_t measured = 0;
    std::vector<std::string> scattered;
    for (const FleetRow& row : group.rows) {
        measured = std::max(measured, row.measured);
        if (row.tolerance > 0.5)
            scattered.push_back(fmt::format("{} ({})", row.title, row.range));
    }
    if (measured == 2)
        concludeOnPair(run, group, conclusions);
    if (measured >= fewestToJudge && outliers == 0)
        conclusions.push_back(
            {Severity::Note, fmt::format("None of the {} measured {} stands out.", measured, group.model)});
    if (!scattered.empty())
        conclusions.push_back(
            {Severity::Warning,
             fmt::format("The figures of {} scatter so widely that a slow device can hide in {}.",
                         group.model, formatSome(scattered))});
}

void concludeOnHindrances(const FleetGroup& group, FleetConclusions& conclusions) {
    std::map<std::string, std::vector<std::string>> titles;
    for (const FleetMember& member : group.members) {
        if (!member.hindrance.empty())
            titles[member.hindrance].push_back(member.title);
    }
    for (const auto& [hindrance, where] : titles)
        conclusions.push_back({Severity::Warning, fmt::format("Figures of {} on {} are left out: {}.",
                                                              group.model, formatSome(where, 8), hindrance)});
}

void concludeOnDrivers(const FleetGroup& group, FleetConclusions& conclusions) {
    if (group.drivers.size() < 2)
        return;
    constexpr std::size_t mostVersions = 5;
    std::string versions;
    for (std::size_t index = 0; index < std::min(group.drivers.size(), mostVersions); ++index)
        versions += fmt::format("{}{} on {}", index == 0 ? "" : "; ", group.drivers[index].version,
                                group.drivers[index].where);
    conclusions.push_back(
        {Severity::Warning,
         fmt::format("{} runs under {} different drivers: {}{}.", group.model, group.drivers.size(), versions,
                     group.drivers.size() > mostVersions ? "; and others" : "")});
}

void concludeOnLostHosts(const Run& run, const Fleet& fleet, FleetConclusions& conclusions) {
    std::vector<std::string> labels;
    for (const std::size_t host : fleet.lost)
        labels.push_back(run.hosts[host].label);
    if (!labels.empty())
        conclusions.push_back(
            {Severity::Error, fmt::format("{} could not be used, or {} lost on the way: {}.",
                                          formatCount(labels.size(), "machine"),
                                          labels.size() == 1 ? "was" : "were", formatSome(labels, 8))});
}

} // namespace

std::vector<FleetConclusion> conclusionsOf(const Run& run, const Fleet& fleet) {
    constexpr std::size_t mostConclusions = 40;
    FleetConclusions conclusions;
    for (const FleetGroup& group : fleet.groups) {
        concludeOnFigures(run, group, conclusions);
        concludeOnHindrances(group, conclusions);
        concludeOnDrivers(group, conclusions);
    }
    concludeOnLostHosts(run, fleet, conclusions);
    if (fleet.groups.size() > 1 && fleet.groups.front().members.size() == 1)
        conclusions.push_back({Severity::Note, "No two devices are of one model, so none can stand out."});
    std::stable_sort(
        conclusions.begin(), conclusions.end(),
        [](const FleetConclusion& a, const FleetConclusion& b) { return a.severity > b.severity; });
    conclusions.resize(std::min(conclusions.size(), mostConclusions));
    return conclusions;
}

} // namespace clgauge
