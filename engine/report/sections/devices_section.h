#pragma once

#include "analysis/sheets/device_sheet.h"
#include "analysis/sheets/device_trends.h"
#include "report/document/document.h"

namespace clgauge::doc {

Section devicesSection(const Run& run, Medium medium);

/// One device's overview, claims and properties.
Section devicePart(const Run& run, const Device& device, Medium medium);
Tables sheetTables(const Sheet& sheet, Medium medium);
Table featuresTable(const Run& run, const Device& device, const DeviceTrends& trends, Medium medium);
/// Their tally, and a table with the surprises first.
void addClaims(Section& section, const Device& device, Medium medium);
/// The same with only the surprises.
void addSurprises(Section& section, const Device& device, Medium medium);

/// A property's value, with its exact form and what is wrong with it.
Cell valueCell(const SheetRow& row);

} // namespace clgauge::doc
