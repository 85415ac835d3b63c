#include "supervisor/discovery/driver_listing.h"

#include "supervisor/workers/fault_findings.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

using namespace std::chrono_literals;

constexpr int mostWorkers = 24;
constexpr auto longestListing = 18s;
constexpr std::size_t mostDevices = 1024;

void take(Run& listing, protocol::Message&& message) {
    if (auto* opened = std::get_if<protocol::LoaderOpened>(&message)) {
        listing.environment.loader = std::move(opened->library);
    } else if (auto* found = std::get_if<protocol::Found>(&message)) {
        listing.findings.emplace_back(std::move(found->finding)).host.clear();
    } else if (auto* platform = std::get_if<protocol::PlatformListed>(&message)) {
        const std::size_t ordinal = platform->platform.ordinal;
        if (ordinal > listing.platforms.size() || ordinal >= mostDevices)
            throw InputError("a platform is out of sequence");
        listing.platforms.resize(std::max(listing.platforms.size(), ordinal + 1));
        listing.platforms[ordinal] = std::move(platform->platform);
        listing.platforms[ordinal].driver = 0;
    } else if (auto* device = std::get_if<protocol::DeviceListed>(&message)) {
        if (device->device.platform >= listing.platforms.size() || listing.devices.size() >= mostDevices)
            throw InputError("a device is out of sequence");
        listing.devices.push_back(std::move(device->device));
    }
}

std::string versionOf(const Run& listing) {
    if (!listing.devices.empty())
        return textOf(listing.devices.front().properties, "CL_DRIVER_VERSION");
    return listing.platforms.empty() ? ""
                                     : textOf(listing.platforms.front().properties, "CL_PLATFORM_VERSION");
}

Finding stepFinding(const Outcome& outcome) {
    const std::string_view subject = split(outcome.step, '/').back();
    if (subject == "devices")
        return faultFinding(outcome, "listing a platform's devices", "clgauge listed its other platforms.");
    return faultFinding(outcome, fmt::format("answering {}", subject),
                        "clgauge went on without that property.");
}

} // namespace

WorkerLink::Clock::time_point listingCutOff(const Launcher& launcher) {
    const auto allowed =
        std::max<std::chrono::milliseconds>(longestListing, 4 * launcher.options.deadline.value_or(0s));
    return WorkerLink::Clock::now() + allowed;
}

DriverListing listDriver(const Launcher& launcher, Driver driver, WorkerLink::Clock::time_point cutOff) {
    protocol::ListDevices request{{driver.library, driver.direct}};
    std::vector<Finding> faults;
    std::optional<Outcome> throughLoader;
    Run listing;
    std::string file;
    for (int attempt = 1; driver.problem.empty(); ++attempt) {
        auto link = std::make_unique<WorkerLink>(launcher, driver.library);
        Run next{.environment = listing.environment, .benchmarks = link->benchmarks()};
        const auto handler = [&](protocol::Message&& message) {
            if (const auto* resolved = std::get_if<protocol::DriverFile>(&message))
                file = resolved->path;
            else
                take(next, std::move(message));
        };
        const Outcome outcome = link->ask(request, handler, cutOff);
        for (Finding& finding : next.findings) {
            if (!driver.library.empty() && finding.kind != "no-loader")
                addDriverOutput(finding, outcome.log);
        }
        // A retry that was cut off may have got less far than the attempt before it.
        if (!outcome.faulted() || next.devices.size() >= listing.devices.size())
            listing = std::move(next);
        appendBounded(driver.log, outcome.log);
        if (!outcome.faulted()) {
            driver.problem = outcome.kind == Outcome::Kind::Lost ? outcome.how : outcome.done.problem;
            if (outcome.kind == Outcome::Kind::Done && !outcome.done.spoiled && !listing.devices.empty())
                launcher.spares.keep(driver.library, std::move(link));
            break;
        }

        const bool timeLeft = attempt < mostWorkers && WorkerLink::Clock::now() < cutOff;
        const std::string error = outcome.kind == Outcome::Kind::Hung ? "hung" : "crashed";
        if (timeLeft && !outcome.step.empty() && request.avoid.emplace(outcome.step, error).second) {
            faults.push_back(stepFinding(outcome));
        } else if (timeLeft && outcome.step.empty() && !request.driver.direct && !driver.library.empty()) {
            // A loader queries every platform before it returns any, so one bad query there hides them all.
            request.driver.direct = true;
            throughLoader = outcome;
        } else {
            const Outcome& first = throughLoader && listing.platforms.empty() ? *throughLoader : outcome;
            driver.problem = fmt::format("The driver {}.", whatHappened(first));
            faults.push_back(
                faultFinding(first, "being listed", "clgauge gave up on it and listed the other drivers."));
        }
    }
    if (throughLoader && !listing.platforms.empty()) {
        driver.direct = true;
        faults.push_back(faultFinding(*throughLoader, "being listed through the loader",
                                      "clgauge opened it without the loader."));
    }
    listing.findings.insert(listing.findings.end(), faults.begin(), faults.end());
    for (Finding& finding : listing.findings) {
        if (finding.kind != "no-loader" && finding.kind != "no-driver")
            finding = aboutDriver(std::move(finding), driver.library, versionOf(listing));
    }
    for (Device& device : listing.devices)
        device.host = driver.host;
    listing.drivers = {std::move(driver)};
    return {std::move(listing), file};
}

} // namespace clgauge
