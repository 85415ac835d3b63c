#include "supervisor/fleet/host_roster.h"

#include "supervisor/discovery/discovery.h"
#include "system/machine/environment.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <utility>

namespace clgauge {
namespace {

// One document has one catalogue, so figures of another revision would pass for comparable.
std::optional<Finding> otherRevision(const HostAddress& host, const std::vector<Benchmark>& theirs,
                                     const Run& part) {
    for (const Benchmark& benchmark : theirs) {
        const Benchmark* ours = findBenchmark(part, benchmark.id);
        if (ours && ours->revision != benchmark.revision)
            return workerMismatch(host, fmt::format("has revision {} of {}, but this clgauge has revision {}",
                                                    benchmark.revision, benchmark.id, ours->revision));
    }
    return std::nullopt;
}

} // namespace

HostSite::HostSite(HostAddress address, const Launcher& local)
    : address_(std::move(address)), local_(local) {}

Host HostSite::entry() const {
    return {.label = address_.label, .launcher = launcherOutline(address_.machine)};
}

// A name can lead elsewhere at each login, and a scheduler can grant another of a node's cards.
std::optional<Finding> HostSite::differenceFromListed(const Run& part) const {
    const std::string& boot = part.hosts.front().boot.id;
    if (!boot.empty() && boot != link_->facts().boot.id)
        return hostChanged(address_,
                           "another machine than the one that was listed, or it has been restarted");
    if (address_.machine.launcher.empty())
        return std::nullopt;
    if (part.hosts.front().usableCores != link_->facts().usableCores)
        return hostChanged(address_, "another number of cores than was listed");
    const Run listed = discoverDevices({local_.options, local_.stopped, link_.get()}, {}, {});
    for (const Device& device : part.devices) {
        const Device* same = findDevice(listed, device.id);
        if (!local_.stopped && (!same || same->ordinal != device.ordinal))
            return hostChanged(address_, "other devices than those that were listed");
    }
    return std::nullopt;
}

void HostSite::connect(Run& part, const std::function<void(const std::string&)>& waiting) {
    link_.reset();
    HostConnection connection = failure_ ? HostConnection{.failure = failure_}
                                         : connectTo(address_, local_.options, local_.stopped, waiting);
    const bool connected = connection.process != nullptr;
    std::optional<Finding> unfit = otherRevision(address_, connection.benchmarks, part);
    link_ = std::make_unique<HostLink>(address_, std::move(connection), silenceLimit(local_.options));
    if (connected && !unfit && !part.devices.empty())
        unfit = differenceFromListed(part);
    if (unfit) {
        link_->fail(*unfit);
    } else if (connected) {
        Host& host = part.hosts.front();
        host.system = link_->facts().system;
        host.processor = link_->facts().processor;
        host.boot = link_->facts().boot;
        host.usableCores = link_->facts().usableCores;
        host.problem.clear();
    }
}

void HostSite::serve(Run& part, const std::function<void(const Launcher&)>& job,
                     const std::function<void(const std::string&)>& waiting) {
    const bool listing = part.drivers.empty();
    if (!link_ || !link_->keepOpen())
        connect(part, waiting);
    job({local_.options, local_.stopped, link_.get()});
    // A launcher that only hands this process's own limit on has withheld nothing.
    if (const auto usable = link_->facts().usableCores;
        listing && usable && !address_.machine.launcher.empty() && usable != currentEnvironment().usableCores)
        part.findings.push_back(coresWithheld(address_, *usable));
    failure_ = link_->failure();
    if (failure_) {
        part.hosts.front().problem = failure_->message;
        part.findings.push_back(*failure_);
    }
}

void HostSite::closeAfter(std::chrono::milliseconds pause) {
    if (link_)
        link_->closeAfter(pause);
}

void HostSite::close() {
    link_.reset();
}

HostRoster::HostRoster(const Launcher& local) {
    const std::vector<Machine> machines = mapped(local.options.machines, checkedMachine);
    const std::vector<std::string> labels = labelsOf(machines);
    for (std::size_t index = 0; index < machines.size(); ++index) {
        const HostAddress address{machines[index], labels[index], local.options.worker};
        entries_.push_back(sites_.try_emplace(labels[index], address, local).first->second.entry());
    }
}

// They close side by side, and are then waited for one by one.
HostRoster::~HostRoster() {
    for (auto& entry : sites_)
        entry.second.closeAfter({});
}

HostSite& HostRoster::site(const std::string& label) {
    const auto found = sites_.find(label);
    if (found == sites_.end())
        throw InputError(fmt::format("{} is no longer among the machines. Add it again.", label));
    return found->second;
}

} // namespace clgauge
