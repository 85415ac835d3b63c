#include "kernel/arguments/buffer_lengths.h"

#include "kernel/code/kernel_code.h"
#include "kernel/setup/combinations.h"
#include "kernel/setup/extents.h"
#include "kernel/setup/setup_sizes.h"
#include "model/plan.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace clgauge {
namespace {

// Along each axis, as the integers that end the work have it.
std::array<double, 3> extentsOfData(const std::vector<std::size_t>& global, const SizeGuesses& guesses,
                                    const Quantities& integers, double& count) {
    std::array<double, 3> extents{1, 1, 1};
    std::copy(global.begin(), global.end(), extents.begin());
    for (const auto& [name, value] : integers) {
        const auto guess = guesses.find(name);
        const auto meaning = guess == guesses.end() ? SizeGuess::Meaning::Neutral : guess->second.meaning;
        if (meaning == SizeGuess::Meaning::Count)
            count = std::max(count, value);
        else if (meaning != SizeGuess::Meaning::Neutral)
            extents[guess->second.axis] = std::max(extents[guess->second.axis], value);
        else if (global.size() > 1 && nameHasWord(name, "stride pitch"))
            extents[0] = std::max(extents[0], value);
        else if (global.size() == 2 && nameIsOneOf(name, "nz sizez zsize dimz depth layers"))
            extents[2] = std::max(extents[2], value);
    }
    return extents;
}

// Room for a matrix with the largest integer of unknown meaning for one side, and the largest other for the
// second, unless they are too large to be sides.
double ampleLength(const SizeGuesses& guesses, const Quantities& integers, bool line) {
    constexpr double most = 0x1p26;
    double ample = 1;
    for (const auto& [name, side] : integers) {
        if (guesses.contains(name) || side > most || nameHasWord(name, line ? "seed" : "seed stride pitch"))
            continue;
        double second = line || integers.size() > 1 ? 1 : side;
        for (const auto& [other, value] : integers)
            second = other == name || nameHasWord(other, "seed") ? second : std::max(second, value);
        ample = std::max(ample, side * second <= most ? side * second : side);
    }
    return ample;
}

} // namespace

BufferLengths::BufferLengths(const KernelSetup& setup, const KernelLimits& kernel, const SizeGuesses& guesses,
                             const Quantities& integers, const std::vector<std::string>& buffers) {
    const std::vector<std::size_t> offset = globalOffsetOf(setup, firstCombination(setup));
    std::vector<std::size_t> largest = largestGlobalSize(setup);
    for (std::size_t axis = 0; axis < largest.size(); ++axis) {
        largest[axis] += offset[axis];
        items_ *= static_cast<double>(largest[axis]);
    }
    extents_ = extentsOfData(largest, guesses, integers, described_);
    described_ = std::max(described_, extents_[0] * extents_[1] * extents_[2]);
    ample_ = ampleLength(guesses, integers, largest.size() == 1);

    WalkStart start{.global = globalSizeOf(setup, firstCombination(setup))};
    if (combinationCount(setup) == 1)
        start.local = kernel.requiredSize;
    std::vector<double> ends;
    for (std::size_t axis = 0; axis < offset.size(); ++axis) {
        start.offset[axis] = static_cast<double>(offset[axis]);
        ends.push_back(static_cast<double>(start.global[axis] + offset[axis]));
    }
    working_ = items_;
    for (const auto& [name, value] : integers) {
        const auto guess = guesses.find(name);
        const bool guessed = guess != guesses.end();
        start.parameters[name] = {.number = value, .stated = !guessed || guess->second.value != value};
        if (guessed && guess->second.meaning == SizeGuess::Meaning::Extent) {
            const std::size_t axis = guess->second.axis;
            ends[axis] = std::min(
                ends[axis], std::ceil(static_cast<double>(largest[axis]) * value / guess->second.value));
        }
        // A range is often rounded up past the count.
        if (2 * value > items_)
            working_ = std::min(working_, value);
    }
    double within = 1;
    for (const double end : ends)
        within *= std::max(end, 0.0);
    working_ = std::min(working_, within);
    for (const std::string& name : buffers) {
        start.parameters[name] = {.number = 0, .buffer = name};
        reaches_[name] = {};
    }

    // The last work-items that work, with or without a border, and the first.
    const KernelCode code = kernelCodeOf(setup, kernel.name, firstCombination(setup));
    for (const auto& [alongX, alongOthers] :
         {std::pair(1.0, 1.0), {1, 2}, {2, 2}, {3, 3}, {9, 9}, {HUGE_VAL, HUGE_VAL}}) {
        for (std::size_t axis = 0; axis < ends.size(); ++axis)
            start.ids[axis] = std::max(ends[axis] - (axis == 0 ? alongX : alongOthers), start.offset[axis]);
        for (const bool lastTurns : {false, true}) {
            start.lastTurns = lastTurns;
            follow(walkThrough(code, start));
        }
    }

    // The last work-item once more, with the guessed integers taken at their word.
    for (std::size_t axis = 0; axis < ends.size(); ++axis)
        start.ids[axis] = std::max(ends[axis] - 1, start.offset[axis]);
    for (const auto& integer : integers)
        start.parameters[integer.first].stated = true;
    followPlanes(walkThrough(code, start));
}

// As in a[i + 4 * n]. An index that is off by an element or a row stays below twice the range.
void BufferLengths::followPlanes(const CodeWalk& walk) {
    constexpr double most = 0x1p26;
    for (const CodeAccess& access : walk.accesses) {
        const CodeValue& place = access.place;
        const double length = std::floor(place.number.value_or(0).constant().value_or(0)) + 1;
        Reach& reach = reaches_.at(place.buffer);
        if (place.stated && length >= 2 * items_ && length <= most)
            reach.stated = std::max(reach.stated, length);
    }
}

void BufferLengths::follow(const CodeWalk& walk) {
    std::map<std::string, double> least;
    for (const CodeAccess& access : walk.accesses) {
        const CodeValue& place = access.place;
        Reach& reach = reaches_.at(place.buffer);
        const std::optional<double> index = place.number ? place.number->constant() : std::nullopt;
        reach.seen = true;
        reach.partly = reach.partly || !index || !access.complete;
        reach.handedOn = reach.handedOn || place.number.value_or(0).unknowns().contains(callUnknown);
        if (!index)
            continue;
        const double length = std::floor(*index) + 1;
        if (access.certain)
            reach.certain = std::max(reach.certain, length);
        if (place.stated)
            reach.stated = std::max(reach.stated, length);
        double& shortest = least.try_emplace(place.buffer, length).first->second;
        shortest = std::min(shortest, length);
    }
    for (const auto& [buffer, length] : least)
        reaches_[buffer].possible = std::max(reaches_[buffer].possible, length);
}

double BufferLengths::needed(const std::string& buffer, ParameterKind kind) const {
    const Reach& reach = reaches_.at(buffer);
    const double shown = reach.certain > 0 ? reach.certain : reach.possible;
    // Constant memory is for small tables.
    return (reach.handedOn || !reach.seen) && kind == ParameterKind::Global ? std::max(shown, working_)
                                                                            : shown;
}

double BufferLengths::usual(const std::string& buffer) const {
    const Reach& reach = reaches_.at(buffer);
    const bool unclear = reach.partly || !reach.seen;
    const bool beyondRange = std::max(reach.certain, reach.possible) > items_;
    return std::max({items_, reach.stated, unclear || beyondRange ? described_ : 0, unclear ? ample_ : 0});
}

} // namespace clgauge
