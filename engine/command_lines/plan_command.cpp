#include "command_lines/plan_command.h"

#include "kernel/launch/kernel_plan.h"
#include "kernel/setup/answer_options.h"
#include "kernel/setup/argument_text.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/setup_paths.h"
#include "model/names.h"
#include "text/shell_word.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

/// Nothing for an empty value.
std::string optionWords(std::string_view name, const std::string& value) {
    return value.empty() ? "" : fmt::format(" {} {}", name, shellWord(value));
}

/// The file and the options that follow `clgauge kernel`, each after a space. Queues and local sizes are the
/// plan's.
std::string setupWords(const KernelSetup& setup) {
    const auto fileWord = [](const std::string& file) {
        return ' ' + shellWord(file.starts_with('-') ? "./" + file : file);
    };
    std::string words;
    for (const std::string& file : setup.filesBefore)
        words += fileWord(file);
    words += fileWord(setup.file.empty() ? sourceNameOf(setup) : setup.file) +
             optionWords("--name", setup.kernel) + optionWords("--global", setup.global) +
             optionWords("--offset", setup.offset) + (setup.pad ? " --pad" : "") +
             optionWords("--local-size", setup.local) + optionWords("--build-options", setup.options);
    for (const std::string& folder : setup.includeFolders)
        words += optionWords("-I", folder);
    for (const Define& define : setup.defines)
        words += optionWords("-D", toString(define));
    for (const std::string& condition : setup.where)
        words += optionWords("--where", condition);
    if (setup.budget)
        words += fmt::format(" --budget {}", *setup.budget);
    if (setup.seed != 0)
        words += fmt::format(" --seed {}", setup.seed);
    for (const KernelArgument& argument : setup.arguments)
        words += optionWords("--arg", toString(argument));
    words += optionWords("--flops", setup.flops) + optionWords("--ops", setup.operations) +
             optionWords("--bytes", setup.bytes);
    for (const auto& [option, value] : answerOptionsOf(setup))
        words += optionWords(option, value);
    if (setup.tolerance != KernelSetup::usualTolerance)
        words += fmt::format(" --tolerance {}", setup.tolerance);
    return words;
}

std::string deviceWords(const Run& run, const Plan& plan) {
    std::string words;
    for (const std::string& word : hostOptionsFor(run))
        words += ' ' + shellWord(word);
    const std::vector<std::string> usual = usualDevices(run);
    if (!std::is_permutation(usual.begin(), usual.end(), plan.devices.begin(), plan.devices.end())) {
        for (const std::string& device : plan.devices)
            words += " --device " + shellWord(device);
    }
    return words;
}

} // namespace

std::vector<std::string> hostOptionsFor(const Run& run) {
    std::vector<std::string> words;
    if (run.hosts.empty())
        return words;
    // One command has one launcher, though the window allows each machine its own.
    const std::string& launcher = run.hosts.front().launcher;
    for (const Host& host : run.hosts) {
        if (host.launcher == launcher && (launcher.empty() || launcher.find("{host}") != std::string::npos))
            words.insert(words.end(), {"--host", host.label});
    }
    if (!launcher.empty())
        words.insert(words.end(), {"--launcher", launcher});
    return words;
}

std::string commandFor(const Run& run, const Plan& plan) {
    std::string command = plan.kernel ? "clgauge kernel" + setupWords(plan.kernel->setup) : "clgauge run";
    if (plan.kernel && plan.kernel->against) {
        command += optionWords("--against", sourceNameOf(plan.kernel->against->setup));
        if (const std::optional<double> limit = plan.kernel->against->limit)
            command += fmt::format(" --fail-if-slower {:g}", 100 * *limit);
    }
    command += deviceWords(run, plan);
    if (plan.benchmarks.empty() && plan.suite != Suite::Quick)
        command += fmt::format(" --suite {}", nameOf(plan.suite));
    for (const std::string& benchmark : plan.benchmarks) {
        if (!plan.kernel || benchmark != benchmarkIdOf(plan.kernel->setup))
            command += " --benchmark " + shellWord(benchmark);
    }
    for (const QueueMode queue : plan.queues)
        command += " --queue " + toString(queue);
    for (const LocalSizeRequest& localSize : plan.localSizes)
        command += " --local-size " + toString(localSize);
    if (plan.duration != Plan::usualDuration && usesDuration(run, plan))
        command += fmt::format(" --duration {}", plan.duration.count());
    return command;
}

} // namespace clgauge
