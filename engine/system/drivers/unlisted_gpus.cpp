#include "system/drivers/unlisted_gpus.h"

#include "system/drivers/driver_obstacles.h"
#include "system/files/utf8_path.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace clgauge {
namespace {

struct GpuMake {
    GpuVendor vendor;
    std::string_view name;
    std::string_view module;
    std::string_view library; ///< A part of the name of the maker's own OpenCL driver.
    std::string_view packages;
    std::string_view containerOption;
    std::string_view variable; ///< That hides devices from that driver.
};

constexpr auto gpuMakes = std::to_array<GpuMake>({
    {GpuVendor::Nvidia, "NVIDIA", "nvidia", "nvidia-opencl", "nvidia-opencl-icd", "--gpus all",
     "CUDA_VISIBLE_DEVICES"},
    {GpuVendor::Amd, "AMD", "amdgpu", "amdocl",
     "ROCm's OpenCL, or mesa-opencl-icd with RUSTICL_ENABLE=radeonsi", "--device /dev/kfd --device /dev/dri",
     "ROCR_VISIBLE_DEVICES"},
    {GpuVendor::Intel, "Intel", "i915 or xe", "igdrcl", "intel-opencl-icd", "--device /dev/dri",
     "ZE_AFFINITY_MASK"},
});

struct GpuDiagnosis {
    std::string cause;
    std::string advice;
};

GpuDiagnosis withoutObstacle(const GpuMake& make, GpuSetting setting, bool installed) {
    if (setting == GpuSetting::Windows)
        return {"The graphics driver offers no OpenCL for it.",
                fmt::format("Install the current driver from {}. One from Windows Update may lack OpenCL.",
                            make.name)};
    if (installed)
        return {
            fmt::format("{}'s OpenCL driver is installed, but passes over it.", make.name),
            fmt::format("Check that {} does not hide it, and that this version of the driver supports both "
                        "the GPU and the kernel module.",
                        make.variable)};
    const bool contained = setting == GpuSetting::Container;
    return {
        fmt::format("No OpenCL driver for it is installed{}.", contained ? " in this container" : ""),
        contained && make.vendor == GpuVendor::Nvidia
            ? "Write libnvidia-opencl.so.1 into a file nvidia.icd among the container's OpenCL vendors, and "
              "have compute in NVIDIA_DRIVER_CAPABILITIES."
            : fmt::format("Install {}.", make.packages)};
}

GpuDiagnosis diagnoseGpu(const SystemGpu& gpu, const GpuMake& make, GpuSetting setting, bool installed) {
    switch (gpu.obstacle) {
    case GpuObstacle::NoSystemDriver:
        if (setting == GpuSetting::Windows)
            return {"It has no driver but Windows' basic one.",
                    fmt::format("Install the graphics driver from {}.", make.name)};
        return {"No kernel driver is bound to it.",
                fmt::format(
                    "Install and load the kernel module {}{}. Secure Boot or missing firmware can keep it "
                    "from loading, and dmesg then says so.",
                    make.module, setting == GpuSetting::Container ? " on the host" : "")};
    case GpuObstacle::Nouveau:
        return {"It runs on the kernel driver nouveau, which NVIDIA's OpenCL driver cannot use.",
                "Install NVIDIA's driver, or mesa-opencl-icd with RUSTICL_ENABLE=nouveau."};
    case GpuObstacle::Reserved:
        return {"It is reserved for a virtual machine.", "Run clgauge in that machine, or release the GPU."};
    case GpuObstacle::Disabled:
        return {"It is disabled.", "Enable it in the Device Manager."};
    case GpuObstacle::NotInContainer:
        return {"This container was started without its device file.",
                fmt::format("Start the container with it, in Docker by {}.", make.containerOption)};
    case GpuObstacle::NoDeviceFile:
        return {fmt::format("Its device file {} is missing.", toUtf8(gpu.file)),
                make.vendor == GpuVendor::Nvidia
                    ? "Run nvidia-smi once as root, which makes the file."
                    : "If this is a sandbox or a job, ask for the GPU when you start it."};
    case GpuObstacle::Denied:
        return {fmt::format("This user may not open its device file {}.", toUtf8(gpu.file)),
                wayToOpenDeviceFile(gpu.file)};
    case GpuObstacle::None:
        break;
    }
    return withoutObstacle(make, setting, installed);
}

std::vector<SystemGpu> gpusBeyond(std::vector<SystemGpu> gpus,
                                  const std::vector<protocol::ListedGpu>& listed) {
    const auto isOfMake = [](const SystemGpu& gpu, const protocol::ListedGpu& one) {
        return one.vendor == static_cast<std::uint64_t>(gpu.vendor);
    };
    // Either address may lack its domain.
    const auto isAt = [&](const SystemGpu& gpu, const protocol::ListedGpu& one) {
        return isOfMake(gpu, one) && !one.address.empty() &&
               (gpu.address.ends_with(one.address) || one.address.ends_with(gpu.address));
    };
    std::vector<protocol::ListedGpu> unplaced = listed;
    std::erase_if(unplaced, [&](const protocol::ListedGpu& one) {
        return std::ranges::any_of(gpus, [&](const SystemGpu& gpu) { return isAt(gpu, one); });
    });
    std::erase_if(gpus, [&](const SystemGpu& gpu) {
        return std::ranges::any_of(listed, [&](const protocol::ListedGpu& one) { return isAt(gpu, one); });
    });
    // A device that tells no usable address is one of its make, most likely one that nothing obstructs.
    for (const protocol::ListedGpu& one : unplaced) {
        const auto likeliest = std::ranges::min_element(gpus, {}, [&](const SystemGpu& gpu) {
            return std::pair(!isOfMake(gpu, one), gpu.obstacle != GpuObstacle::None);
        });
        if (likeliest != gpus.end() && isOfMake(*likeliest, one))
            gpus.erase(likeliest);
    }
    return gpus;
}

// WSL shows every GPU as one virtual device, so nothing tells their number or make.
Finding wslFinding(GpuSetting setting) {
    if (setting == GpuSetting::WslWithoutGpu)
        return {
            .kind = "gpu-unlisted",
            .message = "No OpenCL driver lists a GPU. This is WSL without /dev/dxg, so Windows' GPUs are out "
                       "of reach.",
            .advice = "Use WSL 2 with a current graphics driver in Windows, and give a container that device "
                      "file. Or run clgauge in Windows itself."};
    return {.kind = "gpu-unlisted",
            .message =
                "No OpenCL driver lists a GPU. WSL reaches Windows' GPUs through /dev/dxg, but no driver "
                "here uses it.",
            .advice = "Install Intel's or AMD's OpenCL driver for WSL. NVIDIA has none, so for its GPUs run "
                      "clgauge in Windows itself."};
}

} // namespace

std::vector<Finding> unlistedGpuFindings(const SystemGpus& system, const protocol::FindUnlistedGpus& openCl) {
    if (system.setting == GpuSetting::Wsl || system.setting == GpuSetting::WslWithoutGpu)
        return openCl.listed.empty() ? std::vector{wslFinding(system.setting)} : std::vector<Finding>();
    std::map<std::pair<GpuVendor, GpuObstacle>, std::vector<SystemGpu>> groups;
    for (const SystemGpu& gpu : gpusBeyond(system.gpus, openCl.listed))
        groups[{gpu.vendor, gpu.obstacle}].push_back(gpu);

    std::vector<Finding> findings;
    for (const auto& group : groups) {
        const std::vector<SystemGpu>& gpus = group.second;
        const GpuMake& make = *std::ranges::find(gpuMakes, gpus.front().vendor, &GpuMake::vendor);
        const bool installed = std::ranges::any_of(openCl.libraries, [&](const std::string& library) {
            return lowerCase(library).find(make.library) != std::string::npos;
        });
        const GpuDiagnosis diagnosis = diagnoseGpu(gpus.front(), make, system.setting, installed);
        // Beside a GPU that works, a scheduler may withhold the others, or nobody wants them.
        findings.push_back(
            {.kind = "gpu-unlisted",
             .severity = openCl.listed.empty() ? Severity::Warning : Severity::Note,
             .message =
                 fmt::format("No OpenCL driver lists the {} GPU at {}{}. {}", make.name, gpus.front().address,
                             gpus.size() > 1 ? fmt::format(", nor {} more like it", gpus.size() - 1) : "",
                             diagnosis.cause),
             .advice = diagnosis.advice});
    }
    return findings;
}

} // namespace clgauge
