#pragma once

#include "kernel/data/data_array.h"

#include <string_view>

namespace clgauge {

/// Whether the bytes start as NumPy's .npy format does.
bool isNpy(std::string_view bytes);

/// Takes versions 1 to 3, either byte order, and C's or Fortran's order of indices. Throws InputError with a
/// clause that can follow "Cannot read FILE: ".
DataArray readNpy(std::string_view bytes);

} // namespace clgauge
