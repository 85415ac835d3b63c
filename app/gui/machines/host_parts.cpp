#include "gui/machines/host_parts.h"

namespace clgauge::gui {

std::map<std::string, Run> splitByHost(const Run& listing) {
    std::map<std::string, Run> parts{
        {"", {.environment = listing.environment, .benchmarks = listing.benchmarks}}};
    for (const Host& host : listing.hosts)
        parts[host.label].hosts.push_back(host);
    // Where each driver and platform is in its part.
    std::vector<std::size_t> drivers;
    std::vector<std::size_t> platforms;
    for (const Driver& driver : listing.drivers) {
        drivers.push_back(parts[driver.host].drivers.size());
        parts[driver.host].drivers.push_back(driver);
    }
    for (const Platform& platform : listing.platforms) {
        Run& part = parts[listing.drivers.at(platform.driver).host];
        platforms.push_back(part.platforms.size());
        part.platforms.emplace_back(platform).driver = drivers[platform.driver];
    }
    for (const Device& device : listing.devices)
        parts[driverOf(listing, device).host].devices.emplace_back(device).platform =
            platforms[device.platform];
    for (const Finding& finding : listing.findings)
        parts[finding.host].findings.push_back(finding);
    return parts;
}

void appendHost(Run& listing, const Run& part) {
    for (const Device& device : part.devices)
        listing.devices.emplace_back(device).platform += listing.platforms.size();
    for (const Platform& platform : part.platforms)
        listing.platforms.emplace_back(platform).driver += listing.drivers.size();
    listing.drivers.insert(listing.drivers.end(), part.drivers.begin(), part.drivers.end());
    listing.hosts.insert(listing.hosts.end(), part.hosts.begin(), part.hosts.end());
    listing.findings.insert(listing.findings.end(), part.findings.begin(), part.findings.end());
}

} // namespace clgauge::gui
