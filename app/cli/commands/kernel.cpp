#include "cli/commands/kernel.h"

#include "cli/commands/kernel_messages.h"
#include "cli/commands/kernel_outputs.h"
#include "cli/commands/kernel_search.h"
#include "cli/commands/run.h"
#include "cli/terminal/progress_bar.h"
#include "cli/terminal/section_text.h"
#include "kernel/arguments/argument_matching.h"
#include "kernel/arguments/argument_rows.h"
#include "kernel/data/argument_bytes.h"
#include "kernel/files/headers.h"
#include "kernel/files/setup_files.h"
#include "kernel/launch/kernel_findings.h"
#include "kernel/launch/kernel_plan.h"
#include "kernel/search/old_kernel.h"
#include "kernel/setup/argument_text.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/setup_sizes.h"
#include "report/formats/json_report.h"
#include "report/sections/findings_section.h"
#include "supervisor/kernel_jobs.h"
#include "supervisor/output_jobs.h"
#include "system/files/utf8_path.h"
#include "system/machine/environment.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/shell_word.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace clgauge::cli {
namespace {

/// The file's set-up, overridden by the options.
KernelSetup setupFrom(const Arguments& arguments, const Plan& usual) {
    const KernelOptions& options = arguments.kernel;
    KernelSetup setup = readKernelSetup(options.files);
    setup.kernel = options.name.value_or(setup.kernel);
    setup.global = options.global.value_or(setup.global);
    setup.offset = options.offset.value_or(setup.offset);
    setup.pad = setup.pad || options.pad;
    setup.options = options.buildOptions.value_or(setup.options);
    setup.flops = options.flops.value_or(setup.flops);
    setup.operations = options.operations.value_or(setup.operations);
    setup.bytes = options.bytes.value_or(setup.bytes);
    setup.includeFolders.insert(setup.includeFolders.begin(), options.includeFolders.begin(),
                                options.includeFolders.end());
    for (const std::string& text : options.defines)
        std::erase_if(setup.defines,
                      [&](const Define& saved) { return saved.name == parseDefine(text).name; });
    for (const std::string& text : options.defines)
        setup.defines.push_back(parseDefine(text));
    for (std::size_t index = 0; index < options.arguments.size(); ++index)
        overrideArgument(setup, parseKernelArgument(options.arguments[index]), index);
    try {
        setup.tolerance = options.tolerance ? evaluate(*options.tolerance) : setup.tolerance;
    } catch (const InputError&) {
        throw InputError(
            fmt::format("--tolerance takes a number such as 1e-3, but got \"{}\".", *options.tolerance));
    }
    applyAnswerOptions(setup, options);
    if (!usual.queues.empty())
        setup.queues = usual.queues;
    if (!arguments.localSizes.empty())
        setLocalSizes(setup, arguments.localSizes);
    applySearchOptions(setup, arguments);

    checkSetup(setup);
    if (setup.global.empty() && (!options.inspect || !arguments.localSizes.empty()))
        throw InputError(
            "--global is missing. Give the global size, such as --global 1048576 or --global 1920x1080.");
    // Before any driver is started.
    const KernelHeaders headers(setup);
    checkDataFilesExist(setup);
    return setup;
}

/// A source takes the new version's set-up. A set-up is overridden by the options as the new one is.
KernelSetup oldSetupFrom(Arguments arguments, const Plan& usual, const KernelSetup& newer) {
    const KernelSetup own = readKernelSetup(*arguments.against);
    if (own.global.empty())
        return withSourceOf(newer, own);
    arguments.kernel.files = {*arguments.against};
    return setupFrom(arguments, usual);
}

/// The source, its headers, the arguments' data, and what the outputs are held against.
std::vector<std::filesystem::path> filesReadFor(const KernelSetup& setup) {
    std::vector<std::filesystem::path> files =
        mapped(KernelHeaders(setup).headers(), &KernelHeaders::Header::path);
    files.push_back(pathFromUtf8(setup.file));
    for (const std::filesystem::path& file : answerFilesOf(setup))
        files.push_back(file);
    for (const KernelArgument& argument : setup.arguments)
        files.push_back(pathFromUtf8(dataFileOf(argument)));
    return files;
}

void saveSetupIfAsked(const KernelSetup& setup, const Arguments& arguments) {
    if (!arguments.kernel.saveSetup)
        return;
    saveKernelSetup(setup, pathFromUtf8(*arguments.kernel.saveSetup));
    Terminal(stderr).paragraph({fmt::format("Saved the set-up. To run it again: clgauge kernel {}",
                                            shellWord(*arguments.kernel.saveSetup))});
}

ExitStatus simulateAndShow(Session& session, const KernelSetup& setup, const Arguments& arguments) {
    const Simulation simulation = [&] {
        const ProgressBar progress("Running under Oclgrind");
        return simulateKernel(session.supervisor(), setup);
    }();
    saveSetupIfAsked(setup, arguments);
    Terminal output(stdout);
    if (arguments.json)
        output.document(toExplainedJson(
            shareable(Run{.environment = currentEnvironment(), .findings = findingsOf(simulation)},
                      {.source = arguments.includeSource})));
    else
        printSimulation(output, setup, simulation, arguments.medium());
    if (session.supervisor().stopped())
        return ExitStatus::Interrupted;
    return simulation.problem.empty() && simulation.findings.empty() ? ExitStatus::Done
                                                                     : ExitStatus::WentWrong;
}

/// For --inspect, and for a source that no device builds.
ExitStatus showBuilds(Run& run, const KernelSetup& setup, const std::vector<KernelBuild>& builds,
                      const Arguments& arguments) {
    Terminal messages(stderr);
    printSection(messages, doc::findingsAndLogs(run, arguments.medium()));
    const std::vector<Finding> problems = findingsOf(run, setup, builds);
    Terminal output(stdout, messages);
    if (arguments.json) {
        run.findings.insert(run.findings.end(), problems.begin(), problems.end());
        run.plan = recorded(inspectedPlan(setup, builds));
        output.document(toExplainedJson(shareable(run, {.source = arguments.includeSource})));
    } else {
        printKernels(output, run, setup, builds);
    }
    return problems.empty() ? ExitStatus::Done : ExitStatus::WentWrong;
}

ExitStatus runKernelCommand(const Arguments& arguments) {
    const KernelOptions& options = arguments.kernel;
    if (options.inspect && options.oclgrind)
        throw InputError("Give either --inspect or --oclgrind.");
    if ((options.inspect || options.oclgrind) && !arguments.outputs.empty())
        throw InputError("--inspect and --oclgrind measure nothing, so there is no run for -o. Use --json.");
    Arguments withoutSizes = arguments;
    withoutSizes.localSizes.clear();
    const Plan usual = planFrom(withoutSizes);
    const KernelSetup setup = setupFrom(arguments, usual);
    const std::optional<double> limit = versionLimitFrom(arguments);
    std::vector<KernelSetup> versions{setup};
    if (arguments.against)
        versions.push_back(oldSetupFrom(arguments, usual, setup));
    OutputFiles files(arguments);
    std::vector<std::filesystem::path> inputs = filesReadFor(setup);
    if (arguments.against) {
        std::ranges::copy(filesReadFor(versions.back()), std::back_inserter(inputs));
        inputs.push_back(pathFromUtf8(*arguments.against));
    }
    files.spare(inputs);
    const SavedOutputs savedOutputs(arguments, inputs);
    Session session(arguments);
    if (options.oclgrind)
        return simulateAndShow(session, setup, arguments);

    Run run = session.discover();
    const std::vector<std::string> devices = session.select(run, arguments.devices);
    const std::vector<std::vector<KernelBuild>> allBuilds = [&] {
        const ProgressBar progress("Building");
        return buildKernels(session.supervisor(), run, devices, versions);
    }();
    const std::vector<KernelBuild>& builds = allBuilds.front();
    if (devices.empty() || session.supervisor().stopped())
        return endWithoutMeasuring(run, arguments, session.statusOf(run));
    Terminal messages(stderr);
    printBuildLogs(messages, run, setup, builds, arguments.medium());

    const bool built = std::ranges::any_of(builds, [](auto& build) { return build.problem.empty(); });
    if (built && (!setup.kernel.empty() || kernelNames(builds).empty()))
        chosenKernel(setup, builds);
    if (built && options.inspect && !setup.global.empty() &&
        (!setup.kernel.empty() || kernelNames(builds).size() == 1))
        checkKernelData(readKernelData(setup), boundArgumentsOf(setup, builds));
    if (!built || options.inspect) {
        saveSetupIfAsked(setup, arguments);
        return showBuilds(run, setup, builds, arguments);
    }

    Plan plan = planKernel(setup, builds);
    savedOutputs.checkNames(plan);
    checkReference(session.supervisor(), run, plan);
    plan.kernel->restart = options.restart;
    if (arguments.against) {
        printBuildLogs(messages, run, versions.back(), allBuilds.back(), arguments.medium());
        if (std::ranges::none_of(allBuilds.back(), [](auto& build) { return build.problem.empty(); })) {
            messages.heading("The old version does not build, so there is nothing to compare with.",
                             Tone::Bad);
            return limit ? ExitStatus::CannotJudge : ExitStatus::WentWrong;
        }
        planAgainst(plan, versions.back(), allBuilds.back(), limit);
    }
    saveSetupIfAsked(setup, arguments);
    plan.suite = usual.suite;
    plan.duration = usual.duration;
    plan.benchmarks.insert(plan.benchmarks.end(), usual.benchmarks.begin(), usual.benchmarks.end());
    printArguments(messages, setup, chosenKernel(setup, builds));
    const ExitStatus status = measureAndShow(session, run, plan, files, arguments);
    return savedOutputs.write(session.supervisor(), run, plan, status);
}

} // namespace

ExitStatus kernelCommand(const Arguments& arguments) {
    try {
        return runKernelCommand(arguments);
    } catch (const MissingArguments& missing) {
        Terminal messages(stderr);
        printMissing(messages, missing, arguments.words);
        return ExitStatus::BadUsage;
    }
}

} // namespace clgauge::cli
