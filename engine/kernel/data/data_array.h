#pragma once

#include "kernel/arguments/bound_arguments.h"
#include "model/protocol/kernel_messages.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace clgauge {

/// What a data file holds, little-endian and with the last index changing fastest.
struct DataArray {
    DataLayout layout;
    std::vector<std::uint8_t> bytes;
    /// For text that could not be read as numbers, the cause as a clause. Only characters can take its bytes.
    std::string notNumbers;
    /// A line such as "1,5", in a text where each may be one number or two.
    std::string ambiguousLine;
};

/// How many bytes the argument's buffer has with this data. Throws InputError, with both sizes, where the
/// data is of another type or too short.
std::size_t bytesFor(const BoundArgument& argument, const DataArray& data);

/// Fills a buffer of bytesFor(). Throws InputError for a number that the argument's type cannot hold.
void fillFromData(std::span<std::uint8_t> buffer, const BoundArgument& argument, const DataArray& data);

} // namespace clgauge
