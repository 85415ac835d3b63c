#pragma once

#include "model/property.h"
#include "model/spec/property_table.h"

#include <optional>
#include <string_view>

namespace clgauge {

/// The version that CL_DEVICE_EXTENSIONS_WITH_VERSION gives the extension, if any.
std::optional<Revision> revisionOf(const Properties& device, std::string_view extension);

} // namespace clgauge
