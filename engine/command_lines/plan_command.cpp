#include "command_lines/plan_command.h"

#include "command_lines/host_options.h"
#include "kernel/launch/kernel_plan.h"
#include "kernel/setup/setup_words.h"
#include "model/names.h"
#include "text/shell_word.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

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

std::string commandFor(const Run& run, const Plan& plan) {
    std::string command = plan.kernel ? "clgauge kernel" + setupWords(plan.kernel->setup) : "clgauge run";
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
