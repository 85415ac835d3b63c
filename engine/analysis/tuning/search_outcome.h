#pragma once

#include "model/run.h"
#include "rules/result_selection.h"

#include <optional>
#include <string>
#include <vector>

namespace clgauge {

/// What the launches of a user's kernel on one device and queue mode come to. It points into the run.
struct SearchOutcome {
    std::vector<const Result*> ranked; ///< One for each combination and local size, the best first.
    const Result* winner = nullptr;    ///< Null where none can be recommended.
    std::vector<const Result*> ties;   ///< The others that the winner is not measurably faster than.
    std::vector<Define> settled;       ///< The winner's swept macros that count, and that all ties share.
    std::vector<std::string> open;     ///< The other swept macros, apart from those that nothing uses.
    std::size_t tried = 0;             ///< Combinations.
    std::size_t total = 0;             ///< Those that the conditions leave.
};

/// Nothing unless the row is that of the run's own kernel, and has a launch.
std::optional<SearchOutcome> searchOutcomeOf(const Run& run, const Device& device, const RowKey& row);

/// "TILE=8": a result's swept macros, without those that nothing uses.
std::string usedDefinesOf(const Run& run, const Result& result);

/// "-D TILE=16 -D FAST=1", for a compiler or for clgauge: all of its macros but those that nothing uses.
std::string defineOptionsOf(const Run& run, const Result& result);

/// "-D TILE=16 -D FAST=1 --local-size 16x16".
std::string textToPaste(const Run& run, const Result& result);

} // namespace clgauge
