#include "analysis/device_sheet.h"
#include "analysis/format.h"
#include "cli/commands/commands.h"
#include "cli/session.h"
#include "cli/terminal/table.h"
#include "cli/views/findings_view.h"
#include "model/run_json.h"
#include "store/privacy.h"

#include <fmt/core.h>

namespace clgauge::cli {
namespace {

std::string factsOf(const Run& run, const Device& device) {
    std::string facts = deviceSummary(device);
    if (const auto units = numberOf(device.properties, "CL_DEVICE_MAX_COMPUTE_UNITS"))
        facts += ", " + formatCount(*units, "compute unit");
    if (const auto bytes = numberOf(device.properties, "CL_DEVICE_GLOBAL_MEM_SIZE"))
        facts += ", " + formatBytes(*bytes);
    if (const Device* original = findDevice(run, device.duplicateOf))
        facts += fmt::format(", the same hardware as device {}", original - run.devices.data());
    return facts;
}

void printDevices(Terminal& terminal, const Run& run) {
    for (const Platform& platform : run.platforms) {
        terminal.heading(platform.name);
        Table table{.columns = {Align::Right, Align::Left}, .indent = 2};
        for (std::size_t index = 0; index < run.devices.size(); ++index) {
            const Device& device = run.devices[index];
            if (&platformOf(run, device) != &platform)
                continue;
            table.rows.push_back({{std::to_string(index), styleOfDevice(index)}, {device.name}});
            table.rows.push_back(
                {{}, {fmt::format("{}, id {}", factsOf(run, device), device.id), Style::Faint}});
        }
        table.print(terminal);
        if (table.rows.empty())
            terminal.paragraph({platform.problem.empty() ? "No devices." : platform.problem, Style::Faint},
                               {"  "});
    }
    for (const Driver& driver : run.drivers) {
        if (driver.problem.empty())
            continue;
        terminal.heading(driver.library.empty() ? "The system's OpenCL" : driver.library);
        terminal.paragraph({driver.problem, Style::Bad}, {"  "});
    }
}

} // namespace

ExitStatus devicesCommand(const Arguments& arguments) {
    Session session(arguments);
    const Run run = session.discover();
    Terminal output(stdout);
    if (arguments.json)
        output.document(toJson(anonymised(run)));
    else
        printDevices(output, run);
    Terminal messages(stderr, output);
    printFindings(messages, run, detailFor(arguments.verbose));
    return session.statusOf(run);
}

} // namespace clgauge::cli
