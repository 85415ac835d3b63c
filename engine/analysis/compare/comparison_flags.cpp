#include "analysis/compare/comparison_flags.h"

#include "analysis/compare/comparison_judgement.h"
#include "kernel/launch/launch_conditions.h"
#include "kernel/setup/argument_text.h"
#include "kernel/setup/extents.h"
#include "kernel/setup/macros.h"
#include "kernel/setup/shareable_setup.h"
#include "model/device_name.h"
#include "model/matrix_parameters.h"
#include "model/names.h"
#include "rules/cpu_share.h"
#include "rules/trust.h"
#include "text/figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace clgauge {
namespace {

const Benchmark& benchmarkOf(const Measurement& side) {
    static const Benchmark unknown;
    const Benchmark* benchmark = findBenchmark(side.run, side.result.benchmark);
    return benchmark ? *benchmark : unknown;
}

/// Null for a built-in benchmark.
const KernelPlan* userKernelOf(const Measurement& side) {
    const bool own = isUserKernel(side.run, side.result.benchmark) && side.run.plan && side.run.plan->kernel;
    return own ? &*side.run.plan->kernel : nullptr;
}

/// What was asked for. The size that tuning arrives at is part of the device's figure.
std::string askedLocalSize(const Measurement& side) {
    if (benchmarkOf(side).dimensions == 0)
        return "";
    if (userKernelOf(side) && !userKernelOf(side)->setup.local.empty())
        return userKernelOf(side)->setup.local;
    if (side.run.plan && side.run.plan->localSizes.size() > 1) {
        std::vector<std::string> requests;
        for (const LocalSizeRequest& request : side.run.plan->localSizes)
            requests.push_back(toString(request));
        std::sort(requests.begin(), requests.end());
        return "the best of " + formatList(requests);
    }
    return toString(LocalSizeRequest{side.result.localSizeChoice, side.result.localSize});
}

/// The point of its curve that is the headline, which moves on a slow or small device.
std::string headlinePoint(const Measurement& side) {
    const std::optional<Axis>& axis = benchmarkOf(side).axis;
    const std::string name = axis ? axis->parameter : "bytes";
    const auto number = numberOf(side.result.parameters, name);
    if (!number)
        return "not stated";
    return name == "bytes" && *number >= 0 ? formatBytes(static_cast<std::uint64_t>(*number))
                                           : fmt::format("{} {}", name, *number);
}

/// Of a user's swept macros, the best combination is the headline, as a tuned local size is.
std::string headlineKind(const Measurement& side) {
    const std::string& series = benchmarkOf(side).series;
    return series == definesParameter ? "" : textOf(side.result.parameters, series);
}

std::string sustainedFor(const Measurement& side) {
    return benchmarkOf(side).traits.role == Role::Sustained && side.run.plan
               ? fmt::format("{} s", side.run.plan->duration.count())
               : "";
}

template <class Item>
std::string listOrNone(const std::vector<Item>& items) {
    std::string text;
    for (const Item& item : items)
        text += (text.empty() ? "" : " ") + toString(item);
    return text.empty() ? "none" : text;
}

std::string kernelRange(const Measurement& side) {
    return userKernelOf(side) ? rangeTextOf(userKernelOf(side)->setup) : "";
}

std::string kernelArguments(const Measurement& side) {
    return userKernelOf(side) ? listOrNone(userKernelOf(side)->arguments) : "";
}

// These two as an export has them, so that a run equals its export.
std::string kernelOptions(const Measurement& side) {
    return userKernelOf(side) ? '"' + shareableOptions(userKernelOf(side)->setup.options) + '"' : "";
}

std::string kernelMacros(const Measurement& side) {
    if (!userKernelOf(side))
        return "";
    std::vector<Define> defines = userKernelOf(side)->setup.defines;
    for (Define& define : defines)
        define = shareable(define);
    return listOrNone(defines);
}

/// Between different models, a different machine goes without saying.
bool sameModelElsewhere(const Measurement& baseline, const Measurement& other) {
    return modelName(baseline.device) == modelName(other.device) &&
           (baseline.device.host != other.device.host || !findDevice(other.run, baseline.device.id) ||
            (other.device.host.empty() &&
             baseline.run.environment.processor != other.run.environment.processor));
}

/// Something that both figures should have in common.
struct Condition {
    const char* kind;
    const char* brief;
    const char* subject;
    bool essential; ///< Without it, a ratio would mean nothing.
    std::string (*of)(const Measurement&);
};

constexpr std::array comparedConditions{
    Condition{"revision", "other revision", "The benchmark's revision", true,
              [](const Measurement& side) { return std::to_string(benchmarkOf(side).revision); }},
    Condition{"unit", "other unit", "The unit", true,
              [](const Measurement& side) { return side.result.unit; }},
    Condition{"global-size", "other global size", "The global size", true, kernelRange},
    Condition{"arguments", "other arguments", "The list of arguments", true, kernelArguments},
    Condition{
        "cache", "other state of the caches", "The cache", true,
        [](const Measurement& side) { return std::string(startedCold(side.result) ? "cold" : "warm"); }},
    Condition{"build-options", "other build options", "The string of build options", false, kernelOptions},
    Condition{"defines", "other macros", "The list of macros", false, kernelMacros},
    Condition{"timer", "other timer", "The timer", false,
              [](const Measurement& side) { return fmt::format("the {}'s", nameOf(side.result.timer)); }},
    Condition{"local-size", "other local size", "The local size asked for", false, askedLocalSize},
    Condition{"size", "other size", "The size", false, headlinePoint},
    Condition{"variant", "other variant", "The variant", false, headlineKind},
    Condition{"duration", "other duration", "The duration", false, sustainedFor},
    Condition{"emulated", "emulated on one side", "The instruction", false,
              [](const Measurement& side) {
                  return std::string(hasMark(side.result, Mark::Emulated) ? "emulated" : "native");
              }},
};

std::string_view whereSo(bool here, bool there) {
    return here && there ? "in both runs" : here ? "here" : "in the baseline";
}

/// What follows `kind` in each key that starts with it and whose digest is not the same in both.
std::vector<std::string> changedFiles(const KernelPlan& one, const KernelPlan& other, std::string_view kind) {
    const std::array digests{digestsOf(one), digestsOf(other)};
    std::set<std::string> names;
    for (std::size_t side = 0; side < digests.size(); ++side) {
        for (const auto& [key, digest] : digests[side]) {
            const auto same = digests[1 - side].find(key);
            if (key.starts_with(kind) && (same == digests[1 - side].end() || same->second != digest))
                names.insert(key.substr(kind.size()));
        }
    }
    return {names.begin(), names.end()};
}

/// Runs from before digests were kept say nothing of the headers and the data that they read.
bool readUnknownFiles(const KernelPlan& kernel) {
    const auto unknown = [&](const KernelArgument& argument) {
        return !dataFileOf(argument).empty() && !kernel.digests.contains("data " + argument.name);
    };
    return std::any_of(kernel.arguments.begin(), kernel.arguments.end(), unknown) ||
           (kernel.digests.empty() && kernel.setup.source.find("include") != std::string::npos);
}

void compareFiles(Mismatch& mismatch, const KernelPlan& baseline, const KernelPlan& other) {
    if (!changedFiles(baseline, other, "source").empty())
        mismatch.flags.push_back({"source", "other source", "The kernel's source is not the baseline's."});
    const bool here = readUnknownFiles(other);
    const bool there = readUnknownFiles(baseline);
    if (here || there) {
        mismatch.flags.push_back(
            {"unknown-files", "files unknown",
             fmt::format("Nothing was recorded of the headers and the data {}, so they may differ.",
                         whereSo(here, there))});
        return;
    }
    if (const auto headers = changedFiles(baseline, other, "header "); !headers.empty())
        mismatch.flags.push_back(
            {"headers", "other headers",
             fmt::format("The headers are not the baseline's: {}.", formatList(headers))});
    if (const auto data = changedFiles(baseline, other, "data "); !data.empty()) {
        mismatch.flags.push_back(
            {"data", "other data", fmt::format("The data of {} is not the baseline's.", formatList(data))});
        mismatch.comparable = false;
    }
}

void compareOutputs(Mismatch& mismatch, const Measurement& baseline, const Measurement& other) {
    // Another model rounds in its own way, and may race where this one does not.
    const bool oneModel = modelName(baseline.device) == modelName(other.device);
    const bool idle = trustOf(baseline.result) == Trust::Idle || trustOf(other.result) == Trust::Idle;
    const std::string change = mismatch.sameWork ? outputChange(baseline, other) : "";
    if (!change.empty())
        mismatch.flags.push_back(
            {"output", "other output", fmt::format("The kernel did other work here: {}.", change)});
    const bool here = outputInDoubt(other.result);
    const bool there = outputInDoubt(baseline.result);
    if (here || there)
        mismatch.flags.push_back({"doubtful-output", "output in doubt",
                                  fmt::format("The kernel's output is in doubt {}.", whereSo(here, there))});
    if (idle || (oneModel && (!change.empty() || !breakage(baseline, other).empty())))
        mismatch.comparable = false;
}

// Older runs do not say which they used.
void compareInstructions(Mismatch& mismatch, const Result& baseline, const Result& other) {
    const std::string here = textOf(other.parameters, instructionParameter);
    const std::string there = textOf(baseline.parameters, instructionParameter);
    if (other.parameters.contains(instructionParameter) &&
        baseline.parameters.contains(instructionParameter) && here != there)
        mismatch.flags.push_back(
            {"instruction", "other instruction",
             fmt::format("The matrix instruction is {} here, and {} in the baseline.", here, there)});
}

// Runs from before conditions were kept know their cores too.
std::optional<double> coresAllowedTo(const Measurement& side) {
    const std::optional<double> cores = coresLeftTo(side.run, side.device);
    return cores || !hasMark(side.result, Mark::Restricted) ? cores : side.result.conditions.coresAllowed;
}

void compareHindrances(Mismatch& mismatch, const Measurement& baseline, const Measurement& other) {
    const auto marked = [&](Mark mark) {
        return hasMark(other.result, mark) || hasMark(baseline.result, mark);
    };
    const auto where = [&](Mark mark) {
        return whereSo(hasMark(other.result, mark), hasMark(baseline.result, mark));
    };
    if (marked(Mark::Busy))
        mismatch.flags.push_back(
            {"busy", "device busy",
             fmt::format("Another program was using the device {}.", where(Mark::Busy))});
    // One processor under one limit, as in a container, is still the same set-up.
    mismatch.otherCores =
        marked(Mark::Restricted) && (modelName(baseline.device) != modelName(other.device) ||
                                     coresAllowedTo(baseline) != coresAllowedTo(other));
    if (mismatch.otherCores)
        mismatch.flags.push_back(
            {"restricted", "other limit on cores",
             fmt::format("Only some of the cores were allowed {}, and the two limits differ.",
                         where(Mark::Restricted))});
    mismatch.comparable = mismatch.comparable && !marked(Mark::Busy) && !mismatch.otherCores;
}

} // namespace

bool dependsOnHost(const Measurement& side) {
    const Bottleneck limit = traitsOf(side.run, side.result.benchmark).limitedBy;
    return side.result.timer == Timer::Host ||
           (limit != Bottleneck::Device && limit != Bottleneck::Scheduler);
}

Mismatch mismatchOf(const Measurement& baseline, const Measurement& other) {
    Mismatch mismatch;
    for (const Condition& condition : comparedConditions) {
        const std::string here = condition.of(other);
        const std::string there = condition.of(baseline);
        if (here == there)
            continue;
        mismatch.flags.push_back(
            {condition.kind, condition.brief,
             fmt::format("{} is {} here, and {} in the baseline.", condition.subject, here, there)});
        mismatch.comparable = mismatch.comparable && !condition.essential;
    }
    compareInstructions(mismatch, baseline.result, other.result);
    if (userKernelOf(baseline) && userKernelOf(other))
        compareFiles(mismatch, *userKernelOf(baseline), *userKernelOf(other));
    mismatch.sameWork = mismatch.comparable;
    compareOutputs(mismatch, baseline, other);
    if (hasMark(other.result, Mark::Partial) || hasMark(baseline.result, Mark::Partial)) {
        mismatch.flags.push_back({"partial", "stopped midway",
                                  fmt::format("Measuring was stopped midway {}.",
                                              whereSo(hasMark(other.result, Mark::Partial),
                                                      hasMark(baseline.result, Mark::Partial)))});
        mismatch.comparable = false;
    }
    compareHindrances(mismatch, baseline, other);
    mismatch.otherMachine = dependsOnHost(other) && sameModelElsewhere(baseline, other);
    if (mismatch.otherMachine)
        mismatch.flags.push_back(
            {"host", "other machine",
             "The device is in another machine, whose processor and bus count in this figure."});
    // Two reduced sizes need not be the same one.
    const bool here = hasMark(other.result, Mark::ReducedSize);
    const bool there = hasMark(baseline.result, Mark::ReducedSize);
    if (here || there)
        mismatch.flags.push_back(
            {"reduced-size", "reduced size",
             fmt::format("The buffers were smaller than usual {}.", whereSo(here, there))});
    if (!std::isnormal(*other.result.value / *baseline.result.value) || other.result.value < 0 ||
        baseline.result.value < 0) {
        mismatch.flags.push_back(
            {"value", "impossible figure", "One of the figures cannot be a measurement."});
        mismatch.comparable = false;
    }
    return mismatch;
}

} // namespace clgauge
