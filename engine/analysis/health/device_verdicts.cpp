#include "analysis/health/device_verdicts.h"

#include "analysis/fleet/fleet.h"
#include "analysis/health/examination.h"
#include "model/names.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/condition_wording.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

namespace clgauge {
namespace {

/// ", at 1,980 MHz and up to 412 W". The clock is that of the figure that the sentence starts with.
std::string sensorsClause(const Examination& exam) {
    std::optional<double> clock;
    std::optional<double> power;
    for (const Result* result : exam.results) {
        if (!clock && result->headline && traitsOf(exam.run, result->benchmark).peak != Peak::None)
            clock = result->conditions.clock;
        power = std::max(power, result->conditions.power);
    }
    std::vector<std::string> parts;
    if (clock)
        parts.push_back(formatClock(*clock));
    if (power)
        parts.push_back("up to " + formatWatts(*power));
    return parts.empty() ? "" : ", at " + formatList(parts);
}

std::string whyNothingTells(const Examination& exam) {
    const auto any = [&](const auto& condition) { return std::ranges::any_of(exam.results, condition); };
    if (!exam.gaps.empty())
        return exam.gaps.front();
    if (exam.results.empty())
        return "nothing has been measured on it";
    if (any([](const Result* result) { return result->status == Status::Cancelled; }))
        return "the run was stopped before it had measured enough";
    if (any([&](const Result* result) { return isUserKernel(exam.run, result->benchmark); }))
        return noPeakForUserKernel;
    return "this run has no figure for FP32 or the memory's bandwidth";
}

DeviceVerdict concluded(Examination exam) {
    if (const std::string conditions = conditionsInBrief(exam.results); !conditions.empty())
        exam.evidence.push_back("Measured at " + conditions);
    const auto verdict = [&](Health standing, std::vector<std::string> clauses, const std::string& end = {}) {
        // In the order of Health.
        constexpr std::array openings{"Faulty", "Slow", "Cannot tell", "Healthy"};
        constexpr std::size_t mostClauses = 2;
        for (; clauses.size() > mostClauses; clauses.pop_back())
            exam.evidence.push_back("Also: " + clauses.back());
        return DeviceVerdict{exam.device.id, standing,
                             fmt::format("{}: {}{}.", openings.at(static_cast<std::size_t>(standing)),
                                         fmt::join(clauses, "; "), end),
                             exam.evidence};
    };
    if (!exam.faults.empty())
        return verdict(Health::Faulty, exam.faults);
    if (!exam.hindrances.empty())
        return verdict(Health::Unknown, exam.hindrances);
    if (!exam.losses.empty())
        return verdict(Health::Slow, exam.losses);
    if (!exam.doubts.empty())
        return verdict(Health::Unknown, {exam.doubts.front()});
    if (!exam.merits.empty())
        return verdict(Health::Healthy, exam.merits, sensorsClause(exam));
    return verdict(Health::Unknown, {whyNothingTells(exam)});
}

/// By the index of each device that its fleet finds slow.
std::map<std::size_t, std::string> fleetRemarks(const Run& run) {
    std::map<std::size_t, std::string> remarks;
    const Fleet fleet = isFleet(run) ? fleetOf(run) : Fleet{};
    for (const FleetGroup& group : fleet.groups) {
        for (const FleetMember& member : group.members) {
            if (member.standing == Standing::Slow)
                remarks[member.device] = member.remark;
        }
    }
    return remarks;
}

} // namespace

std::vector<DeviceVerdict> deviceVerdicts(const Run& run) {
    std::map<std::string_view, std::vector<const Result*>> results;
    for (const Result& result : run.results)
        results[result.device].push_back(&result);
    if (run.plan) {
        for (const std::string& id : run.plan->devices)
            results.try_emplace(id);
    }
    if (results.empty())
        return {};
    std::map<std::string_view, std::vector<const EarlierFigure*>> earlier;
    for (const EarlierFigure& figure : run.earlier)
        earlier[figure.device].push_back(&figure);
    const std::map<std::size_t, std::string> behind = fleetRemarks(run);

    std::vector<DeviceVerdict> verdicts;
    for (std::size_t index = 0; index < run.devices.size(); ++index) {
        const Device& device = run.devices[index];
        if (!results.contains(device.id))
            continue;
        Examination exam{
            run, device, formOf(run, device), chipOf(run, device), results.at(device.id), earlier[device.id]};
        examineOutcomes(exam);
        // A cause says more than the loss that it explains, so those come first.
        examineClocks(exam);
        examineSpeed(exam);
        examineLink(exam);
        if (exam.losses.empty() && behind.contains(index))
            exam.losses.push_back("it stands out from the others of its model in " + behind.at(index));
        verdicts.push_back(concluded(std::move(exam)));
    }
    return verdicts;
}

std::string tallyOf(const std::vector<DeviceVerdict>& verdicts) {
    std::map<Health, std::size_t> counts;
    for (const DeviceVerdict& verdict : verdicts)
        ++counts[verdict.standing];
    return fmt::format("{}: {}.", formatCount(verdicts.size(), "device"),
                       formatList(mapped(counts, [](const auto& count) {
                           return fmt::format("{} {}", count.second, nameOf(count.first));
                       })));
}

Severity severityOf(Health standing) {
    return standing == Health::Faulty ? Severity::Error
           : standing == Health::Slow ? Severity::Warning
                                      : Severity::Note;
}

} // namespace clgauge
