#include "cli/commands/saved_runs.h"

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

std::vector<Source> openSources(const std::vector<std::string>& words) {
    std::vector<Source> sources;
    for (Run& run : openRuns(words)) {
        const std::string& word = words[sources.size()];
        sources.push_back(sourceOf(std::make_shared<const Run>(std::move(run)),
                                   namesReference(word) ? word : toUtf8(pathFromUtf8(word).filename())));
    }
    return sources;
}

ExitStatus compareCommand(const Arguments& arguments) {
    const std::optional<double> limit = limitFrom(arguments);
    OutputFiles files(arguments, Subject::Comparison);
    const std::vector<Source> sources = openSources(arguments.runs);
    const ColumnChoice choice(sources, arguments.runs, arguments.devices);
    const std::optional<std::size_t> baseline =
        arguments.baseline ? std::optional(choice.columnNamed(*arguments.baseline)) : std::nullopt;
    Comparison comparison = compare(sources, choice.picks(), baseline);
    comparison.limit = limit;

    const Shown shown = arguments.differencesOnly ? Shown::DifferencesOnly : Shown::Everything;
    files.write(comparison, shown);
    Terminal output(stdout);
    if (arguments.json)
        output.document(toJson(shareable(comparison, {.source = arguments.includeSource}), shown));
    else
        printSection(
            output, doc::comparisonOnTerminal(comparison, shown, arguments.capabilities, arguments.medium()));

    GateOutcome outcome = GateOutcome::Passed;
    if (limit) {
        const SlowdownCheck check = checkSlowdown(comparison, *limit);
        Terminal messages(stderr);
        printSection(arguments.json ? messages : output, doc::slowdownSection(check));
        outcome = check.outcome();
    }
    return files.announce() ? statusOf(outcome) : ExitStatus::BadUsage;
}

ExitStatus reportCommand(const Arguments& arguments) {
    if (arguments.runs.size() > 1 && arguments.outputs.empty())
        return compareCommand(arguments);
    OutputFiles files(arguments, arguments.runs.size() > 1 ? Subject::Comparison : Subject::Run);
    if (arguments.runs.size() > 1) {
        const std::vector<Source> sources = openSources(arguments.runs);
        files.write(compare(sources, everyDevice(sources)));
        return files.announce() ? ExitStatus::Done : ExitStatus::BadUsage;
    }

    const Run run = openRun(arguments.runs.front());
    if (arguments.outputs.empty()) {
        Terminal output(stdout);
        printSection(output, doc::runOnTerminal(run, arguments.medium()));
        printSection(output, doc::findingsAndLogs(run, arguments.medium()));
    }
    files.write(run);
    return files.announce() ? ExitStatus::Done : ExitStatus::BadUsage;
}

} // namespace clgauge::cli
