#include "analysis/compare/comparison_command.h"
#include "analysis/compare/comparison_columns.h"
#include "command_lines/plan_command.h"
#include "text/lists.h"
#include "text/shell_word.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {

std::string commandFor(const Comparison& comparison) {
    std::string command = "clgauge compare";
    std::vector<std::string> files;
    for (const Source& source : comparison.sources) {
        const bool usable = !source.file.empty() && !contains(files, source.file);
        files.push_back(usable ? source.file : fmt::format("run-{}.json", files.size() + 1));
        files.back().insert(0, files.back().starts_with('-') ? "./" : "");
        command += ' ' + shellWord(files.back());
    }
    const auto wordFor = [&](const Pick& pick) { return shellWord(files[pick.source] + ':' + pick.device); };

    std::vector<Pick> picks;
    for (const ComparisonColumn& column : comparison.columns)
        picks.push_back({column.source, column.device->id});
    const std::vector<Pick> every = everyDevice(comparison.sources);
    if (!std::is_permutation(picks.begin(), picks.end(), every.begin(), every.end())) {
        for (const Pick& pick : picks)
            command += " --device " + wordFor(pick);
    }
    const std::vector<ComparisonColumn> usual = comparisonColumns(comparison.sources, picks, std::nullopt);
    if (mapped(usual, &ComparisonColumn::against) != mapped(comparison.columns, &ComparisonColumn::against))
        command += " --baseline " + wordFor(picks[comparison.columns.front().against]);
    return command;
}

} // namespace clgauge
