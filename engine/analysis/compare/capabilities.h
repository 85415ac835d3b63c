#pragma once

#include "analysis/compare/comparison.h"
#include "analysis/sheets/device_sheet.h"

#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// One row of the device sheets, across the columns of a comparison.
struct CapabilityRow {
    std::string key; ///< As in SheetRow.
    std::string title;
    std::string explanation;
    /// One for each column, with only `value`, `exact`, `warning` and `failed` set. The value is never
    /// empty: a member of a list is "yes" or its version, and what a device lacks is "–".
    std::vector<SheetRow> cells;
    bool differs = false; ///< In its cells or in a child's.
    std::vector<CapabilityRow> children;
};

struct CapabilityGroup {
    std::string title;
    std::vector<CapabilityRow> rows;
};

using Capabilities = std::vector<CapabilityGroup>;

/// Every column's deviceSheet() side by side, and the claims that were tried.
Capabilities capabilitiesOf(const Comparison& comparison);

/// Without the rows, children and groups in which all columns agree.
Capabilities differencesOnly(Capabilities capabilities);

/// As for a Sheet, where a value of any column counts. A list that does not match keeps the members that do.
Capabilities filtered(Capabilities capabilities, std::string_view search);

/// The row's children that this column has: "cl_khr_fp16, cl_khr_icd 1.0.0".
std::string membersOf(const CapabilityRow& list, std::size_t column);

} // namespace clgauge
