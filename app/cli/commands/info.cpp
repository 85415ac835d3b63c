#include "cli/commands/info.h"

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
#include "rules/result_selection.h"
#include "store/earlier_figures.h"
#include "store/history.h"
#include "store/kept_claims.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <set>

namespace clgauge::cli {
namespace {

doc::Section deviceInfo(const Run& run, const Device& device, const std::vector<RunSummary>& past,
                        const Arguments& arguments) {
    const std::size_t index = indexOf(run, device);
    const std::size_t colour = deviceColour(run, device);
    doc::Section section{
        {{fmt::format("Device {} ", index), Tone::Plain, colour},
         {fmt::format("{} ({}){}", device.name, deviceSummary(device), doc::whereClause(run, device.host))}}};
    if (!arguments.filter) {
        const DeviceTrends trends =
            deviceTrends(run, device, mapped(past, [](const RunSummary& one) { return &one; }));
        section.addTable(doc::featuresTable(run, device, trends, Medium::Terminal));
        doc::addSurprises(section, device, Medium::Terminal);
        section.blocks.emplace_back(doc::sheetTables(deviceOverview(run, device), Medium::Terminal));
        section.add({.title = {{fmt::format("Every property of device {}", index), Tone::Plain, colour}},
                     .blocks = {doc::sheetTables(deviceSheet(run, device), arguments.medium())}});
    } else if (const Sheet sheet = filtered(deviceSheet(run, device), *arguments.filter); !sheet.empty()) {
        // A match may lie in the key or the explanation, so both are shown.
        section.blocks.emplace_back(doc::sheetTables(sheet, Medium::VerboseTerminal));
    } else {
        section.blocks.emplace_back(
            doc::Paragraph{doc::words(fmt::format("No property matches \"{}\".", *arguments.filter))});
    }
    return section;
}

Run narrowed(Run run, const std::vector<std::string>& ids, const std::optional<std::string>& filter) {
    if (filter) {
        std::set<std::string> matches;
        const auto misses = [&](const auto& property) { return !matches.contains(property.first); };
        for (const std::string& id : ids) {
            for (const SheetGroup& group : filtered(deviceSheet(run, *findDevice(run, id)), *filter)) {
                for (const SheetRow& row : group.rows)
                    matches.insert(row.key);
            }
        }
        for (Device& device : run.devices)
            std::erase_if(device.properties, misses);
        for (Platform& platform : run.platforms)
            std::erase_if(platform.properties, misses);
    }
    return run;
}

} // namespace

ExitStatus infoCommand(const Arguments& arguments) {
    Session session(arguments);
    const std::filesystem::path history =
        arguments.json || arguments.filter ? std::filesystem::path() : historyFolder();
    // While the drivers start, so that a long history costs no time.
    std::future<std::vector<RunSummary>> reading = std::async(std::launch::async, pastRuns, history);
    Run run = session.discover();
    const std::vector<std::string> ids = session.select(run, arguments.devices);
    session.supervisor().inspect(run, ids, ProgressBar("Building a kernel").observer());

    Terminal output(stdout);
    if (arguments.json) {
        Run document = narrowed(shareable(run, {.hardwareIds = true}), ids, arguments.filter);
        if (!arguments.devices.empty())
            std::erase_if(document.devices,
                          [&](const Device& one) { return std::count(ids.begin(), ids.end(), one.id) == 0; });
        output.document(toExplainedJson(document));
    } else {
        const std::vector<RunSummary> past = reading.get();
        recallClaims(run, ids, history);
        for (const std::string& id : ids)
            printSection(output, deviceInfo(run, *findDevice(run, id), past, arguments));
    }
    Terminal messages(stderr, output);
    printSection(messages, doc::findingsAndLogs(run, arguments.medium()));
    return session.statusOf(run);
}

} // namespace clgauge::cli
