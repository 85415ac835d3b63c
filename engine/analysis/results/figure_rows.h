#pragma once

#include "model/run.h"
#include "rules/result_selection.h"
#include "rules/speed_ratio.h"

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The table of figures, which a run fills with its devices and a comparison with those of any runs.
namespace clgauge {

enum class Judgement {
    Baseline, ///< The figure that others are set against.
    Faster,
    Slower,
    Same,          ///< Any difference is small.
    CannotTell,    ///< Noise could hide a difference that matters.
    NotComparable, ///< Both have a figure, but not of the same thing. A flag says why.
    NoFigure       ///< This device has none, or its baseline.
};

/// For scripts, in the order of the values. Add names, never change one.
constexpr auto namesOf(Judgement) {
    return std::to_array<std::string_view>(
        {"baseline", "faster", "slower", "same", "cannot-tell", "not-comparable", "no-figure"});
}

/// A way in which a figure was not measured like its baseline.
struct Flag {
    std::string kind;    ///< Stable, for scripts: "revision". docs/comparing.md lists them.
    std::string brief;   ///< "other timer".
    std::string message; ///< A sentence with both sides.
};

/// One device's headline in one case. It points into its run.
struct FigureCell {
    const Result* result = nullptr; ///< Of any status. Null where the case has not been run.
    std::size_t colour = 0;
    std::string figure;  ///< "66.4 TFLOP/s", or the status as a word. Empty while a plan may still fill it.
    std::string spread;  ///< "±0.1%".
    std::string note;    ///< "99% of peak, noisy", the flags in brief, or the start of the reason.
    std::string partial; ///< What was sampled of a case that gave no figure, if anything was.
    std::string detail;  ///< All of it, in lines: interval, count, local size, variant, timer, marks, reason.
    double bar = 0;      ///< Up to 1, and longer is better, also for times. Zero where there is no scale.

    // Only a comparison sets these.
    Judgement judgement = Judgement::NoFigure;
    std::optional<Ratio> ratio; ///< For Faster, Slower, Same and CannotTell.
    std::vector<Flag> flags;
    std::string ratioText; ///< "0.95×"; empty without a ratio.
    std::string change;    ///< How much faster or slower: "5.0%" or "3.2×".
    bool byFactor = false; ///< Whether the change is a factor, and so says the ratio again.
    std::string verdict;   ///< "5.0% slower", "same", "cannot tell", "baseline"; empty without a figure.
    std::string marks;     ///< Those of the result, in brief: "noisy, no output".

    bool measured() const { return result != nullptr && result->value; }
    bool failed() const { return result != nullptr && wentWrong(result->status); }
};

struct FigureRow {
    RowKey key;
    std::string group; ///< "Compute", "Memory", ...; rows of a group are adjacent.
    std::string title; ///< Names the queue mode too, where the benchmark has several rows.
    std::string explanation;
    bool lowerIsBetter = false;
    std::vector<FigureCell> cells; ///< One for each column.
};

using FigureRows = std::vector<FigureRow>;

} // namespace clgauge
