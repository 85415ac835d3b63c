#include "kernel/search/old_kernel.h"

#include "kernel/launch/kernel_plan.h"
#include "kernel/setup/setup_paths.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

void matchNewArguments(KernelSetup& older, const BuiltKernel& kernel, const KernelSetup& newer,
                       const BoundArguments& bound) {
    if (kernel.parameters.empty())
        return;
    const auto parameterNamed = [&](const std::string& name) {
        return firstWhere(kernel.parameters, [&](const KernelParameter& parameter) {
            return parameter.name == name.substr(0, name.find_first_of(".["));
        });
    };
    std::erase_if(older.arguments, [&](const KernelArgument& argument) {
        return !argument.name.empty() && !parameterNamed(argument.name) &&
               contains(newer.arguments, argument);
    });
    // What is guessed from the code could differ between the two.
    for (const BoundArgument& argument : bound.list) {
        const KernelParameter* own = parameterNamed(argument.parameter.name);
        const auto stated = [&](const KernelArgument& given) {
            return given.name.empty() || given.name == own->name;
        };
        if (argument.origin == ValueOrigin::Guessed && own && own->kind == ParameterKind::Value &&
            std::ranges::none_of(older.arguments, stated))
            older.arguments.push_back({own->name, argument.text.substr(argument.text.find(':') + 1)});
    }
}

} // namespace

KernelSetup withSourceOf(KernelSetup newer, const KernelSetup& older) {
    newer.file = older.file;
    newer.source = older.source;
    return newer;
}

void planAgainst(Plan& plan, KernelSetup older, std::vector<KernelBuild> builds,
                 std::optional<double> limit) {
    KernelPlan& kernel = plan.kernel.value();
    const KernelSetup& newer = kernel.setup;
    const BoundArguments bound = boundArgumentsOf(newer, kernel.builds);
    // Stated work makes launches start cold. It may be in terms of parameters that only the new one has.
    const auto sameWork = [&](const std::string& expression) {
        return expression.empty() ? "" : fmt::format("{:e}", evaluateAmount(expression, bound.quantities));
    };
    older.flops = sameWork(newer.flops);
    older.operations = sameWork(newer.operations);
    older.bytes = sameWork(newer.bytes);
    older.tolerance = newer.tolerance;
    older.checks = newer.checks;
    older.expected = newer.expected;
    older.baselineSize.reset();
    older.reference = newer.reference;
    if (older.reference && older.reference->file.empty()) {
        older.reference->file = sourceNameOf(newer);
        older.reference->source = newer.source;
    }
    const std::vector<std::string> names = kernelNames(builds);
    if (names.size() == 1)
        older.kernel = names.front();
    else if (older.kernel.empty())
        older.kernel = newer.kernel;
    try {
        matchNewArguments(older, chosenKernel(older, builds), newer, bound);
        kernel.against = {std::move(older), std::move(builds), limit};
        planOf(*kernel.against);
    } catch (const InputError& error) {
        throw InputError(fmt::format("Cannot use the old version. {}", error.what()));
    }
}

KernelPlan planOf(const OldKernel& older) {
    return planKernel(older.setup, older.builds).kernel.value();
}

std::string oldBenchmarkIdOf(const KernelPlan& kernel) {
    return benchmarkIdOf(kernel.setup) + ".old";
}

bool isOldKernel(const Run& run, std::string_view benchmark) {
    return run.plan && run.plan->kernel && run.plan->kernel->against &&
           benchmark == oldBenchmarkIdOf(*run.plan->kernel);
}

Benchmark oldBenchmarkOf(const KernelPlan& kernel) {
    Benchmark benchmark = benchmarkOf(planOf(kernel.against.value()));
    benchmark.id = oldBenchmarkIdOf(kernel);
    benchmark.title += " (old)";
    return benchmark;
}

} // namespace clgauge
