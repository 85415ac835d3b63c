#pragma once

#include "model/run.h"

#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

struct SheetRow {
    std::string key;   ///< The query's name, such as "CL_DEVICE_NAME"; empty for a row that sums up several.
    std::string title; ///< In plain words.
    std::string value; ///< Readable: "79.2 GiB", decoded flags, or the error.
    std::string exact; ///< "85017493504", where value is rounded or decoded.
    std::string explanation;
    std::string warning; ///< Why the answer is implausible.
    bool failed = false;
    std::vector<SheetRow> children; ///< The members of a long list, such as extensions.
    bool severalFlags = false;      ///< Then `exact` lists the constants that `value` has put in words.
    std::string source;             ///< In brief, where a value that is no driver's answer comes from.
};

struct SheetGroup {
    std::string title;
    std::vector<SheetRow> rows;
};

using Sheet = std::vector<SheetGroup>;

/// "GPU, OpenCL 3.0".
std::string deviceSummary(const Device& device);

/// The platform and the driver's version: "NVIDIA CUDA 580.65.06".
std::string driverTitle(const Run& run, const Device& device);

/// A few rows in a few groups: what the device is, its peaks, queue modes, work-group limits, memory.
/// Its precisions are among its deviceFeatures().
Sheet deviceOverview(const Run& run, const Device& device);

/// Every property of the device, its platform, its driver and the loader, in groups.
Sheet deviceSheet(const Run& run, const Device& device);

/// The rows that hold every word of `search` in their key, title, value or explanation, in any case.
Sheet filtered(const Sheet& sheet, std::string_view search);

/// For the clipboard.
std::string toPlainText(const Sheet& sheet);
std::string toMarkdown(const Sheet& sheet);

} // namespace clgauge
