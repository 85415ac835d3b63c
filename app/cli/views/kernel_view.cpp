#include "cli/views/kernel_view.h"

#include "cli/terminal/table.h"
#include "kernel/arguments/argument_rows.h"
#include "kernel/launch/kernel_findings.h"
#include "kernel/launch/kernel_plan.h"
#include "rules/result_selection.h"
#include "text/figures.h"
#include "text/shell_word.h"
#include "text/strings.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge::cli {
namespace {

// Never wrapped, so that an editor can follow the place.
void printDiagnostics(Terminal& terminal, const KernelSetup& setup,
                      const std::vector<Diagnostic>& diagnostics) {
    const std::vector<std::string_view> lines = split(setup.source, '\n');
    for (const Diagnostic& diagnostic : diagnostics) {
        terminal.line({{toString(diagnostic), diagnostic.severity == Severity::Error     ? Style::Bad
                                              : diagnostic.severity == Severity::Warning ? Style::Warning
                                                                                         : Style::Plain}});
        if (diagnostic.file == sourceNameOf(setup) && diagnostic.line > 0 && diagnostic.line <= lines.size())
            terminal.paragraph({std::string(trimmed(lines[diagnostic.line - 1])), Style::Faint}, {"    "});
    }
}

void printLimits(Terminal& terminal, const Run& run, const KernelSetup& setup, const KernelBuild& build,
                 const BuiltKernel& kernel) {
    const Device& device = *findDevice(run, build.device);
    const std::string defines = combinationName(setup, build.combination);
    terminal.heading(fmt::format("{} on {}{}", kernel.limits.name, deviceTitle(run, device),
                                 defines.empty() ? "" : ", with " + defines),
                     styleOfDevice(indexOf(run, device)));
    Table table{.columns = {Align::Left, Align::Left, Align::Left}, .indent = 2};
    for (const LimitRow& row : limitRows(device, kernel.limits))
        table.rows.push_back({{row.title}, {row.value, Style::Strong}, {row.query, Style::Faint}});
    table.print(terminal);
    for (const auto& [size, check] : checkSizes(device, setup, build, kernel)) {
        const std::string launch =
            fmt::format("Global size {} with {}", setup.global,
                        size.empty() ? "the driver's local size" : "local size " + toString(size));
        if (check.rule.empty()) {
            terminal.paragraph({launch + " is valid.", Style::Good}, {"  "});
            continue;
        }
        terminal.paragraph(
            {fmt::format("{} is not valid{}.", launch, check.error.empty() ? "" : ": " + check.error),
             Style::Bad},
            {"  "});
        terminal.paragraph({check.rule + ' ' + check.advice}, {"    "});
    }
}

} // namespace

void printBuildLogs(Terminal& terminal, const Run& run, const KernelSetup& setup,
                    const std::vector<KernelBuild>& builds, Detail detail) {
    for (auto build = builds.begin(); build != builds.end(); ++build) {
        const auto alike = [&](const KernelBuild& other) {
            return other.log == build->log && other.problem == build->problem;
        };
        const std::vector<Diagnostic> diagnostics = parseBuildLog(build->log);
        const bool failed = !build->problem.empty();
        const bool wholeLog =
            !build->log.empty() && (detail == Detail::Verbose || (failed && diagnostics.empty()));
        if (std::any_of(builds.begin(), build, alike) || !(failed || wholeLog || !diagnostics.empty()))
            continue;
        const auto others = static_cast<std::size_t>(std::count_if(build + 1, builds.end(), alike));
        terminal.heading(fmt::format("{} {} on {}{}", sourceNameOf(setup),
                                     failed ? "did not build" : "was built",
                                     deviceTitle(run, *findDevice(run, build->device)),
                                     others > 0 ? " and " + formatCount(others, "other device") : ""));
        if (failed && diagnostics.empty())
            terminal.paragraph({build->problem, Style::Bad});
        if (wholeLog)
            terminal.paragraph({build->log});
        else
            printDiagnostics(terminal, setup, diagnostics);
    }
}

void printArguments(Terminal& terminal, const KernelSetup& setup, const BuiltKernel& kernel) {
    Table table{.columns = {Align::Left, Align::Left, Align::Left, Align::Left}, .indent = 2};
    for (const ArgumentRow& row : argumentRows(setup, kernel)) {
        const std::string origin = row.origin == ValueOrigin::Guessed ? "guessed"
                                   : row.given                        ? ""
                                   : row.value.empty()                ? "its default needs --global"
                                                                      : "default";
        table.rows.push_back(
            {{row.name, Style::Strong},
             {row.declared, Style::Faint},
             {row.value},
             row.problem.empty() ? Span{origin, Style::Faint} : Span{row.problem, Style::Bad}});
    }
    terminal.heading(table.rows.empty() ? kernel.limits.name + " has no arguments"
                                        : "Arguments of " + kernel.limits.name);
    table.print(terminal);
}

void printMissing(Terminal& terminal, const MissingArguments& missing,
                  const std::vector<std::string>& words) {
    std::string command = "  clgauge";
    for (const std::string& word : words)
        command += ' ' + shellWord(word);
    for (const KernelArgument& blank : missing.blanks())
        command += " --arg " + shellWord(toString(blank));
    terminal.paragraph({missing.what(), Style::Bad});
    terminal.paragraph({"Nothing was measured. Complete this command with what your program passes:"});
    // Never wrapped, so that it can be copied.
    terminal.line({{command, Style::Strong}});
}

void printKernels(Terminal& terminal, const Run& run, const KernelSetup& setup,
                  const std::vector<KernelBuild>& builds) {
    for (const std::string& name : kernelNames(builds)) {
        if (!setup.kernel.empty() && name != setup.kernel)
            continue;
        printArguments(terminal, setup, *findKernel(builds, name));
        for (const KernelBuild& build : builds) {
            if (const BuiltKernel* kernel = findKernel(build, name))
                printLimits(terminal, run, setup, build, *kernel);
        }
    }
}

void printSimulation(Terminal& terminal, const KernelSetup& setup, const Simulation& simulation,
                     Detail detail) {
    if (detail == Detail::Verbose && !simulation.log.empty())
        terminal.paragraph({simulation.log, Style::Faint});
    printDiagnostics(terminal, setup, simulation.findings);
    terminal.gap();
    if (!simulation.summary.empty())
        terminal.paragraph({simulation.summary, Style::Strong});
    if (!simulation.problem.empty())
        terminal.paragraph({simulation.problem, Style::Bad});
}

} // namespace clgauge::cli
