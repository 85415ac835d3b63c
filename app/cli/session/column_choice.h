#pragma once

#include "analysis/compare/opened_runs.h"

#include <string>
#include <vector>

namespace clgauge::cli {

/// The devices that `clgauge compare` was asked for. A word is a DEVICE of any run, RUN:DEVICE, or RUN for
/// all of that run's.
class ColumnChoice {
public:
    /// `runs` are the words that the sources were opened by. Throws InputError, listing the devices, for a
    /// word that picks none and for fewer than two devices.
    ColumnChoice(const OpenedRuns& opened, std::vector<std::string> runs,
                 const std::vector<std::string>& words);

    const std::vector<Pick>& picks() const { return picks_; }

    /// The first column that the word picks, or that has it as its letter. Without a word, the baseline of a
    /// saved comparison, if that is still among the picks. Throws InputError.
    std::optional<std::size_t> baseline(const std::optional<std::string>& word) const;

private:
    std::size_t columnNamed(const std::string& word) const;
    /// The word's DEVICE if it begins with that run, and nothing otherwise.
    std::optional<std::string> withinRun(const std::string& word, std::size_t source) const;
    bool namesRun(const std::string& word) const;
    std::vector<Pick> pickedBy(const std::string& word) const;
    std::string described(const Pick& pick) const;

    std::vector<Source> sources_;
    std::vector<std::string> runs_;
    std::vector<Pick> usual_;
    std::vector<Pick> picks_;
    std::optional<std::size_t> savedBaseline_; ///< Among the usual picks.
};

} // namespace clgauge::cli
