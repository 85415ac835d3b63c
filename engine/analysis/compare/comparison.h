#pragma once

#include "analysis/plot/chart.h"
#include "analysis/results/figure_rows.h"
#include "model/run.h"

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

/// "A", "B", ... "AA": what a column goes by where there is no room for its title.
std::string columnLetter(std::size_t column);

struct ComparisonColumn {
    std::size_t source = 0;
    const Run* run = nullptr;
    const Device* device = nullptr;
    std::size_t against = 0; ///< The index of its baseline; its own if it is one.
    /// Its device's, unless an earlier column has that. Beyond the distinct hues, it is its index.
    std::size_t colour = 0;

    std::string title; ///< Unlike every other column's: the device, and its distinction if it has one.
    std::string
        distinction; ///< From other columns of its name: the run's name, the driver, the file or the date.
    std::string heading; ///< The title, less a device's name that all columns share.
    std::string name;    ///< The device alone, with its host.
    std::string driver;  ///< "NVIDIA CUDA 580.65.06".
    std::string date;    ///< "2026-01-31 14:02 UTC".
    std::string summary; ///< The conclusion, in a sentence or two that name it. Empty for a baseline.
    std::optional<Ratio> overall; ///< The geometric mean of its ratios, if it has three or more.
};

struct Comparison {
    std::vector<Source> sources;
    std::vector<ComparisonColumn> columns; ///< In the order of the picks.
    FigureRows rows;                       ///< Empty where no column was measured.
    std::optional<double> limit; ///< Where one is set, reports give the outcome of checkSlowdown() too.

    bool isBaseline(std::size_t column) const { return columns.at(column).against == column; }
};

/// `baseline` indexes the picks, which must name devices of their runs. Without it the first pick is the
/// baseline, but a device of the first pick's run that was measured again is the baseline of its later runs.
Comparison compare(std::vector<Source> sources, const std::vector<Pick>& picks,
                   std::optional<std::size_t> baseline = std::nullopt);

/// The group of the last rows, in which no figure meets its baseline's because one side did not run them.
/// Views fold these away. A row that went wrong is never among them, and neither are all rows.
inline constexpr std::string_view unsharedGroup = "Not shared";
bool isUnshared(const FigureRow& row);

/// "29 results that only Reference: H100 has". Empty without such rows.
std::string describeUnshared(const Comparison& comparison);

/// False where every column is sound and known to be the same as its baseline.
bool differs(const Comparison& comparison, const FigureRow& row);

/// Those of the column's device, run, driver and date that its heading leaves unsaid.
std::vector<std::string> factsBesideHeading(const Comparison& comparison, std::size_t column);

/// "0.92 to 0.98".
std::string formatRatioInterval(Interval interval);

/// How to read ratios and verdicts, in a paragraph.
std::string_view comparisonMethod();

/// Which of a comparison's results and capabilities a report holds.
enum class Shown { Everything, DifferencesOnly };

Comparison withRows(Comparison comparison, Shown shown);

/// Its file's name, or "run-2.json" where it has none or one of the `earlier` sources goes by that.
std::string fileWordOf(const Source& source, const std::vector<std::string>& earlier);

/// The `clgauge compare` command line that gives this comparison.
std::string commandFor(const Comparison& comparison);

} // namespace clgauge
