#include "cli/commands/saved_runs.h"

#include "analysis/compare/opened_runs.h"
#include "analysis/compare/slowdown_check.h"
#include "cli/session/column_choice.h"
#include "cli/session/output_files.h"
#include "cli/session/speed_limit.h"
#include "cli/terminal/section_text.h"
#include "report/export.h"
#include "report/formats/json_report.h"
#include "report/sections/comparison_report.h"
#include "report/sections/findings_section.h"
#include "report/sections/run_report.h"
#include "report/sections/slowdown_section.h"
#include "store/reference_runs.h"
#include "system/files/utf8_path.h"

namespace clgauge::cli {
namespace {

/// The runs of several files, and for each the word that stands for it in other options.
struct NamedRuns {
    OpenedRuns opened;
    std::vector<std::string> words;
};

std::string fileNameOf(const std::string& word) {
    return namesReference(word) ? word : toUtf8(pathFromUtf8(word).filename());
}

NamedRuns openAll(const std::vector<std::string>& words) {
    std::vector<OpenedRuns> files;
    std::vector<std::string> names;
    for (SavedRuns& saved : openRuns(words)) {
        const std::string& word = words[files.size()];
        const OpenedRuns& file = files.emplace_back(openedRuns(std::move(saved), fileNameOf(word)));
        for (const Source& source : file.sources)
            names.push_back(file.compared ? fileWordOf(source, names) : word);
    }
    return {inOneComparison(std::move(files)), std::move(names)};
}

ExitStatus showComparison(const NamedRuns& runs, const Arguments& arguments, std::optional<double> limit) {
    OutputFiles files(arguments, Subject::Comparison);
    const OpenedRuns& opened = runs.opened;
    const ColumnChoice choice(opened, runs.words, arguments.devices);
    Comparison comparison = compare(opened.sources, choice.picks(), choice.baseline(arguments.baseline));
    comparison.limit = limit ? limit : opened.limit;

    const Shown shown = arguments.differencesOnly ? Shown::DifferencesOnly : opened.shown;
    files.write(comparison, shown);
    Terminal output(stdout);
    if (arguments.json)
        output.document(toJson(shareable(comparison, {.source = arguments.includeSource}), shown));
    else
        printSection(output, doc::comparisonOnTerminal(comparison, shown,
                                                       arguments.capabilities
                                                           ? std::optional(arguments.filter.value_or(""))
                                                           : arguments.filter,
                                                       arguments.medium()));

    GateOutcome outcome = GateOutcome::Passed;
    if (comparison.limit) {
        const SlowdownCheck check = checkSlowdown(comparison, *comparison.limit);
        Terminal messages(stderr);
        printSection(arguments.json ? messages : output, doc::slowdownSection(check));
        // A limit that came with the file is shown, but nobody has asked for it to set the status.
        outcome = limit ? check.outcome() : outcome;
    }
    return files.announce() ? statusOf(outcome) : ExitStatus::BadUsage;
}

ExitStatus reportComparison(const NamedRuns& runs, const Arguments& arguments) {
    if (arguments.outputs.empty())
        return showComparison(runs, arguments, std::nullopt);
    OutputFiles files(arguments, Subject::Comparison);
    Comparison comparison = compare(runs.opened.sources, runs.opened.picks, runs.opened.baseline);
    comparison.limit = runs.opened.limit;
    files.write(comparison, runs.opened.shown);
    return files.announce() ? ExitStatus::Done : ExitStatus::BadUsage;
}

} // namespace

Source openSource(const std::string& word) {
    return sourceOf(std::make_shared<const Run>(openRun(word)), fileNameOf(word));
}

ExitStatus compareCommand(const Arguments& arguments) {
    const std::optional<double> limit = limitFrom(arguments);
    return showComparison(openAll(arguments.runs), arguments, limit);
}

ExitStatus reportCommand(const Arguments& arguments) {
    const NamedRuns runs = openAll(arguments.runs);
    if (runs.opened.compared)
        return reportComparison(runs, arguments);

    OutputFiles files(arguments);
    const Run& run = *runs.opened.sources.front().run;
    if (arguments.outputs.empty()) {
        Terminal output(stdout);
        printSection(output, doc::runOnTerminal(run, arguments.medium()));
        printSection(output, doc::findingsAndLogs(run, arguments.medium()));
    }
    files.write(run);
    return files.announce() ? ExitStatus::Done : ExitStatus::BadUsage;
}

} // namespace clgauge::cli
