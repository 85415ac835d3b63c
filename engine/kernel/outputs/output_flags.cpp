#include "kernel/outputs/output_flags.h"

#include "kernel/launch/launch_conditions.h"
#include "kernel/outputs/expected_outputs.h"
#include "kernel/outputs/partial_sums.h"
#include "kernel/outputs/written_sizes.h"
#include "rules/trust.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace clgauge {
namespace {

using Launches = std::vector<Result*>;

// The results of one device and one combination of macros.
struct Variation {
    Launches launches;
    std::size_t usual = 0; ///< The answer of most local sizes; zero where there is none.
};

// One for each amount of work. A search has very many launches, and few amounts.
Launches distinctWriters(const Launches& launches) {
    std::set<std::pair<std::size_t, std::map<std::string, double>>> seen;
    Launches writers = launches;
    std::erase_if(writers, [&](const Result* result) {
        std::map<std::string, double> shares = result->written;
        for (auto& output : shares)
            output.second = std::round(64 * std::log2(output.second));
        return !seen.emplace(result->localSize.empty() ? 0 : itemsIn(result->localSize), std::move(shares))
                    .second;
    });
    return writers;
}

// Which answer is right cannot be known, so only one that over half agree on is left unmarked. Launches that
// leave out work agree all too easily: they have no vote if it is much, and cannot win if it is some.
std::size_t usualAnswerAmong(const Launches& launches) {
    Launches voters = launches;
    const Launches writers = distinctWriters(launches);
    std::erase_if(voters, [&](const Result* result) { return wroteLess(*result, writers, 0.6); });
    std::map<std::size_t, std::size_t> votes;
    for (const Result* voter : voters)
        ++votes[voter->answer];
    for (const Result* voter : voters) {
        if (2 * votes[voter->answer] > voters.size())
            return wroteLess(*voter, voters, 0.9) ? 0 : voter->answer;
    }
    return 0;
}

class OutputFlags {
public:
    OutputFlags(Run& run, const std::string& benchmark, const Answers& answers, const Answers::Summed& summed)
        : run_(run), benchmark_(benchmark), answers_(answers), summed_(summed) {
        for (Result& result : run.results) {
            if (result.benchmark == benchmark && result.value && result.answer > 0 &&
                !hasMark(result, Mark::Unrepeatable))
                devices_[result.device][definesOf(result)].launches.push_back(&result);
        }
    }

    void flag() {
        for (auto& device : devices_) {
            for (auto& variation : device.second)
                compareSizes(variation.second);
            compareDefines(device.second);
        }
        for (auto device = devices_.begin(); device != devices_.end(); ++device)
            compareWithOtherDevices(device);
    }

private:
    using Variations = std::map<std::string, Variation>;
    using Devices = std::map<std::string, Variations>;

    void mark(Result& result, Mark mark, const Result& other) {
        if (hasMark(result, mark))
            return;
        result.marks.push_back(mark);
        // One finding tells of all devices, since each differs from the other.
        if (reported_.emplace(mark == Mark::DependsOnDevice ? "" : result.device, mark).second)
            report(result, mark, other);
    }

    void report(const Result& result, Mark mark, const Result& other) {
        const auto titleOf = [&](const Result& one) {
            return deviceTitle(run_, *findDevice(run_, one.device));
        };
        Finding finding{
            .kind = "kernel-depends-on-local-size",
            .advice =
                isOffWrittenSize(result)
                    ? writtenSizeSentence(result)
                    : "That is to be expected of a result for each work-group, and --check says how to "
                      "compare "
                      "one. If a macro has to equal the local size, say so, as in --local-size TILExTILE. "
                      "Otherwise look for a missing barrier, or too little local memory."};
        const std::string kernel = benchmarkTitle(run_, benchmark_);
        const std::string difference =
            answers_.difference(answers_.all().at(result.answer - 1), other.answer, {}, summed_);
        std::string cause = "depends on the local size on " + titleOf(result);
        std::string against = "with " + launchName(other);
        if (mark == Mark::DependsOnDefines) {
            finding.kind = "kernel-depends-on-defines";
            finding.advice =
                "If the macros are only meant to change the speed, some of their values are wrong.";
            cause = "depends on the macros on " + titleOf(result);
        } else if (mark == Mark::DependsOnDevice) {
            finding.kind = "kernel-depends-on-device";
            finding.advice = "If the numbers are close, widen the tolerance. Otherwise look for undefined "
                             "behaviour, which Oclgrind can find.";
            cause = "on " + titleOf(result) + " differs from another device's";
            against = "on " + titleOf(other);
        }
        finding.message = fmt::format("The output of {} {}. With {}, {} as {}.", kernel, cause,
                                      launchName(result), difference, against);
        if (mark == Mark::Unrepeatable) {
            finding = unrepeatableFinding(kernel, result, difference);
            finding.message = titleOf(result) + ": " + finding.message;
        }
        finding.device = result.device;
        run_.findings.push_back(std::move(finding));
    }

    // Marks those that lack the usual answer, or all where there is none.
    void markOutsiders(const Launches& launches, std::size_t usual, Mark kind) {
        const auto first =
            firstWhere(launches, [&](const Result* one) { return usual == 0 || one->answer == usual; });
        const auto second =
            firstWhere(launches, [&](const Result* one) { return first && one->answer != (*first)->answer; });
        for (Result* result : second ? launches : Launches{}) {
            if (result->answer != usual)
                mark(*result, kind, result->answer == (*first)->answer ? **second : **first);
        }
    }

    void compareSizes(Variation& variation) {
        std::map<LocalSize, Launches> bySize;
        for (Result* result : variation.launches)
            bySize[result->localSize].push_back(result);
        for (const auto& size : bySize)
            markOutsiders(size.second, 0, Mark::Unrepeatable);
        std::erase_if(variation.launches, [](const Result* result) { return isBroken(*result); });

        std::erase_if(bySize, [](const auto& size) { return isBroken(*size.second.front()); });
        // The driver's choice is most likely one of the other sizes over again.
        if (bySize.size() > 2)
            bySize.erase(LocalSize{});
        Result** written = firstWhere(variation.launches, [](const Result* result) {
            return result->writtenFor && !isOffWrittenSize(*result);
        });
        variation.usual =
            written ? (*written)->answer
                    : usualAnswerAmong(mapped(bySize, [](const auto& size) { return size.second.front(); }));
        markOutsiders(variation.launches, variation.usual, Mark::DependsOnLocalSize);
    }

    void compareDefines(const Variations& variations) {
        Launches voters;
        Launches usual;
        for (const auto& [defines, variation] : variations) {
            const std::size_t before = usual.size();
            for (Result* result : variation.launches) {
                if (result->answer == variation.usual)
                    usual.push_back(result);
            }
            if (usual.size() > before)
                voters.push_back(usual.back());
        }
        markOutsiders(usual, usualAnswerAmong(voters), Mark::DependsOnDefines);
    }

    // The same local size where the other device has it. Otherwise the two have to be typical of theirs.
    static const Result* counterpart(const Result& result, const Variation& own, const Variation& other) {
        const Result* typical = nullptr;
        for (const Result* launch : other.launches) {
            if (launch->localSize == result.localSize && !result.localSize.empty())
                return launch;
            if (result.answer == own.usual && launch->answer == other.usual)
                typical = launch;
        }
        return typical;
    }

    void compareWithOtherDevices(Devices::iterator device) {
        for (const auto& [defines, variation] : device->second) {
            for (Result* result : variation.launches) {
                const Result* differing = nullptr;
                int lead = 1;
                for (const auto& [id, variations] : devices_) {
                    const auto same = variations.find(defines);
                    const Result* other = id == device->first || same == variations.end()
                                              ? nullptr
                                              : counterpart(*result, variation, same->second);
                    if (other)
                        lead += other->answer == result->answer ? 1 : -1;
                    if (other && other->answer != result->answer)
                        differing = other;
                }
                if (differing && lead <= 0)
                    mark(*result, Mark::DependsOnDevice, *differing);
            }
        }
    }

    Run& run_;
    const std::string& benchmark_;
    const Answers& answers_;
    const Answers::Summed& summed_;
    Devices devices_;
    std::set<std::pair<std::string, Mark>> reported_;
};

void reportWrong(Run& run, const Device& device, Launches launches) {
    std::erase_if(launches,
                  [](const Result* result) { return !differsFromReference(*result) || isExcused(*result); });
    if (launches.empty())
        return;
    const Result& first = *launches.front();
    run.findings.push_back(
        {.kind = "kernel-wrong-output",
         .severity = Severity::Error,
         .message = fmt::format(
             "{} is wrong on {} with {}{}. {}", benchmarkTitle(run, first.benchmark),
             deviceTitle(run, device), launchName(first),
             launches.size() > 1 ? ", and in " + formatCount(launches.size() - 1, "other case") : "",
             first.reason),
         .advice =
             isOffWrittenSize(first)
                 ? writtenSizeSentence(first)
                 : "If the numbers are close, widen --tolerance. --check says how an output is compared, and "
                   "--save-output writes it to a file.",
         .device = device.id});
}

void reportIdle(Run& run, const Device& device, const Launches& launches) {
    const auto idle = [](const Result* result) { return trustOf(*result) == Trust::Idle; };
    const auto first = std::ranges::find_if(launches, idle);
    if (first == launches.end())
        return;
    const bool always =
        std::ranges::all_of(launches, [&](const Result* result) { return !result->value || idle(result); });
    const auto others = static_cast<std::size_t>(std::count_if(first + 1, launches.end(), idle));
    run.findings.push_back(
        {.kind = "kernel-no-output",
         .severity = always ? Severity::Error : Severity::Warning,
         .message = fmt::format("{} changed no buffer on {}{}{}.", benchmarkTitle(run, (*first)->benchmark),
                                deviceTitle(run, device), always ? "" : " with " + launchName(**first),
                                always || others == 0 ? "" : ", nor in " + formatCount(others, "other case")),
         .advice =
             always ? "Check that the arguments give it work to do."
                    : "If it is written for one local size, give that with --local-size, or state it in the "
                      "source with reqd_work_group_size.",
         .device = device.id});
}

// Where other sizes or macros fell away, to be left over is not yet to be right.
void markLoneSurvivors(Run& run, const Device& device, const Launches& launches) {
    std::set<std::string> withLosses;
    Launches survivors;
    for (Result* result : launches) {
        if (isOffWrittenSize(*result))
            continue;
        if (isBroken(*result) || outputInDoubt(*result))
            withLosses.insert(definesOf(*result));
        else if (result->value && result->answer > 0)
            survivors.push_back(result);
    }
    std::map<std::size_t, std::set<LocalSize>> sizes;
    std::map<std::size_t, std::set<std::string>> combinations;
    for (const Result* result : survivors) {
        // The driver's choice may be the very same size, so it takes two of those that were given.
        if (!result->localSize.empty())
            sizes[result->answer].insert(result->localSize);
        combinations[result->answer].insert(definesOf(*result));
    }
    bool reported = false;
    for (Result* result : withLosses.empty() ? Launches{} : survivors) {
        const bool sizesFell = withLosses.contains(definesOf(*result));
        if (!result->verified.empty() || sizes[result->answer].size() > 1 ||
            (!sizesFell && combinations[result->answer].size() > 1))
            continue;
        result->marks.push_back(Mark::Unconfirmed);
        if (!std::exchange(reported, true))
            run.findings.push_back(
                {.kind = "kernel-unconfirmed",
                 .message = fmt::format(
                     "Nothing confirms the output that {} gives on {} with {}: all else that "
                     "was tried failed, did nothing or gave another.",
                     benchmarkTitle(run, result->benchmark), deviceTitle(run, device), launchName(*result)),
                 .advice = "Check that output in your own program before you rely on the figure.",
                 .device = device.id});
    }
}

void electHeadlines(Run& run, const std::string& benchmark) {
    for (Result& former : run.results) {
        if (!former.headline || former.benchmark != benchmark)
            continue;
        // A case that ended early keeps the headline that says so.
        Result* best = &former;
        for (Result& result : run.results) {
            if (result.device == former.device && result.benchmark == benchmark &&
                result.queue == former.queue && !hasMark(result, Mark::Partial) &&
                isPreferred(run, result, *best))
                best = &result;
        }
        former.headline = false;
        best->headline = true;
    }
}

} // namespace

void flagOutputs(Run& run, const std::string& benchmark, const Answers& answers) {
    const Launches all =
        allWhere(run.results, [&](const Result& result) { return result.benchmark == benchmark; });
    std::map<std::string, Launches> byDevice;
    for (Result* result : all)
        byDevice[result->device].push_back(result);
    // Sizes that agree in their sums do not look like one right size among wrong ones. And once the wrong
    // ones are gone, several combinations of macros may turn out to agree so.
    Answers::Summed summed;
    recognisePartialSums(all, answers, summed);
    for (const auto& device : byDevice)
        settleWrittenSizes(run, device.second);
    recognisePartialSums(all, answers, summed);

    OutputFlags(run, benchmark, answers, summed).flag();
    for (const Device& device : run.devices) {
        const Launches& launches = byDevice[device.id];
        reportWrong(run, device, launches);
        reportIdle(run, device, launches);
        markLoneSurvivors(run, device, launches);
    }
    electHeadlines(run, benchmark);
}

Finding unrepeatableFinding(const std::string& kernel, const Result& result, const std::string& difference) {
    return {
        .kind = "kernel-unrepeatable",
        .message =
            fmt::format("The output of {} changes from launch to launch. With {}, {} as in another launch.",
                        kernel, launchName(result), difference),
        .advice =
            "Look for a data race, which Oclgrind can find, or for local memory that is read before it is "
            "written. Where atomics fill a buffer in any order, give --check NAME=sorted."};
}

} // namespace clgauge
