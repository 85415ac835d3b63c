#include "cli/commands/kernel_messages.h"

#include "cli/terminal/table.h"
#include "kernel/arguments/argument_rows.h"
#include "kernel/launch/kernel_findings.h"
#include "kernel/launch/kernel_plan.h"
#include "kernel/setup/argument_text.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/setup_paths.h"
#include "rules/device_colours.h"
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
        terminal.line({{toString(diagnostic), doc::toneOf(diagnostic.severity)}});
        if (diagnostic.file == sourceNameOf(setup) && diagnostic.line > 0 && diagnostic.line <= lines.size())
            terminal.paragraph({std::string(trimmed(lines[diagnostic.line - 1])), Tone::Faint}, {"    "});
    }
}

void printLimits(Terminal& terminal, const Run& run, const KernelSetup& setup, const KernelBuild& build,
                 const BuiltKernel& kernel) {
    const Device& device = *findDevice(run, build.device);
    const std::string defines = combinationName(setup, build.combination);
    terminal.gap();
    terminal.paragraph({fmt::format("{} on {}{}", kernel.limits.name, deviceTitle(run, device),
                                    defines.empty() ? "" : ", with " + defines),
                        Tone::Plain, deviceColour(run, device)});
    doc::Table table;
    for (const LimitRow& row : limitRows(device, setup, kernel, build.combination))
        table.rows.push_back(
            doc::cellsOf({{row.title}, {row.value, Tone::Strong}, {row.query, Tone::Faint}}));
    printTable(terminal, table);
    for (const auto& [size, check] : checkSizes(device, setup, build, kernel)) {
        const std::string launch =
            fmt::format("Global size {} with {}", setup.global,
                        size.empty() ? "the driver's local size" : "local size " + toString(size));
        if (check.rule.empty()) {
            terminal.paragraph({launch + " is valid.", Tone::Good}, {"  "});
            continue;
        }
        terminal.paragraph(
            {fmt::format("{} is not valid{}.", launch, check.error.empty() ? "" : ": " + check.error),
             Tone::Bad},
            {"  "});
        terminal.paragraph({check.rule + ' ' + check.advice}, {"    "});
    }
}

} // namespace

void printBuildLogs(Terminal& terminal, const Run& run, const KernelSetup& setup,
                    const std::vector<KernelBuild>& builds, Medium medium) {
    for (auto build = builds.begin(); build != builds.end(); ++build) {
        const auto alike = [&](const KernelBuild& other) {
            return other.log == build->log && other.problem == build->problem;
        };
        const std::vector<Diagnostic> diagnostics = parseBuildLog(build->log);
        const bool failed = !build->problem.empty();
        const bool wholeLog =
            !build->log.empty() && (medium == Medium::VerboseTerminal || (failed && diagnostics.empty()));
        if (std::any_of(builds.begin(), build, alike) || !(failed || wholeLog || !diagnostics.empty()))
            continue;
        const auto others = static_cast<std::size_t>(std::count_if(build + 1, builds.end(), alike));
        terminal.heading(fmt::format("{} {} on {}{}", sourceNameOf(setup),
                                     failed ? "did not build" : "was built",
                                     deviceTitle(run, *findDevice(run, build->device)),
                                     others > 0 ? " and " + formatCount(others, "other device") : ""));
        if (failed && diagnostics.empty())
            terminal.paragraph({build->problem, Tone::Bad});
        if (wholeLog)
            terminal.paragraph({build->log});
        else
            printDiagnostics(terminal, setup, diagnostics);
    }
}

void printArguments(Terminal& terminal, const KernelSetup& setup, const BuiltKernel& kernel,
                    FieldsShown fields) {
    doc::Table table;
    for (const ArgumentRow& row : argumentRows(setup, kernel)) {
        const bool plainField =
            row.field && !row.given && row.origin == ValueOrigin::Stated && row.problem.empty();
        if (plainField && fields == FieldsShown::Chosen)
            continue;
        const std::string origin = row.origin == ValueOrigin::Guessed              ? "guessed"
                                   : row.given || (row.field && row.value.empty()) ? ""
                                   : row.value.empty() ? "its default needs --global"
                                                       : "default";
        table.rows.push_back(
            doc::cellsOf({{row.name, Tone::Strong},
                          {row.declared, Tone::Faint},
                          {row.value},
                          row.problem.empty() ? Span{origin, Tone::Faint} : Span{row.problem, Tone::Bad}}));
    }
    terminal.heading(table.rows.empty() ? kernel.limits.name + " has no arguments"
                                        : "Arguments of " + kernel.limits.name);
    printTable(terminal, table);
}

void printMissing(Terminal& terminal, const MissingArguments& missing,
                  const std::vector<std::string>& words) {
    std::string command = "  clgauge";
    for (const std::string& word : words)
        command += ' ' + shellWord(word);
    for (const KernelArgument& blank : missing.blanks())
        command += " --arg " + shellWord(toString(blank));
    terminal.paragraph({missing.what(), Tone::Bad});
    terminal.paragraph({"Nothing was measured. Complete this command with what your program passes:"});
    // Never wrapped, so that it can be copied.
    terminal.line({{command, Tone::Strong}});
}

void printKernels(Terminal& terminal, const Run& run, const KernelSetup& setup,
                  const std::vector<KernelBuild>& builds) {
    for (const std::string& name : kernelNames(builds)) {
        if (!setup.kernel.empty() && name != setup.kernel)
            continue;
        printArguments(terminal, setup, *findKernel(builds, name), FieldsShown::All);
        for (const KernelBuild& build : builds) {
            if (const BuiltKernel* kernel = findKernel(build, name))
                printLimits(terminal, run, setup, build, *kernel);
        }
    }
}

void printSimulation(Terminal& terminal, const KernelSetup& setup, const Simulation& simulation,
                     Medium medium) {
    if (medium == Medium::VerboseTerminal && !simulation.log.empty())
        terminal.paragraph({simulation.log, Tone::Faint});
    printDiagnostics(terminal, setup, simulation.findings);
    terminal.gap();
    if (!simulation.summary.empty())
        terminal.paragraph({simulation.summary, Tone::Strong});
    if (!simulation.problem.empty())
        terminal.paragraph({simulation.problem, Tone::Bad});
}

} // namespace clgauge::cli
