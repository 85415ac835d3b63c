#include "system/sensors/device_sensors.h"

#include "model/pci_address.h"
#include "system/files/utf8_path.h"
#include "system/sensors/amdgpu_sensor.h"
#include "system/sensors/cpu_sensor.h"
#include "system/sensors/d3dkmt_sensor.h"
#include "system/sensors/drm_clients_sensor.h"
#include "system/sensors/gpu_engines_sensor.h"
#include "system/sensors/intel_sensor.h"
#include "system/sensors/iokit_sensor.h"
#include "system/sensors/ioreport_sensor.h"
#include "system/sensors/nvml_sensor.h"
#include "system/sensors/pcie_sensor.h"
#include "system/sensors/sensor_files.h"
#include "system/system_text.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <sstream>

namespace clgauge {
namespace {

#ifdef _WIN32

// The driver's bytes, in order, as in "a1d3-000000000000".
std::optional<AdapterLuid> adapterOf(const Device& device, const std::string& gdi) {
    std::string digits = textOf(device.properties, "CL_DEVICE_LUID_KHR");
    std::erase(digits, '-');
    if (const auto bytes = parseInteger<std::uint64_t>("0x" + digits, ""); bytes > 0U)
        return AdapterLuid{_byteswap_ulong(static_cast<std::uint32_t>(*bytes >> 32U)),
                           _byteswap_ulong(static_cast<std::uint32_t>(*bytes))};
    AdapterPlace place{};
    char separator = 0;
    std::istringstream text(pciAddressOf(device).place);
    if (text >> std::hex >> place[0] >> separator >> place[1] >> separator >> place[2])
        return adapterAt(gdi, place);
    return std::nullopt;
}

#elif !defined(__APPLE__)

// AMD's driver tells no domain. Nothing, unless exactly one card of the vendor fits.
std::optional<std::filesystem::path> pciFolderOf(const Device& device, const std::filesystem::path& root) {
    const PciAddress address = pciAddressOf(device);
    const std::filesystem::path all = root / "sys/bus/pci/devices";
    if (!address.domain.empty())
        return all / address.text();
    std::vector<std::filesystem::path> folders = entriesStartingWith(all, "");
    std::erase_if(folders, [&](const std::filesystem::path& folder) {
        return !toUtf8(folder).ends_with(':' + address.place) ||
               parseInteger<std::uint64_t>(trimmed(sensorText(folder / "vendor")), "") !=
                   static_cast<std::uint64_t>(pciVendorOf(device));
    });
    return folders.size() == 1 ? std::optional(folders.front()) : std::nullopt;
}

#endif

} // namespace

#ifdef _WIN32

std::vector<SensorOpener> gpuSensors(const Device& device, const std::filesystem::path& /*root*/) {
    // By their whole paths, so that no library of the working folder is taken for them.
    const std::string system = systemVariable("SystemRoot") + "\\System32\\";
    std::vector<SensorOpener> openers;
    if (pciVendorOf(device) == PciVendor::Nvidia)
        openers.emplace_back(
            [=] { return openNvmlSensor(system + "nvml.dll", pciAddressOf(device).text()); });
    for (const auto& source :
         {std::pair(&openD3dkmtSensor, "gdi32.dll"), {&openGpuEnginesSensor, "pdh.dll"}}) {
        openers.emplace_back([=] {
            const auto luid = adapterOf(device, system + "gdi32.dll");
            return luid ? source.first(system + source.second, *luid) : nullptr;
        });
    }
    return openers;
}

#elif defined(__APPLE__)

std::vector<SensorOpener> gpuSensors(const Device& /*device*/, const std::filesystem::path& /*root*/) {
    static constexpr const char* ioKit = "/System/Library/Frameworks/IOKit.framework/IOKit";
    return {[] { return openIoReportSensor(ioKit, "/usr/lib/libIOReport.dylib"); },
            [] { return openIoKitSensor(ioKit); }};
}

#else

std::vector<SensorOpener> gpuSensors(const Device& device, const std::filesystem::path& root) {
    std::vector<SensorOpener> openers;
    if (pciAddressOf(device).place.empty())
        return openers;
    const auto addFiles = [&](const auto& open) {
        openers.emplace_back([=] {
            const auto folder = pciFolderOf(device, root);
            return folder ? open(*folder) : nullptr;
        });
    };
    if (pciVendorOf(device) == PciVendor::Nvidia) {
        openers.emplace_back(
            [=] { return openNvmlSensor("libnvidia-ml.so.1", pciAddressOf(device).text()); });
    } else {
        addFiles(pciVendorOf(device) == PciVendor::Amd ? &openAmdgpuSensor : &openIntelSensor);
        addFiles([root](const std::filesystem::path& folder) {
            return openDrmClientsSensor(root / "proc", toUtf8(folder.filename()));
        });
    }
    // An integrated GPU may pose as a card, but its data crosses no such link.
    if (flagOf(device.properties, "CL_DEVICE_HOST_UNIFIED_MEMORY") != true)
        addFiles(&openPcieSensor);
    return openers;
}

#endif

std::vector<SensorOpener> cpuSensors(const Device& device, const std::filesystem::path& root,
                                     const CoreAllowance& cores) {
    const auto units =
        static_cast<double>(numberOf(device.properties, "CL_DEVICE_MAX_COMPUTE_UNITS").value_or(0));
    return {[=] { return openCpuLoadSensor(root, cores, units); },
            [=] { return openCpuClockSensor(root, cores); }};
}

} // namespace clgauge
