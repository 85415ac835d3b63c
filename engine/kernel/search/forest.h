#pragma once

#include "kernel/search/dice.h"

#include <span>
#include <vector>

namespace clgauge {

/// Predicts a score from coordinates, with randomised regression trees. A split may also lie along the sum or
/// the difference of two coordinates: between logarithms that is a product, such as a tile's area, or a
/// ratio.
class Forest {
public:
    struct Example {
        std::vector<double> place;
        double score = 0;
    };

    struct Guess {
        double score = 0;
        double doubt = 0; ///< The standard deviation between the trees.
    };

    /// Needs an example, and a coordinate.
    Forest(const std::vector<Example>& examples, Dice& dice);

    Guess at(const std::vector<double>& place) const;

private:
    struct Split {
        std::size_t first = 0;
        std::size_t second = 0;
        double weight = 0; ///< Of the second coordinate.
        double threshold = 0;

        double along(const double* place) const { return place[first] + weight * place[second]; }
    };

    struct Node {
        Split split;
        std::size_t above = 0; ///< Zero for a leaf. The node below the threshold is the next one.
        double score = 0;
    };

    void grow(std::span<const Example*> examples, Dice& dice);
    /// By how much it lowers the squared error, having chosen its threshold. Negative where it parts nothing.
    static double tryOut(Split& split, std::span<const Example*> examples, Dice& dice);

    std::vector<Node> nodes_;
    std::vector<std::size_t> roots_;
};

} // namespace clgauge
