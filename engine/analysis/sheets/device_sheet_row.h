#pragma once

#include "analysis/sheets/device_sheet.h"
#include "model/spec/property_table.h"

namespace clgauge {

/// The row for one of `properties`, which must hold `name`. A name that the table lacks, or a value of
/// an unexpected type, is shown as it is: a file may come from a newer clgauge.
SheetRow propertyRow(const Properties& properties, const std::string& name);

/// What the small kernel that was built on the device allows, or why it could not be built.
/// Empty until the device has been inspected.
std::vector<SheetRow> kernelRows(const Device& device);

} // namespace clgauge
