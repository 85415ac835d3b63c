#include "report/sections/fleet_section.h"

#include "report/sections/devices_section.h"
#include "text/figures.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clgauge {

std::string_view standingName(Standing standing) {
    constexpr auto names = std::to_array<std::string_view>({"faulty", "slow", "unmeasured", "fast", "usual"});
    return names.at(static_cast<std::size_t>(standing));
}

namespace doc {
namespace {

constexpr std::size_t mostListedMachines = 25;

bool isBad(Standing standing) {
    return standing == Standing::Faulty || standing == Standing::Slow;
}

/// On the screen what is left out stays at hand, folded.
void addShortened(Section& section, Table table, Medium medium) {
    if (table.rows.size() > mostListedMachines) {
        if (medium == Medium::Screen)
            section.add({.title = words(fmt::format("{}: all {}", table.title, table.rows.size())),
                         .folded = true,
                         .blocks = {Table{.head = table.head, .rows = table.rows}}});
        const std::size_t rest = table.rows.size() - mostListedMachines;
        table.rows.resize(mostListedMachines);
        table.rows.push_back({plainCell(fmt::format("and {} more", rest))});
    }
    section.addTable(std::move(table));
}

Table modelFigures(const Run& run, const FleetGroup& group, Medium medium) {
    Table table{.kind = Table::Kind::Figures, .head = headOf({"Benchmark", "Median", "Range", "Outliers"})};
    // A count beside the median would push a terminal's figures out of line.
    if (isTerminal(medium))
        table = {.head = headOf({"", "Median", "Range", "Figures", "Outliers"}), .flushRight = {1, 3}};
    for (const FleetRow& row : group.rows) {
        const Benchmark* benchmark = findBenchmark(run, row.key.benchmark);
        const bool bad = std::ranges::any_of(
            row.figures, [](const FleetFigure& figure) { return isBad(figure.standing); });
        Row& cells =
            table.rows.emplace_back(cellsOf({{row.title},
                                             {row.median, row.measured > 0 ? Tone::Strong : Tone::Plain},
                                             {row.range},
                                             {row.outliers, bad ? Tone::Bad : Tone::Plain}}));
        cells[0].tip = benchmark ? benchmark->explanation : "";
        if (isTerminal(medium))
            cells.insert(cells.end() - 1, plainCell(std::to_string(row.measured), Tone::Faint));
        else if (row.measured > 0 && row.measured < group.members.size())
            cells[1].text.push_back({fmt::format("of {}", row.measured), Tone::Faint});
    }
    return table;
}

Row memberCells(const FleetMember& member) {
    return {plainCell(member.title), plainCell(member.driver, member.oddDriver ? Tone::Bad : Tone::Plain),
            Cell{{{formatStanding(member.standing), isBad(member.standing) ? Tone::Bad : Tone::Strong},
                  {member.remark}}}};
}

Table unusualMembers(const FleetGroup& group) {
    std::vector<FleetMember> members = group.members;
    std::erase_if(members, [](const FleetMember& member) { return member.standing == Standing::Usual; });
    std::stable_sort(members.begin(), members.end(), [](const FleetMember& one, const FleetMember& other) {
        return one.standing < other.standing;
    });
    Table table{.title = "Devices that stand out", .head = headOf({"Device", "Driver", "What stands out"})};
    for (const FleetMember& member : members)
        table.rows.push_back(memberCells(member));
    return table;
}

/// Of the rows with outliers first.
std::vector<Chart> modelCharts(const Run& run, const FleetGroup& group) {
    constexpr std::size_t mostCharts = 4;
    std::vector<Chart> charts;
    for (const bool withOutliers : {true, false}) {
        for (const FleetRow& row : group.rows) {
            if (row.outliers.empty() != withOutliers && row.measured > 2 && charts.size() < mostCharts)
                addDrawable(charts, {fleetChart(run, group, row)});
        }
    }
    return charts;
}

Section modelPart(const Run& run, const FleetGroup& group, Medium medium) {
    Section section{{{group.model}, {group.size, Tone::Faint}}};
    section.addTable(modelFigures(run, group, medium));
    if (!group.rows.empty())
        addShortened(section, unusualMembers(group), medium);
    Table drivers{.title = group.drivers.size() > 1 ? "Drivers differ" : "Driver"};
    for (const FleetDriver& driver : group.drivers)
        drivers.rows.push_back(
            {plainCell(driver.version.empty() ? "unknown" : driver.version),
             Cell{{{formatCount(driver.members.size(), "device")}, {driver.where, Tone::Faint}}}});
    addShortened(section, std::move(drivers), medium);
    if (medium != Medium::Forum)
        section.addBlock(Charts{modelCharts(run, group)});
    return section;
}

/// Verbose adds every device, with the index that picks it.
Section modelOnTerminal(const Run& run, const FleetGroup& group, Medium medium) {
    Section section{words(group.model + ": " + group.size)};
    for (const FleetDriver& driver : group.drivers)
        section.addText(
            fmt::format("Driver {} on {}", driver.version, group.drivers.size() == 1 ? "each" : driver.where),
            &driver == group.drivers.data() ? Tone::Faint : Tone::Warning);
    section.addTable(modelFigures(run, group, medium));
    if (medium == Medium::VerboseTerminal && !group.rows.empty()) {
        Table members{.flushRight = {0}};
        for (const FleetMember& member : group.members) {
            Row& row = members.rows.emplace_back(memberCells(member));
            row.insert(row.begin(), plainCell(std::to_string(member.device), Tone::Faint));
        }
        section.addTable(std::move(members));
    }
    return section;
}

Section fleetOnTerminal(const Run& run, const Fleet& fleet, Medium medium) {
    Section section;
    for (const FleetGroup& group : fleet.groups) {
        // Where each device has had a column of its own, one that is alone of its model adds nothing.
        if (group.members.size() > 1 || isLargeFleet(run))
            section.add(modelOnTerminal(run, group, medium));
    }
    section.add(sectionWith(Cards{fleetCards(fleet)}, words("Conclusions for " + fleet.size)));
    return section;
}

} // namespace

void introduceFleet(Document& document, const Fleet& fleet) {
    document.subject = fleet.size;
    List models{.items = {words(fleet.size, Tone::Strong)}, .bulleted = false};
    for (const FleetGroup& group : fleet.groups)
        models.items.push_back({{group.model}, {group.size, Tone::Faint}});
    document.body.blocks.emplace_back(std::move(models));
}

std::vector<Card> fleetCards(const Fleet& fleet) {
    return mapped(fleet.conclusions, [](const FleetConclusion& conclusion) {
        return Card{.severity = conclusion.severity, .answer = conclusion.sentence};
    });
}

Section fleetSection(const Run& run, const Fleet& fleet, Medium medium) {
    if (isTerminal(medium))
        return fleetOnTerminal(run, fleet, medium);
    Section section{words("Machines"), "machines"};
    for (const FleetGroup& group : fleet.groups)
        section.add(modelPart(run, group, medium));
    Table lost{.title = "Not reached, or lost on the way"};
    for (const Host& host : run.hosts)
        addFact(lost, host.label, host.problem);
    Section losses{words("Lost machines")};
    addShortened(losses, std::move(lost), medium);
    section.add(std::move(losses));
    return section;
}

Section modelsSection(const Run& run, const Fleet& fleet, Medium medium) {
    Section section{words("Devices"), "devices"};
    for (const FleetGroup& group : fleet.groups) {
        const FleetMember* usual =
            firstWhere(group.members, [](const FleetMember& member) { return !member.oddDriver; });
        const FleetMember& member = usual == nullptr ? group.members.at(0) : *usual;
        Section part = devicePart(run, run.devices[member.device], medium);
        part.title = {{group.model}, {"as on " + member.title, Tone::Faint}};
        section.add(std::move(part));
    }
    return section;
}

} // namespace doc
} // namespace clgauge
