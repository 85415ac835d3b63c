#include "store/privacy.h"

#include "store/name_scrubber.h"

#include <uv.h>

#include <array>
#include <map>
#include <utility>

namespace clgauge {
namespace {

using Scope = NameScrubber::Scope;

void scrubProperties(const NameScrubber& scrubber, Properties& properties, const std::string& host) {
    for (auto& [name, property] : properties) {
        if (auto* text = std::get_if<std::string>(&property.value))
            scrubber.scrub(*text, host);
    }
}

void scrubInstallation(const NameScrubber& scrubber, Run& run) {
    scrubber.scrub(run.environment.loader, "");
    for (Host& host : run.hosts) {
        for (std::string* text : {&host.loader, &host.problem, &host.launcher})
            scrubber.scrub(*text, host.label);
        host.secrets = {};
    }
    for (Driver& driver : run.drivers) {
        for (std::string* text : {&driver.library, &driver.origin, &driver.problem})
            scrubber.scrub(*text, driver.host);
        scrubber.scrub(driver.log, driver.host, Scope::Everywhere);
    }
    for (Platform& platform : run.platforms) {
        const std::string host =
            platform.driver < run.drivers.size() ? run.drivers[platform.driver].host : "";
        scrubber.scrub(platform.problem, host);
        scrubProperties(scrubber, platform.properties, host);
    }
    for (Device& device : run.devices) {
        scrubber.scrub(device.kernelProblem, device.host);
        scrubProperties(scrubber, device.properties, device.host);
        for (Claim& claim : device.claims)
            scrubber.scrub(claim.observed, device.host);
    }
}

void scrubKernelSetup(const NameScrubber& scrubber, KernelPlan& kernel) {
    kernel.setup = withoutFolders(std::move(kernel.setup));
    kernel.arguments = withoutFolders({.arguments = std::move(kernel.arguments)}).arguments;
    scrubber.scrub(kernel.setup.options, "");
    // In code, a slash after a word is a division.
    scrubber.scrub(kernel.setup.source, "", Scope::HomeOnly);
    for (Define& define : kernel.setup.defines) {
        for (std::string& value : define.values)
            scrubber.scrub(value, "", Scope::HomeOnly);
    }
}

} // namespace

Identity currentIdentity() {
    const auto ask = [](int (*query)(char*, std::size_t*)) {
        std::array<char, 4096> text{};
        std::size_t size = text.size();
        return query(text.data(), &size) == 0 ? std::string(text.data(), size) : std::string();
    };
    Identity identity{.machine = ask(uv_os_gethostname), .home = ask(uv_os_homedir)};
    if (uv_passwd_t account{}; uv_os_get_passwd(&account) == 0) {
        identity.user = account.username;
        uv_os_free_passwd(&account);
    }
    return identity;
}

Run anonymised(Run run, const Identity& identity) {
    const NameScrubber scrubber(identity, run.hosts);
    std::map<std::string_view, std::string_view> hosts;
    for (const Device& device : run.devices)
        hosts[device.id] = device.host;
    const auto scrubFor = [&](const std::string& device, std::string& text, Scope scope = Scope::Paths) {
        const auto host = hosts.find(device);
        scrubber.scrub(text, host == hosts.end() ? std::nullopt : std::optional(host->second), scope);
    };

    scrubInstallation(scrubber, run);
    if (run.plan && run.plan->kernel) {
        scrubKernelSetup(scrubber, *run.plan->kernel);
        for (Benchmark& benchmark : run.benchmarks) {
            if (benchmark.id.starts_with(userKernelPrefix))
                scrubber.scrub(benchmark.explanation, "");
        }
        for (KernelBuild& build : run.plan->kernel->builds) {
            scrubFor(build.device, build.problem);
            scrubFor(build.device, build.log, Scope::Everywhere);
        }
    }
    for (Result& result : run.results)
        scrubFor(result.device, result.reason);
    for (Finding& finding : run.findings) {
        const auto scrub = [&](std::string& text, Scope scope) {
            if (finding.host.empty())
                scrubFor(finding.device, text, scope);
            else
                scrubber.scrub(text, finding.host, scope);
        };
        for (std::string* text : {&finding.message, &finding.advice, &finding.driver})
            scrub(*text, Scope::Paths);
        scrub(finding.details, Scope::Everywhere);
    }
    return run;
}

bool isHardwareId(std::string_view property) {
    const auto has = [&](std::string_view part) { return property.find(part) != std::string_view::npos; };
    return has("_UUID") || has("_LUID") || has("_SERIAL");
}

Run withoutHardwareIds(Run run) {
    const auto identifies = [](const auto& property) { return isHardwareId(property.first); };
    for (Platform& platform : run.platforms)
        std::erase_if(platform.properties, identifies);
    for (Device& device : run.devices)
        std::erase_if(device.properties, identifies);
    return run;
}

} // namespace clgauge
