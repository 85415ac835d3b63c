#include "kernel/size_guesses.h"

#include "kernel/source_text.h"
#include "model/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace clgauge {
namespace {

struct NamingHabit {
    std::string_view words;
    SizeGuesses::Role role;
    double usual = 1;
};

// The first that matches counts: "filterWidth" is no image's width, and "numRows" no count of elements.
constexpr auto namingHabits = std::to_array<NamingHabit>({
    {"radius halo half pad padding border", SizeGuesses::Role::Fixed, 1},
    {"filter mask kernel window ksize", SizeGuesses::Role::Fixed, 3},
    {"offset start first base begin shift", SizeGuesses::Role::Fixed, 0},
    {"bins", SizeGuesses::Role::Fixed, 256},
    {"iterations iteration iters iter steps rounds repeats loops reps", SizeGuesses::Role::Fixed, 16},
    {"channels", SizeGuesses::Role::Channels},
    {"stride pitch ld lda ldb ldc", SizeGuesses::Role::Stride},
    {"width w cols columns nx xsize sizex dimx x", SizeGuesses::Role::Width},
    {"height h rows ny ysize sizey dimy y", SizeGuesses::Role::Height},
    {"depth nz zsize sizez dimz z", SizeGuesses::Role::Depth},
    {"count len length num total elements items pixels", SizeGuesses::Role::Count},
    {"n m k size dim side ni nj nk", SizeGuesses::Role::Side},
});

// The names that the kernel compares with an id, as in "x = get_global_id(0); if (x >= width)".
std::map<std::string, std::size_t, std::less<>> boundsIn(const KernelSetup& setup) {
    const std::string code = withoutComments(setup.source);
    const std::vector<std::string_view> tokens = tokensOf(code);
    const auto token = [&](std::size_t at) { return at < tokens.size() ? tokens[at] : std::string_view(); };
    std::map<std::string_view, std::size_t> ids;
    std::map<std::string, std::size_t, std::less<>> bounds;
    std::size_t at = 0;
    while (at < tokens.size() && (token(at) != setup.kernel || token(at + 1) != "("))
        ++at;
    for (std::string_view assigned; at < tokens.size() && !tokens[at].ends_with("kernel"); ++at) {
        if (token(at + 1) == "=")
            assigned = tokens[at];
        std::optional<std::size_t> axis;
        if (tokens[at] == "get_global_id") {
            axis = parseCount(token(at + 2));
            at += 3;
            if (axis && (token(at + 1) == ";" || token(at + 1) == ","))
                ids.emplace(assigned, *axis);
        } else if (const auto id = ids.find(tokens[at]); id != ids.end()) {
            axis = id->second;
        }
        const std::size_t bound = token(at + 1) == "<" ? at + 2 : token(at + 1) == ">" ? at + 3 : 0;
        // With "i < width * height", neither is the range's extent.
        if (axis && bound > 0 && token(bound + 1) != "*" && token(bound + 1) != "/")
            bounds.emplace(token(bound), *axis);
    }
    return bounds;
}

} // namespace

bool nameHasWord(std::string_view name, std::string_view words) {
    std::string spaced = " ";
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (at > 0 && name[at - 1] >= 'a' && name[at] < 'a')
            spaced += ' ';
        spaced += name[at] == '_' ? ' ' : name[at];
    }
    spaced = lowerCase(spaced) + ' ';
    const std::vector<std::string_view> wanted = split(words, ' ');
    // A long word may end another, as in "nrows".
    return std::any_of(wanted.begin(), wanted.end(), [&](std::string_view word) {
        return spaced.find((word.size() < 4 ? " " : "") + std::string(word) + ' ') != std::string::npos;
    });
}

SizeGuesses::SizeGuesses(const KernelSetup& setup, std::vector<std::size_t> global,
                         const std::vector<std::string>& integers)
    : global_(std::move(global)) {
    const auto bounds = boundsIn(setup);
    for (const std::string& name : integers) {
        Integer& added = integers_.emplace_back(Integer{name});
        const auto habit = std::find_if(namingHabits.begin(), namingHabits.end(),
                                        [&](const NamingHabit& one) { return nameHasWord(name, one.words); });
        if (habit != namingHabits.end())
            added = {name, habit->role, habit->usual};
        const bool alwaysSmall = habit != namingHabits.end() && habit->role == Role::Fixed;
        if (const auto bound = bounds.find(name); bound != bounds.end() && !alwaysSmall)
            added.axis = bound->second;
        if (added.axis && added.role == Role::Fixed)
            added.role = Role::Side;
    }
    // Beside a width and a height, "n" counts all elements.
    for (Integer& parameter : integers_) {
        if (parameter.role == Role::Side && !parameter.axis && has(Role::Width) && has(Role::Height))
            parameter.role = Role::Count;
    }
}

const SizeGuesses::Integer& SizeGuesses::integer(std::string_view name) const {
    return *std::find_if(integers_.begin(), integers_.end(), [&](auto& one) { return one.name == name; });
}

bool SizeGuesses::has(Role role) const {
    return std::any_of(integers_.begin(), integers_.end(), [&](auto& one) { return one.role == role; });
}

bool SizeGuesses::anyBounded() const {
    return std::any_of(integers_.begin(), integers_.end(),
                       [](auto& one) { return one.axis && one.role != Role::Count; });
}

double SizeGuesses::extent(std::size_t axis) const {
    return axis < global_.size() ? static_cast<double>(global_[axis]) : 1;
}

double SizeGuesses::largest(Role role, const Quantities& known, double otherwise) const {
    double most = 0;
    for (const Integer& parameter : integers_) {
        if (const auto value = known.find(parameter.name); parameter.role == role && value != known.end())
            most = std::max(most, value->second);
    }
    return most > 0 ? most : otherwise;
}

bool SizeGuesses::dependent(std::string_view name) const {
    return integer(name).role == Role::Stride;
}

double SizeGuesses::inOneDimension(const Integer& parameter) const {
    const double items = extent(0);
    // A work-item for each row leaves this one to be the length of a row.
    if (anyBounded())
        return std::clamp(std::floor(0x1p24 / items), 1.0, std::min(items, 256.0));
    if (parameter.role == Role::Side)
        return lowerCase(parameter.name) == "k" ? 1 : items;
    double height = std::floor(std::sqrt(items));
    while (std::fmod(items, height) != 0)
        --height;
    return parameter.role == Role::Height ? height : items / height;
}

double SizeGuesses::valueOf(std::string_view name, const Quantities& known) const {
    const Integer& parameter = integer(name);
    if (parameter.axis)
        return extent(*parameter.axis);
    const bool line = global_.size() == 1;
    switch (parameter.role) {
    case Role::Fixed:
    case Role::Channels:
        return parameter.usual;
    case Role::Stride:
        return largest(Role::Width, known, line ? 1 : largest(Role::Side, known, extent(0)));
    case Role::Count:
        return static_cast<double>(itemsIn(global_));
    case Role::Depth:
        return extent(2);
    case Role::Width:
    case Role::Height:
    case Role::Side:
        break;
    }
    if (line)
        return inOneDimension(parameter);
    return extent(parameter.role == Role::Height || lowerCase(parameter.name) == "m" ? 1 : 0);
}

double SizeGuesses::bufferLength(const Quantities& known) const {
    const bool line = global_.size() == 1;
    const auto items = static_cast<double>(itemsIn(global_));
    const double width = largest(Role::Width, known, line ? 1 : extent(0));
    const double height = largest(Role::Height, known, line && !has(Role::Width) ? items : extent(1));
    double length = std::max(
        {items, largest(Role::Count, known, 0), largest(Role::Side, known, 0),
         std::max(width, largest(Role::Stride, known, 0)) * height * largest(Role::Depth, known, extent(2))});
    if (!line && has(Role::Side)) {
        // Whichever sides a matrix has, a square on the longest holds it.
        const double side =
            std::max({largest(Role::Side, known, 0), largest(Role::Stride, known, 0), width, height});
        // A side as long as the whole range is a count.
        if (side < items || extent(1) == 1)
            length = std::max(length, side * side * extent(2));
    }
    for (const Integer& parameter : integers_) {
        const auto value = known.find(parameter.name);
        const bool isExtent =
            parameter.role == Role::Width || parameter.role == Role::Height || parameter.role == Role::Side;
        if (line && anyBounded() && !parameter.axis && isExtent && value != known.end())
            length = std::max(length, items * value->second);
    }
    return length * largest(Role::Channels, known, 1);
}

} // namespace clgauge
