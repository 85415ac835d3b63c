#include "analysis/sheets/device_sheet.h"

#include "analysis/sheets/device_sheet_row.h"
#include "analysis/sheets/peak_rows.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

constexpr std::uint64_t outOfOrderBit = 1;
constexpr std::uint64_t profilingBit = 2;
constexpr const char* worksUnadvertised = "not advertised, yet works";

std::string kindOf(const Device& device) {
    const std::uint64_t type = numberOf(device.properties, "CL_DEVICE_TYPE").value_or(0);
    // Simulators claim to be every kind at once.
    switch (type & ~std::uint64_t{1}) {
    case 2:
        return "CPU";
    case 4:
        return "GPU";
    case 8:
        return "Accelerator";
    case 16:
        return "Custom device";
    default:
        return "Device";
    }
}

void addProperties(SheetGroup& group, const Properties& properties,
                   std::initializer_list<const char*> names) {
    for (const char* name : names) {
        if (!properties.contains(name))
            continue;
        SheetRow row = propertyRow(properties, name);
        row.exact.clear();
        group.rows.push_back(std::move(row));
    }
}

SheetRow summaryRow(std::string title, std::optional<bool> offered, std::string explanation) {
    std::string value = "unknown";
    if (offered)
        value = *offered ? "yes" : "no";
    return {
        .title = std::move(title), .value = value, .explanation = std::move(explanation), .failed = !offered};
}

/// Lets what a probe saw correct what the driver says.
SheetRow checked(SheetRow row, const Device& device, std::string_view claimId) {
    const auto claim = std::find_if(device.claims.begin(), device.claims.end(),
                                    [&](const Claim& each) { return each.id == claimId; });
    if (claim == device.claims.end())
        return row;
    if (claim->agreement == Agreement::Broken)
        row.warning = "Advertised, but when tried: " + claim->observed;
    else if (claim->agreement == Agreement::Exceeded)
        row.value = worksUnadvertised;
    return row;
}

/// Likewise what the run has measured in that mode.
SheetRow measuredIn(SheetRow row, const Run& run, const Device& device, QueueMode mode) {
    const auto worked = [&](const Result& result) {
        return result.value && result.queue == mode && result.device == device.id;
    };
    if (row.value == "no" && std::any_of(run.results.begin(), run.results.end(), worked))
        row.value = worksUnadvertised;
    return row;
}

SheetGroup queueModes(const Run& run, const Device& device) {
    const Properties& properties = device.properties;
    const auto queueBit = [&](std::uint64_t bit) -> std::optional<bool> {
        const auto bits = numberOf(properties, "CL_DEVICE_QUEUE_PROPERTIES");
        return bits ? std::optional((*bits & bit) != 0) : std::nullopt;
    };
    std::optional<bool> onDevice = false;
    if (properties.contains("CL_DEVICE_MAX_ON_DEVICE_QUEUES")) {
        const auto queues = numberOf(properties, "CL_DEVICE_MAX_ON_DEVICE_QUEUES");
        onDevice = queues ? std::optional(*queues > 0) : std::nullopt;
    }
    const SheetRow outOfOrder = measuredIn(
        summaryRow("Out-of-order", queueBit(outOfOrderBit),
                   "Commands wait only for the events they name. The driver may still run one at a time."),
        run, device, QueueMode::unordered());
    SheetGroup group{
        "Queue modes",
        {checked(summaryRow("In-order", true,
                            "Each command waits for the one before it. Every device has this mode."),
                 device, "queue.in-order"),
         checked(outOfOrder, device, "queue.out-of-order"),
         summaryRow("Command buffers", hasExtension(properties, "cl_khr_command_buffer"),
                    "Launches can be recorded once, and enqueued again with one call."),
         checked(summaryRow("Profiling", queueBit(profilingBit),
                            "Events record when a command was queued, submitted, started and ended."),
                 device, "queue.profiling"),
         checked(summaryRow("On-device", onDevice, "A kernel can launch kernels itself."), device,
                 "queue.on-device")}};
    addProperties(group, properties, {"CL_DEVICE_PROFILING_TIMER_RESOLUTION"});
    return group;
}

SheetGroup workGroupLimits(const Device& device) {
    SheetGroup group{"Work-group limits", {}};
    addProperties(group, device.properties,
                  {"CL_DEVICE_MAX_WORK_GROUP_SIZE", "CL_DEVICE_MAX_WORK_ITEM_SIZES"});
    for (SheetRow& row : kernelRows(device))
        group.rows.push_back(std::move(row));
    if (!device.kernel)
        addProperties(group, device.properties, {"CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE"});
    addProperties(group, device.properties, {"CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT"});
    return group;
}

} // namespace

std::string deviceSummary(const Device& device) {
    const auto version = parseOpenClVersion(textOf(device.properties, "CL_DEVICE_VERSION"));
    if (!version)
        return kindOf(device) + ", unknown OpenCL version";
    return fmt::format("{}, OpenCL {}.{}", kindOf(device), version->majorNumber, version->minorNumber);
}

Sheet deviceOverview(const Run& run, const Device& device) {
    SheetGroup identity{"Device", {}};
    addProperties(identity, device.properties, {"CL_DEVICE_VENDOR", "CL_DEVICE_TYPE"});
    addProperties(identity, platformOf(run, device).properties, {"CL_PLATFORM_NAME"});
    addProperties(identity, device.properties,
                  {"CL_DEVICE_VERSION", "CL_DRIVER_VERSION", "CL_DEVICE_MAX_COMPUTE_UNITS",
                   "CL_DEVICE_MAX_CLOCK_FREQUENCY"});
    flagPlaceholderClock(identity.rows, run, device);

    const SheetGroup unknown{peaksTitle,
                             {{.title = "Architecture",
                               .value = "unknown, so no peaks",
                               .explanation = "The driver's answers name no chip that clgauge knows."}}};

    SheetGroup memory{"Memory", {}};
    addProperties(memory, device.properties,
                  {"CL_DEVICE_GLOBAL_MEM_SIZE", "CL_DEVICE_MAX_MEM_ALLOC_SIZE",
                   "CL_DEVICE_GLOBAL_MEM_CACHE_SIZE", "CL_DEVICE_LOCAL_MEM_SIZE",
                   "CL_DEVICE_HOST_UNIFIED_MEMORY"});

    Sheet sheet{identity, peakRows(run, device).value_or(unknown), queueModes(run, device),
                workGroupLimits(device), memory};
    std::erase_if(sheet, [](const SheetGroup& group) { return group.rows.empty(); });
    return sheet;
}

} // namespace clgauge
