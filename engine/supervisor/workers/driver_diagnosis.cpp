#include "supervisor/workers/driver_diagnosis.h"

#include "supervisor/workers/fault_findings.h"
#include "system/machine/environment.h"

#include <fmt/core.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

namespace clgauge {
namespace {

struct DriverPackage {
    std::string_view name;
    std::string_view hardware;
    std::array<std::string_view, 2> libraries; ///< Parts of their names.
};

constexpr auto driverPackages = std::to_array<DriverPackage>({
    {"pocl-opencl-icd", "any CPU", {"libpocl"}},
    {"nvidia-opencl-icd", "NVIDIA", {"libnvidia-opencl"}},
    {"intel-opencl-icd", "Intel", {"libigdrcl"}},
    {"mesa-opencl-icd", "AMD", {"libMesaOpenCL", "libRusticlOpenCL"}},
});

// Its driver is there and loads.
bool isAboutMissingDevices(const Finding& finding) {
    return finding.kind == "driver-empty" || finding.kind == "platform-empty" ||
           finding.kind == "driver-failed" || finding.kind == "driver-crashed" ||
           finding.kind == "driver-hung";
}

bool asksForInstallation(const Finding& finding) {
    return finding.kind == "no-loader" || finding.kind == "no-driver";
}

std::string packagesNotIn(const Run& run) {
    const auto loads = [&](std::string_view library) {
        return !library.empty() && std::ranges::any_of(run.findings, [&](const Finding& finding) {
            return isAboutMissingDevices(finding) && finding.driver.find(library) != std::string::npos;
        });
    };
    std::vector<std::string> names;
    for (const DriverPackage& package : driverPackages) {
        if (std::ranges::none_of(package.libraries, loads))
            names.push_back(fmt::format("{} ({})", package.name, package.hardware));
    }
    return fmt::to_string(fmt::join(names, ", "));
}

std::string whatToInstall(const Run& run) {
    const std::string system = run.hosts.empty() ? currentEnvironment().system : run.hosts.front().system;
    const bool someLoad = std::ranges::any_of(run.findings, isAboutMissingDevices);
    const std::string first = someLoad ? "Follow the advice for the driver of your hardware. " : "";
    if (system.starts_with("Windows") || system.starts_with("MINGW"))
        return first + "The current graphics driver from NVIDIA, AMD or Intel includes OpenCL. For the CPU, "
                       "install Intel's CPU Runtime for OpenCL Applications.";
    if (system.starts_with("Darwin"))
        return "macOS includes OpenCL. A virtual machine may offer no device.";
    const std::string packages = packagesNotIn(run);
    if (!someLoad)
        return fmt::format("Install the OpenCL loader and a driver. On Debian and Ubuntu the loader is "
                           "ocl-icd-libopencl1, and the drivers are {}.",
                           packages);
    return packages.empty()
               ? first.substr(0, first.size() - 1)
               : fmt::format("{}If none is made for it, Debian and Ubuntu also have {}.", first, packages);
}

bool lacksDevices(const Run& run, const Finding& finding) {
    const auto isItsDevice = [&](const Device& device) {
        return driverOf(run, device).library == finding.driver;
    };
    return finding.kind == "platform-empty" ||
           (isAboutMissingDevices(finding) && std::ranges::none_of(run.devices, isItsDevice));
}

} // namespace

std::vector<Finding> obstaclesOn(const Launcher& launcher) {
    std::vector<Finding> obstacles;
    if (launcher.stopped || launcher.lost())
        return obstacles;
    WorkerLink(launcher, "").ask(protocol::FindObstacles{}, [&](protocol::Message&& message) {
        if (auto* found = std::get_if<protocol::Found>(&message))
            obstacles.emplace_back(std::move(found->finding)).host.clear();
    });
    return obstacles;
}

void explainMissingDevices(const Launcher& launcher, Run& run) {
    const bool puzzling =
        std::ranges::any_of(run.findings, [&](const Finding& finding) { return lacksDevices(run, finding); });
    std::vector<Finding> obstacles = puzzling ? obstaclesOn(launcher) : std::vector<Finding>();
    const std::string installation =
        run.devices.empty() || std::ranges::any_of(run.findings, asksForInstallation) ? whatToInstall(run)
                                                                                      : "";
    for (Finding& finding : run.findings) {
        if (asksForInstallation(finding))
            finding.advice = installation;
        else if (!obstacles.empty() && lacksDevices(run, finding))
            leadWith(obstacles.front(), finding);
    }
    if (run.devices.empty() && !std::ranges::any_of(run.findings, asksForInstallation))
        run.findings.push_back({.kind = "no-device",
                                .severity = Severity::Error,
                                .message = "No installed OpenCL driver offers a device.",
                                .advice = obstacles.empty() ? installation : obstacles.front().advice});
    // Beside devices that work, it may concern hardware that nobody wants to use.
    for (Finding& obstacle : obstacles)
        obstacle.severity = run.devices.empty() ? Severity::Error : Severity::Note;
    run.findings.insert(run.findings.begin(), obstacles.begin(), obstacles.end());
}

} // namespace clgauge
