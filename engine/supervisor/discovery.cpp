#include "supervisor/discovery.h"

#include "supervisor/device_identity.h"
#include "supervisor/driver_listing.h"
#include "supervisor/driver_search.h"
#include "supervisor/environment.h"
#include "supervisor/fault_findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>

namespace clgauge {
namespace {

constexpr std::string_view whatToInstall =
#if defined(_WIN32)
    "Install the current graphics driver from NVIDIA, AMD or Intel, which includes OpenCL. For the CPU, "
    "install "
    "Intel's CPU Runtime for OpenCL Applications.";
#elif defined(__APPLE__)
    "macOS includes OpenCL. A virtual machine may offer no device.";
#else
    "Install the OpenCL loader and a driver. On Debian and Ubuntu the loader is ocl-icd-libopencl1, and the "
    "drivers "
    "are pocl-opencl-icd (any CPU), nvidia-opencl-icd (NVIDIA), intel-opencl-icd (Intel) and mesa-opencl-icd "
    "(AMD).";
#endif

void append(Run& run, const Run& listing) {
    for (Device device : listing.devices) {
        device.platform += run.platforms.size();
        run.devices.push_back(std::move(device));
    }
    for (Platform platform : listing.platforms) {
        platform.driver = run.drivers.size();
        run.platforms.push_back(std::move(platform));
    }
    run.drivers.push_back(listing.drivers.front());
    for (const Finding& finding : listing.findings) {
        if (std::find(run.findings.begin(), run.findings.end(), finding) == run.findings.end())
            run.findings.push_back(finding);
    }
    if (run.benchmarks.empty())
        run.benchmarks = listing.benchmarks;
    if (run.environment.loader.empty())
        run.environment.loader = listing.environment.loader;
}

Run merged(const Environment& environment, const std::vector<std::optional<Run>>& listings) {
    Run run{.environment = environment};
    for (const auto& listing : listings) {
        if (listing)
            append(run, *listing);
    }
    identifyDevices(run);
    for (const Device& device : run.devices) {
        if (const Device* first = findDevice(run, device.duplicateOf))
            addFinding(run, device,
                       {.kind = "duplicate-device",
                        .severity = Severity::Note,
                        .message = fmt::format(
                            "This is the same hardware as \"{}\" on {}, by its UUID or PCI address. "
                            "clgauge measures it only when you choose it.",
                            first->name, platformOf(run, *first).name),
                        .advice = "If one of the two drivers is a leftover, remove it."});
    }
    return run;
}

Run unusableRegistration(const Driver& driver) {
    return {
        .drivers = {driver},
        .findings = {{.kind = "bad-registration",
                      .message = fmt::format("{}: {} clgauge passed over it.", driver.origin, driver.problem),
                      .advice = "Remove the entry, or reinstall the driver that it belongs to.",
                      .driver = driver.library}}};
}

void adviseOnEmptyList(Run& run) {
    bool advised = false;
    for (Finding& finding : run.findings) {
        if (finding.kind == "no-loader" || finding.kind == "no-driver") {
            finding.advice = whatToInstall;
            advised = true;
        }
    }
    if (!advised && run.devices.empty())
        run.findings.push_back({.kind = "no-device",
                                .severity = Severity::Error,
                                .message = "No installed OpenCL driver offers a device.",
                                .advice = std::string(whatToInstall)});
}

} // namespace

Run discoverDevices(const Launcher& launcher, const Observer& observer) {
    const Environment environment = currentEnvironment();
    const std::vector<Driver> drivers = findDrivers();
    std::vector<std::future<Run>> pending;
    pending.reserve(drivers.size());
    for (const Driver& driver : drivers)
        pending.push_back(std::async(std::launch::async, [&] {
            return driver.problem.empty() ? listDriver(launcher, driver) : unusableRegistration(driver);
        }));

    std::vector<std::optional<Run>> listings(drivers.size());
    Progress progress{.total = drivers.size()};
    for (std::size_t index = 0; progress.done < progress.total; index = (index + 1) % drivers.size()) {
        if (listings[index] ||
            pending[index].wait_for(std::chrono::milliseconds(2)) != std::future_status::ready)
            continue;
        listings[index] = pending[index].get();
        progress.fraction = static_cast<double>(++progress.done) / static_cast<double>(progress.total);
        if (observer && progress.done < progress.total)
            observer(merged(environment, listings), progress);
    }
    Run run = merged(environment, listings);
    if (!launcher.stopped)
        adviseOnEmptyList(run);
    if (run.benchmarks.empty())
        run.benchmarks = WorkerLink(launcher, "").benchmarks();
    if (observer)
        observer(run, progress);
    return run;
}

} // namespace clgauge
