#pragma once

#include "analysis/compare/comparison.h"

#include <string>
#include <vector>

namespace clgauge::cli {

/// The devices that `clgauge compare` was asked for. A word is a DEVICE of any run, RUN:DEVICE, or RUN for
/// all of that run's.
class ColumnChoice {
public:
    /// `runs` are the words that the sources were opened by. Throws InputError, listing the devices, for a
    /// word that picks none and for fewer than two devices.
    ColumnChoice(std::vector<Source> sources, std::vector<std::string> runs,
                 const std::vector<std::string>& words);

    const std::vector<Pick>& picks() const { return picks_; }

    /// The first column that the word picks, or that has it as its letter. Throws InputError.
    std::size_t columnNamed(const std::string& word) const;

private:
    /// The word's DEVICE if it begins with that run, and nothing otherwise.
    std::optional<std::string> withinRun(const std::string& word, std::size_t source) const;
    bool namesRun(const std::string& word) const;
    std::vector<Pick> pickedBy(const std::string& word) const;
    std::string described(const Pick& pick) const;

    std::vector<Source> sources_;
    std::vector<std::string> runs_;
    std::vector<Pick> usual_;
    std::vector<Pick> picks_;
};

} // namespace clgauge::cli
