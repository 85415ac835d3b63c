#pragma once

#include "model/property.h"
#include "model/spec/property_table.h"
#include "worker/inspect/properties/property_reader.h"

namespace clgauge {

/// Asks one query and converts its answer. Sizes, terminators and success codes are all distrusted:
/// only bytes that the driver really wrote are used. `known` holds the earlier answers.
Property askDriver(const InfoQuery& query, const PropertyEntry& entry, const Properties& known);

} // namespace clgauge
