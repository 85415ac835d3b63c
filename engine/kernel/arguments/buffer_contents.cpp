#include "kernel/arguments/buffer_contents.h"

#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace clgauge {
namespace {

BufferContents randomContents(std::string_view range, const ElementType& type, const Quantities& quantities) {
    BufferContents contents{.kind = BufferContents::Kind::Random, .high = 1};
    if (range.empty()) {
        // Small enough to serve as an index into any default buffer, or as the count of a loop.
        if (type.kind != ElementType::Kind::Real)
            contents.high = std::min(fits(type, 255) ? 255.0 : 127.0, quantities.at("global") - 1);
        return contents;
    }
    const std::size_t dots = range.find("..");
    if (dots == std::string_view::npos)
        throw InputError("Give the range of random numbers as in random:-1..1.");
    contents.low = evaluateFor(type, range.substr(1, dots - 1), quantities);
    contents.high = evaluateFor(type, range.substr(dots + 2), quantities);
    if (contents.low > contents.high)
        throw InputError("The range of random numbers ends before it starts.");
    return contents;
}

} // namespace

double evaluateFor(const ElementType& type, std::string_view expression, const Quantities& quantities) {
    return (type.kind == ElementType::Kind::Real ? evaluate : evaluateAmount)(expression, quantities);
}

BufferContents parseBufferContents(std::string_view text, const ElementType& type,
                                   const Quantities& quantities) {
    if (text == "@")
        throw InputError("The name of a data file has to follow the @.");
    if (text.starts_with('@'))
        return {.kind = BufferContents::Kind::File, .file = std::string(text.substr(1))};
    const std::string word = lowerCase(text);
    if (word == "ramp")
        return {.kind = BufferContents::Kind::Ramp};
    BufferContents contents;
    if (word == "random" || word.starts_with("random:")) {
        contents = randomContents(text.substr(6), type, quantities);
    } else if (word != "zeros" && word != "zero") {
        try {
            contents.low = evaluateFor(type, text, quantities);
        } catch (const InputError&) {
            if (!text.empty() && isDigit(text.front()))
                throw;
            throw InputError(fmt::format("Unknown contents \"{}\". Use zeros, ramp, random, "
                                         "random:LOW..HIGH, a number, @FILE, same:NAME or null.",
                                         text));
        }
    }
    for (const double number : {contents.low, contents.high}) {
        if (!fits(type, number))
            throw InputError(fmt::format("The type {} cannot hold {}.", toString(type), number));
    }
    return contents;
}

void fillBuffer(std::span<std::uint8_t> bytes, const ElementType& type, const BufferContents& contents,
                std::uint64_t seed) {
    // The standard fixes this engine's numbers, unlike those of its distributions.
    std::mt19937_64 random(seed);
    const bool real = type.kind == ElementType::Kind::Real;
    const double spread = contents.high - contents.low + (real ? 0 : 1);
    std::uint8_t* lane = bytes.data();
    for (std::size_t index = 0, count = bytes.size() / type.laneBytes; index < count; ++index) {
        double number =
            contents.kind == BufferContents::Kind::Ramp ? static_cast<double>(index) : contents.low;
        // A float holds 24 bits, so that its share of the range stays below 1.
        if (contents.kind == BufferContents::Kind::Random && real)
            number += spread * static_cast<double>(random() >> 40U) * 0x1p-24;
        else if (contents.kind == BufferContents::Kind::Random)
            number += std::floor(spread * static_cast<double>(random() >> 11U) * 0x1p-53);
        storeLane(type, number, lane);
        lane += type.laneBytes;
    }
}

} // namespace clgauge
