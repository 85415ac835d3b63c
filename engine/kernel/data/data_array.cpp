#include "kernel/data/data_array.h"

#include "kernel/setup/setup_paths.h"
#include "model/local_size.h"
#include "text/figures.h"
#include "text/input_error.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace clgauge {
namespace {

ElementType laneOf(ElementType type) {
    type.lanes = 1;
    return type;
}

ElementType laneOf(const DataArray& data) {
    return parseElementType(data.layout.lane).value();
}

// A vector of three takes the room of four, which rows of four have already.
std::size_t numbersPerElement(const ElementType& type, const DataArray& data) {
    return data.layout.rowLength == type.storedLanes() ? type.storedLanes() : type.lanes;
}

[[noreturn]] void refuseData(const BoundArgument& argument, const std::string& words) {
    throw InputError(fmt::format("The file {} for {} {}", sourceNameOf({.file = argument.contents.file}),
                                 argument.parameter.name, words));
}

void checkKindOfData(const BoundArgument& argument, const DataArray& data) {
    const ElementType wanted = laneOf(argument.type);
    const bool real = wanted.kind == ElementType::Kind::Real;
    if (argument.ofStructs && (data.layout.form != DataLayout::Form::Raw || !data.notNumbers.empty()))
        refuseData(argument,
                   fmt::format("is no raw copy of structs. Give each field its own file, as in {}=@FILE, "
                               "or name a built-in type to stand for the struct.",
                               argument.members.front().parameter.name));
    if (!data.notNumbers.empty() && wanted.laneBytes > 1)
        refuseData(argument, fmt::format("is text, but {}. If its bytes are meant as they are, give it the "
                                         "ending .bin.",
                                         data.notNumbers));
    if (!data.ambiguousLine.empty() && real && argument.type.lanes == 1)
        refuseData(argument, fmt::format("has lines such as \"{}\", which may be one number or two. Write "
                                         "decimals with a point, or part the numbers by spaces.",
                                         data.ambiguousLine));
    if (data.layout.form != DataLayout::Form::Typed)
        return;
    if (const ElementType held = laneOf(data);
        held.laneBytes != wanted.laneBytes || (held.kind == ElementType::Kind::Real) != real)
        refuseData(argument,
                   fmt::format("holds {}s of {}, but {} takes {}s of {}. Save the array as {}{}{}.",
                               toString(held), formatCount(held.laneBytes, "byte"), argument.parameter.name,
                               toString(wanted), formatCount(wanted.laneBytes, "byte"),
                               real                                       ? "float"
                               : wanted.kind == ElementType::Kind::Signed ? "int"
                                                                          : "uint",
                               8 * wanted.laneBytes,
                               argument.image
                                   ? fmt::format(", or state the image's pixels, as in {}={}4:@FILE",
                                                 argument.parameter.name, toString(held))
                                   : ""));
}

// Not through a double, which would round a 64-bit key.
bool copyLongInteger(const ElementType& from, const std::uint8_t* source, const ElementType& to,
                     std::uint8_t* target) {
    if (from.kind == ElementType::Kind::Real || to.kind == ElementType::Kind::Real || to.laneBytes != 8 ||
        (from.kind != to.kind && source[7] >= 0x80))
        return false;
    std::memcpy(target, source, 8);
    return true;
}

} // namespace

std::size_t bytesFor(const BoundArgument& argument, const DataArray& data) {
    checkKindOfData(argument, data);
    const bool raw = data.layout.form == DataLayout::Form::Raw;
    const std::size_t held = raw ? data.bytes.size() : data.bytes.size() / laneOf(data).laneBytes;
    const std::size_t each = raw ? argument.elementBytes() : numbersPerElement(argument.type, data);
    const std::string_view unit = raw ? "byte" : "number";
    const std::string type = argument.ofStructs ? "struct" : toString(argument.type);
    // Rows would be skewed, or a value would be cut short.
    if (argument.image && held != argument.count * each)
        refuseData(argument,
                   fmt::format("has {}, but an image of {} pixels in {} takes {}. State its format and "
                               "its size, as in {}=FORMAT[{}]:@FILE.",
                               formatCount(held, unit), toString(argument.image->extents),
                               toString(argument.image->format), argument.count * each,
                               argument.parameter.name, toString(argument.image->extents)));
    if (!argument.isBuffer() && argument.count > 0 && held != argument.count * each)
        refuseData(argument,
                   fmt::format("has {}, but it takes {}.", formatCount(held, unit), argument.count * each));
    if (argument.count == 0 && held % each != 0)
        refuseData(argument, fmt::format("has {}, which is no whole number of {}s of {}.",
                                         formatCount(held, unit), type, formatCount(each, unit)));
    if (held < argument.count * each)
        refuseData(argument, fmt::format("has {} {}s, but {}[{}] takes {}.", held, unit, type, argument.count,
                                         argument.count * each));
    if (argument.count == 0 && held < argument.reach * each)
        refuseData(argument,
                   fmt::format("has {0} {1}s, which is {2}[{3}], but the launch needs {2}[{4}], which is {5} "
                               "{1}s. Give more data or a smaller launch. If the kernel uses no more than "
                               "the file has, state that length: {6}=[{3}]:@FILE.",
                               held, unit, type, held / each, argument.reach, argument.reach * each,
                               argument.parameter.name));
    return (argument.count > 0 ? argument.count : held / each) * argument.elementBytes();
}

void fillFromData(std::span<std::uint8_t> buffer, const BoundArgument& argument, const DataArray& data) {
    if (data.layout.form == DataLayout::Form::Raw) {
        std::copy_n(data.bytes.begin(), buffer.size(), buffer.begin());
        return;
    }
    const ElementType from = laneOf(data);
    const ElementType to = laneOf(argument.type);
    const std::size_t each = numbersPerElement(argument.type, data);
    const std::size_t elementBytes = argument.type.bytes();
    for (std::size_t index = 0; index < buffer.size() / elementBytes * each; ++index) {
        const std::uint8_t* source = &data.bytes[index * from.laneBytes];
        std::uint8_t* target = &buffer[index / each * elementBytes + index % each * to.laneBytes];
        if (from == to) {
            std::memcpy(target, source, to.laneBytes);
        } else if (!copyLongInteger(from, source, to, target)) {
            const double number = loadLane(from, source);
            if (!fits(to, number) && (std::isfinite(number) || to.kind != ElementType::Kind::Real))
                refuseData(argument, fmt::format("has {} as its number {}, which the type {} cannot hold.",
                                                 formatLane(from, source), index + 1, toString(to)));
            storeLane(to, number, target);
        }
    }
}

} // namespace clgauge
