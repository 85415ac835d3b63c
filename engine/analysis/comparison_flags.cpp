#include "analysis/comparison_parts.h"
#include "analysis/format.h"
#include "analysis/run_noise.h"
#include "model/names.h"
#include "model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace clgauge {
namespace {

const Benchmark& benchmarkOf(const Measurement& side) {
    static const Benchmark unknown;
    const Benchmark* benchmark = findBenchmark(side.run, side.result.benchmark);
    return benchmark ? *benchmark : unknown;
}

/// Null for a built-in benchmark.
const KernelPlan* userKernelOf(const Measurement& side) {
    const bool own =
        side.result.benchmark.starts_with(userKernelPrefix) && side.run.plan && side.run.plan->kernel;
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
    return side.result.benchmark == "compute.sustained" && side.run.plan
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
    return userKernelOf(side) ? userKernelOf(side)->setup.global : "";
}

std::string kernelArguments(const Measurement& side) {
    return userKernelOf(side) ? listOrNone(userKernelOf(side)->arguments) : "";
}

std::string kernelOptions(const Measurement& side) {
    return userKernelOf(side) ? '"' + std::string(trimmed(userKernelOf(side)->setup.options)) + '"' : "";
}

std::string kernelMacros(const Measurement& side) {
    return userKernelOf(side) ? listOrNone(userKernelOf(side)->setup.defines) : "";
}

/// Between different models, a different machine goes without saying.
bool sameModelElsewhere(const Measurement& baseline, const Measurement& other) {
    return baseline.device.name == other.device.name &&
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

constexpr std::array conditions{
    Condition{"revision", "other revision", "The benchmark's revision", true,
              [](const Measurement& side) { return std::to_string(benchmarkOf(side).revision); }},
    Condition{"unit", "other unit", "The unit", true,
              [](const Measurement& side) { return side.result.unit; }},
    Condition{"global-size", "other global size", "The global size", true, kernelRange},
    Condition{"arguments", "other arguments", "The list of arguments", true, kernelArguments},
    Condition{"build-options", "other build options", "The string of build options", false, kernelOptions},
    Condition{"defines", "other macros", "The list of macros", false, kernelMacros},
    Condition{"timer", "other timer", "The timer", false,
              [](const Measurement& side) { return fmt::format("the {}'s", nameOf(side.result.timer)); }},
    Condition{"local-size", "other local size", "The local size asked for", false, askedLocalSize},
    Condition{"size", "other size", "The size", false, headlinePoint},
    Condition{"variant", "other variant", "The variant", false, headlineKind},
    Condition{"duration", "other duration", "The duration", false, sustainedFor},
    Condition{"emulated", "one emulated", "The instruction", false,
              [](const Measurement& side) {
                  return std::string(hasMark(side.result, Mark::Emulated) ? "emulated" : "native");
              }},
};

} // namespace

Mismatch mismatchOf(const Measurement& baseline, const Measurement& other) {
    Mismatch mismatch;
    for (const Condition& condition : conditions) {
        const std::string here = condition.of(other);
        const std::string there = condition.of(baseline);
        if (here == there)
            continue;
        mismatch.flags.push_back(
            {condition.kind, condition.brief,
             fmt::format("{} is {} here, and {} in the baseline.", condition.subject, here, there)});
        mismatch.comparable = mismatch.comparable && !condition.essential;
    }
    if (userKernelOf(baseline) && userKernelOf(other) &&
        userKernelOf(baseline)->setup.source != userKernelOf(other)->setup.source)
        mismatch.flags.push_back({"source", "other source", "The kernel's source is not the baseline's."});
    mismatch.otherMachine = dependsOnHost(other.result) && sameModelElsewhere(baseline, other);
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
             fmt::format("Memory ran out {}, so smaller buffers were used.", here && there ? "in both runs"
                                                                             : here        ? "here"
                                                                                    : "in the baseline")});
    if (!std::isnormal(*other.result.value / *baseline.result.value) || other.result.value < 0 ||
        baseline.result.value < 0) {
        mismatch.flags.push_back(
            {"value", "impossible figure", "One of the figures cannot be a measurement."});
        mismatch.comparable = false;
    }
    return mismatch;
}

} // namespace clgauge
