#include "analysis/verdicts/user_kernel_verdicts.h"

#include "analysis/results/kernel_bound.h"
#include "analysis/verdicts/verdict_topics.h"
#include "kernel/launch/launch_conditions.h"
#include "kernel/outputs/expected_outputs.h"
#include "kernel/outputs/output_checks.h"
#include "kernel/setup/answer_options.h"
#include "kernel/setup/macros.h"
#include "model/names.h"
#include "rules/local_size_rules.h"
#include "rules/result_selection.h"
#include "rules/size_ranking.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace clgauge {
namespace {

std::vector<const Result*> launchesOn(const Run& run, const Device& device, const std::string& benchmark) {
    return allWhere(run.results, [&](const Result& result) {
        return result.benchmark == benchmark && result.device == device.id;
    });
}

std::optional<Verdict> writtenSizeVerdict(const Run& run, const Device& device,
                                          const std::string& benchmark) {
    const Result* winner = winnerOn(run, device);
    if (!winner || !winner->writtenFor || !isKnown(winner->writtenFor->clue))
        return std::nullopt;
    std::vector<std::string> failing;
    for (const Result* result : launchesOn(run, device, benchmark)) {
        if (definesOf(*result) == definesOf(*winner) && isOffWrittenSize(*result) && !isSound(*result))
            addOnce(failing, toString(result->localSize));
    }
    const WrittenSize& written = *winner->writtenFor;
    if (failing.empty() && written.clue != SizeClue::Required)
        return std::nullopt;
    constexpr std::array clues{"it requires that size", "it steps from group to group by a fixed number",
                               "it lays out its local memory for that size", "a macro gives it that size"};
    const std::string defines = definesOf(*winner);
    Verdict verdict{
        .topic = Topic::WorkGroups,
        .sentence = fmt::format("{}{} is written for local size {}: {}. The best local size is {}, at {}.",
                                benchmarkTitle(run, benchmark), defines.empty() ? "" : " with " + defines,
                                toString(written.size), clues.at(static_cast<std::size_t>(written.clue)),
                                toString(winner->localSize), formatMeasured(*winner))};
    // No single size stands out where several work, and no program has chosen one.
    if (written.clue == SizeClue::LocalArray && !run.plan->kernel->setup.baselineSize &&
        winner->localSize != written.size)
        verdict.sentence =
            fmt::format("{}{} shares local memory in a way that suits only some local sizes. The best of "
                        "those is {}, at {}.",
                        benchmarkTitle(run, benchmark), defines.empty() ? "" : " with " + defines,
                        toString(winner->localSize), formatMeasured(*winner));
    if (!failing.empty())
        verdict.evidence.push_back(fmt::format("{} cannot run or {} another output",
                                               formatCount(failing.size(), "other size"),
                                               failing.size() == 1 ? "gives" : "give"));
    if (winner->verified.empty())
        verdict.evidence.emplace_back(
            "Its output there repeats. To confirm it, give --expect or --reference");
    return verdict;
}

std::optional<Verdict> baselineVerdict(const Run& run, const Device& device, const std::string& benchmark) {
    const KernelSetup& setup = run.plan->kernel->setup;
    const Result* winner = winnerOn(run, device);
    if (!setup.baselineSize || !winner)
        return std::nullopt;
    const LocalSize size = fitted(setup.baselineSize->size, globalSizeOf(*winner).size());
    const std::string defines = combinationName(setup, 0);
    std::vector<const Result*> own = launchesOn(run, device, benchmark);
    std::erase_if(own, [&](const Result* result) {
        return result->localSize != size || definesOf(*result) != defines || result->queue != winner->queue;
    });
    if (own.empty())
        return std::nullopt;
    const Result& baseline = bestOf(run, own);
    const std::string kernel = benchmarkTitle(run, benchmark);
    const std::string recorded = "the recorded " + (size.empty() ? "choice of the driver" : toString(size)) +
                                 (defines.empty() ? "" : " with " + defines);
    Verdict verdict{.topic = Topic::WorkGroups};
    if (!isSound(baseline)) {
        verdict.severity = Severity::Warning;
        verdict.sentence =
            fmt::format("{} cannot be set against {}. {}", kernel, recorded,
                        baseline.value ? fmt::format("There, {}.", doubtAbout(baseline)) : baseline.reason);
        return verdict;
    }
    verdict.sentence =
        canBeToldApart(run, *winner, baseline)
            ? fmt::format("With {}, {} is {}× as fast as {}.", launchName(*winner), kernel,
                          formatRatio(*baseline.value / *winner->value), recorded)
            : fmt::format("Keep {} for {}: nothing that was tried is measurably faster.", recorded, kernel);
    verdict.evidence = {"Recorded: " + formatMeasured(baseline), "Best: " + formatMeasured(*winner)};
    return verdict;
}

std::optional<Verdict> partialSumsVerdict(const Run& run, const Device& device,
                                          const std::string& benchmark) {
    std::vector<std::string> names;
    for (const Result* result : launchesOn(run, device, benchmark)) {
        for (const auto& [name, check] : result->checks) {
            if (check == OutputCheck::Sum && checkFor(run.plan->kernel->setup, name) != OutputCheck::Sum)
                addOnce(names, name);
        }
    }
    if (names.empty())
        return std::nullopt;
    return Verdict{.topic = Topic::WorkGroups,
                   .sentence = fmt::format(
                       "{} writes partial sums to {}: they differ between launches, but their sums agree, "
                       "so those were compared.",
                       benchmarkTitle(run, benchmark), formatList(names))};
}

void addChecks(std::vector<std::string>& evidence, const Result& result, double tolerance) {
    constexpr std::array manners{"compared element by element", "compared by its sum",
                                 "compared in any order", "compared byte by byte", "ignored"};
    for (const auto& [name, check] : result.checks) {
        if (isKnown(check))
            evidence.push_back(fmt::format("{} was {}", name, manners.at(static_cast<std::size_t>(check))));
    }
    evidence.push_back(fmt::format("{} exactly, and floating-point numbers within a relative tolerance of {}",
                                   result.checks.empty() ? "Element by element: integers" : "Integers",
                                   tolerance));
}

std::optional<Verdict> referenceVerdict(const Run& run, const Device& device, const std::string& benchmark) {
    std::vector<const Result*> right;
    std::vector<const Result*> wrong;
    for (const Result* result : launchesOn(run, device, benchmark)) {
        if (differsFromReference(*result))
            wrong.push_back(result);
        else if (result->value && !result->verified.empty())
            right.push_back(result);
    }
    if (right.empty() && wrong.empty())
        return std::nullopt;
    const KernelSetup& setup = run.plan->kernel->setup;
    const std::size_t all = right.size() + wrong.size();
    const std::string extent = all == 1 ? ""
                               : right.empty() || wrong.empty()
                                   ? fmt::format(" in all {} cases", all)
                                   : fmt::format(" in {} of {} cases", wrong.size(), all);
    Verdict verdict{.topic = Topic::WorkGroups,
                    .severity = std::ranges::all_of(wrong, [](auto* result) { return isExcused(*result); })
                                    ? Severity::Note
                                    : Severity::Warning,
                    .sentence = fmt::format("The output of {} {} {}{}.", benchmarkTitle(run, benchmark),
                                            wrong.empty() ? "matches" : "differs from", referenceName(setup),
                                            extent)};
    if (!wrong.empty() && verdict.severity == Severity::Note)
        verdict.sentence =
            fmt::format("The output of {} matches {} at the local size that it is written for.",
                        benchmarkTitle(run, benchmark), referenceName(setup));
    constexpr std::size_t mostLines = 4;
    for (std::size_t index = 0; index < std::min(wrong.size(), mostLines); ++index)
        verdict.evidence.push_back(
            fmt::format("With {}: wrong. {}", launchName(*wrong[index]), wrong[index]->reason));
    if (wrong.size() > mostLines)
        verdict.evidence.push_back("And " + formatCount(wrong.size() - mostLines, "other"));
    if (!right.empty()) {
        verdict.evidence.push_back("Held against it: " + formatList(right.front()->verified));
        addChecks(verdict.evidence, *right.front(), setup.tolerance);
    }
    return verdict;
}

// The outputs that a launch changed, and that were only compared with those of other launches.
std::vector<std::string> outputsWithoutReference(const Result& result) {
    std::vector<std::string> names;
    for (const auto& [name, share] : result.written) {
        const auto check = result.checks.find(name);
        if (share > 0 && !contains(result.verified, name) &&
            (check == result.checks.end() || check->second != OutputCheck::Ignore))
            names.push_back(name);
    }
    return names;
}

std::optional<Verdict> outputVerdict(const Run& run, const Device& device, const std::string& benchmark) {
    const auto own = allWhere(run.results, [&](const Result& result) {
        return result.benchmark == benchmark && result.value && result.device == device.id;
    });
    if (own.empty())
        return std::nullopt;
    std::set<LocalSize> sizes;
    std::set<std::string> combinations;
    std::set<std::size_t> answers;
    for (const Result* result : own) {
        sizes.insert(result->localSize);
        combinations.insert(definesOf(*result));
        answers.insert(result->answer);
    }
    std::set<std::string> agreeing;
    for (const Result& result : run.results) {
        if (result.benchmark == benchmark && result.value && answers.contains(result.answer))
            agreeing.insert(result.device);
    }

    Verdict verdict{.topic = Topic::WorkGroups};
    std::vector<std::string> flaws;
    const auto note = [&](Mark mark, const char* flaw) {
        const auto count = std::ranges::count_if(own, [&](auto* result) { return hasMark(*result, mark); });
        if (count == 0)
            return;
        flaws.emplace_back(flaw);
        verdict.evidence.push_back(
            fmt::format("Marked {}: {} of {}", nameOf(mark), count, formatCount(own.size(), "result")));
    };
    note(Mark::DependsOnLocalSize, "depends on the local size");
    note(Mark::DependsOnDefines, "depends on the macros");
    note(Mark::DependsOnDevice, "differs from another device's");
    note(Mark::Unrepeatable, "changes from launch to launch");
    note(Mark::NoOutput,
         std::ranges::all_of(own, [](auto* result) { return trustOf(*result) == Trust::Idle; })
             ? "is no different from its input"
             : "is missing in some launches");
    note(Mark::Unconfirmed, "is confirmed by no other local size");
    if (flaws.empty() && answers.size() > 1)
        flaws.emplace_back("is not the same in every launch");

    std::vector<std::string> across{"in every launch"};
    if (sizes.size() > 1)
        across.push_back("at " + formatCount(sizes.size(), "local size"));
    if (combinations.size() > 1)
        across.push_back("with " + formatCount(combinations.size(), "combination") + " of macros");
    if (agreeing.size() > 1)
        across.push_back("on " + formatCount(agreeing.size(), "device"));
    verdict.severity = flaws.empty() ? Severity::Note : Severity::Warning;
    const Result& best = bestOf(run, own);
    const std::vector<std::string> unheld = outputsWithoutReference(best);
    if (flaws.empty() && unheld.empty() && !best.verified.empty())
        return std::nullopt;
    const std::string state = flaws.empty() ? "is the same " + formatList(across) : formatList(flaws);
    const std::string kernel = benchmarkTitle(run, benchmark);
    if (flaws.empty() && unheld.empty() && !best.checks.empty())
        verdict.sentence =
            fmt::format("The output of {} was not checked, since all that it writes is ignored.", kernel);
    else if (best.verified.empty())
        verdict.sentence =
            fmt::format("The output of {} {}. Results were compared with each other, not with a reference.",
                        kernel, state);
    else
        verdict.sentence = fmt::format(
            "The output of {}{} {}.", kernel,
            unheld.empty() ? "" : fmt::format(" in {}, for which there is no reference,", formatList(unheld)),
            state);
    if (best.verified.empty())
        addChecks(verdict.evidence, best, run.plan->kernel->setup.tolerance);
    return verdict;
}

std::optional<Verdict> launchVerdict(const Run& run, const Device& device, const std::string& benchmark) {
    const auto headlines = allWhere(run.results, [&](const Result& result) {
        return result.headline && result.benchmark == benchmark && result.value && result.device == device.id;
    });
    if (headlines.empty())
        return std::nullopt;
    const Result& result = bestOf(run, headlines);
    const std::vector<std::string>& guessed = run.plan->kernel->guessed;
    if (result.written.empty() && guessed.empty())
        return std::nullopt;

    Verdict verdict{.topic = Topic::WorkGroups, .sentence = benchmarkTitle(run, benchmark)};
    if (!guessed.empty())
        verdict.sentence += fmt::format(" ran with {}, which clgauge guessed{}", formatList(guessed),
                                        result.written.empty() ? "" : ". It");
    if (!result.written.empty()) {
        verdict.sentence += " wrote " + formatWritten(result);
        verdict.evidence.push_back("An element counts as written where the launch changed it");
    }
    verdict.sentence += '.';
    verdict.evidence.emplace_back(
        startedCold(result)
            ? "The caches were emptied before each launch, so the rates are those of memory"
            : "Buffers may have been in a cache. With --bytes or --flops, each launch starts cold");
    return verdict;
}

} // namespace

std::vector<Verdict> userKernelVerdicts(const Run& run, const Device& device, const std::string& benchmark) {
    std::vector<Verdict> verdicts;
    if (!isUserKernel(run, benchmark) || !run.plan || !run.plan->kernel)
        return verdicts;
    for (const auto topic : {writtenSizeVerdict, baselineVerdict, partialSumsVerdict, referenceVerdict,
                             outputVerdict, launchVerdict}) {
        if (std::optional<Verdict> verdict = topic(run, device, benchmark))
            verdicts.push_back(std::move(*verdict));
    }
    if (std::optional<Verdict> verdict = speedVerdict(run, device))
        verdicts.push_back(std::move(*verdict));
    return verdicts;
}

} // namespace clgauge
