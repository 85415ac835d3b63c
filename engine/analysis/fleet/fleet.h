#pragma once

#include "analysis/plot/chart.h"
#include "model/run.h"
#include "rules/result_selection.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// Sets the devices of one model against each other, to find the slow one among many machines.
namespace clgauge {

/// The gravest first.
enum class Standing {
    Faulty,     ///< A case went wrong.
    Slow,       ///< Below the model's median by more than noise explains.
    Unmeasured, ///< No figure: skipped, cancelled, lost with its host, busy, or still to come.
    Fast,
    Usual
};

/// One device's headline figure in one row.
struct FleetFigure {
    std::optional<std::size_t> result; ///< Index into Run::results.
    Standing standing = Standing::Unmeasured;
    double speed = 0; ///< As a share of the median's. More is better, also for times. Zero without a figure.
};

/// One benchmark and queue mode across a model's devices.
struct FleetRow {
    RowKey key;
    std::string title;
    std::vector<FleetFigure> figures; ///< One for each of the group's members.
    std::size_t measured = 0;         ///< How many of them have a value.
    double medianValue = 0;           ///< In the benchmark's unit.
    /// A figure stands out beyond 1 + tolerance times the median, either way. Zero for too few figures.
    double tolerance = 0;
    std::string median;   ///< "3.24 TB/s", or "no figure".
    std::string range;    ///< "2.27 to 3.25 TB/s"; empty for fewer than two figures.
    std::string outliers; ///< "gpu17 (30% slower) and gpu4 (crashed)"; empty without any.
};

struct FleetMember {
    std::size_t device = 0; ///< Index into Run::devices.
    std::string title;      ///< "gpu17", "gpu17 (device 35)" where its host has several, or "this machine".
    std::string driver;     ///< The version.
    bool oddDriver = false; ///< Not the version that most of the group have.
    Standing standing =
        Standing::Unmeasured; ///< The gravest of its figures'; Unmeasured if its host was lost.
    std::string remark;       ///< "Memory read (30% slower) and FP32 (crashed)", or its host's problem.
    std::string hindrance;    ///< Why some of its figures are left out, as hindranceTo() says.
};

struct FleetDriver {
    std::string version;
    std::vector<std::size_t> members; ///< Indices into the group's.
    std::string where;                ///< "gpu1, gpu2, gpu3 and 195 others".
};

/// The devices that have one name and one number of compute units, on one platform.
struct FleetGroup {
    std::string
        model; ///< "NVIDIA H100 80GB HBM3", with the platform or the units where they tell it from another.
    std::string size;                 ///< "200 devices on 25 machines".
    std::vector<FleetMember> members; ///< In the run's order.
    std::vector<FleetDriver> drivers; ///< The most common first.
    std::vector<FleetRow> rows;       ///< Empty where devices were only listed.
};

struct FleetConclusion {
    Severity severity = Severity::Note;
    std::string sentence;
    std::optional<std::size_t> device; ///< Index into Run::devices, where it is about one.
};

struct Fleet {
    std::string size;                         ///< "200 machines, 198 devices, 1 model".
    std::vector<FleetConclusion> conclusions; ///< The gravest first, and a few dozen at most.
    std::vector<FleetGroup> groups;           ///< The largest first.
    std::vector<std::size_t> lost;            ///< Indices into Run::hosts of those with a problem.
};

/// Whether a fleet view has something to say: the run spans several machines, or has several devices of one
/// model on another machine.
bool isFleet(const Run& run);

/// Whether it is a fleet of too many devices for a column or a series each, so that the fleet view should
/// take the place of the views that have them.
bool isLargeFleet(const Run& run);

/// Of the plan's devices, or without a plan of every device that is no duplicate. Takes time in proportion to
/// the run's size, and works on a run that is still being measured.
Fleet fleetOf(const Run& run);

/// Each member's figure with its interval, slowest first, between guides at the median and the tolerance.
/// Outliers are a series of their own, and labelled.
Chart fleetChart(const Run& run, const FleetGroup& group, const FleetRow& row);

/// "faulty", "slow", "not measured", "fast" or "usual".
std::string formatStanding(Standing standing);

/// "30% slower", "8.1% faster". For a time, by how much longer or shorter it is.
std::string formatDeparture(const Run& run, const FleetRow& row, const FleetFigure& figure);

/// The first few of many names: "gpu1, gpu2, gpu3 and 195 others".
std::string formatSome(std::vector<std::string> names, std::size_t most = 4);

} // namespace clgauge
