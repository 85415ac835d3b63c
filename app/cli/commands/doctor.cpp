#include "cli/commands/doctor.h"

#include "analysis/sheets/device_sheet.h"
#include "cli/session/session.h"
#include "cli/terminal/progress_bar.h"
#include "cli/terminal/section_text.h"
#include "report/export.h"
#include "report/formats/json_report.h"
#include "report/sections/devices_section.h"
#include "report/sections/findings_section.h"
#include "report/sections/tags.h"
#include "rules/device_colours.h"
#include "store/history.h"
#include "store/kept_claims.h"
#include "text/input_error.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <utility>

namespace clgauge::cli {
namespace {

void addPlatform(doc::Table& table, const Run& run, const Platform& platform) {
    addFact(table, "Platform", platform.name);
    addFact(table, "Version", textOf(platform.properties, "CL_PLATFORM_VERSION"));
    addFact(table, "Problem", platform.problem, Tone::Warning);
    for (std::size_t index = 0; index < run.devices.size(); ++index) {
        const Device& device = run.devices[index];
        if (&platformOf(run, device) != &platform)
            continue;
        std::string text = fmt::format("{} ({})", device.name, deviceSummary(device));
        if (const std::string version = textOf(device.properties, "CL_DRIVER_VERSION"); !version.empty())
            text += ", driver " + version;
        if (const Device* original = findDevice(run, device.duplicateOf))
            text += fmt::format(", the same hardware as device {}", original - run.devices.data());
        table.rows.push_back(doc::cellsOf(
            {{fmt::format("Device {}", index), Tone::Plain, deviceColour(run, device)}, {text}}));
    }
}

doc::Tables installation(const Run& run) {
    doc::Tables all;
    const auto start = [&](std::string title) {
        return &all.tables.emplace_back(doc::Table{.title = std::move(title)});
    };
    doc::Table* table = start("Installation");
    addFact(*table, "clgauge", run.environment.version);
    addFact(*table, "System", run.environment.system);
    addFact(*table, "Processor", run.environment.processor);
    addFact(*table, "Loader", run.environment.loader.empty() ? "none opened" : run.environment.loader);
    for (const Host& host : run.hosts) {
        table = start("Machine " + host.label);
        addFact(*table, "Through", host.launcher.empty() ? "ssh" : host.launcher);
        addFact(*table, "System", host.system);
        addFact(*table, "Processor", host.processor);
        addFact(*table, "Loader", host.loader);
        addFact(*table, "Problem", host.problem, Tone::Bad);
    }
    for (std::size_t index = 0; index < run.drivers.size(); ++index) {
        const Driver& driver = run.drivers[index];
        table = start((driver.library.empty() ? "The system's OpenCL" : "Driver " + driver.library) +
                      doc::whereClause(run, driver.host));
        addFact(*table, "Registered in", driver.origin);
        addFact(*table, "Opened",
                driver.direct ? "directly, because listing through the loader crashed" : "");
        addFact(*table, "Problem", driver.problem, Tone::Bad);
        for (const Platform& platform : run.platforms) {
            if (platform.driver == index)
                addPlatform(*table, run, platform);
        }
    }
    return all;
}

doc::Section claimsPart(const Run& run, const Device& device) {
    doc::Section section{doc::words("Claimed against observed on " + deviceTitle(run, device))};
    if (!device.kernelProblem.empty())
        section.addText(device.kernelProblem, Tone::Bad);
    if (device.claims.empty())
        section.addText("Nothing was tried.");
    doc::addClaims(section, device, Medium::Terminal);
    return section;
}

/// For `info`, the window and later reports.
void keepWhatWasTried(const Run& run) {
    const std::filesystem::path history = historyFolder();
    try {
        for (const Device& device : run.devices) {
            if (const auto tried = claimsJustTried(run, device); tried && !history.empty())
                keepClaims(history, claimsKey(run, device), *tried);
        }
    } catch (const InputError& error) {
        Terminal(stderr).paragraph(
            {std::string("What was tried is not kept. ") + error.what(), Tone::Warning});
    }
}

} // namespace

ExitStatus doctorCommand(const Arguments& arguments) {
    Session session(arguments);
    Run run = session.discover();
    session.supervisor().findUnlistedGpus(run);
    const std::vector<std::string> ids = session.select(run, arguments.devices);
    session.supervisor().inspect(run, ids, ProgressBar("Building a kernel").observer());
    session.supervisor().probe(run, ids, ProgressBar("Trying the drivers' claims").observer());
    if (!session.supervisor().stopped())
        keepWhatWasTried(run);
    // The text, too, is meant for bug reports, but for the logs and details that --verbose asks for.
    const Run shared = shareable(run);

    Terminal output(stdout);
    if (arguments.json) {
        output.document(toExplainedJson(shared));
        return session.statusOf(run);
    }
    printSection(output, {.blocks = {installation(shared)}});
    for (const std::string& id : ids)
        printSection(output, claimsPart(shared, *findDevice(shared, id)));
    printSection(output, doc::findingsAndLogs(arguments.verbose ? run : shared, arguments.medium()));
    if (!run.findings.empty() && !arguments.verbose)
        output.heading("This report is made to be passed on. For folders, and for what drivers and logins "
                       "printed, add --verbose.",
                       Tone::Faint);
    return session.statusOf(run);
}

} // namespace clgauge::cli
