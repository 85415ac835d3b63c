#pragma once

#include "kernel/expressions/element_type.h"
#include "model/kernel_build.h"

#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// The places in one struct that a field of a built-in type takes: several, if it is an array or lies in one.
struct FieldPlaces {
    std::string path; ///< "box.corners".
    ElementType type;
    std::vector<std::size_t> offsets;
};

/// Whether it has fields, and all of them lie within it. The functions below count on that.
bool hasKnownLayout(const KernelParameter& parameter);

/// Every field of a built-in type, at any depth, in the order of the source.
std::vector<FieldPlaces> leavesOf(const std::vector<StructField>& fields);

/// Takes a path such as "box.corners[2].x". Throws InputError.
FieldPlaces placesOf(const std::vector<StructField>& fields, std::string_view path);

} // namespace clgauge
