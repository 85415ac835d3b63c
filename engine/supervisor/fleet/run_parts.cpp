#include "supervisor/fleet/run_parts.h"

#include "wording/run_wording.h"

#include <map>
#include <set>

namespace clgauge {
namespace {

void appendInstallation(Run& run, const Run& part) {
    for (const Device& device : part.devices)
        run.devices.emplace_back(device).platform += run.platforms.size();
    for (const Platform& platform : part.platforms)
        run.platforms.emplace_back(platform).driver += run.drivers.size();
    run.drivers.insert(run.drivers.end(), part.drivers.begin(), part.drivers.end());
    for (const Host& host : part.hosts) {
        run.hosts.push_back(host);
        if (!part.environment.loader.empty())
            run.hosts.back().loader = part.environment.loader;
    }
    if (part.hosts.empty() && !part.environment.loader.empty())
        run.environment.loader = part.environment.loader;
}

/// `first` is the index that the part's first device has in the whole run.
Finding inWholeRun(Finding finding, const Run& run, const Run& part, std::size_t first) {
    if (part.hosts.empty()) {
        // A laptop that only drives other machines needs no OpenCL.
        if (finding.kind == "no-loader" || finding.kind == "no-driver" || finding.kind == "no-device") {
            finding.severity = Severity::Note;
            finding.message.insert(0, "This machine: ");
        }
        return finding;
    }
    if (!finding.host.empty())
        return finding;
    finding.host = part.hosts.front().label;
    const Device* device = findDevice(part, finding.device);
    // A title may hold the device's index.
    if (const std::string title = device ? deviceTitle(part, *device) : "";
        device && finding.message.starts_with(title))
        finding.message.replace(
            0, title.size(),
            deviceTitle(run, run.devices[first + static_cast<std::size_t>(device - part.devices.data())]));
    else
        finding.message.insert(0, finding.host + ": ");
    return finding;
}

} // namespace

std::vector<RunPart> takeParts(Run& run) {
    std::vector<Run> parts(run.hosts.size() + 1, Run{.benchmarks = run.benchmarks});
    std::map<std::string, Run*> ofHost{{"", parts.data()}};
    for (std::size_t index = 0; index < run.hosts.size(); ++index) {
        ofHost[run.hosts[index].label] = &parts[index + 1];
        parts[index + 1].hosts.push_back(std::move(run.hosts[index]));
    }
    using Place = std::pair<Run*, std::size_t>;
    std::vector<Place> drivers;
    for (Driver& driver : run.drivers) {
        Run* part = ofHost.at(driver.host);
        drivers.emplace_back(part, part->drivers.size());
        part->drivers.push_back(std::move(driver));
    }
    std::vector<Place> platforms;
    for (Platform& platform : run.platforms) {
        const auto [part, driver] = drivers.at(platform.driver);
        platforms.emplace_back(part, part->platforms.size());
        part->platforms.emplace_back(std::move(platform)).driver = driver;
    }
    std::map<std::string, Run*> ofDevice;
    for (Device& device : run.devices) {
        const auto [part, platform] = platforms.at(device.platform);
        ofDevice[device.id] = part;
        part->devices.emplace_back(std::move(device)).platform = platform;
    }
    for (Result& result : run.results)
        ofDevice.at(result.device)->results.push_back(std::move(result));
    run.results.clear();
    run.hosts.clear();
    run.drivers.clear();
    run.platforms.clear();
    run.devices.clear();

    std::vector<RunPart> shared;
    shared.reserve(parts.size());
    for (Run& part : parts)
        shared.push_back(std::make_shared<const Run>(std::move(part)));
    return shared;
}

Run joinParts(Run rest, const std::vector<RunPart>& parts) {
    std::set<std::pair<std::string, std::string>> known;
    for (const Finding& finding : rest.findings)
        known.emplace(finding.device, finding.message);
    std::size_t results = rest.results.size();
    for (const RunPart& part : parts)
        results += part->results.size();
    rest.results.reserve(results);
    for (const RunPart& part : parts) {
        const std::size_t first = rest.devices.size();
        appendInstallation(rest, *part);
        // Measuring a user's kernel adds it to them.
        if (part->benchmarks.size() > rest.benchmarks.size())
            rest.benchmarks = part->benchmarks;
        rest.results.insert(rest.results.end(), part->results.begin(), part->results.end());
        for (const Finding& found : part->findings) {
            Finding finding = inWholeRun(found, rest, *part, first);
            if (!known.contains({finding.device, finding.message}))
                rest.findings.push_back(std::move(finding));
        }
    }
    return rest;
}

} // namespace clgauge
