#pragma once

#include "model/property.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace clgauge {

/// clGetPlatformInfo or clGetDeviceInfo, with its first argument bound.
using InfoQuery = std::function<int(std::uint32_t name, std::size_t size, void* value, std::size_t* needed)>;

/// Called with a property's name just before the driver is asked. An answer stands in for the driver's:
/// that is how a query that crashed an earlier worker is stepped over.
using QueryGuard = std::function<std::optional<Property>(std::string_view name)>;

/// Every property that applies, given the version and the extensions that are read first.
Properties readPlatformProperties(const InfoQuery& query, const QueryGuard& guard);
Properties readDeviceProperties(const InfoQuery& query, const QueryGuard& guard);

/// What the loader says of itself through clGetICDLoaderInfoOCLICD. A run keeps it with each platform.
Properties readLoaderProperties(const InfoQuery& query, const QueryGuard& guard);

} // namespace clgauge
