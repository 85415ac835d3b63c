#include "cli/commands/history.h"

#include "store/history.h"

#include "analysis/sheets/device_trends.h"
#include "cli/terminal/table.h"
#include "system/files/utf8_path.h"
#include "text/figures.h"
#include "text/input_error.h"

#include <fmt/core.h>

namespace clgauge::cli {
namespace {

std::string conditionOf(const HistoryEntry& entry) {
    if (entry.state == HistoryEntry::State::Live)
        return "measuring";
    if (entry.state == HistoryEntry::State::Damaged)
        return "cannot be read";
    return std::string(wordFor(entry.summary.ending));
}

std::string contentsOf(const HistoryEntry& entry) {
    if (entry.state == HistoryEntry::State::Damaged)
        return entry.problem;
    const RunSummary& summary = entry.summary;
    return fmt::format("{} on {}", summary.name.empty() ? summary.subject : summary.name,
                       summary.devices.size() == 1 ? summary.devices.front().name
                                                   : formatCount(summary.devices.size(), "device"));
}

} // namespace

ExitStatus historyCommand(const Arguments& /*arguments*/) {
    const std::filesystem::path folder = historyFolder();
    if (folder.empty())
        throw InputError("There is no history without a home folder. Name a folder in CLGAUGE_HISTORY.");
    History history(folder);
    history.scan();
    while (history.readNext()) {
    }

    doc::Table table;
    std::uint64_t bytes = 0;
    for (const HistoryEntry& entry : history.entries()) {
        table.rows.push_back(doc::cellsOf({{entry.key, Tone::Strong},
                                           {conditionOf(entry)},
                                           {contentsOf(entry)},
                                           {leadText(entry.summary)}}));
        bytes += entry.stamp.size;
    }
    Terminal output(stdout);
    printTable(output, table, 0);
    output.gap();
    output.line({{fmt::format("{}, {}, in {}", formatCount(table.rows.size(), "run"), formatBytes(bytes),
                              toUtf8(folder))}});
    return ExitStatus::Done;
}

} // namespace clgauge::cli
