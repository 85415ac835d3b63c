#include "kernel/data/npy_array.h"

#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace clgauge {
namespace {

constexpr std::string_view npyMagic = "\x93NUMPY";

[[noreturn]] void refuseNpyHeader() {
    throw InputError("its .npy header is damaged");
}

// The header is a Python dictionary. This is all that follows the key's colon.
std::string_view npyEntry(std::string_view header, std::string_view key) {
    const std::size_t colon = header.find(':', header.find(key));
    if (colon == std::string_view::npos)
        refuseNpyHeader();
    return trimmed(header.substr(colon + 1));
}

struct NpyType {
    ElementType lane;
    std::size_t parts = 1; ///< Two for a complex number.
    bool bigEndian = false;
};

NpyType npyTypeIn(std::string_view header) {
    const std::string_view entry = npyEntry(header, "descr");
    if (entry.starts_with('['))
        throw InputError("it holds records; save their bytes with tofile() instead");
    const std::string_view name = entry.substr(0, entry.find_first_of("'\"", 1));
    if (name.size() < 3)
        refuseNpyHeader();
    const char letter = name[2];
    NpyType type{.parts = letter == 'c' ? 2U : 1U, .bigEndian = name[1] == '>'};
    type.lane.laneBytes = parseCount(name.substr(3)).value_or(0) / type.parts;
    type.lane.kind = letter == 'i'                    ? ElementType::Kind::Signed
                     : letter == 'u' || letter == 'b' ? ElementType::Kind::Unsigned
                                                      : ElementType::Kind::Real;
    if (std::string_view("biufc").find(letter) == std::string_view::npos || toString(type.lane).empty())
        throw InputError(
            fmt::format("it holds NumPy's type {}, which OpenCL C does not have", name.substr(1)));
    return type;
}

std::vector<std::size_t> npyShapeIn(std::string_view header) {
    const std::string_view entry = npyEntry(header, "shape");
    if (!entry.starts_with('(') || entry.find(')') == std::string_view::npos)
        refuseNpyHeader();
    std::vector<std::size_t> shape;
    for (std::string_view part : split(entry.substr(1, entry.find(')') - 1), ',')) {
        part = trimmed(part);
        // Python 2 wrote 3L.
        if (const auto extent = parseCount(part.substr(0, part.find('L'))))
            shape.push_back(*extent);
        else if (!part.empty())
            refuseNpyHeader();
    }
    return shape;
}

void copyFromFortranOrder(std::string_view body, const std::vector<std::size_t>& shape, std::size_t itemBytes,
                          std::uint8_t* target) {
    std::vector<std::size_t> indices(shape.size());
    for (std::size_t at = 0; at < body.size(); at += itemBytes) {
        std::size_t place = 0;
        for (std::size_t axis = 0; axis < shape.size(); ++axis)
            place = place * shape[axis] + indices[axis];
        std::memcpy(target + place * itemBytes, &body[at], itemBytes);
        for (std::size_t axis = 0; axis < shape.size() && ++indices[axis] == shape[axis]; ++axis)
            indices[axis] = 0;
    }
}

} // namespace

bool isNpy(std::string_view bytes) {
    return bytes.starts_with(npyMagic);
}

DataArray readNpy(std::string_view bytes) {
    constexpr std::size_t lengthAt = 8;
    if (bytes.size() < lengthAt + 4)
        refuseNpyHeader();
    const int version = static_cast<unsigned char>(bytes[npyMagic.size()]);
    if (version < 1 || version > 3)
        throw InputError(fmt::format("it has .npy version {}, and clgauge reads 1 to 3", version));
    const std::size_t start = lengthAt + (version == 1 ? 2 : 4);
    std::uint32_t length = 0;
    std::memcpy(&length, &bytes[lengthAt], start - lengthAt);
    if (length > bytes.size() - start)
        refuseNpyHeader();
    const std::string_view header = bytes.substr(start, length);
    const std::string_view body = bytes.substr(start + length);

    const NpyType type = npyTypeIn(header);
    const std::vector<std::size_t> shape = npyShapeIn(header);
    const std::size_t itemBytes = type.lane.laneBytes * type.parts;
    auto promised = static_cast<double>(itemBytes);
    for (const std::size_t extent : shape)
        promised *= static_cast<double>(extent);
    if (promised != static_cast<double>(body.size()))
        throw InputError(
            fmt::format("its header promises {:.0f} bytes of data, but {} follow", promised, body.size()));

    DataArray array{
        .layout = {DataLayout::Form::Typed, toString(type.lane), shape.size() > 1 ? shape.back() : 0},
        .bytes = {body.begin(), body.end()}};
    if (npyEntry(header, "fortran_order").starts_with("True"))
        copyFromFortranOrder(body, shape, itemBytes, array.bytes.data());
    for (std::size_t at = 0; type.bigEndian && at < body.size(); at += type.lane.laneBytes)
        std::reverse(&array.bytes[at], &array.bytes[at] + type.lane.laneBytes);
    return array;
}

} // namespace clgauge
