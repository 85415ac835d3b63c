#include "kernel/arguments/struct_layout.h"

#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

bool lieWithin(const std::vector<StructField>& fields, std::size_t room) {
    return std::ranges::all_of(fields, [&](const StructField& field) {
        auto bytes = static_cast<double>(field.bytes);
        for (const std::size_t extent : field.extents)
            bytes *= static_cast<double>(extent);
        const std::optional<ElementType> type = parseElementType(field.type);
        return bytes > 0 && static_cast<double>(field.offset) + bytes <= static_cast<double>(room) &&
               (type ? type->bytes() == field.bytes
                     : !field.fields.empty() && lieWithin(field.fields, field.bytes));
    });
}

// Where its elements start in structs that start at `starts`. The first indices may be chosen.
std::vector<std::size_t> startsOfElements(const StructField& field, const std::vector<std::size_t>& starts,
                                          const std::vector<std::size_t>& indices = {}) {
    std::size_t first = 0;
    std::size_t count = 1;
    for (std::size_t axis = 0; axis < field.extents.size(); ++axis) {
        first = first * field.extents[axis] + (axis < indices.size() ? indices[axis] : 0);
        count *= axis < indices.size() ? 1 : field.extents[axis];
    }
    std::vector<std::size_t> found;
    for (const std::size_t start : starts) {
        for (std::size_t element = first; element < first + count; ++element)
            found.push_back(start + field.offset + element * field.bytes);
    }
    return found;
}

void addLeaves(const std::vector<StructField>& fields, const std::string& prefix,
               const std::vector<std::size_t>& starts, std::vector<FieldPlaces>& leaves) {
    for (const StructField& field : fields) {
        if (const std::optional<ElementType> type = parseElementType(field.type))
            leaves.push_back({prefix + field.name, *type, startsOfElements(field, starts)});
        else
            addLeaves(field.fields, prefix + field.name + '.', startsOfElements(field, starts), leaves);
    }
}

// From "[2][0]".
std::vector<std::size_t> indicesInto(const StructField& field, std::string_view text) {
    std::vector<std::size_t> indices;
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(text.find(']') + 1))) {
        if (indices.size() == field.extents.size())
            throw InputError(fmt::format("The field {} takes {} index.", field.name,
                                         indices.empty() ? "no" : "no further"));
        const std::size_t close = text.find(']');
        const auto index = text.starts_with('[') && close != std::string_view::npos
                               ? parseCount(trimmed(text.substr(1, close - 1)))
                               : std::nullopt;
        if (const std::size_t extent = field.extents[indices.size()]; !index || *index >= extent)
            throw InputError(fmt::format("The index of {} should be from 0 to {}.", field.name, extent - 1));
        indices.push_back(*index);
    }
    return indices;
}

void narrowToLane(FieldPlaces& places, std::string_view name) {
    const std::size_t lane = name.size() == 1 ? std::string_view("xyzw").find(name)
                             : name.size() == 2 && name[0] == 's'
                                 ? std::string_view("0123456789abcdef").find(name[1])
                                 : std::string_view::npos;
    if (places.type.lanes == 1 || lane >= places.type.lanes)
        throw InputError(fmt::format("The type {} has no part \"{}\".", toString(places.type), name));
    for (std::size_t& offset : places.offsets)
        offset += lane * places.type.laneBytes;
    places.type.lanes = 1;
}

} // namespace

bool hasKnownLayout(const KernelParameter& parameter) {
    // Which bounds the lists of places.
    constexpr std::size_t largest = std::size_t{4} << 20;
    return !parameter.fields.empty() && parameter.structBytes <= largest &&
           lieWithin(parameter.fields, parameter.structBytes);
}

std::vector<FieldPlaces> leavesOf(const std::vector<StructField>& fields) {
    std::vector<FieldPlaces> leaves;
    addLeaves(fields, "", {0}, leaves);
    return leaves;
}

FieldPlaces placesOf(const std::vector<StructField>& fields, std::string_view path) {
    FieldPlaces places{.path = std::string(path), .offsets = {0}};
    const std::vector<StructField>* level = &fields;
    const auto choices = [&] { return formatList(mapped(*level, &StructField::name)); };
    for (const std::string_view step : split(path, '.')) {
        if (!level) {
            narrowToLane(places, step);
            continue;
        }
        const std::string_view name = step.substr(0, step.find('['));
        const StructField* field =
            firstWhere(*level, [&](const StructField& one) { return one.name == name; });
        if (!field)
            throw InputError(fmt::format("There is no field \"{}\". The struct has {}.", name, choices()));
        places.offsets =
            startsOfElements(*field, places.offsets, indicesInto(*field, step.substr(name.size())));
        const std::optional<ElementType> type = parseElementType(field->type);
        places.type = type.value_or(places.type);
        level = type ? nullptr : &field->fields;
    }
    if (level)
        throw InputError(fmt::format("It is a struct. Name one of its fields, which are {}.", choices()));
    return places;
}

} // namespace clgauge
