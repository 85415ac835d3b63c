#pragma once

#include "kernel/search/dice.h"
#include "kernel/search/forest.h"
#include "model/kernel_setup.h"

#include <deque>
#include <optional>
#include <vector>

namespace clgauge {

/// Chooses which combinations to try next: at first at random, and then those that a model of the times so
/// far expects most of, with the neighbours of the fastest. It proposes each once, and in the end all. It
/// knows no clock and no device, so the same seed and times give the same choices.
class SearchStrategy {
public:
    /// `valid` is in rising order, and numbered as for combinationOf().
    SearchStrategy(const std::vector<Define>& macros, std::vector<std::size_t> valid, std::uint64_t seed);

    /// Fewer only where no more are left.
    std::vector<std::size_t> propose(std::size_t count);

    /// Without a time where it is of no use. It need not have been proposed, and will not be after this.
    void observe(std::size_t combination, std::optional<double> time);

private:
    struct Axis {
        std::size_t stride = 1;
        std::vector<double> coordinates; ///< Of each of the macro's values.
    };

    struct Observation {
        std::size_t combination = 0;
        double time = 0;
    };

    /// False for a combination that is not valid.
    bool isOpen(std::size_t combination) const;
    void close(std::size_t combination);
    /// Up to this many that are open, at random.
    std::vector<std::size_t> drawOpen(std::size_t count);
    std::vector<std::size_t> openNeighboursOf(std::size_t combination);
    std::vector<double> placeOf(std::size_t combination) const;
    Forest fit();
    void plan(std::size_t count);

    std::vector<Axis> axes_; ///< Of the swept macros.
    std::vector<std::size_t> valid_;
    std::vector<bool> open_;        ///< By combination: valid, and neither proposed nor observed.
    std::vector<Observation> seen_; ///< The fastest first, as of the last fit.
    std::deque<std::size_t> planned_;
    Dice dice_;
};

} // namespace clgauge
