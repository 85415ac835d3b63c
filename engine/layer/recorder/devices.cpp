#include "layer/recorder/devices.h"

#include "layer/recorder/ledger.h"

#include <algorithm>
#include <array>

namespace clgauge::layer {
namespace {

std::string uuidText(cl_device_id device) {
    if (queriedText(driver.clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS).find("cl_khr_device_uuid") ==
        std::string::npos)
        return {};
    std::string text;
    for (const cl_uchar byte : queried<std::array<cl_uchar, CL_UUID_SIZE_KHR>>(driver.clGetDeviceInfo, device,
                                                                               CL_DEVICE_UUID_KHR)) {
        text += "0123456789abcdef"[byte / 16];
        text += "0123456789abcdef"[byte % 16];
    }
    return text;
}

} // namespace

std::size_t placeOnPlatform(cl_device_id device) {
    const auto platform = queried<cl_platform_id>(driver.clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
    std::array<cl_device_id, 64> listed{};
    cl_uint count = 0;
    if (platform)
        driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, static_cast<cl_uint>(listed.size()),
                              listed.data(), &count);
    return static_cast<std::size_t>(std::find(listed.begin(), listed.end(), device) - listed.begin());
}

std::uint32_t deviceNumber(cl_device_id device) {
    if (const LockedLedger ledger; ledger->devices.contains(device))
        return ledger->devices[device];

    const auto query = driver.clGetDeviceInfo;
    const auto platform = queried<cl_platform_id>(query, device, CL_DEVICE_PLATFORM);
    const std::array texts{queriedText(query, device, CL_DEVICE_NAME),
                           queriedText(query, device, CL_DEVICE_VENDOR),
                           queriedText(query, device, CL_DEVICE_VERSION),
                           queriedText(query, device, CL_DRIVER_VERSION),
                           queriedText(driver.clGetPlatformInfo, platform, CL_PLATFORM_NAME),
                           uuidText(device)};
    const auto type = queried<cl_device_type>(query, device, CL_DEVICE_TYPE);
    const auto units = queried<cl_uint>(query, device, CL_DEVICE_MAX_COMPUTE_UNITS);
    const auto unified = queried<cl_bool>(query, device, CL_DEVICE_HOST_UNIFIED_MEMORY);
    const std::size_t place = placeOnPlatform(device);

    const LockedLedger ledger;
    const auto [entry, isNew] =
        ledger->devices.emplace(device, static_cast<std::uint32_t>(ledger->devices.size()));
    if (isNew) {
        ledger->log.begin(logged::Tag::Device);
        for (const std::string& text : texts)
            ledger->log.text(text);
        ledger->log.numbers(type, units, unified != CL_FALSE, place).commit();
    }
    return entry->second;
}

} // namespace clgauge::layer
