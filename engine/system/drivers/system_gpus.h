#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// The GPUs that the operating system knows of, whatever OpenCL says.
namespace clgauge {

enum class GpuVendor { Nvidia = 0x10de, Amd = 0x1002, Intel = 0x8086 };

/// What stands between a GPU and any OpenCL driver.
enum class GpuObstacle {
    None,
    NoSystemDriver, ///< No kernel module is bound to it, or Windows runs it as a basic display.
    Nouveau,
    Reserved, ///< For a virtual machine.
    Disabled,
    NotInContainer,
    NoDeviceFile,
    Denied
};

struct SystemGpu {
    GpuVendor vendor = GpuVendor::Nvidia;
    std::string address; ///< "0000:c1:00.0"; on Windows without the domain.
    GpuObstacle obstacle = GpuObstacle::None;
    std::filesystem::path file; ///< The device file that is missing or denied.
};

enum class GpuSetting { Linux, Container, Wsl, WslWithoutGpu, Windows };

struct SystemGpus {
    GpuSetting setting = GpuSetting::Linux;
    std::vector<SystemGpu> gpus; ///< WSL shows none.
};

/// Of this machine. macOS has none that its OpenCL does not list.
SystemGpus systemGpus();

/// `root` is where /sys, /proc and /dev stand.
SystemGpus linuxGpus(const std::filesystem::path& root);

/// What Windows' device manager holds on one PCI device.
struct WindowsDevice {
    std::vector<std::string> hardwareIds; ///< "PCI\VEN_10DE&DEV_2684&CC_030000" and its like.
    std::string service;                  ///< Its driver; empty without one.
    bool disabled = false;
    std::uint32_t bus = 0;
    std::uint32_t slot = 0; ///< The device in the upper half, and the function in the lower.
};

SystemGpus windowsGpus(const std::vector<WindowsDevice>& devices);

} // namespace clgauge
