#pragma once

#include "analysis/sheets/device_sheet.h"
#include "report/document/document.h"

namespace clgauge::doc {

Section devicesSection(const Run& run, Medium medium);

/// One device's overview, claims and properties.
Section devicePart(const Run& run, const Device& device, Medium medium);
Tables sheetTables(const Sheet& sheet, Medium medium);
Table claimsTable(const Device& device, Medium medium);

/// A property's value, with its exact form and what is wrong with it.
Cell valueCell(const SheetRow& row);

} // namespace clgauge::doc
