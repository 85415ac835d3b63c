#include "report/sharing/shareable_kernel.h"

#include "kernel/building/build_log.h"
#include "kernel/launch/launch_conditions.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/setup_paths.h"
#include "kernel/setup/shareable_setup.h"
#include "text/digest.h"
#include "text/lists.h"
#include "text/strings.h"

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

std::vector<Define> shareableDefines(const KernelSetup& setup, Disclosure disclosure) {
    return mapped(setup.defines, [&](const Define& define) {
        return shareable(define, disclosure.source ? MacroCode::Shown : MacroCode::Withheld);
    });
}

std::vector<KernelArgument> shareableArguments(const std::vector<KernelArgument>& arguments) {
    std::vector<KernelArgument> shared;
    for (const KernelArgument& argument : withoutFolders({.arguments = arguments}).arguments)
        shared.push_back({.name = argument.name, .value = argument.value});
    return shared;
}

std::optional<ReferenceKernel> shareableReference(const KernelSetup& setup, Disclosure disclosure) {
    if (!setup.reference)
        return std::nullopt;
    const ReferenceKernel& reference = *setup.reference;
    return ReferenceKernel{.kernel = reference.kernel,
                           .file = reference.file,
                           .source = disclosure.source ? reference.source : "",
                           .global = reference.global,
                           .local = reference.local};
}

// A condition may quote a macro's value.
std::vector<std::string> shareableConditions(const KernelSetup& setup, Disclosure disclosure) {
    const std::vector<Define> shared = shareableDefines(setup, disclosure);
    return mapped(setup.where, [&](const std::string& condition) {
        for (std::size_t macro = 0; macro < shared.size(); ++macro) {
            for (const std::string& value : setup.defines[macro].values) {
                if (condition.find(value) != std::string::npos && !contains(shared[macro].values, value))
                    return std::string(leftOut);
            }
        }
        return condition;
    });
}

KernelSetup shareableSetup(const KernelSetup& whole, Disclosure disclosure) {
    const KernelSetup setup = withoutFolders(whole);
    return {.file = setup.file,
            .source = disclosure.source ? setup.source : "",
            .filesBefore = setup.filesBefore,
            .options =
                shareableOptions(setup.options, disclosure.source ? MacroCode::Shown : MacroCode::Withheld),
            .defines = shareableDefines(setup, disclosure),
            .kernel = setup.kernel,
            .global = setup.global,
            .offset = setup.offset,
            .pad = setup.pad,
            .arguments = shareableArguments(setup.arguments),
            .flops = setup.flops,
            .operations = setup.operations,
            .bytes = setup.bytes,
            .tolerance = setup.tolerance,
            .expected = setup.expected,
            .reference = shareableReference(setup, disclosure),
            .checks = setup.checks,
            .baselineSize = setup.baselineSize,
            .queues = setup.queues,
            .localSizes = setup.localSizes,
            .local = setup.local,
            .where = shareableConditions(setup, disclosure),
            .budget = setup.budget,
            .seed = setup.seed};
}

BuiltKernel shareableSignature(const BuiltKernel& kernel, Disclosure disclosure) {
    BuiltKernel shared{.limits = shareable(kernel.limits), .parameterCount = kernel.parameterCount};
    for (const KernelParameter& parameter : kernel.parameters)
        shared.parameters.push_back(
            {.name = parameter.name,
             // Clang names a struct that has no name by its path.
             .declared = shareableName(parameter.declared),
             .type = parameter.type,
             .kind = parameter.kind,
             .readOnly = parameter.readOnly,
             .structBytes = parameter.structBytes,
             .fields = disclosure.source ? parameter.fields : std::vector<StructField>{},
             .writeOnly = parameter.writeOnly,
             .pixel = parameter.pixel});
    return shared;
}

std::map<std::string, std::string> shareableDigests(const KernelPlan& kernel) {
    std::map<std::string, std::string> shared;
    for (const auto& [input, digest] : digestsOf(kernel)) {
        // "header lib/tile.h" loses its folder, and so may come to stand for several headers.
        const std::size_t name = std::min(input.find(' '), input.size() - 1) + 1;
        const auto [entry, isNew] =
            shared.emplace(input.substr(0, name) + std::string(fileNameIn(input.substr(name))), digest);
        if (!isNew)
            entry->second = digestOf(entry->second + digest);
    }
    return shared;
}

} // namespace

KernelPlan shareable(const KernelPlan& kernel, bool measured, const ShareableWords& words,
                     Disclosure disclosure) {
    KernelPlan shared{.setup = shareableSetup(kernel.setup, disclosure),
                      .arguments = shareableArguments(kernel.arguments),
                      .guessed = kernel.guessed,
                      .digests = shareableDigests(kernel),
                      .peaks = kernel.peaks,
                      .combinations = kernel.combinations,
                      .unusedMacros = kernel.unusedMacros};
    if (const std::optional<OldKernel>& old = kernel.against) {
        KernelPlan own = shareable({.setup = old->setup, .builds = old->builds}, measured, words, disclosure);
        shared.against = OldKernel{std::move(own.setup), std::move(own.builds), old->limit};
    }
    for (const KernelBuild& build : kernel.builds) {
        KernelBuild kept{.device = build.device,
                         .combination = build.combination,
                         .problem = words.of(build.problem, Quoting::AfterColon),
                         .log = disclosure.source ? shareableDiagnostics(build.log) : ""};
        for (const BuiltKernel& built : build.kernels) {
            if (!measured || disclosure.source || built.limits.name == kernel.setup.kernel)
                kept.kernels.push_back(shareableSignature(built, disclosure));
        }
        shared.builds.push_back(std::move(kept));
    }
    return shared;
}

std::map<std::string, std::string> shareableCombinations(const Run& run, Disclosure disclosure) {
    std::map<std::string, std::string> names;
    const KernelPlan& kernel = run.plan.value().kernel.value();
    for (const KernelSetup* setup : {&kernel.setup, kernel.against ? &kernel.against->setup : nullptr}) {
        if (!setup)
            continue;
        const KernelSetup shared{.defines = shareableDefines(*setup, disclosure)};
        for (const Result& result : run.results) {
            const std::size_t index = combinationNamed(*setup, definesOf(result));
            names.try_emplace(combinationName(*setup, index), combinationName(shared, index));
        }
    }
    return names;
}

std::string shareableDiagnostics(std::string_view log) {
    const ShareableWords words;
    std::string lines;
    for (Diagnostic& diagnostic : parseBuildLog(log)) {
        diagnostic.file = std::string(fileNameIn(diagnostic.file));
        diagnostic.message = words.of(diagnostic.message, Quoting::Never);
        lines += (lines.empty() ? "" : "\n") + toString(diagnostic);
    }
    return lines;
}

} // namespace clgauge
