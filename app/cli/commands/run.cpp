#include "cli/commands/run.h"

#include "cli/commands/saved_runs.h"
#include "cli/session/speed_limit.h"
#include "cli/terminal/progress_bar.h"
#include "cli/terminal/section_text.h"
#include "command_lines/plan_command.h"
#include "report/formats/json_report.h"
#include "report/sections/comparison_report.h"
#include "report/sections/findings_section.h"
#include "report/sections/run_report.h"
#include "report/sections/slowdown_section.h"
#include "report/sections/version_check.h"
#include "rules/rounds.h"
#include "store/history.h"
#include "store/reference_runs.h"
#include "supervisor/jobs/continuation.h"
#include "supervisor/jobs/planning.h"
#include "supervisor/saved_measurement.h"
#include "system/files/replacing.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/shell_word.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <functional>

namespace clgauge::cli {
namespace {

Suite parseSuite(std::string_view text) {
    const std::string name = lowerCase(trimmed(text));
    if (name != "quick" && name != "full")
        throw InputError(fmt::format("Unknown suite \"{}\". Use quick or full.", text));
    return name == "quick" ? Suite::Quick : Suite::Full;
}

std::chrono::seconds parseSeconds(std::string_view option, std::string_view text) {
    constexpr std::size_t longest = 86400;
    const auto seconds = parseCount(trimmed(text));
    if (!seconds || *seconds == 0 || *seconds > longest)
        throw InputError(
            fmt::format("{} takes whole seconds from 1 to {}, but got \"{}\".", option, longest, text));
    return std::chrono::seconds(*seconds);
}

/// A plan that names benchmarks ignores its suite, so the suite's own are named too.
void nameSuite(Plan& plan, const std::vector<Benchmark>& catalogue) {
    for (const Benchmark& benchmark : catalogue) {
        if (benchmark.suite <= plan.suite)
            addOnce(plan.benchmarks, benchmark.id);
    }
}

/// The run file that the history gets. Empty for none.
std::filesystem::path placeInHistory(const Run& run, const Arguments& arguments) {
    const std::filesystem::path folder = arguments.noHistory ? std::filesystem::path() : historyFolder();
    return folder.empty() ? folder : folder / newHistoryKey(run.environment.started);
}

void warnOfNoHistory(Terminal& messages, std::string_view cause) {
    messages.paragraph({fmt::format("This run is not saved in the history. {} Name another folder in "
                                    "CLGAUGE_HISTORY, or give --no-history.",
                                    cause),
                        Tone::Warning});
}

Against againstFrom(const Arguments& arguments) {
    constexpr std::chrono::seconds usualBudget{30};
    const std::optional<double> limit = limitFrom(arguments);
    if (limit && !arguments.against)
        throw InputError("--fail-if-slower needs a run to compare with. Add --against RUN.json.");
    const std::chrono::seconds budget =
        arguments.budget ? parseSeconds("--budget", *arguments.budget) : usualBudget;
    Against against;
    if (arguments.against)
        against.baseline.emplace(openSource(*arguments.against), limit);
    if (limit)
        against.remeasuring = {std::bind_front(&BaselineRun::leavesInDoubt, *against.baseline), budget};
    else if (arguments.budget)
        against.remeasuring = {
            [](const Run&, const Device&, const Result& result) { return scatters(result); }, budget};
    return against;
}

Unfinished unfinishedFrom(const Arguments& arguments) {
    if (planFrom(arguments) != Plan{} || arguments.suite || arguments.duration || !arguments.devices.empty())
        throw InputError("--continue measures what that run had planned. Leave out --device, --suite, "
                         "--benchmark, --queue, --local-size and --duration.");
    Unfinished unfinished{openRun(*arguments.continued)};
    std::filesystem::path file = fileOfRun(*arguments.continued);
    if (JournalLock(journalOf(file), JournalLock::Mode::Existing).taken())
        throw InputError("That run is still being measured.");
    if (file == journalOf(file))
        file.replace_extension(".json");
    if (!arguments.noHistory && sameFile(file, historyFolder() / file.filename()))
        unfinished.inHistory = file;
    return unfinished;
}

/// What the user has left open is as in the baseline.
void followBaseline(Plan& plan, const Plan& earlier, const Arguments& arguments) {
    if (!arguments.suite && arguments.benchmarks.empty()) {
        plan.suite = earlier.suite;
        plan.benchmarks = earlier.benchmarks;
    }
    if (arguments.queues.empty())
        plan.queues = earlier.queues;
    if (arguments.localSizes.empty())
        plan.localSizes = earlier.localSizes;
    if (!arguments.duration)
        plan.duration = earlier.duration;
}

std::string hostWords(const Run& run) {
    std::string words;
    for (const std::string& word : hostOptionsFor(run))
        words += ' ' + shellWord(word);
    return words;
}

std::string judgedIfOfVersions(const Run& shared) {
    const std::optional<SlowdownCheck> check = versionCheckOf(shared);
    return check ? toJudgedJson(shared, *check) : toExplainedJson(shared);
}

/// Prints the run, or how it stands to its baseline. Returns the check against a limit, if there is one.
std::optional<SlowdownCheck> printMeasured(Terminal& output, const Run& run, const Comparison* comparison,
                                           const Arguments& arguments) {
    const bool limited = comparison && comparison->limit;
    const Disclosure disclosure{.source = arguments.includeSource};
    if (arguments.json && limited)
        output.document(toJsonAgainst(shareable(run, disclosure), shareable(*comparison, disclosure)));
    else if (arguments.json)
        output.document(judgedIfOfVersions(shareable(run, disclosure)));
    else
        printSection(output, doc::runOnTerminal(run, arguments.medium()));
    if (comparison && !arguments.json)
        printSection(output, doc::comparisonOnTerminal(*comparison, Shown::Everything, std::nullopt,
                                                       arguments.medium()));
    return limited ? std::optional(checkSlowdown(*comparison, *comparison->limit)) : versionCheckOf(run);
}

} // namespace

ExitStatus runCommand(const Arguments& arguments) {
    Plan plan = planFrom(arguments);
    OutputFiles files(arguments);
    const Against against = againstFrom(arguments);
    const std::optional<Unfinished> unfinished =
        arguments.continued ? std::optional(unfinishedFrom(arguments)) : std::nullopt;
    Session session(arguments);
    Run run = session.discover();
    if (unfinished && session.statusOf(run) != ExitStatus::Interrupted)
        return measureAndShow(session, run, unfinished->run.plan.value_or(Plan{}), files, arguments, against,
                              &*unfinished);
    plan.devices = session.select(run, arguments.devices);
    if (plan.devices.empty())
        return endWithoutMeasuring(run, arguments, session.statusOf(run));
    if (against.baseline) {
        followBaseline(plan, against.baseline->plan(run.benchmarks), arguments);
        if (const auto again = against.baseline->devicesAmong(run);
            arguments.devices.empty() && !again.empty())
            plan.devices = again;
    }
    return measureAndShow(session, run, std::move(plan), files, arguments, against);
}

Plan planFrom(const Arguments& arguments) {
    Plan plan;
    if (arguments.suite)
        plan.suite = parseSuite(*arguments.suite);
    for (const std::string& benchmark : arguments.benchmarks)
        addOnce(plan.benchmarks, lowerCase(trimmed(benchmark)));
    for (const std::string& queue : arguments.queues)
        addOnce(plan.queues, parseQueueMode(queue));
    for (const std::string& localSize : arguments.localSizes)
        addOnce(plan.localSizes, parseLocalSizeRequest(localSize));
    if (arguments.duration)
        plan.duration = parseSeconds("--duration", *arguments.duration);
    return plan;
}

ExitStatus endWithoutMeasuring(const Run& run, const Arguments& arguments, ExitStatus status) {
    if (arguments.json)
        Terminal(stdout).document(toExplainedJson(shareable(run, {.source = arguments.includeSource})));
    Terminal messages(stderr);
    printSection(messages, doc::findingsAndLogs(run, arguments.medium()));
    messages.heading(status == ExitStatus::Interrupted ? "Interrupted before anything was measured."
                                                       : "There is no OpenCL device to measure.",
                     Tone::Bad);
    return status;
}

ExitStatus measureAndShow(Session& session, Run& run, Plan plan, OutputFiles& files,
                          const Arguments& arguments, const Against& against, const Unfinished* unfinished) {
    if (unfinished != nullptr)
        run = continuedRun(std::move(run), unfinished->run);
    if (arguments.suite && !plan.benchmarks.empty())
        nameSuite(plan, run.benchmarks);
    checkPlan(run, plan);
    if (const Benchmark* timed = findBenchmark(run, Role::Sustained);
        timed && arguments.duration && !usesDuration(run, plan))
        throw InputError(fmt::format("--duration applies to {0} only. Add --benchmark {0}.", timed->id));

    // A missing GPU is better learnt of before the wait than after it.
    const std::size_t known = run.findings.size();
    Terminal messages(stderr);
    printSection(messages, doc::findingsBesideRun(run.findings, arguments.medium()));

    // A job that is killed cannot say later where its run is.
    const auto planned = std::make_shared<const Run>(
        unfinished != nullptr ? std::move(run) : plannedRun(std::move(run), plan));
    const std::filesystem::path saved = unfinished != nullptr && !unfinished->inHistory.empty()
                                            ? unfinished->inHistory
                                            : placeInHistory(*planned, arguments);
    SavedMeasurement measurement(planned, std::move(plan), saved);
    const bool saving = measurement.begin();
    if (saving)
        messages.line({{"Saving to " + toUtf8(saved), Tone::Faint}});
    else if (!arguments.noHistory)
        warnOfNoHistory(messages, saved.empty() ? "There is no home folder." : measurement.savingProblem());
    messages.gap();

    run = measurement.run(session.supervisor(), ProgressBar("Starting").observer(), against.remeasuring);
    const ExitStatus status = session.statusOf(run);
    // What a stop has left of a run is not held against it.
    const std::optional<Comparison> comparison = against.baseline && status != ExitStatus::Interrupted
                                                     ? std::optional(against.baseline->comparedWith(run))
                                                     : std::nullopt;
    const Comparison* compared = comparison ? &*comparison : nullptr;
    // Before printing, which a pager can hold up for ever.
    files.writeMeasured(run, status, compared);

    Terminal output(stdout);
    const std::optional<SlowdownCheck> check = printMeasured(output, run, compared, arguments);
    messages = Terminal(stderr, output);
    printSection(messages, doc::findingsAndLogs(run, arguments.medium(), known));
    if (check && status != ExitStatus::Interrupted)
        printSection(arguments.json ? messages : output, doc::slowdownSection(*check));

    const bool inHistory = !saved.empty() && measurement.savingProblem().empty();
    if (saving && !inHistory)
        warnOfNoHistory(messages, measurement.savingProblem());
    if (status == ExitStatus::Interrupted)
        messages.heading(inHistory || arguments.json || !arguments.outputs.empty()
                             ? "Interrupted. What was measured until then is kept."
                             : "Interrupted.",
                         Tone::Warning);
    if (inHistory && canBeContinued(run))
        messages.line(
            {{"To go on: clgauge run --continue " + shellWord(toUtf8(saved.stem())) + hostWords(run)}});
    if (!arguments.outputs.empty())
        messages.gap();
    const bool written = files.announce();
    if (inHistory && !written)
        messages.line({{"The run is in " + toUtf8(saved)}});
    if (measurement.failure())
        std::rethrow_exception(measurement.failure());
    if (!written && status != ExitStatus::Interrupted)
        return ExitStatus::BadUsage;
    // An old version that is broken is no fault of the new one.
    if (check && run.plan->kernel && status == ExitStatus::WentWrong &&
        check->outcome() == GateOutcome::CannotJudge)
        return ExitStatus::CannotJudge;
    return check && status == ExitStatus::Done ? statusOf(check->outcome()) : status;
}

} // namespace clgauge::cli
