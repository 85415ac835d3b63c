#include "kernel/arguments/size_guesses.h"

#include "kernel/code/code_walk.h"
#include "kernel/code/kernel_code.h"
#include "kernel/setup/combinations.h"
#include "kernel/setup/extents.h"
#include "kernel/setup/setup_sizes.h"
#include "model/plan.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace clgauge {
namespace {

constexpr std::string_view namesOfCounts = "nelem nelems nelements numelem numelems numelements elementcount "
                                           "totalelements numitems nitems itemcount numworkitems globalsize";
// Either kind could count anything, so it needs a comparison with an id. The second may be that of a part.
constexpr std::string_view namesOfWholes = "n width height depth rows cols w h nx ny nz";
constexpr std::string_view namesOfAmounts = "num size count len length total numel arraysize";
constexpr auto namesOfExtents =
    std::to_array<std::string_view>({"width imagewidth imgwidth nx sizex xsize dimx size.x dims.x dim.x",
                                     "height imageheight imgheight ny sizey ysize dimy size.y dims.y dim.y",
                                     "nz sizez zsize dimz size.z dims.z dim.z"});

// "width" of the field "p.width", but all of the lane "size.x".
std::string_view ownNameOf(std::string_view name) {
    const std::size_t dot = name.size() > 2 ? name.rfind('.', name.size() - 3) : std::string_view::npos;
    const std::string_view own = name.substr(dot + 1);
    return own.ends_with(".n") || own.ends_with(".h") ? own.substr(own.size() - 1) : own;
}

bool isCalledOneOf(std::string_view name, std::string_view names) {
    return nameIsOneOf(ownNameOf(name), names);
}

// What the source shows of its integers with one combination of macros.
class SourceEvidence {
public:
    SourceEvidence(const KernelCode& code, const WalkStart& start, std::vector<std::string> integers)
        : integers_(std::move(integers)), global_(start.global), offset_(start.offset),
          walk_(walkThrough(code, start)) {}

    std::optional<SizeGuess> guess(const std::string& name) const {
        const std::vector<SizeGuess> found = shownFor(name);
        if (found.empty())
            return byName(name);
        const bool agreed = std::ranges::count(found, found[0].value, &SizeGuess::value) == std::ssize(found);
        return agreed ? std::optional(found[0]) : std::nullopt;
    }

private:
    std::vector<SizeGuess> shownFor(const std::string& name) const {
        std::vector<SizeGuess> bounds = boundsOf(name);
        return bounds.empty() ? pitchesOf(name) : std::move(bounds);
    }

    bool compares(const std::string& name) const {
        return std::ranges::any_of(
            walk_.tests, [&](const CodeTest& test) { return test.difference.unknowns().contains(name); });
    }

    // The range is then only a part of the data, whose size it does not show.
    bool hasOffset() const { return offset_ != std::array<double, 3>{}; }

    double extent(std::size_t axis) const { return static_cast<double>(global_[axis]); }

    // The value with which "difference < 0" holds for all the work-items, bar a border, and for no further
    // one.
    std::optional<SizeGuess> boundIn(const Polynomial& difference, const std::string& name) const {
        constexpr double widestBorder = 16;
        const double own = -difference.coefficientOf({{name, 1}});
        const double border = difference.coefficientOf({});
        const Polynomial ids = difference + Polynomial::unknown(name) * own - border;
        Polynomial flat;
        double items = 1;
        for (std::size_t axis = 0; axis < global_.size() && own != 0; ++axis) {
            const Polynomial id = Polynomial::unknown(idUnknown(axis));
            const double scale = ids.coefficientOf({{idUnknown(axis), 1}});
            if (scale / own > 0 && ids == id * scale) {
                // The kernel may take the offset off again.
                const double first = border / scale > offset_[axis] / 2 ? offset_[axis] : 0;
                if (std::abs(border / scale - first) <= widestBorder)
                    return SizeGuess{std::ceil((first + extent(axis)) * scale / own),
                                     SizeGuess::Meaning::Extent, axis};
            }
            flat = flat + id * items;
            items *= extent(axis);
        }
        if (own != 0 && !hasOffset() && ids == flat * own && std::abs(border / own) <= widestBorder)
            return SizeGuess{items, SizeGuess::Meaning::Count};
        return std::nullopt;
    }

    // Otherwise it may pick a few work-items for a side job, as "if (i < bins) histogram[i] = 0" does.
    bool guardsAllWork(const std::string& name, const SizeGuess& bound) const {
        return std::ranges::all_of(walk_.accesses, [&](const CodeAccess& access) {
            const std::set<std::string> unknowns = access.place.number.value_or(0).unknowns();
            return access.guardedBy.contains(name) || !unknowns.contains(idUnknown(bound.axis)) ||
                   unknowns.contains("#local" + std::to_string(bound.axis));
        });
    }

    std::vector<SizeGuess> boundsOf(const std::string& name) const {
        const bool whole = isCalledOneOf(name, namesOfWholes) || isCalledOneOf(name, namesOfCounts);
        const bool amount = whole || isCalledOneOf(name, namesOfAmounts);
        std::vector<SizeGuess> bounds;
        for (const CodeTest& test : walk_.tests) {
            const std::optional<SizeGuess> bound = boundIn(test.difference, name);
            const bool upper = test.difference.coefficientOf({{name, 1}}) < 0;
            const bool ends = test.use == CodeTest::Use::Choice ? amount : upper;
            if (bound && ends && (whole || guardsAllWork(name, *bound)))
                bounds.push_back(*bound);
        }
        return bounds;
    }

    // From an index such as "y * name + x", to which at most an offset is added.
    std::vector<SizeGuess> pitchesOf(const std::string& name) const {
        std::vector<SizeGuess> pitches;
        for (const CodeAccess& access : walk_.accesses) {
            Polynomial index = access.place.number.value_or(0);
            for (const std::string& other : index.unknowns()) {
                if (isOffset(other))
                    index = index - Polynomial::unknown(other) * index.coefficientOf({{other, 1}});
            }
            for (std::size_t along = 0; along < global_.size() && index.terms().size() == 2; ++along) {
                for (std::size_t across = 0; across < global_.size(); ++across) {
                    const double element = index.coefficientOf({{idUnknown(along), 1}});
                    const double row = index.coefficientOf({{idUnknown(across), 1}, {name, 1}});
                    // With a factor, it might be of the rows that a work-item takes, or of a pixel's parts.
                    if (along != across && element > 0 && row == 1)
                        pitches.push_back(
                            {std::ceil(extent(along) * element), SizeGuess::Meaning::Pitch, along});
                }
            }
        }
        return pitches;
    }

    // A bare "offset" is also what a scan or a reduction calls its stride.
    bool isOffset(const std::string& name) const {
        const std::vector<std::string> words = wordsOfName(ownNameOf(name));
        return words.size() == 2 && nameHasWord(name, "offset ofs") && !compares(name) &&
               !nameHasWord(name, "step stride pass level scan");
    }

    // A loop's limit, or a comparison with ids that is not understood, shows that the name may mislead.
    bool contradicts(const std::string& name) const {
        return std::ranges::any_of(walk_.tests, [&](const CodeTest& test) {
            const std::set<std::string> unknowns = test.difference.unknowns();
            const bool perGroup =
                std::ranges::any_of(unknowns, [](auto& one) { return one.starts_with("#local"); });
            const std::optional<SizeGuess> bound = boundIn(test.difference, name);
            return unknowns.contains(name) && (test.use == CodeTest::Use::Loop || perGroup ||
                                               (bound && bound->value != extent(bound->axis)));
        });
    }

    std::optional<SizeGuess> byName(const std::string& name) const {
        if (isOffset(name))
            return SizeGuess{0};
        if (isCalledOneOf(name, "seed rngseed randomseed") && !compares(name))
            return SizeGuess{1};
        if (hasOffset() || contradicts(name) || !takesOneElementEach())
            return std::nullopt;
        if (isCalledOneOf(name, namesOfCounts) && !compares(name))
            return SizeGuess{static_cast<double>(itemsIn(global_)), SizeGuess::Meaning::Count};
        for (std::size_t axis = 0; axis < global_.size() && global_.size() > 1; ++axis) {
            if (isCalledOneOf(name, namesOfExtents[axis]) && axesAreAsNamed())
                return SizeGuess{extent(axis), SizeGuess::Meaning::Extent, axis};
        }
        return std::nullopt;
    }

    // A kernel may well run its width along y.
    bool axesAreAsNamed() const {
        for (const std::string& name : integers_) {
            const std::vector<SizeGuess> found = shownFor(name);
            for (std::size_t axis = 0; axis < namesOfExtents.size(); ++axis) {
                const auto elsewhere = [&](const SizeGuess& shown) { return shown.axis != axis; };
                if (isCalledOneOf(name, namesOfExtents[axis]) && std::ranges::any_of(found, elsewhere))
                    return false;
            }
        }
        return true;
    }

    // As far as can be seen. Otherwise no size of the data is the size of the range.
    bool takesOneElementEach() const {
        return std::ranges::all_of(walk_.accesses, [&](const CodeAccess& access) {
            const double step = access.place.number.value_or(0).coefficientOf({{idUnknown(0), 1}});
            return step == 0 || std::abs(step) == 1;
        });
    }

    std::vector<std::string> integers_;
    std::vector<std::size_t> global_;
    std::array<double, 3> offset_;
    CodeWalk walk_;
};

} // namespace

SizeGuesses guessSizes(const KernelSetup& setup, const KernelLimits& kernel,
                       const std::vector<std::string>& integers, const std::vector<std::string>& buffers) {
    WalkStart start;
    for (const std::string& name : integers)
        start.parameters[name] = {Polynomial::unknown(name)};
    for (const std::string& name : buffers)
        start.parameters[name] = {.number = 0, .buffer = name};
    // Swept macros must not change the guess, and they may change the size that is required.
    const std::size_t combinations = combinationCount(setup);
    if (combinations == 1)
        start.local = kernel.requiredSize;

    SizeGuesses guesses;
    std::set<std::string> unknown;
    for (const std::size_t combination :
         std::set<std::size_t>{firstCombination(setup), lastCombination(setup)}) {
        start.global = globalSizeOf(setup, combination);
        const std::vector<std::size_t> offset = globalOffsetOf(setup, combination);
        for (std::size_t axis = 0; axis < start.ids.size(); ++axis) {
            start.offset[axis] = axis < offset.size() ? static_cast<double>(offset[axis]) : 0;
            start.ids[axis] = Polynomial::unknown(idUnknown(axis)) + start.offset[axis];
        }
        const SourceEvidence evidence(kernelCodeOf(setup, kernel.name, combination), start, integers);
        for (const std::string& name : integers) {
            if (const std::optional<SizeGuess> guess = evidence.guess(name); !guess)
                unknown.insert(name);
            else if (!guesses.contains(name) || guess->value > guesses[name].value)
                guesses[name] = *guess;
        }
    }
    std::erase_if(guesses, [&](const auto& guess) { return unknown.contains(guess.first); });
    return guesses;
}

std::optional<double> guessedValue(const SizeGuesses& guesses, std::string_view name,
                                   const Quantities& known) {
    const auto found = guesses.find(name);
    if (found == guesses.end())
        return std::nullopt;
    const SizeGuess& guess = found->second;
    for (const auto& [other, width] : guesses) {
        if (guess.meaning == SizeGuess::Meaning::Pitch && width.meaning == SizeGuess::Meaning::Extent &&
            width.axis == guess.axis && known.contains(other))
            return std::ceil(guess.value * known.at(other) / width.value);
    }
    return guess.value;
}

} // namespace clgauge
