#include "cli/commands/saved_runs.h"

#include "analysis/compare/slowdown_check.h"
#include "cli/session/column_choice.h"
#include "cli/session/output_files.h"
#include "cli/terminal/section_text.h"
#include "report/export.h"
#include "report/formats/json_report.h"
#include "report/sections/comparison_report.h"
#include "report/sections/findings_section.h"
#include "report/sections/run_report.h"
#include "store/reference_runs.h"
#include "system/files/utf8_path.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace clgauge::cli {
namespace {

/// "5" and "5%" both give 0.05.
double toleranceOf(const std::string& word) {
    std::string_view text = trimmed(word);
    text.remove_suffix(text.ends_with('%') ? 1 : 0);
    const std::string number(trimmed(text));
    char* end = nullptr;
    const double percent = std::strtod(number.c_str(), &end);
    if (number.empty() || *end != '\0' || number.find_first_not_of("0123456789.") != std::string::npos)
        throw InputError(
            fmt::format("--fail-if-slower takes a percentage such as 5 or 2.5%, not \"{}\".", word));
    return percent / 100;
}

/// Each device meets itself whichever column is the baseline, whose run counts as the first.
SlowdownCheck slowdownAmong(const std::vector<Source>& sources, std::vector<Pick> picks, std::size_t baseline,
                            double tolerance) {
    const auto chosen = picks.begin() + static_cast<std::ptrdiff_t>(baseline);
    std::rotate(picks.begin(), chosen, chosen + 1);
    return checkSlowdown(compare(sources, picks), tolerance);
}

doc::Section slowdownSection(const SlowdownCheck& check, double tolerance) {
    const std::string limit = fmt::format("{:g}%", 100 * tolerance);
    doc::Section outcome{
        check.failures.empty()
            ? doc::words(fmt::format("Passed: nothing is measurably slower by more than {} ({} compared).",
                                     limit, formatCount(check.judged, "figure")),
                         Tone::Good)
            : doc::words(fmt::format("Failed, with a limit of {}:", limit), Tone::Bad)};
    outcome.addBlock(doc::listOf(check.failures));
    doc::Section both;
    both.add(doc::sectionWith(doc::listOf(check.cautions), doc::words("Left open", Tone::Warning)));
    both.sections.push_back(std::move(outcome));
    return both;
}

/// The runs that the words stand for (see openRun()), labelled for a comparison. Throws InputError.
std::vector<Source> openSources(const std::vector<std::string>& words) {
    std::vector<Source> sources;
    for (Run& run : openRuns(words)) {
        const std::string& word = words[sources.size()];
        sources.push_back(sourceOf(std::make_shared<const Run>(std::move(run)),
                                   namesReference(word) ? word : toUtf8(pathFromUtf8(word).filename())));
    }
    return sources;
}

} // namespace

ExitStatus compareCommand(const Arguments& arguments) {
    const double tolerance = arguments.failIfSlower ? toleranceOf(*arguments.failIfSlower) : 0;
    OutputFiles files(arguments, Subject::Comparison);
    const std::vector<Source> sources = openSources(arguments.runs);
    const ColumnChoice choice(sources, arguments.runs, arguments.devices);
    const std::optional<std::size_t> baseline =
        arguments.baseline ? std::optional(choice.columnNamed(*arguments.baseline)) : std::nullopt;
    const Comparison comparison = compare(sources, choice.picks(), baseline);

    const Shown shown = arguments.differencesOnly ? Shown::DifferencesOnly : Shown::Everything;
    files.write(comparison, shown);
    Terminal output(stdout);
    if (arguments.json)
        output.document(toJson(shareable(comparison, {.source = arguments.includeSource}), shown));
    else
        printSection(
            output, doc::comparisonOnTerminal(comparison, shown, arguments.capabilities, arguments.medium()));

    bool passed = true;
    if (arguments.failIfSlower) {
        const SlowdownCheck check = slowdownAmong(sources, choice.picks(), baseline.value_or(0), tolerance);
        Terminal messages(stderr);
        printSection(arguments.json ? messages : output, slowdownSection(check, tolerance));
        passed = check.failures.empty();
    }
    if (!files.announce())
        return ExitStatus::BadUsage;
    return passed ? ExitStatus::Done : ExitStatus::WentWrong;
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
