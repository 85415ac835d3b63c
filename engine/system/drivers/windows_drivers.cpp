#include "system/drivers/windows_drivers.h"

#ifdef _WIN32
#include "system/files/utf8_path.h"
#include "text/strings.h"

#include <windows.h>

#include <regstr.h>
#include <setupapi.h>

#include <algorithm>
#include <array>
#include <cwchar>
#include <filesystem>
#endif

namespace clgauge {

#ifdef _WIN32
namespace {

using PathText = std::array<wchar_t, 4096>;

constexpr GUID displayAdapters{0x4d36e968, 0xe325, 0x11ce, {0xbf, 0xc1, 0x08, 0x00, 0x2b, 0xe1, 0x03, 0x18}};
// Newer drivers register OpenCL on a software component beneath the adapter.
constexpr GUID softwareComponents{
    0x5c4c3332, 0x344d, 0x483c, {0x87, 0x39, 0x25, 0x9e, 0x93, 0x4c, 0x9c, 0xc8}};

void add(std::vector<Driver>& drivers, const PathText& path, const char* origin) {
    const std::string library = toUtf8(path.data());
    const bool known = std::ranges::any_of(
        drivers, [&](const Driver& driver) { return lowerCase(driver.library) == lowerCase(library); });
    if (!library.empty() && !known)
        drivers.push_back({.library = library, .origin = origin, .direct = true});
}

// Each value's name is a library, and its data is 0 unless the library is switched off.
void addKhronosEntries(std::vector<Driver>& drivers) {
    HKEY key = nullptr;
    if (RegOpenKeyExW(HKEY_LOCAL_MACHINE, LR"(SOFTWARE\Khronos\OpenCL\Vendors)", 0, KEY_READ, &key) !=
        ERROR_SUCCESS)
        return;
    LSTATUS status = ERROR_SUCCESS;
    for (DWORD index = 0; status == ERROR_SUCCESS || status == ERROR_MORE_DATA; ++index) {
        PathText name{};
        auto length = static_cast<DWORD>(name.size());
        DWORD type = 0;
        DWORD disabled = 0;
        DWORD size = sizeof disabled;
        status = RegEnumValueW(key, index, name.data(), &length, nullptr, &type,
                               reinterpret_cast<BYTE*>(&disabled), &size);
        if (status == ERROR_SUCCESS && type == REG_DWORD && disabled == 0)
            add(drivers, name, R"(HKLM\SOFTWARE\Khronos\OpenCL\Vendors)");
    }
    RegCloseKey(key);
}

void addDeviceEntries(std::vector<Driver>& drivers, const GUID& deviceClass) {
    const wchar_t* valueName = sizeof(void*) == 8 ? L"OpenCLDriverName" : L"OpenCLDriverNameWow";
    HDEVINFO devices = SetupDiGetClassDevsW(&deviceClass, nullptr, nullptr, DIGCF_PRESENT);
    if (devices == INVALID_HANDLE_VALUE)
        return;
    SP_DEVINFO_DATA device{.cbSize = sizeof(SP_DEVINFO_DATA)};
    for (DWORD index = 0; SetupDiEnumDeviceInfo(devices, index, &device); ++index) {
        HKEY key = SetupDiOpenDevRegKey(devices, &device, DICS_FLAG_GLOBAL, 0, DIREG_DRV, KEY_QUERY_VALUE);
        if (key == INVALID_HANDLE_VALUE)
            continue;
        PathText path{};
        DWORD size = sizeof path;
        if (RegGetValueW(key, nullptr, valueName, RRF_RT_REG_SZ | RRF_RT_REG_MULTI_SZ, nullptr, path.data(),
                         &size) == ERROR_SUCCESS)
            add(drivers, path, "a display adapter's OpenCLDriverName");
        RegCloseKey(key);
    }
    SetupDiDestroyDeviceInfoList(devices);
}

/// Left as it is where the device lacks the property.
void readDeviceProperty(HDEVINFO devices, SP_DEVINFO_DATA& device, DWORD property, void* value, DWORD size) {
    SetupDiGetDeviceRegistryPropertyW(devices, &device, property, nullptr, static_cast<BYTE*>(value), size,
                                      nullptr);
}

std::vector<std::string> deviceTexts(HDEVINFO devices, SP_DEVINFO_DATA& device, DWORD property) {
    PathText list{};
    // The last two stay zero, and end the list.
    readDeviceProperty(devices, device, property, list.data(), sizeof list - 2 * sizeof(wchar_t));
    std::vector<std::string> texts;
    for (const wchar_t* text = list.data(); *text != 0; text += std::wcslen(text) + 1)
        texts.push_back(toUtf8(text));
    return texts;
}

} // namespace

std::vector<WindowsDevice> findWindowsDevices() {
    std::vector<WindowsDevice> found;
    // A GPU without a driver is not among the display adapters.
    HDEVINFO devices = SetupDiGetClassDevsW(nullptr, L"PCI", nullptr, DIGCF_PRESENT | DIGCF_ALLCLASSES);
    if (devices == INVALID_HANDLE_VALUE)
        return found;
    SP_DEVINFO_DATA device{.cbSize = sizeof(SP_DEVINFO_DATA)};
    for (DWORD index = 0; SetupDiEnumDeviceInfo(devices, index, &device); ++index) {
        WindowsDevice& one = found.emplace_back();
        one.hardwareIds = deviceTexts(devices, device, SPDRP_HARDWAREID);
        for (std::string& id : deviceTexts(devices, device, SPDRP_COMPATIBLEIDS))
            one.hardwareIds.push_back(std::move(id));
        for (std::string& service : deviceTexts(devices, device, SPDRP_SERVICE))
            one.service = std::move(service);
        DWORD flags = 0;
        readDeviceProperty(devices, device, SPDRP_CONFIGFLAGS, &flags, sizeof flags);
        one.disabled = (flags & CONFIGFLAG_DISABLED) != 0;
        readDeviceProperty(devices, device, SPDRP_BUSNUMBER, &one.bus, sizeof one.bus);
        readDeviceProperty(devices, device, SPDRP_ADDRESS, &one.slot, sizeof one.slot);
    }
    SetupDiDestroyDeviceInfoList(devices);
    return found;
}

std::vector<Driver> findWindowsDrivers() {
    std::vector<Driver> drivers;
    addDeviceEntries(drivers, displayAdapters);
    addDeviceEntries(drivers, softwareComponents);
    addKhronosEntries(drivers);
    return drivers;
}
#else
std::vector<WindowsDevice> findWindowsDevices() {
    return {};
}

std::vector<Driver> findWindowsDrivers() {
    return {};
}
#endif

} // namespace clgauge
