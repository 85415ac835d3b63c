#include "system/drivers/system_gpus.h"

#include "system/drivers/driver_obstacles.h"
#include "system/drivers/windows_drivers.h"
#include "system/files/utf8_path.h"
#include "system/machine/system_root.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace clgauge {
namespace {

struct PciIdentity {
    std::uint32_t vendor = 0;
    std::uint32_t device = 0;
    std::uint32_t kind = 0; ///< The class and the subclass.
};

// Other makers' displays are those of servers' management chips and of virtual machines.
std::optional<GpuVendor> vendorOfGpu(const PciIdentity& identity, std::string_view address) {
    constexpr std::uint32_t accelerator = 0x1200;
    const bool display = identity.kind >> 8U == 3;
    const auto vendor = static_cast<GpuVendor>(identity.vendor);
    bool computes = false;
    switch (vendor) {
    case GpuVendor::Nvidia:
        computes = display;
        break;
    case GpuVendor::Amd:
        // Older servers have an ES1000 or a Rage XL for their console.
        computes = (display || identity.kind == accelerator) && identity.device != 0x515e &&
                   identity.device != 0x4752;
        break;
    case GpuVendor::Intel:
        // Further functions are a second head, or virtual ones for guests.
        computes = display && address.ends_with(".0");
        break;
    }
    return computes ? std::optional(vendor) : std::nullopt;
}

bool isPresent(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
}

/// The rest of the first line that starts with `key`.
std::string lineAfter(const std::filesystem::path& file, std::string_view key = {}) {
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
        if (line.starts_with(key))
            return std::string(trimmed(std::string_view(line).substr(key.size())));
    }
    return {};
}

GpuSetting linuxSetting(const std::filesystem::path& root) {
    if (lowerCase(lineAfter(root / "proc/sys/kernel/osrelease")).find("microsoft") != std::string::npos)
        return isPresent(root / "dev/dxg") ? GpuSetting::Wsl : GpuSetting::WslWithoutGpu;
    for (const char* sign : {".dockerenv", "run/.containerenv", ".singularity.d", "run/systemd/container",
                             "run/secrets/kubernetes.io"}) {
        if (isPresent(root / sign))
            return GpuSetting::Container;
    }
    return GpuSetting::Linux;
}

/// Under /dev.
std::vector<std::string> filesNeededBy(const std::filesystem::path& root, const SystemGpu& gpu,
                                       const std::string& module) {
    if (gpu.vendor == GpuVendor::Nvidia) {
        const std::string minor =
            lineAfter(root / "proc/driver/nvidia/gpus" / gpu.address / "information", "Device Minor:");
        // NVIDIA's container runtime hides the entries of the cards that it withholds.
        return {"nvidiactl", "nvidia" + (parseCount(minor) ? minor : "N")};
    }
    std::vector<std::string> files;
    std::error_code ignored;
    for (const auto& entry :
         std::filesystem::directory_iterator(root / "sys/bus/pci/devices" / gpu.address / "drm", ignored)) {
        if (const std::string name = toUtf8(entry.path().filename()); name.starts_with("renderD"))
            files.push_back("dri/" + name);
    }
    // Mesa does without it, so only its refusal counts.
    if (module == "amdgpu" && isPresent(root / "dev/kfd"))
        files.emplace_back("kfd");
    return files;
}

void findLinuxObstacle(const std::filesystem::path& root, GpuSetting setting, SystemGpu& gpu) {
    const std::string module = lineAfter(root / "sys/bus/pci/devices" / gpu.address / "uevent", "DRIVER=");
    const bool contained = setting == GpuSetting::Container;
    if (module.empty())
        gpu.obstacle = GpuObstacle::NoSystemDriver;
    else if (module == "vfio-pci" || module == "pci-stub" || module == "pciback")
        gpu.obstacle = GpuObstacle::Reserved;
    else if (module == "nouveau")
        gpu.obstacle = GpuObstacle::Nouveau;
    if (gpu.obstacle != GpuObstacle::None)
        return;
    for (const std::string& name : filesNeededBy(root, gpu, module)) {
        const std::filesystem::path file = root / "dev" / name;
        if (!isPresent(file))
            gpu.obstacle = contained ? GpuObstacle::NotInContainer : GpuObstacle::NoDeviceFile;
        else if (isDeviceFileDenied(file))
            gpu.obstacle = GpuObstacle::Denied;
        else
            continue;
        gpu.file = file;
        return;
    }
}

/// The four hexadecimal digits after `key` in any of the ids.
std::uint32_t fieldInIds(const std::vector<std::string>& ids, std::string_view key) {
    for (const std::string& id : ids) {
        if (const std::size_t at = id.find(key); at != std::string::npos)
            return parseInteger<std::uint32_t>("0x" + id.substr(at + key.size(), 4), "").value_or(0);
    }
    return 0;
}

} // namespace

SystemGpus systemGpus() {
#ifdef _WIN32
    return windowsGpus(findWindowsDevices());
#else
    return linuxGpus(systemRoot());
#endif
}

SystemGpus linuxGpus(const std::filesystem::path& root) {
    SystemGpus found{linuxSetting(root)};
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(root / "sys/bus/pci/devices", ignored)) {
        const auto number = [&](const char* name) {
            return parseInteger<std::uint32_t>(lineAfter(entry.path() / name), "").value_or(0);
        };
        const std::string address = toUtf8(entry.path().filename());
        const auto vendor = vendorOfGpu({number("vendor"), number("device"), number("class") >> 8U}, address);
        // A virtual function is a part of another entry.
        if (vendor && !isPresent(entry.path() / "physfn"))
            findLinuxObstacle(root, found.setting, found.gpus.emplace_back(SystemGpu{*vendor, address}));
    }
    std::ranges::sort(found.gpus, {}, &SystemGpu::address);
    return found;
}

SystemGpus windowsGpus(const std::vector<WindowsDevice>& devices) {
    SystemGpus found{GpuSetting::Windows};
    for (const WindowsDevice& device : devices) {
        const std::vector<std::string>& ids = device.hardwareIds;
        const std::string address =
            fmt::format("{:02x}:{:02x}.{:x}", device.bus, device.slot >> 16U, device.slot & 0xffffU);
        const auto vendor =
            vendorOfGpu({fieldInIds(ids, "VEN_"), fieldInIds(ids, "DEV_"), fieldInIds(ids, "&CC_")}, address);
        const bool basic = device.service.empty() || lowerCase(device.service) == "basicdisplay";
        if (vendor)
            found.gpus.push_back({*vendor, address,
                                  device.disabled ? GpuObstacle::Disabled
                                  : basic         ? GpuObstacle::NoSystemDriver
                                                  : GpuObstacle::None});
    }
    return found;
}

} // namespace clgauge
