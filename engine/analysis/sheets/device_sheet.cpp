#include "analysis/sheets/device_sheet.h"

#include "analysis/sheets/device_sheet_row.h"
#include "analysis/sheets/peak_rows.h"
#include "text/strings.h"

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

// In the order of PropertyGroup.
constexpr auto groupTitles = std::to_array<std::string_view>(
    {"Identity", "Hardware", "Queues", "Work-groups", "Arithmetic", "Memory", "Shared memory", "Atomics",
     "Images", "Image formats", "Compiler", "Execution", "Partitioning", "Sharing with other APIs",
     "Extensions", "Platform", "Driver and loader"});
static_assert(groupTitles.size() == static_cast<std::size_t>(PropertyGroup::Loader) + 1);

std::vector<SheetRow>& rowsOf(Sheet& sheet, PropertyGroup group) {
    return sheet[static_cast<std::size_t>(group)].rows;
}

void addKnown(Sheet& sheet, std::span<const PropertyEntry> table, const Properties& properties) {
    for (const PropertyEntry& entry : table) {
        if (properties.contains(entry.name))
            rowsOf(sheet, entry.group).push_back(propertyRow(properties, std::string(entry.name)));
    }
}

void addInstallation(std::vector<SheetRow>& rows, const Run& run, const Device& device) {
    const auto add = [&](std::string title, const std::string& value, std::string explanation) {
        if (!value.empty())
            rows.push_back(
                {.title = std::move(title), .value = value, .explanation = std::move(explanation)});
    };
    const Driver& driver = driverOf(run, device);
    add("Driver library", driver.library, "The library that implements this platform.");
    add("Registered in", driver.origin, "Where the loader learns of that library.");
    add("Loader library", driver.direct ? "not used: the driver was opened directly" : run.environment.loader,
        "The library that programs link, and that forwards each call to a driver.");
}

bool holdsEvery(const std::string& text, const std::vector<std::string_view>& words) {
    const std::string lower = lowerCase(text);
    return std::all_of(words.begin(), words.end(),
                       [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

std::string searchedText(const SheetRow& row) {
    return row.key + '\n' + row.title + '\n' + row.value + '\n' + row.exact + '\n' + row.explanation + '\n' +
           row.warning + '\n' + row.source;
}

} // namespace

std::string driverTitle(const Run& run, const Device& device) {
    return std::string(
        trimmed(platformOf(run, device).name + ' ' + textOf(device.properties, "CL_DRIVER_VERSION")));
}

Sheet deviceSheet(const Run& run, const Device& device) {
    Sheet sheet;
    for (const std::string_view title : groupTitles)
        sheet.push_back({std::string(title), {}});

    const Properties& platform = platformOf(run, device).properties;
    addKnown(sheet, deviceProperties(), device.properties);
    addKnown(sheet, imageFormatProperties(), device.properties);
    addKnown(sheet, platformProperties(), platform);
    addInstallation(rowsOf(sheet, PropertyGroup::Loader), run, device);
    addKnown(sheet, loaderProperties(), platform);

    // The kernel's limits belong right under the device's two.
    auto& limits = rowsOf(sheet, PropertyGroup::WorkGroups);
    const std::vector<SheetRow> kernel = kernelRows(device);
    limits.insert(limits.size() < 2 ? limits.end() : limits.begin() + 2, kernel.begin(), kernel.end());

    flagPlaceholderClock(rowsOf(sheet, PropertyGroup::Hardware), run, device);
    if (std::optional<SheetGroup> peaks = peakRows(run, device))
        sheet.insert(sheet.begin() + static_cast<int>(PropertyGroup::Hardware) + 1, std::move(*peaks));

    SheetGroup other{"Other", {}};
    for (const Properties* properties : {&device.properties, &platform}) {
        for (const auto& [name, property] : *properties) {
            if (!findProperty(name))
                other.rows.push_back(propertyRow(*properties, name));
        }
    }
    sheet.push_back(std::move(other));
    std::erase_if(sheet, [](const SheetGroup& group) { return group.rows.empty(); });
    return sheet;
}

Sheet filtered(const Sheet& sheet, std::string_view search) {
    const std::string lower = lowerCase(trimmed(search));
    const std::vector<std::string_view> words = split(lower, ' ');
    Sheet found;
    for (const SheetGroup& group : sheet) {
        SheetGroup kept{group.title, {}};
        for (SheetRow row : group.rows) {
            if (!holdsEvery(searchedText(row), words)) {
                std::erase_if(row.children, [&](const SheetRow& child) {
                    return !holdsEvery(row.title + '\n' + searchedText(child), words);
                });
                if (row.children.empty())
                    continue;
            }
            kept.rows.push_back(std::move(row));
        }
        if (!kept.rows.empty())
            found.push_back(std::move(kept));
    }
    return found;
}

} // namespace clgauge
