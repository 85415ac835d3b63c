#include "cli/commands/kernel_outputs.h"

#include "cli/terminal/progress_bar.h"
#include "cli/terminal/terminal.h"
#include "kernel/files/headers.h"
#include "kernel/files/setup_files.h"
#include "kernel/launch/kernel_plan.h"
#include "kernel/launch/launch_conditions.h"
#include "kernel/outputs/expected_outputs.h"
#include "kernel/setup/answer_options.h"
#include "rules/trust.h"
#include "supervisor/output_jobs.h"
#include "system/files/atomic_file.h"
#include "system/files/file_contents.h"
#include "system/files/replacing.h"
#include "system/files/utf8_path.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <set>

namespace clgauge::cli {
namespace {

// Without a winner, a wrong output is the one to look at.
const Result* launchToSave(const Run& run, const Plan& plan) {
    const std::string benchmark = benchmarkIdOf(plan.kernel->setup);
    const auto launches = allWhere(run.results, [&](const Result& result) {
        return result.benchmark == benchmark && (result.value || differsFromReference(result));
    });
    return launches.empty() ? nullptr : &bestOf(run, launches);
}

void checkPlaceForOutput(const std::filesystem::path& path) {
    checkWritable(path);
    try {
        // Raw numbers may start as JSON does.
        const DocumentKind held =
            holdsAnything(path) ? kindOfDocument(readFile(path, largestRunFile)) : DocumentKind::NotJson;
        if (held != DocumentKind::NotJson && held != DocumentKind::OtherJson)
            throw InputError(fmt::format("it holds {}", describe(held)));
    } catch (const InputError& error) {
        refuseFile("write over", path, error.what());
    }
}

} // namespace

void applyAnswerOptions(KernelSetup& setup, const KernelOptions& options) {
    std::set<std::string> named;
    const auto once = [&](std::string_view option, const std::string& name) {
        if (!named.insert(fmt::format("{} {}", option, name)).second)
            throw InputError(fmt::format("{} is given twice for {}.", option, name));
        return name;
    };
    for (const std::string& text : options.expected) {
        const auto [name, file] = parseNamedFile("--expect", text);
        setup.expected[once("--expect", name)] = file;
    }
    for (const std::string& text : options.checks) {
        const auto [name, check] = parseOutputCheck(text);
        setup.checks[once("--check", name)] = check;
    }
    if (options.reference) {
        ReferenceKernel& reference = setup.reference.emplace(parseReference(*options.reference));
        if (!reference.file.empty())
            reference.source = readKernelSource(pathFromUtf8(reference.file));
    }
    if (!setup.reference && (options.referenceGlobal || options.referenceLocal))
        throw InputError("--reference-global and --reference-local-size need --reference.");
    if (options.referenceGlobal)
        setup.reference->global = *options.referenceGlobal;
    if (options.referenceLocal)
        setup.reference->local = parseSingleSize("--reference-local-size", *options.referenceLocal);
    if (options.baselineSize)
        setup.baselineSize = parseSingleSize("--baseline-size", *options.baselineSize);
}

std::vector<std::filesystem::path> answerFilesOf(const KernelSetup& setup) {
    std::vector<std::filesystem::path> files;
    if (setup.reference) {
        files = mapped(KernelHeaders(referenceSetupOf(setup)).headers(), &KernelHeaders::Header::path);
        files.push_back(pathFromUtf8(setup.reference->file));
    }
    for (const auto& expected : setup.expected)
        files.push_back(pathFromUtf8(expected.second));
    return files;
}

SavedOutputs::SavedOutputs(const Arguments& arguments, std::vector<std::filesystem::path> inputs) {
    const KernelOptions& options = arguments.kernel;
    if (!options.savedOutputs.empty() && (options.inspect || options.oclgrind))
        throw InputError(
            "--inspect and --oclgrind measure nothing, so there is no winner for --save-output.");
    for (const auto* names : {&options.files, &arguments.hostFiles}) {
        for (const std::string& name : *names)
            inputs.push_back(pathFromUtf8(name));
    }
    std::vector<std::filesystem::path> written = mapped(arguments.outputs, pathFromUtf8);
    written.push_back(pathFromUtf8(options.saveSetup.value_or("")));
    for (const std::string& text : options.savedOutputs) {
        const auto [output, name] = parseNamedFile("--save-output", text);
        const std::filesystem::path path = pathFromUtf8(name);
        const auto same = [&](const std::filesystem::path& other) {
            return !other.empty() && sameFile(path, other);
        };
        if (const auto* input = firstWhere(inputs, same))
            throw InputError(fmt::format(
                "Cannot write \"{}\": that would replace \"{}\", which is being read. Choose another name.",
                toUtf8(path), toUtf8(*input)));
        if (firstWhere(written, same))
            throw InputError(fmt::format("Cannot write \"{}\" twice. Choose another name for --save-output.",
                                         toUtf8(path)));
        checkPlaceForOutput(path);
        files_.push_back({output, written.emplace_back(path)});
    }
}

void SavedOutputs::checkNames(const Plan& plan) const {
    const BoundArguments arguments = boundArgumentsOf(plan.kernel->setup, plan.kernel->builds);
    for (const File& file : files_) {
        const auto arrays = arraysOf(outputNamed(arguments, file.output, "--save-output"), {}, {});
        if (!findOutput(arrays, file.output))
            throw InputError(fmt::format("--save-output names {}, but that output is saved as {}.",
                                         file.output, formatList(mapped(arrays, &OutputArray::name))));
    }
}

ExitStatus SavedOutputs::write(Supervisor& supervisor, Run& run, const Plan& plan, ExitStatus status) const {
    if (files_.empty())
        return status;
    const Result* found = launchToSave(run, plan);
    const Result launch = found ? *found : Result{};
    LaunchOutputs outputs{.problem = supervisor.stopped() ? "The run was stopped." : "No launch gave one."};
    if (found && !supervisor.stopped()) {
        const ProgressBar progress("Reading the outputs");
        outputs = readOutputs(supervisor, run, plan, launch);
    }
    Terminal messages(stderr);
    messages.gap();
    if (!outputs.problem.empty()) {
        messages.paragraph({"No output was saved. " + outputs.problem, Tone::Bad});
        return supervisor.stopped()         ? ExitStatus::Interrupted
               : status == ExitStatus::Done ? ExitStatus::WentWrong
                                            : status;
    }
    const std::string doubt = !launch.value     ? ", which is wrong"
                              : isSound(launch) ? ""
                                                : fmt::format(", although {}", doubtAbout(launch));
    for (const File& file : files_) {
        try {
            const OutputArray* array = findOutput(outputs.outputs, file.output);
            if (!array)
                throw InputError(
                    fmt::format("With {}, the kernel has no output {}.", launchName(launch), file.output));
            saveOutput(*array, file.path);
            messages.paragraph(
                {fmt::format("Wrote {}: {} as {}[{}], from {} with {}{}.", toUtf8(file.path), file.output,
                             toString(array->type), itemsIn(array->shape),
                             deviceTitle(run, *findDevice(run, launch.device)), launchName(launch), doubt),
                 doubt.empty() ? Tone::Plain : Tone::Warning});
        } catch (const InputError& error) {
            messages.paragraph({error.what(), Tone::Bad});
            status = ExitStatus::BadUsage;
        }
    }
    return status;
}

} // namespace clgauge::cli
