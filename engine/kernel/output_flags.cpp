#include "kernel/output_flags.h"

#include "analysis/format.h"
#include "analysis/size_ranking.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace clgauge {
namespace {

using Launches = std::vector<Result*>;

// The results of one device and one combination of macros.
struct Variation {
    Launches launches;
    std::size_t usual = 0; ///< The answer of most local sizes; zero where there is none.
};

// Which answer is right cannot be known, so only one that over half agree on is left unmarked.
std::size_t majorityOf(const std::vector<std::size_t>& votes) {
    for (const std::size_t vote : votes) {
        if (2 * static_cast<std::size_t>(std::count(votes.begin(), votes.end(), vote)) > votes.size())
            return vote;
    }
    return 0;
}

std::string launchName(const Result& result) {
    const std::string defines = textOf(result.parameters, definesParameter);
    return (defines.empty() ? "" : defines + " and ") + (result.localSize.empty()
                                                             ? "the driver's local size"
                                                             : "local size " + toString(result.localSize));
}

class OutputFlags {
public:
    OutputFlags(Run& run, const std::string& benchmark, const Answers& answers)
        : run_(run), benchmark_(benchmark), answers_(answers) {
        for (Result& result : run.results) {
            if (result.benchmark == benchmark && result.value && result.answer > 0 &&
                !hasMark(result, Mark::Unrepeatable))
                devices_[result.device][textOf(result.parameters, definesParameter)].launches.push_back(
                    &result);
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
            .advice = "That is to be expected of a result for each work-group. If a macro has to equal the "
                      "local size, say so, as in --local-size TILExTILE. Otherwise look for a missing "
                      "barrier, or too little local memory."};
        const std::string kernel = benchmarkTitle(run_, benchmark_);
        const std::string difference =
            answers_.difference(answers_.all().at(result.answer - 1), other.answer);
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
        for (Result* result : launches) {
            const auto other = std::find_if(launches.begin(), launches.end(), [&](const Result* one) {
                return one->answer != result->answer && (usual == 0 || one->answer == usual);
            });
            if (other != launches.end())
                mark(*result, kind, **other);
        }
    }

    void compareSizes(Variation& variation) {
        std::map<LocalSize, Launches> bySize;
        for (Result* result : variation.launches)
            bySize[result->localSize].push_back(result);
        for (const auto& size : bySize)
            markOutsiders(size.second, 0, Mark::Unrepeatable);
        std::erase_if(variation.launches,
                      [](const Result* result) { return hasMark(*result, Mark::Unrepeatable); });

        std::vector<std::size_t> votes;
        for (const auto& [size, launches] : bySize) {
            // The driver's choice is most likely one of the other sizes over again.
            if ((!size.empty() || bySize.size() < 3) && !hasMark(*launches.front(), Mark::Unrepeatable))
                votes.push_back(launches.front()->answer);
        }
        variation.usual = majorityOf(votes);
        markOutsiders(variation.launches, variation.usual, Mark::DependsOnLocalSize);
    }

    void compareDefines(const Variations& variations) {
        std::vector<std::size_t> votes;
        Launches usual;
        for (const auto& [defines, variation] : variations) {
            if (variation.usual > 0)
                votes.push_back(variation.usual);
            for (Result* result : variation.launches) {
                if (result->answer == variation.usual)
                    usual.push_back(result);
            }
        }
        markOutsiders(usual, majorityOf(votes), Mark::DependsOnDefines);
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
    Devices devices_;
    std::set<std::pair<std::string, Mark>> reported_;
};

void electHeadlines(Run& run, const std::string& benchmark) {
    for (Result& former : run.results) {
        if (!former.headline || former.benchmark != benchmark)
            continue;
        Result* best = &former;
        for (Result& result : run.results) {
            if (result.device == former.device && result.benchmark == benchmark &&
                result.queue == former.queue && isPreferred(run, result, *best))
                best = &result;
        }
        former.headline = false;
        best->headline = true;
    }
}

} // namespace

void flagOutputs(Run& run, const std::string& benchmark, const Answers& answers) {
    OutputFlags(run, benchmark, answers).flag();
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
            "written. Atomics may also fill a buffer in any order."};
}

} // namespace clgauge
