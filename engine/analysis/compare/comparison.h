#pragma once

#include "analysis/charts/charts.h"
#include "model/run.h"

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Devices of any runs side by side. Nothing of a run is copied: a Comparison shares its runs and points
// into them.
namespace clgauge {

struct Source {
    std::shared_ptr<const Run> run;
    std::string label; ///< For people. It ends up in reports, so it is never a whole path.
    std::string file;  ///< Its file's name without the folder, or "reference:h100". May be empty.
};

/// Labelled with the run's name, else with `fileName`, else with its date.
Source sourceOf(std::shared_ptr<const Run> run, std::string_view fileName = {});

struct Pick {
    std::size_t source = 0; ///< Index into the sources.
    std::string device;     ///< Its id in that run.

    bool operator==(const Pick&) const = default;
};

/// Every measured device of each source in turn. A run that only lists devices gives all of those.
std::vector<Pick> everyDevice(const std::vector<Source>& sources);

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

/// Speed against the baseline: above 1 is faster, also for times.
struct Ratio {
    double value = 1;
    Interval interval; ///< Allows for the samples' spread and for the spread between runs.
};

struct ComparisonCell {
    const Result* result = nullptr; ///< The headline, of any status. Null where the case was not run.
    Judgement judgement = Judgement::NoFigure;
    std::optional<Ratio> ratio; ///< For Faster, Slower, Same and CannotTell.
    std::vector<Flag> flags;

    std::string figure;    ///< "66.4 TFLOP/s", the status as a word, or "not run".
    std::string spread;    ///< "±0.1%".
    std::string ratioText; ///< "0.95×"; empty without a ratio.
    std::string verdict;   ///< "5.0% slower", "same", "cannot tell", "baseline"; empty without a figure.
    std::string note;      ///< The flags in brief, or the start of the reason why there is no figure.
    std::string marks;     ///< Those of the result, in brief: "noisy, no output".
    std::string detail;    ///< All of it, in lines.
    double bar = 0;        ///< From 0 to 1 within the row. Longer is better, also for times.
};

struct ComparisonRow {
    RowKey key;
    std::string group; ///< "Compute", "Memory", ...; rows of a group are adjacent.
    std::string title;
    std::string explanation;
    bool lowerIsBetter = false;
    std::vector<ComparisonCell> cells; ///< One for each column.
};

/// "A", "B", ... "AA": what a column goes by where there is no room for its title.
std::string columnLetter(std::size_t column);

/// A column's colour is that of its index.
struct ComparisonColumn {
    std::size_t source = 0;
    const Run* run = nullptr;
    const Device* device = nullptr;
    std::size_t against = 0; ///< The index of its baseline; its own if it is one.

    std::string title;   ///< Unlike every other column's: the device, and its run where that is needed.
    std::string name;    ///< The device alone, with its host.
    std::string driver;  ///< "NVIDIA CUDA 580.65.06".
    std::string date;    ///< "2026-01-31 14:02 UTC".
    std::string summary; ///< The conclusion, in a sentence or two that name it. Empty for a baseline.
    std::optional<Ratio> overall; ///< The geometric mean of its ratios, if it has three or more.
};

struct Comparison {
    std::vector<Source> sources;
    std::vector<ComparisonColumn> columns; ///< In the order of the picks.
    std::vector<ComparisonRow> rows;       ///< Empty where no column was measured.

    bool isBaseline(std::size_t column) const { return columns.at(column).against == column; }
};

/// `baseline` indexes the picks, which must name devices of their runs. Without it the first pick is the
/// baseline, but a device of the first pick's run that was measured again is the baseline of its later runs.
Comparison compare(std::vector<Source> sources, const std::vector<Pick>& picks,
                   std::optional<std::size_t> baseline = std::nullopt);

/// False where every column is sound and the same as its baseline, or noise leaves that open.
bool differs(const Comparison& comparison, const ComparisonRow& row);

/// "0.92 to 0.98".
std::string formatRatioInterval(Interval interval);

/// The `clgauge compare` command line that gives this comparison.
std::string commandFor(const Comparison& comparison);

/// How to read ratios and verdicts, in a paragraph.
std::string_view comparisonMethod();

/// Which of a comparison's results and capabilities a report holds.
enum class Shown { Everything, DifferencesOnly };

Comparison withRows(Comparison comparison, Shown shown);

} // namespace clgauge
