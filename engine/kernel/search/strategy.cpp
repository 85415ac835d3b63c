#include "kernel/search/strategy.h"

#include "kernel/expressions/expression.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace clgauge {
namespace {

// Sizes act by their ratios. Anything else, such as a type or a switch, has only its place in the list.
std::vector<double> coordinatesOf(const Define& macro) {
    std::vector<double> logarithms;
    std::vector<double> places;
    for (const std::string& value : macro.values) {
        places.push_back(static_cast<double>(places.size()));
        try {
            if (const double number = evaluate(value); number > 0)
                logarithms.push_back(std::log2(number));
        } catch (const InputError&) {
            // It is a word.
        }
    }
    return logarithms.size() == places.size() ? logarithms : places;
}

} // namespace

SearchStrategy::SearchStrategy(const std::vector<Define>& macros, std::vector<std::size_t> valid,
                               std::uint64_t seed)
    : valid_(std::move(valid)), open_(valid_.empty() ? 0 : valid_.back() + 1), dice_(seed) {
    std::size_t stride = 1;
    for (auto macro = macros.rbegin(); macro != macros.rend(); ++macro) {
        if (macro->values.size() > 1) {
            axes_.push_back({stride, coordinatesOf(*macro)});
            stride *= macro->values.size();
        }
    }
    for (const std::size_t combination : valid_)
        open_[combination] = true;
}

bool SearchStrategy::isOpen(std::size_t combination) const {
    return combination < open_.size() && open_[combination];
}

void SearchStrategy::close(std::size_t combination) {
    if (isOpen(combination))
        open_[combination] = false;
}

void SearchStrategy::observe(std::size_t combination, std::optional<double> time) {
    close(combination);
    seen_.push_back({combination, time && *time > 0 ? *time : HUGE_VAL});
}

std::vector<std::size_t> SearchStrategy::drawOpen(std::size_t count) {
    std::size_t drawn = 0;
    while (drawn < std::min(count, valid_.size())) {
        std::swap(valid_[drawn], valid_[drawn + dice_.below(valid_.size() - drawn)]);
        if (isOpen(valid_[drawn])) {
            ++drawn;
        } else {
            valid_[drawn] = valid_.back();
            valid_.pop_back();
        }
    }
    return {valid_.begin(), valid_.begin() + static_cast<std::ptrdiff_t>(drawn)};
}

std::vector<double> SearchStrategy::placeOf(std::size_t combination) const {
    return mapped(axes_, [&](const Axis& axis) {
        return axis.coordinates[combination / axis.stride % axis.coordinates.size()];
    });
}

// Those that differ in one macro, and some that differ in two: a condition often lets one grow only as
// another shrinks.
std::vector<std::size_t> SearchStrategy::openNeighboursOf(std::size_t combination) {
    constexpr std::size_t reach = 4;
    constexpr std::size_t doubleSteps = 64;
    const auto levelIn = [](std::size_t from, const Axis& axis) {
        return from / axis.stride % axis.coordinates.size();
    };
    const auto moved = [&](std::size_t from, const Axis& axis, std::size_t level) {
        return from - levelIn(from, axis) * axis.stride + level * axis.stride;
    };
    const auto anywhere = [&](std::size_t from) {
        const Axis& axis = axes_[dice_.below(axes_.size())];
        return moved(from, axis, dice_.below(axis.coordinates.size()));
    };
    std::vector<std::size_t> neighbours;
    for (const Axis& axis : axes_) {
        const std::size_t own = levelIn(combination, axis);
        for (std::size_t level = own - std::min(own, reach);
             level < std::min(own + reach + 1, axis.coordinates.size()); ++level)
            neighbours.push_back(moved(combination, axis, level));
    }
    for (std::size_t step = 0; step < doubleSteps; ++step)
        neighbours.push_back(anywhere(anywhere(combination)));
    std::erase_if(neighbours, [&](std::size_t neighbour) { return !isOpen(neighbour); });
    return neighbours;
}

// Of a long search only the fastest count, with a sample of the rest, so that a fit takes a bounded time.
Forest SearchStrategy::fit() {
    constexpr std::size_t fastest = 300;
    constexpr std::size_t others = 300;
    std::ranges::stable_sort(seen_, {}, &Observation::time);
    std::vector<Forest::Example> examples;
    for (std::size_t rank = 0; rank < seen_.size();) {
        // By rank, so that neither a failure nor a hundredfold time drowns the few percent that matter.
        const auto equal = std::ranges::lower_bound(seen_, seen_[rank].time, {}, &Observation::time);
        examples.push_back(
            {placeOf(seen_[rank].combination), std::sqrt(static_cast<double>(equal - seen_.begin()))});
        rank += rank < fastest ? 1 : 1 + (seen_.size() - fastest) / (others + 1);
    }
    return {examples, dice_};
}

void SearchStrategy::plan(std::size_t count) {
    constexpr std::size_t fewestForModel = 16;
    constexpr std::size_t leaders = 8;
    constexpr std::size_t strangers = 1000;
    if (seen_.size() < fewestForModel || axes_.empty()) {
        for (const std::size_t combination : drawOpen(count))
            planned_.push_back(combination);
        return;
    }
    const Forest forest = fit();
    const auto byPromise = [&](std::vector<std::size_t> candidates, double daring) {
        std::ranges::sort(candidates);
        candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
        auto rated = mapped(candidates, [&](std::size_t combination) {
            const Forest::Guess guess = forest.at(placeOf(combination));
            return std::pair(guess.score - daring * guess.doubt, combination);
        });
        std::ranges::sort(rated);
        return mapped(rated, [](const auto& one) { return one.second; });
    };
    std::vector<std::size_t> near;
    for (std::size_t rank = 0; rank < leaders; ++rank) {
        for (const std::size_t neighbour : openNeighboursOf(seen_[rank].combination))
            near.push_back(neighbour);
    }
    const std::vector<std::size_t> pool = drawOpen(std::max(strangers, 2 * count));
    const std::vector<std::vector<std::size_t>> sources{
        byPromise(near, 1), byPromise(pool, 1), byPromise(openNeighboursOf(seen_.front().combination), 1),
        byPromise(pool, 3)};
    std::vector<bool> taken(open_.size());
    for (std::size_t rank = 0; planned_.size() < count && rank < std::max(pool.size(), near.size()); ++rank) {
        for (const std::vector<std::size_t>& source : sources) {
            if (rank < source.size() && !taken[source[rank]]) {
                taken[source[rank]] = true;
                planned_.push_back(source[rank]);
            }
        }
    }
}

std::vector<std::size_t> SearchStrategy::propose(std::size_t count) {
    std::vector<std::size_t> proposed;
    while (proposed.size() < count) {
        // The more is known, the less a few more times change, so fits grow rarer.
        if (planned_.empty())
            plan(std::max(count - proposed.size(), seen_.size() / 16));
        if (planned_.empty())
            break;
        if (isOpen(planned_.front()))
            proposed.push_back(planned_.front());
        close(planned_.front());
        planned_.pop_front();
    }
    return proposed;
}

} // namespace clgauge
