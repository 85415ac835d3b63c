#pragma once

#include "analysis/compare/comparison.h"

#include <optional>
#include <string>
#include <vector>

namespace clgauge {

/// An earlier run, for a new one to repeat and to be held to.
class BaselineRun {
public:
    /// Throws InputError where it has no figure of a benchmark.
    BaselineRun(Source source, std::optional<double> limit);

    /// What it measured, as far as this catalogue has that. Throws InputError where it has none of it.
    Plan plan(const std::vector<Benchmark>& catalogue) const;

    /// Those of the listed devices that it measured, by id or else by model. May be none.
    std::vector<std::string> devicesAmong(const Run& listed) const;

    /// See worthMeasuringAgain(). False without a limit. For any thread.
    bool leavesInDoubt(const Run& run, const Device& device, const Result& result) const;

    /// It points into the later run.
    Comparison comparedWith(const Run& later) const;

private:
    std::vector<Source> besides(const Run& later) const;

    Source source_;
    std::optional<double> limit_;
};

} // namespace clgauge
