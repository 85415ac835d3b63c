#include "report/sections/method.h"

#include "analysis/fleet/fleet.h"
#include "command_lines/plan_command.h"
#include "kernel/setup/answer_options.h"
#include "report/sharing/shareable_words.h"
#include "text/figures.h"
#include "text/lists.h"
#include "text/shell_word.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

template <class Predicate>
bool anyDevice(const Run& run, Predicate predicate) {
    return std::ranges::any_of(run.devices, predicate);
}

bool triedClaims(const Run& run) {
    return anyDevice(run, [](const Device& device) { return !device.claims.empty(); });
}

// Findings point to details and logs, for which a reader would look in vain.
void addWhatIsLeftOut(std::vector<std::string>& method, const Run& run) {
    if (!run.findings.empty() || (run.plan && run.plan->kernel))
        method.push_back(
            fmt::format("Logs, the details of findings, and folders are not exported: {} stands for a "
                        "quotation or a path. The history has them for a run that was measured.",
                        leftOut));
}

} // namespace

std::string howOutputsWereChecked(const KernelSetup& setup) {
    if (const std::string reference = referenceName(setup); !reference.empty())
        return "The kernel is the user's own, and was held against " + reference +
               ". A launch that differs is wrong, and gives no figure. Any output that has no reference was "
               "compared across local sizes, macros and devices.";
    return "The kernel is the user's own, so its right answer is unknown. Its outputs were compared with "
           "each other, across local sizes, macros and devices, not with a reference: results that agree "
           "may all be wrong.";
}

std::vector<std::string> methodOf(const Run& run) {
    if (!run.plan && run.results.empty()) {
        std::vector<std::string> method{"Nothing was timed. Each driver was loaded alone, in a process of "
                                        "its own, and properties are its own answers."};
        if (triedClaims(run))
            method.emplace_back("Each claim was then tried on the device, and is set beside what happened.");
        addWhatIsLeftOut(method, run);
        return method;
    }
    std::vector<std::string> method{
        "Times come from the device's profiling events, checked against the host's clock. A figure timed by "
        "the host says so.",
        "A figure is the median of its samples, taken after warming up. Its interval holds the true median "
        "with 95% confidence; with fewer than six samples it spans them all. Where the samples come in "
        "rounds, "
        "apart in time and on fresh buffers, it also allows for the spread between those.",
        "A queue mode's gain rests on elapsed time. In the queue studies, each batch is also timed on one "
        "in-order queue right beside it, and the gain is the median of those ratios.",
        "Rates are decimal: 1 GB/s is 1,000,000,000 bytes a second. Sizes are binary: 1 KiB is 1024 bytes.",
    };
    const bool ownKernel = run.plan && run.plan->kernel;
    if (ownKernel)
        method.emplace(method.begin(), howOutputsWereChecked(run.plan->kernel->setup));
    if (!ownKernel || run.plan->benchmarks.size() > 1)
        method.emplace(method.begin(), "Outputs are poisoned before a kernel runs and checked afterwards. A "
                                       "wrong result gives no figure.");
    if (isFleet(run))
        method.emplace_back("Devices of one model are set against the median of their figures. One is slow "
                            "or fast where it lies further from that median than noise explains.");
    addWhatIsLeftOut(method, run);
    return method;
}

std::vector<std::string> methodOf(const Comparison& comparison) {
    std::vector<std::string> method{std::string(comparisonMethod())};
    for (const ComparisonColumn& column : comparison.columns) {
        for (const std::string& sentences : methodOf(*column.run))
            addOnce(method, sentences);
    }
    return method;
}

std::string methodOf(const Run& run, const Result& result) {
    if (!result.value)
        return {};
    return fmt::format("Median of {} after warming up, with its 95% interval. Timed by {}. {}",
                       formatCount(result.samples.size(), "sample"),
                       result.timer == Timer::Device ? "profiling events" : "the host's clock",
                       isUserKernel(run, result.benchmark)
                           ? (result.verified.empty()
                                  ? "Outputs were compared with each other, not with a reference."
                                  : "Outputs were held against a reference.")
                           : "The output was checked.");
}

std::string repeatCommand(const Run& run) {
    if (run.plan)
        return commandFor(run, *run.plan);
    if (!run.results.empty())
        return commandFor(run, {});
    const bool inspected =
        anyDevice(run, [](const Device& device) { return device.kernel || !device.kernelProblem.empty(); });
    std::string command = triedClaims(run) ? "clgauge doctor"
                          : inspected      ? "clgauge info"
                                           : "clgauge devices";
    for (const std::string& word : hostOptionsFor(run))
        command += ' ' + shellWord(word);
    return command;
}

} // namespace clgauge
