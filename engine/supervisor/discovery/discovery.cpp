#include "supervisor/discovery/discovery.h"

#include "supervisor/discovery/device_identity.h"
#include "supervisor/discovery/driver_listing.h"
#include "supervisor/links/host_link.h"
#include "supervisor/workers/driver_diagnosis.h"
#include "supervisor/workers/fault_findings.h"
#include "system/drivers/driver_search.h"
#include "system/drivers/windows_drivers.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <map>

namespace clgauge {
namespace {

using Listings = std::vector<std::optional<DriverListing>>;

void append(Run& run, const Run& listing) {
    for (const Device& device : listing.devices)
        run.devices.emplace_back(device).platform += run.platforms.size();
    for (const Platform& platform : listing.platforms)
        run.platforms.emplace_back(platform).driver = run.drivers.size();
    run.drivers.push_back(listing.drivers.front());
    for (const Finding& finding : listing.findings)
        addOnce(run.findings, finding);
    if (run.benchmarks.empty())
        run.benchmarks = listing.benchmarks;
    if (run.environment.loader.empty())
        run.environment.loader = listing.environment.loader;
}

Run secondRegistration(Driver driver, const Driver& first) {
    driver.problem = "The same library is already registered by " + first.origin + ".";
    return {
        .drivers = {driver},
        .findings = {{.kind = "duplicate-driver",
                      .severity = Severity::Note,
                      .message = fmt::format("{}: {} clgauge lists it once.", driver.origin, driver.problem),
                      .advice = "Some loaders list its devices twice. Remove one of the two entries.",
                      .driver = driver.library}}};
}

Run merged(Run run, const Listings& listings) {
    std::map<std::string, const Driver*> firstOfFile;
    for (const auto& listing : listings) {
        if (!listing)
            continue;
        const Driver& driver = listing->run.drivers.front();
        const std::string& file = listing->file.empty() ? driver.library : listing->file;
        const auto [first, isNew] = firstOfFile.emplace(file, &driver);
        if (isNew || file.empty())
            append(run, listing->run);
        else
            append(run, secondRegistration(driver, *first->second));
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
                        .advice = platformOf(run, *first).driver == platformOf(run, device).driver
                                      ? "If it is a device of its own, measure it with --device."
                                      : "If one of the two drivers is a leftover, remove it."});
    }
    return run;
}

DriverListing listRegistered(const Launcher& launcher, const Registration& entry,
                             WorkerLink::Clock::time_point cutOff) {
    Driver driver = entry.driver;
    driver.host = launcher.host ? launcher.host->address().label : "";
    DriverListing listing = listDriver(launcher, driver, cutOff);
    if (!driver.problem.empty())
        listing.run.findings.push_back(
            {.kind = "bad-registration",
             .message = fmt::format("{}: {} clgauge passed over it.", driver.origin, driver.problem),
             .advice = "Remove the entry, or reinstall the driver that it belongs to."});
    if (!entry.flaw.empty())
        listing.run.findings.push_back(
            {.kind = "untidy-registration",
             .message =
                 fmt::format("{}: {} clgauge read past that, but other programs will not see this driver.",
                             driver.origin, entry.flaw),
             .advice =
                 "Save the file with the library's name alone on its first line, and a Unix line ending.",
             .driver = driver.library});
    return listing;
}

// Lists the drivers in parallel, and appends them to `listings` in their own order.
void listAll(const Launcher& launcher, const std::vector<Registration>& entries,
             WorkerLink::Clock::time_point cutOff, Listings& listings, const std::function<void()>& changed) {
    std::vector<std::future<DriverListing>> pending = mapped(entries, [&](const Registration& entry) {
        return std::async(std::launch::async, [&] { return listRegistered(launcher, entry, cutOff); });
    });
    const std::size_t first = listings.size();
    listings.resize(first + entries.size());
    for (std::size_t index = 0, left = entries.size(); left > 0; index = (index + 1) % entries.size()) {
        if (!pending[index].valid() ||
            pending[index].wait_for(std::chrono::milliseconds(2)) != std::future_status::ready)
            continue;
        listings[first + index] = pending[index].get();
        if (--left > 0)
            changed();
    }
}

// Windows' loader cannot be told to load one driver, so any driver can take it down before it lists one.
std::vector<Registration> driversBehindFailedLoader(const Launcher& launcher, const Run& listing) {
    const bool faulted = std::ranges::any_of(listing.findings, [](const Finding& finding) {
        return finding.kind == "driver-crashed" || finding.kind == "driver-hung";
    });
    std::vector<Registration> entries;
    if (faulted && listing.platforms.empty()) {
        for (Driver driver : launcher.host ? launcher.host->facts().windowsDrivers : findWindowsDrivers())
            entries.push_back({std::move(driver)});
    }
    return entries;
}

Progress progressOf(const Listings& listings) {
    const auto waiting = static_cast<std::size_t>(std::count(listings.begin(), listings.end(), std::nullopt));
    const std::size_t done = listings.size() - waiting;
    return {.done = done,
            .total = listings.size(),
            .fraction = static_cast<double>(done) / static_cast<double>(listings.size())};
}

} // namespace

Run discoverDevices(const Launcher& launcher, const Run& empty, const Observer& observer) {
    constexpr std::size_t mostDrivers = 64;
    std::vector<Registration> entries = launcher.host ? launcher.host->facts().drivers : findDrivers();
    if (entries.empty() || launcher.lost())
        return empty;
    // Each takes a thread, and another machine may claim any number.
    if (launcher.host && entries.size() > mostDrivers)
        entries.resize(mostDrivers);
    const auto cutOff = listingCutOff(launcher);
    Listings listings;
    const auto changed = [&] {
        if (observer)
            observer(merged(empty, listings), progressOf(listings));
    };
    listAll(launcher, entries, cutOff, listings, changed);
    listAll(launcher, driversBehindFailedLoader(launcher, listings.front()->run), cutOff, listings, changed);
    Run run = merged(empty, listings);
    if (!launcher.stopped && !launcher.lost())
        explainMissingDevices(launcher, run);
    if (run.benchmarks.empty())
        run.benchmarks = WorkerLink(launcher, "").benchmarks();
    if (observer)
        observer(run, progressOf(listings));
    return run;
}

} // namespace clgauge
