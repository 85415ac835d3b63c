#include "supervisor/jobs/planning.h"

#include "kernel/launch/kernel_plan.h"
#include "kernel/launch/launch_rules.h"
#include "rules/local_size_rules.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/strings.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <set>

namespace clgauge {
namespace {

std::string deviceChoices(const Run& run) {
    constexpr std::size_t mostChoices = 20;
    std::string choices;
    for (std::size_t index = 0; index < run.devices.size(); ++index) {
        if (index == mostChoices)
            return choices + "\n  and " + formatCount(run.devices.size() - index, "other");
        const Device& device = run.devices[index];
        choices += fmt::format("\n  {}  {} ({}), id {}", index, deviceTitle(run, device),
                               platformOf(run, device).name, device.id);
    }
    return choices;
}

// An index or an id wins over a name that happens to contain it, and a whole name over a part of one.
// A number of one or two digits is always an index: "--device 1" must not find an "H100".
std::vector<std::size_t> devicesMatching(const Run& run, const std::string& word) {
    const std::string wanted = lowerCase(trimmed(word));
    const auto number = parseCount(wanted);
    if (number && *number < run.devices.size())
        return {*number};
    if (wanted.empty() || (number && wanted.size() < 3))
        return {};
    std::vector<std::size_t> whole;
    std::vector<std::size_t> partial;
    for (std::size_t index = 0; index < run.devices.size(); ++index) {
        const Device& device = run.devices[index];
        const std::string name = lowerCase(device.name);
        const std::string reported = lowerCase(textOf(device.properties, "CL_DEVICE_NAME"));
        const std::string names =
            fmt::format("{}\n{}\n{}", name, reported, lowerCase(platformOf(run, device).name));
        if (device.id == wanted || name == wanted || reported == wanted || lowerCase(device.host) == wanted)
            whole.push_back(index);
        else if (names.find(wanted) != std::string::npos)
            partial.push_back(index);
    }
    return whole.empty() ? partial : whole;
}

void checkBenchmark(const Run& run, const std::string& id) {
    if (findBenchmark(run, id))
        return;
    std::string choices;
    for (const Benchmark& benchmark : run.benchmarks)
        choices += (choices.empty() ? "" : ", ") + benchmark.id;
    throw InputError(fmt::format("Unknown benchmark \"{}\". Choose from: {}.", id, choices));
}

void checkLocalSize(const Run& run, const Plan& plan, const LocalSize& size) {
    std::string rules;
    for (const std::string& id : plan.devices) {
        const Device& device = *findDevice(run, id);
        LaunchLimits limits = limitsOf(device.properties);
        limits.dimensions = size.size();
        const std::string rule = brokenRule(size, limits);
        if (rule.empty())
            return;
        rules += fmt::format("{}: {}\n", device.name, rule);
    }
    if (!rules.empty())
        throw InputError(rules + "Use a size within that limit, or auto, driver or sweep.");
}

// A size beyond the kernel's own limit is tried, since some drivers run it.
void checkKernelLaunch(const Run& run, const KernelPlan& plan, const LocalSize& size) {
    constexpr std::size_t mostNamed = 8;
    std::string rules;
    std::size_t refusals = 0;
    for (const KernelBuild& build : plan.builds) {
        const BuiltKernel* own = findKernel(build, plan.setup.kernel);
        const Device* device = findDevice(run, build.device);
        if (!own || !device)
            continue;
        const LaunchRules launch(device->properties, plan.setup, *own, build.combination);
        const LocalSize local = fitted(size, launch.global().size());
        if (launch.broken(local).empty())
            return;
        const LaunchCheck check = launch.check(local);
        if (++refusals <= mostNamed)
            rules += fmt::format("{}: {} {}\n", deviceTitle(run, *device), check.rule, check.advice);
    }
    if (refusals > 0)
        throw InputError(std::string(trimmed(rules)));
}

} // namespace

std::vector<std::string> selectDevices(const Run& run, const std::vector<std::string>& words) {
    if (words.empty())
        return usualDevices(run);
    std::set<std::size_t> chosen;
    for (const std::string& word : words) {
        const std::vector<std::size_t> matches = devicesMatching(run, word);
        if (matches.empty())
            throw InputError(fmt::format("Unknown device \"{}\". Give an index, an id or part of a name:{}",
                                         word, deviceChoices(run)));
        chosen.insert(matches.begin(), matches.end());
    }
    std::vector<std::string> ids;
    ids.reserve(chosen.size());
    for (const std::size_t index : chosen)
        ids.push_back(run.devices[index].id);
    return ids;
}

void checkPlan(const Run& run, const Plan& plan) {
    for (const std::string& id : plan.benchmarks) {
        if (!plan.kernel || id != benchmarkIdOf(plan.kernel->setup))
            checkBenchmark(run, id);
    }
    for (const std::string& id : plan.devices) {
        if (!findDevice(run, id))
            throw InputError(fmt::format("Unknown device \"{}\". Choose from:{}", id, deviceChoices(run)));
    }
    for (const LocalSizeRequest& request : plan.localSizes) {
        if (request.choice != LocalSizeChoice::Fixed)
            continue;
        // Swept macros may change the rules, and then each case says which it breaks.
        if (plan.kernel && combinationCount(plan.kernel->setup) == 1)
            checkKernelLaunch(run, *plan.kernel, request.size);
        checkLocalSize(run, plan, request.size);
    }
}

} // namespace clgauge
