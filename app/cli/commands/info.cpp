#include "analysis/sheets/device_sheet.h"
#include "cli/commands/commands.h"
#include "cli/session/session.h"
#include "cli/terminal/progress_bar.h"
#include "cli/terminal/table.h"
#include "cli/views/findings_view.h"
#include "cli/views/fleet_view.h"
#include "report/export.h"
#include "report/formats/json_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace clgauge::cli {
namespace {

void addRow(Table& table, const SheetRow& row, const std::string& indent, Detail detail) {
    std::string value = row.value;
    // The constants behind a set of flags take several lines, and the value has named each in words.
    const bool flags = row.exact.find(" | ") != std::string::npos;
    if (!row.exact.empty() && row.exact != row.value && (!flags || detail == Detail::Verbose))
        value += fmt::format(" ({})", row.exact);
    table.rows.push_back({{indent + row.title}, {value, row.failed ? Style::Bad : Style::Plain}});
    if (!row.warning.empty())
        table.rows.push_back({{}, {row.warning, Style::Warning}});
    if (detail == Detail::Verbose && !(row.key.empty() && row.explanation.empty())) {
        const bool named = !row.key.empty() && row.key != row.title;
        table.rows.push_back(
            {{named ? indent + "  " + row.key : "", Style::Faint}, {row.explanation, Style::Faint}});
    }
    for (const SheetRow& child : row.children)
        addRow(table, child, indent + "  ", detail);
}

void printSheet(Terminal& terminal, const Sheet& sheet, Detail detail) {
    Table table{.columns = {Align::Left, Align::Left}, .indent = 2};
    for (const SheetGroup& group : sheet) {
        table.rows.push_back({{}});
        table.rows.push_back({{group.title, Style::Strong}});
        for (const SheetRow& row : group.rows)
            addRow(table, row, "", detail);
    }
    table.print(terminal);
}

void printDevice(Terminal& terminal, const Run& run, const Device& device, const Arguments& arguments) {
    const auto index = static_cast<std::size_t>(&device - run.devices.data());
    terminal.gap();
    terminal.paragraph(
        {fmt::format("{} ({}){}", device.name, deviceSummary(device), whereClause(run, device.host)),
         Style::Strong},
        {fmt::format("Device {}  ", index), styleOfDevice(index)});
    if (!arguments.filter) {
        printSheet(terminal, deviceOverview(run, device), Detail::Brief);
        terminal.heading(fmt::format("Every property of device {}", index), styleOfDevice(index));
        printSheet(terminal, deviceSheet(run, device), detailFor(arguments.verbose));
        return;
    }
    // A match may lie in the key or the explanation, so both are shown.
    const Sheet sheet = filtered(deviceSheet(run, device), *arguments.filter);
    printSheet(terminal, sheet, Detail::Verbose);
    if (sheet.empty())
        terminal.paragraph({fmt::format("No property matches \"{}\".", *arguments.filter)}, {"  "});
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
    Run run = session.discover();
    const std::vector<std::string> ids = session.select(run, arguments.devices);
    session.supervisor().inspect(run, ids, ProgressBar("Building a kernel").observer());

    Terminal output(stdout);
    if (arguments.json) {
        Run document = shareable(narrowed(run, ids, arguments.filter), {.hardwareIds = true});
        if (!arguments.devices.empty())
            std::erase_if(document.devices,
                          [&](const Device& one) { return std::count(ids.begin(), ids.end(), one.id) == 0; });
        output.document(toExplainedJson(document));
    } else {
        for (const std::string& id : ids)
            printDevice(output, run, *findDevice(run, id), arguments);
    }
    Terminal messages(stderr, output);
    printFindings(messages, run, detailFor(arguments.verbose));
    return session.statusOf(run);
}

} // namespace clgauge::cli
