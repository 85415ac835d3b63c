#include "cli/commands/devices.h"

#include "analysis/fleet/fleet.h"
#include "analysis/sheets/device_sheet.h"
#include "cli/session/session.h"
#include "cli/terminal/section_text.h"
#include "cli/terminal/table.h"
#include "report/export.h"
#include "report/formats/json_report.h"
#include "report/sections/findings_section.h"
#include "report/sections/fleet_section.h"
#include "report/sections/tags.h"
#include "rules/cpu_share.h"
#include "rules/device_colours.h"
#include "text/figures.h"

#include <fmt/core.h>

namespace clgauge::cli {
namespace {

std::string factsOf(const Run& run, const Device& device) {
    std::string facts = deviceSummary(device);
    if (const auto units = numberOf(device.properties, "CL_DEVICE_MAX_COMPUTE_UNITS"))
        facts += ", " + formatCount(*units, "compute unit");
    if (const auto cores = coresLeftTo(run, device))
        facts += fmt::format(" (limited to {})", formatCores(*cores));
    if (const auto bytes = numberOf(device.properties, "CL_DEVICE_GLOBAL_MEM_SIZE"))
        facts += ", " + formatBytes(*bytes);
    if (const Device* original = findDevice(run, device.duplicateOf))
        facts += fmt::format(", the same hardware as device {}", original - run.devices.data());
    return facts;
}

void printDevices(Terminal& terminal, const Run& run) {
    for (const Platform& platform : run.platforms) {
        terminal.heading(platform.name + doc::whereClause(run, run.drivers[platform.driver].host));
        doc::Table table{.flushRight = {0}};
        for (std::size_t index = 0; index < run.devices.size(); ++index) {
            const Device& device = run.devices[index];
            if (&platformOf(run, device) != &platform)
                continue;
            table.rows.push_back(doc::cellsOf(
                {{std::to_string(index), Tone::Plain, deviceColour(run, device)}, {device.name}}));
            table.rows.push_back(
                doc::cellsOf({{}, {fmt::format("{}, id {}", factsOf(run, device), device.id), Tone::Faint}}));
        }
        printTable(terminal, table);
        if (table.rows.empty())
            terminal.paragraph({platform.problem.empty() ? "No devices." : platform.problem, Tone::Faint},
                               {"  "});
    }
    for (const Driver& driver : run.drivers) {
        if (driver.problem.empty())
            continue;
        terminal.heading((driver.library.empty() ? "The system's OpenCL" : driver.library) +
                         doc::whereClause(run, driver.host));
        terminal.paragraph({driver.problem, Tone::Bad}, {"  "});
    }
}

/// A line for each. What is wrong with a driver is among the findings.
void printManyDevices(Terminal& terminal, const Run& run) {
    doc::Table table{.head = doc::headOf({"", "Machine", "Device", "Driver", "Id"}), .flushRight = {0}};
    for (std::size_t index = 0; index < run.devices.size(); ++index) {
        const Device& device = run.devices[index];
        table.rows.push_back(doc::cellsOf({{std::to_string(index)},
                                           {device.host.empty() ? "this machine" : device.host},
                                           {device.name},
                                           {textOf(device.properties, "CL_DRIVER_VERSION")},
                                           {device.id, Tone::Faint}}));
    }
    printTable(terminal, table, 0);
}

} // namespace

ExitStatus devicesCommand(const Arguments& arguments) {
    Session session(arguments);
    const Run run = session.discover();
    Terminal output(stdout);
    if (arguments.json)
        output.document(toExplainedJson(shareable(run)));
    else if (isLargeFleet(run))
        printManyDevices(output, run);
    else
        printDevices(output, run);
    if (!arguments.json && isLargeFleet(run))
        printSection(output, doc::fleetSection(run, fleetOf(run), arguments.medium()));
    Terminal messages(stderr, output);
    printSection(messages, doc::findingsAndLogs(run, arguments.medium()));
    return session.statusOf(run);
}

} // namespace clgauge::cli
