#include "analysis/sheets/device_sheet.h"
#include "cli/commands/commands.h"
#include "cli/session/session.h"
#include "cli/terminal/progress_bar.h"
#include "cli/terminal/table.h"
#include "cli/views/findings_view.h"
#include "cli/views/fleet_view.h"
#include "model/names.h"
#include "report/export.h"
#include "report/formats/json_report.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <array>

namespace clgauge::cli {
namespace {

void addFact(Table& table, const char* name, const std::string& value, Style style = Style::Plain) {
    if (!value.empty())
        table.rows.push_back({{name, Style::Faint}, {value, style}});
}

void addPlatform(Table& table, const Run& run, const Platform& platform) {
    addFact(table, "Platform", platform.name);
    addFact(table, "Version", textOf(platform.properties, "CL_PLATFORM_VERSION"));
    addFact(table, "Problem", platform.problem, Style::Warning);
    for (std::size_t index = 0; index < run.devices.size(); ++index) {
        const Device& device = run.devices[index];
        if (&platformOf(run, device) != &platform)
            continue;
        std::string text = fmt::format("{} ({})", device.name, deviceSummary(device));
        if (const std::string version = textOf(device.properties, "CL_DRIVER_VERSION"); !version.empty())
            text += ", driver " + version;
        if (const Device* original = findDevice(run, device.duplicateOf))
            text += fmt::format(", the same hardware as device {}", original - run.devices.data());
        table.rows.push_back({{fmt::format("Device {}", index), styleOfDevice(index)}, {text}});
    }
}

void printInstallation(Terminal& terminal, const Run& run) {
    Table table{
        .columns = {Align::Left, Align::Left}, .rows = {{{"Installation", Style::Strong}}}, .indent = 2};
    addFact(table, "clgauge", run.environment.version);
    addFact(table, "System", run.environment.system);
    addFact(table, "Processor", run.environment.processor);
    addFact(table, "Loader", run.environment.loader.empty() ? "none opened" : run.environment.loader);
    for (const Host& host : run.hosts) {
        table.rows.push_back({{}});
        table.rows.push_back({{"Machine " + host.label, Style::Strong}});
        addFact(table, "Through", host.launcher.empty() ? "ssh" : host.launcher);
        addFact(table, "System", host.system);
        addFact(table, "Processor", host.processor);
        addFact(table, "Loader", host.loader);
        addFact(table, "Problem", host.problem, Style::Bad);
    }
    for (std::size_t index = 0; index < run.drivers.size(); ++index) {
        const Driver& driver = run.drivers[index];
        table.rows.push_back({{}});
        table.rows.push_back({{(driver.library.empty() ? "The system's OpenCL" : "Driver " + driver.library) +
                                   whereClause(run, driver.host),
                               Style::Strong}});
        addFact(table, "Registered in", driver.origin);
        addFact(table, "Opened", driver.direct ? "directly, because listing through the loader crashed" : "");
        addFact(table, "Problem", driver.problem, Style::Bad);
        for (const Platform& platform : run.platforms) {
            if (platform.driver == index)
                addPlatform(table, run, platform);
        }
    }
    table.print(terminal);
}

void printClaims(Terminal& terminal, const Run& run, const Device& device) {
    // In the order of Agreement.
    constexpr std::array styles{Style::Good, Style::Bad, Style::Warning, Style::Faint, Style::Faint};
    terminal.heading("Claimed against observed on " + deviceTitle(run, device));
    if (!device.kernelProblem.empty())
        terminal.paragraph({device.kernelProblem, Style::Bad}, {"  "});
    Table table{.columns = std::vector(4, Align::Left), .indent = 2};
    table.rows.push_back({{}, {"Claimed", Style::Faint}, {"Observed", Style::Faint}, {}});
    for (const Claim& claim : device.claims)
        table.rows.push_back(
            {{claim.title},
             {claim.claimed},
             {claim.observed},
             {std::string(nameOf(claim.agreement)),
              styles.at(static_cast<std::size_t>(knownOr(claim.agreement, Agreement::Unknown)))}});
    if (device.claims.empty())
        terminal.paragraph({"Nothing was tried."}, {"  "});
    else
        table.print(terminal);
}

} // namespace

ExitStatus doctorCommand(const Arguments& arguments) {
    Session session(arguments);
    Run run = session.discover();
    const std::vector<std::string> ids = session.select(run, arguments.devices);
    session.supervisor().inspect(run, ids, ProgressBar("Building a kernel").observer());
    session.supervisor().probe(run, ids, ProgressBar("Trying the drivers' claims").observer());
    // The text, too, is meant for bug reports.
    run = shareable(run);

    Terminal output(stdout);
    if (arguments.json) {
        output.document(toExplainedJson(run));
        return session.statusOf(run);
    }
    printInstallation(output, run);
    for (const std::string& id : ids)
        printClaims(output, run, *findDevice(run, id));
    printFindings(output, run, detailFor(arguments.verbose));
    if (!run.findings.empty()) {
        output.gap();
        output.paragraph(
            {"This report is made to be passed on. For folders, and for what drivers and logins printed, "
             "run \"clgauge devices --verbose\" or \"clgauge info --verbose\".",
             Style::Faint});
    }
    return session.statusOf(run);
}

} // namespace clgauge::cli
