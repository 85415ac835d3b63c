#include "rules/trust.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace clgauge {
namespace {

struct Doubt {
    Mark mark;
    Trust trust;
    std::string_view clause;
};

// The gravest first. That another device differs says nothing of which local size suits this one.
constexpr std::array doubtsByGravity{
    Doubt{Mark::NoOutput, Trust::Idle, "it changed no buffer"},
    Doubt{Mark::Unrepeatable, Trust::Unrepeatable, "its output changes from launch to launch"},
    Doubt{Mark::DependsOnLocalSize, Trust::OddSize, "its output depends on the local size"},
    Doubt{Mark::DependsOnDefines, Trust::OddMacros, "its output is not that of most combinations"},
    Doubt{Mark::Unconfirmed, Trust::Unconfirmed, "nothing confirms its output"},
    Doubt{Mark::BeyondKernelLimit, Trust::BeyondLimit, "that size is beyond the kernel's limit"},
    Doubt{Mark::Partial, Trust::Partial, "it was stopped midway"},
};

Doubt gravestDoubt(const Result& result) {
    if (!result.value)
        return {.trust = Trust::NoFigure};
    const auto found = std::find_if(doubtsByGravity.begin(), doubtsByGravity.end(),
                                    [&](const Doubt& doubt) { return hasMark(result, doubt.mark); });
    return found == doubtsByGravity.end() ? Doubt{.trust = Trust::Sound} : *found;
}

} // namespace

Trust trustOf(const Result& result) {
    return gravestDoubt(result).trust;
}

bool isSound(const Result& result) {
    return trustOf(result) == Trust::Sound;
}

bool standsForDevice(const Result& result) {
    return isSound(result) && hindranceTo(result).empty();
}

std::string_view hindranceTo(const Result& result) {
    if (hasMark(result, Mark::Busy))
        return "another program was using the device";
    return hasMark(result, Mark::Restricted) ? "only some of the cores were allowed" : "";
}

bool outputInDoubt(const Result& result) {
    return result.value && trustOf(result) <= Trust::Unconfirmed;
}

bool isBroken(const Result& result) {
    return result.value ? trustOf(result) <= Trust::Unrepeatable : wentWrong(result.status);
}

bool isOffWrittenSize(const Result& result) {
    return result.writtenFor && result.writtenFor->size != result.localSize;
}

bool isExcused(const Result& result) {
    return isOffWrittenSize(result) && (result.localSizeChoice == LocalSizeChoice::Auto ||
                                        result.localSizeChoice == LocalSizeChoice::Sweep);
}

bool hasBrokenResult(const Run& run) {
    // A headline is the preferred result of its case, so where it is broken all are.
    return std::any_of(run.results.begin(), run.results.end(), [](const Result& result) {
        return result.headline ? isBroken(result) : wentWrong(result.status) && !isExcused(result);
    });
}

std::string_view doubtAbout(const Result& result) {
    return gravestDoubt(result).clause;
}

bool isPreferred(const Benchmark& benchmark, const Result& one, const Result& other) {
    const auto rank = [&](const Result& result) {
        const auto lacks = [&](Mark mark) { return result.value && !hasMark(result, mark); };
        // A time of zero is no measurement.
        const double figure = result.value.value_or(0);
        return std::tuple(trustOf(result), lacks(Mark::BeyondKernelLimit), lacks(Mark::Partial),
                          lacks(Mark::Screened), figure > 0, benchmark.lowerIsBetter ? -figure : figure,
                          wentWrong(result.status));
    };
    return rank(one) > rank(other);
}

bool isPreferred(const Run& run, const Result& one, const Result& other) {
    static const Benchmark unknown;
    const Benchmark* benchmark = findBenchmark(run, one.benchmark);
    return isPreferred(benchmark ? *benchmark : unknown, one, other);
}

const Result& bestOf(const Run& run, const std::vector<const Result*>& results) {
    return **std::min_element(results.begin(), results.end(),
                              [&](const Result* a, const Result* b) { return isPreferred(run, *a, *b); });
}

} // namespace clgauge
