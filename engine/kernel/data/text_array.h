#pragma once

#include "kernel/data/data_array.h"

#include <string_view>

namespace clgauge {

/// The numbers of a list or a table, row by row. Spaces, commas or semicolons part them; beside the first or
/// the last of these, a comma is a decimal comma. Headings above them and comments after # are passed over.
/// Throws InputError with a clause that names the line.
DataArray readNumbers(std::string_view text);

} // namespace clgauge
