#include "report/sections/kernel_section.h"

#include "analysis/fleet/fleet.h"
#include "analysis/tuning/search_outcome.h"
#include "kernel/search/old_kernel.h"
#include "kernel/setup/answer_options.h"
#include "kernel/setup/argument_text.h"
#include "kernel/setup/extents.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/setup_paths.h"
#include "report/sections/method.h"
#include "report/sections/tags.h"
#include "report/sections/tuning_section.h"
#include "report/sharing/shareable.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/strings.h"
#include "wording/run_wording.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <set>

namespace clgauge::doc {
namespace {

template <class Item>
std::string oneToALine(const std::vector<Item>& items) {
    std::string lines;
    for (const Item& item : items)
        lines += (lines.empty() ? "" : "\n") + toString(item);
    return lines;
}

Table bestCombinations(const Run& run) {
    Table table{.title = "Best combination", .head = headOf({"Device", "Macros", "Local size", "Time"})};
    // In a large fleet, the first device of a model that a combination won on stands for the others.
    const bool large = isLargeFleet(run);
    std::set<std::string> winners;
    for (const Result& result : run.results) {
        if (!result.headline || !isSound(result) || !isUserKernel(run, result.benchmark) ||
            isOldKernel(run, result.benchmark) || hasMark(result, Mark::Screened))
            continue;
        const Device& device = *findDevice(run, result.device);
        const std::string macros = defineOptionsOf(run, result);
        if (large &&
            !winners.insert(device.name + toString(result.queue) + macros + toString(result.localSize))
                 .second)
            continue;
        Span name = deviceTag(run, device);
        name.text += formatModeClause(result.queue);
        table.rows.push_back(
            {Cell{.text = {name}}, plainCell(macros.empty() ? "none" : macros),
             plainCell(toString(result.localSize)),
             Cell{{{formatMeasured(result), Tone::Strong}, {formatRates(result), Tone::Faint}}}});
    }
    return table;
}

/// Devices of one model say the same, which is given once.
std::vector<Card> buildCards(const Run& run, Medium medium) {
    std::vector<Card> cards;
    std::set<std::string> seen;
    for (const KernelBuild& build : run.plan->kernel->builds) {
        const Device* device = findDevice(run, build.device);
        const bool failed = !build.problem.empty();
        if (!device || (!failed && trimmed(build.log).empty()) ||
            !seen.insert(device->name + build.log).second)
            continue;
        cards.push_back(
            {.severity = failed ? Severity::Error : Severity::Note,
             .byline = {deviceTag(run, *device)},
             .answer = failed ? build.problem : "The kernel was built, with remarks from the compiler.",
             .log = logFor(build.log, medium)});
    }
    return cards;
}

} // namespace

Table kernelSetupTable(const Run& run) {
    Table table{.title = "Kernel set-up"};
    if (!run.plan || !run.plan->kernel)
        return table;
    const KernelSetup& setup = run.plan->kernel->setup;
    addFact(table, "Kernel", setup.kernel + " in " + sourceNameOf(setup));
    addFact(table, "Sources before it", formatList(setup.filesBefore));
    addFact(table, "Global size", rangeTextOf(setup) + (setup.pad ? ", rounded up to each local size" : ""));
    addFact(table, "Local sizes", setup.local.empty() ? oneToALine(setup.localSizes) : setup.local);
    addFact(table, "Macros", oneToALine(setup.defines));
    addFact(table, "Conditions", fmt::format("{}", fmt::join(setup.where, "\n")));
    addFact(table, "Old version",
            run.plan->kernel->against ? sourceNameOf(run.plan->kernel->against->setup) : "");
    addFact(table, "Build options", setup.options);
    addFact(table, "Arguments", oneToALine(run.plan->kernel->arguments));
    addFact(table, "Floating-point operations of a launch", setup.flops);
    addFact(table, "Operations of a launch", setup.operations);
    addFact(table, "Bytes of a launch", setup.bytes);
    std::string checks;
    for (const auto& [option, value] : answerOptionsOf(setup))
        checks += fmt::format("{}{} {}", checks.empty() ? "" : "\n", option, value);
    addFact(table, "References and checks", checks);
    addFact(table, "Relative tolerance between outputs", fmt::format("{}", setup.tolerance));
    return table;
}

void addSource(Section& section, const Run& run, Medium medium) {
    if (holdsSource(run))
        section.add({.title = words("Source"),
                     .folded = medium != Medium::Paper,
                     .blocks = {Code{run.plan->kernel->setup.source}}});
    else if (run.plan && run.plan->kernel)
        section.addText("The kernel's source is not included in this report.", Tone::Faint);
}

Section kernelSection(const Run& run, Medium medium) {
    Section section{words("Kernel"), "kernel"};
    if (!run.plan || !run.plan->kernel)
        return section;
    section.addText(howOutputsWereChecked(run.plan->kernel->setup));
    section.addTable(bestCombinations(run));
    section.addTable(kernelSetupTable(run));
    section.addBlock(Cards{buildCards(run, medium)});
    if (!isLargeFleet(run))
        std::ranges::move(tuningSection(run, medium).sections, std::back_inserter(section.sections));
    addSource(section, run, medium);
    return section;
}

} // namespace clgauge::doc
