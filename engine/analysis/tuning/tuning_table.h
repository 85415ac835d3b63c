#pragma once

#include "analysis/tuning/search_outcome.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace clgauge {

struct TuningColumn {
    enum class Kind { Macro, Size, Time, Slowdown, Rate, Launches, Remark };

    Kind kind = Kind::Macro;
    std::string title;
    std::string tip;
};

struct TuningCell {
    std::string text;
    std::optional<double> number; ///< What it is sorted by, where it is a quantity.
};

/// Numbers come first by their size, and then texts.
bool sortsBefore(const TuningCell& one, const TuningCell& other);

struct TuningRow {
    enum class Place { Winner, Tie, Behind, Unusable };

    const Result* result = nullptr;
    Place place = Place::Behind;
    std::vector<TuningCell> cells; ///< One for each column.
};

/// Every combination and local size of a user's kernel, the best first. It points into the run.
struct TuningTable {
    std::vector<TuningColumn> columns;
    std::vector<TuningRow> rows;
};

/// With the first `mostRows` only.
TuningTable tuningTableOf(const Run& run, const SearchOutcome& outcome, std::size_t mostRows = SIZE_MAX);

} // namespace clgauge
