#pragma once

#include "analysis/compare/comparison.h"
#include "analysis/plot/chart.h"

// The steps of compare().
namespace clgauge {

/// Each with its baseline and its titles, but no summary yet.
std::vector<ComparisonColumn> comparisonColumns(const std::vector<Source>& sources,
                                                const std::vector<Pick>& picks,
                                                std::optional<std::size_t> baseline);

/// Whether the columns hold one device, or one model of device, in two runs.
bool measuredAgain(const ComparisonColumn& earlier, const ComparisonColumn& later);

/// A result, with where it comes from.
struct Measurement {
    const Run& run;
    const Device& device;
    const Result& result;
};

struct Mismatch {
    std::vector<Flag> flags;
    bool comparable = true;
    bool sameWork = true; ///< Nothing that was asked of the two rules out a ratio, though what they did may.
    bool otherMachine = false; ///< One model of device in two machines, and the figure depends on the host.
};

/// How two figures of one benchmark and queue mode differ in what was measured, and how.
Mismatch mismatchOf(const Measurement& baseline, const Measurement& other);

/// Sets the judgement, the ratio, the flags and their texts.
void judge(ComparisonCell& cell, const Measurement& baseline, const Measurement& other, bool lowerIsBetter);

/// By what share of the baseline's figure a rate has fallen or a time has risen. Negative for a gain.
double lossOf(double ratio, bool lowerIsBetter);

std::optional<Ratio> overallRatio(const Comparison& comparison, std::size_t column);

/// The columns whose figures of this row can share an axis. Tells the chart's caption of the others.
std::vector<std::size_t> drawableColumns(const Comparison& comparison, const ComparisonRow& row,
                                         Chart& chart);

/// Tells the chart's caption of the marks on these results of one column. Nothing where they have none.
void noteMarks(Chart& chart, const std::string& subject, const std::vector<const Result*>& results);

std::string summaryOf(const Comparison& comparison, std::size_t column);

} // namespace clgauge
