#include "cli/views/fleet_view.h"

#include "analysis/fleet/fleet.h"
#include "cli/terminal/table.h"

#include <fmt/core.h>

#include <array>

namespace clgauge::cli {
namespace {

Style styleOfStanding(Standing standing) {
    constexpr std::array styles{Style::Bad, Style::Warning, Style::Faint, Style::Good, Style::Plain};
    return styles.at(static_cast<std::size_t>(standing));
}

void printFleetFigures(Terminal& terminal, const FleetGroup& group) {
    if (group.rows.empty())
        return;
    Table table{.columns = {Align::Left, Align::Right, Align::Left, Align::Right, Align::Left}, .indent = 2};
    table.rows.push_back({{},
                          {"Median", Style::Faint},
                          {"Range", Style::Faint},
                          {"Figures", Style::Faint},
                          {"Outliers", Style::Faint}});
    for (const FleetRow& row : group.rows)
        table.rows.push_back({{row.title},
                              {row.median, row.measured > 0 ? Style::Strong : Style::Faint},
                              {row.range},
                              {std::to_string(row.measured), Style::Faint},
                              {row.outliers, Style::Warning}});
    terminal.line();
    table.print(terminal);
}

void printFleetMembers(Terminal& terminal, const FleetGroup& group) {
    Table table{.columns = {Align::Right, Align::Left, Align::Left, Align::Left, Align::Left}, .indent = 2};
    for (const FleetMember& member : group.members)
        table.rows.push_back({{std::to_string(member.device), Style::Faint},
                              {member.title},
                              {member.driver, member.oddDriver ? Style::Warning : Style::Plain},
                              {formatStanding(member.standing), styleOfStanding(member.standing)},
                              {member.remark}});
    terminal.line();
    table.print(terminal);
}

} // namespace

void printFleet(Terminal& terminal, const Run& run, Detail detail) {
    const Fleet fleet = fleetOf(run);
    for (const FleetGroup& group : fleet.groups) {
        // Where each device has had a column of its own, one that is alone of its model adds nothing.
        if (group.members.size() == 1 && !isLargeFleet(run))
            continue;
        terminal.heading(fmt::format("{}: {}", group.model, group.size));
        for (const FleetDriver& driver : group.drivers)
            terminal.paragraph({fmt::format("Driver {} on {}", driver.version,
                                            group.drivers.size() == 1 ? "each" : driver.where),
                                &driver == group.drivers.data() ? Style::Faint : Style::Warning},
                               {"  "});
        printFleetFigures(terminal, group);
        if (detail == Detail::Verbose && !group.rows.empty())
            printFleetMembers(terminal, group);
    }
    if (fleet.conclusions.empty())
        return;
    terminal.heading("Conclusions for " + fleet.size);
    for (const FleetConclusion& conclusion : fleet.conclusions) {
        constexpr std::array styles{Style::Plain, Style::Warning, Style::Bad};
        terminal.paragraph({conclusion.sentence, styles.at(static_cast<std::size_t>(conclusion.severity))},
                           {"  - ", Style::Faint});
    }
}

std::string whereClause(const Run& run, const std::string& host) {
    if (run.hosts.empty())
        return {};
    return " on " + (host.empty() ? "this machine" : host);
}

} // namespace clgauge::cli
