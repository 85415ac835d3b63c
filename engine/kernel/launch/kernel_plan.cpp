#include "kernel/launch/kernel_plan.h"

#include "kernel/arguments/argument_matching.h"
#include "kernel/arguments/argument_notation.h"
#include "kernel/setup/answer_options.h"
#include "kernel/setup/argument_text.h"
#include "kernel/setup/candidates.h"
#include "kernel/setup/combinations.h"
#include "kernel/setup/extents.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/setup_paths.h"
#include "kernel/setup/setup_sizes.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace clgauge {

std::vector<std::string> kernelNames(const std::vector<KernelBuild>& builds) {
    std::vector<std::string> names;
    for (const KernelBuild& build : builds) {
        for (const BuiltKernel& kernel : build.kernels)
            addOnce(names, kernel.limits.name);
    }
    return names;
}

const BuiltKernel* findKernel(const KernelBuild& build, std::string_view name) {
    return firstWhere(build.kernels, [&](const BuiltKernel& kernel) { return kernel.limits.name == name; });
}

const BuiltKernel* findKernel(const std::vector<KernelBuild>& builds, std::string_view name) {
    const BuiltKernel* best = nullptr;
    for (const KernelBuild& build : builds) {
        const BuiltKernel* kernel = findKernel(build, name);
        if (kernel && (!best || best->parameters.empty()))
            best = kernel;
    }
    return best;
}

void checkSetup(const KernelSetup& setup) {
    std::set<std::string> macros;
    for (const Define& define : setup.defines) {
        parseDefine(toString(define));
        if (!macros.insert(define.name).second)
            throw InputError(
                fmt::format("The macro {0} is defined twice. To sweep it, list its values, as in "
                            "{0}=8,16,32.",
                            define.name));
    }
    constexpr double longestBudget = 30 * 86400;
    if (setup.budget && !(*setup.budget > 0 && *setup.budget <= longestBudget))
        throw InputError("The budget is in seconds: more than 0, and up to 30 days.");
    checkAnswerOptions(setup);
    if (!(setup.tolerance >= 0 && setup.tolerance < 1))
        throw InputError("The tolerance is relative: from 0, for the same numbers exactly, to below 1.");
    for (const KernelArgument& argument : setup.arguments) {
        try {
            parseArgumentNotation(argument.value);
        } catch (const InputError& error) {
            throw InputError(fmt::format("Argument {}: {}", toString(argument), error.what()));
        }
    }
    for (const std::size_t index : combinationsVarying(setup, setup.local))
        localSizesOf(setup, index);
    if (!trimmed(setup.global).empty()) {
        largestGlobalSize(setup);
        globalOffsetOf(setup, firstCombination(setup));
    }
}

const BuiltKernel& chosenKernel(const KernelSetup& setup, const std::vector<KernelBuild>& builds) {
    const std::vector<std::string> names = kernelNames(builds);
    const std::string source = sourceNameOf(setup);
    if (std::ranges::none_of(builds, [](auto& build) { return build.problem.empty(); }))
        throw InputError(fmt::format("{} has not been built on any device.", source));
    if (names.empty())
        throw InputError(
            fmt::format("{} has no kernel: none of its functions is declared __kernel.", source));
    if (setup.kernel.empty() && names.size() > 1)
        throw InputError(
            fmt::format("{} has the kernels {}. Choose one with --name.", source, formatList(names)));
    const BuiltKernel* kernel = findKernel(builds, setup.kernel.empty() ? names.front() : setup.kernel);
    if (!kernel)
        throw InputError(
            fmt::format("{} has no kernel \"{}\". It has {}.", source, setup.kernel, formatList(names)));
    return *kernel;
}

BoundArguments boundArgumentsOf(const KernelSetup& setup, const std::vector<KernelBuild>& builds) {
    const BuiltKernel& kernel = chosenKernel(setup, builds);
    const auto own = std::ranges::find_if(
        builds, [&](auto& build) { return findKernel(build, kernel.limits.name) == &kernel; });
    return bindArguments(setup, kernel, own->combination);
}

std::map<std::string, double> statedWork(const KernelSetup& setup, const Quantities& quantities) {
    std::map<std::string, double> work;
    const auto add = [&](const char* unit, const std::string& expression) {
        try {
            if (!trimmed(expression).empty() && (work[unit] = evaluateAmount(expression, quantities)) <= 0)
                throw InputError("It should be more than zero.");
        } catch (const InputError& error) {
            throw InputError(fmt::format("Cannot use the stated work \"{}\". {}", expression, error.what()));
        }
    };
    add("GFLOP/s", setup.flops);
    add("GOP/s", setup.operations);
    add("GB/s", setup.bytes);
    return work;
}

Plan planKernel(KernelSetup setup, std::vector<KernelBuild> builds) {
    checkSetup(setup);
    setup.kernel = chosenKernel(setup, builds).limits.name;
    const BoundArguments bound = boundArgumentsOf(setup, builds);
    checkArguments(setup, bound);
    statedWork(setup, bound.quantities);

    if (!setup.local.empty())
        setup.localSizes.clear();
    // Auto, a sweep and a size that follows the macros take the baseline among their own.
    const auto named = [](const LocalSizeRequest& request) {
        return request.choice == LocalSizeChoice::Fixed || request.choice == LocalSizeChoice::Driver;
    };
    if (setup.baselineSize && !setup.localSizes.empty() && std::ranges::all_of(setup.localSizes, named))
        addOnce(setup.localSizes, *setup.baselineSize);
    Plan plan{.benchmarks = {benchmarkIdOf(setup)},
              .queues = std::exchange(setup.queues, {}),
              .localSizes = std::exchange(setup.localSizes, {})};
    plan.devices = mapped(builds, &KernelBuild::device);
    plan.kernel = KernelPlan{.setup = std::move(setup), .builds = std::move(builds), .runnable = true};
    plan.kernel->combinations = combinationsToTry(plan.kernel->setup, plan.localSizes).size();
    for (const BoundArgument* one : bound.withFields()) {
        const BoundArgument& argument = *one;
        if (!argument.field || argument.given || argument.origin == ValueOrigin::Guessed)
            plan.kernel->arguments.push_back({argument.parameter.name, argument.text});
        if (argument.origin == ValueOrigin::Guessed)
            plan.kernel->guessed.push_back(fmt::format("{} = {}", argument.parameter.name,
                                                       argument.text.substr(argument.text.find(':') + 1)));
    }
    return plan;
}

Benchmark benchmarkOf(const KernelPlan& kernel) {
    const KernelSetup& setup = kernel.setup;
    const auto arguments = mapped(withoutFolders({.arguments = kernel.arguments}).arguments,
                                  [](const KernelArgument& argument) { return toString(argument); });
    return {.id = benchmarkIdOf(setup),
            .title = setup.kernel,
            .explanation = fmt::format(
                "The time of one launch of {} from {}, over {} work-items, with {}. Its inputs were restored "
                "before each launch. Its outputs were compared with {}: integers "
                "exactly, and floating-point numbers within a relative tolerance of {}.",
                setup.kernel, sourceNameOf(setup), setup.global,
                arguments.empty() ? "no arguments" : formatList(arguments),
                referenceName(setup).empty() ? "each other, not with a reference" : referenceName(setup),
                setup.tolerance),
            .unit = "us",
            .lowerIsBetter = true,
            .suite = Suite::OnRequest,
            .dimensions = largestGlobalSize(setup).size(),
            .series = std::string(combinationCount(setup) > 1 ? definesParameter : ""),
            .traits = {BenchmarkGroup::User}};
}

Plan recorded(Plan plan) {
    if (plan.kernel) {
        KernelPlan& kernel = *plan.kernel;
        kernel.setup = withoutFolders(std::move(kernel.setup));
        kernel.arguments = withoutFolders({.arguments = kernel.arguments}).arguments;
        if (kernel.against)
            kernel.against->setup = withoutFolders(std::move(kernel.against->setup));
        kernel.searchFolder.clear();
        kernel.restart = kernel.runnable = false;
    }
    return plan;
}

std::string benchmarkIdOf(const KernelSetup& setup) {
    return "user." + setup.kernel;
}

} // namespace clgauge
