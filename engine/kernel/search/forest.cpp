#include "kernel/search/forest.h"

#include "text/lists.h"

#include <algorithm>
#include <cmath>

namespace clgauge {

Forest::Forest(const std::vector<Example>& examples, Dice& dice) {
    constexpr std::size_t trees = 16;
    std::vector<const Example*> all = mapped(examples, [](const Example& example) { return &example; });
    for (std::size_t tree = 0; tree < trees; ++tree) {
        roots_.push_back(nodes_.size());
        grow(all, dice);
    }
}

double Forest::tryOut(Split& split, std::span<const Example*> examples, Dice& dice) {
    const auto someValue = [&] { return split.along(examples[dice.below(examples.size())]->place.data()); };
    const double one = someValue();
    double other = someValue();
    for (int tries = 0; other == one && tries < 4; ++tries)
        other = someValue();
    if (other == one)
        return -1;
    split.threshold = std::lerp(one, other, 0.01 + 0.98 * dice.share());
    double counts[2] = {};
    double sums[2] = {};
    for (const Example* example : examples) {
        const int side = split.along(example->place.data()) > split.threshold ? 1 : 0;
        counts[side] += 1;
        sums[side] += example->score;
    }
    if (counts[0] == 0 || counts[1] == 0)
        return -1;
    const double gap = sums[0] / counts[0] - sums[1] / counts[1];
    return gap * gap * counts[0] * counts[1] / (counts[0] + counts[1]);
}

void Forest::grow(std::span<const Example*> examples, Dice& dice) {
    const std::size_t own = nodes_.size();
    Node node;
    for (const Example* example : examples)
        node.score += example->score / static_cast<double>(examples.size());
    const std::size_t axes = examples.front()->place.size();
    double best = -1;
    for (std::size_t tries = 0; examples.size() > 2 && tries < std::min<std::size_t>(axes + 2, 16); ++tries) {
        Split split{.first = dice.below(axes), .second = dice.below(axes)};
        if (dice.below(2) == 0 && split.first != split.second)
            split.weight = dice.below(2) == 0 ? 1 : -1;
        if (const double gain = tryOut(split, examples, dice); gain > best) {
            best = gain;
            node.split = split;
        }
    }
    nodes_.push_back(node);
    if (best < 0)
        return;
    const auto above = std::stable_partition(examples.begin(), examples.end(), [&](const Example* example) {
        return node.split.along(example->place.data()) <= node.split.threshold;
    });
    grow({examples.begin(), above}, dice);
    nodes_[own].above = nodes_.size();
    grow({above, examples.end()}, dice);
}

Forest::Guess Forest::at(const std::vector<double>& place) const {
    const Node* const nodes = nodes_.data();
    const double* const coordinates = place.data();
    double sum = 0;
    double squares = 0;
    for (const std::size_t root : roots_) {
        const Node* node = nodes + root;
        while (node->above != 0)
            node = node->split.along(coordinates) > node->split.threshold ? nodes + node->above : node + 1;
        sum += node->score;
        squares += node->score * node->score;
    }
    const auto count = static_cast<double>(roots_.size());
    const double mean = sum / count;
    return {mean, std::sqrt(std::max(squares / count - mean * mean, 0.0))};
}

} // namespace clgauge
