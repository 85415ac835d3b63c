#include "gui/jobs/machine_listing.h"

#include "supervisor/discovery/same_machine.h"
#include "supervisor/fleet/run_parts.h"
#include "text/lists.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace clgauge::gui {
namespace {

RunPart unansweredHost(const std::string& label, const std::string& problem = {}) {
    return std::make_shared<const Run>(Run{.hosts = {{.label = label, .problem = problem}}});
}

/// Each machine's part with its findings, by its label. This machine's label is empty.
std::map<std::string, RunPart> partsByHost(Run listing) {
    std::map<std::string, RunPart> parts;
    for (const RunPart& taken : takeParts(listing)) {
        Run part = *taken;
        const std::string label = part.hosts.empty() ? std::string() : part.hosts.front().label;
        std::copy_if(listing.findings.begin(), listing.findings.end(), std::back_inserter(part.findings),
                     [&](const Finding& finding) { return finding.host == label; });
        if (label.empty())
            part.environment = listing.environment;
        parts[label] = std::make_shared<const Run>(std::move(part));
    }
    return parts;
}

SupervisorOptions withoutThisMachine(SupervisorOptions options) {
    options.thisMachine = false;
    return options;
}

// Machines are listed at different times, so only here do they all meet.
Run joinedListing(const Run& local, const std::vector<RunPart>& others) {
    Run run = joinParts(local, others);
    markSameMachines(run);
    return run;
}

bool hasFailed(const RunPart& part) {
    return !part->hosts.front().problem.empty();
}

} // namespace

MachineListing::MachineListing(SupervisorOptions options)
    : machines_(options.machines), labels_(labelsOf(machines_)), uncontacted_(labels_.begin(), labels_.end()),
      engine_(withoutThisMachine(std::move(options))) {
    for (const std::string& label : labels_)
        others_[label] = unansweredHost(label);
}

Run MachineListing::partFor(const std::vector<std::string>& devices) const {
    std::set<std::string> used;
    for (const std::string& id : devices) {
        if (const Device* device = findDevice(*whole_, id); device != nullptr && !device->host.empty())
            used.insert(device->host);
    }
    std::vector<RunPart> parts;
    for (const std::string& label : labels_) {
        if (used.contains(label) || (!used.empty() && hasFailed(others_.at(label))))
            parts.push_back(others_.at(label));
    }
    return joinedListing(local_, parts);
}

void MachineListing::update(const Run& listing, const std::string& host) {
    const RunPart part = partsByHost(listing)[host];
    if (host.empty())
        local_ = *part;
    else if (part && others_.contains(host))
        others_[host] = part;
    join();
}

const Machine* MachineListing::machineOf(const std::string& host) const {
    return contains(labels_, host) ? &machines_[placeIn(labels_, host)] : nullptr;
}

void MachineListing::setMachines(std::vector<Machine> machines) {
    std::vector<std::string> labels = labelsOf(machines);
    std::map<std::string, RunPart> others;
    for (std::size_t index = 0; index < machines.size(); ++index) {
        const Machine* before = machineOf(labels[index]);
        const bool same = before != nullptr && *before == machines[index];
        others[labels[index]] = same ? others_[labels[index]] : unansweredHost(labels[index]);
        if (!same)
            pending_.insert(labels[index]);
    }
    machines_ = std::move(machines);
    labels_ = std::move(labels);
    others_ = std::move(others);
    std::erase_if(pending_, [this](const std::string& label) { return !others_.contains(label); });
    std::erase_if(uncontacted_, [this](const std::string& label) {
        return !others_.contains(label) || pending_.contains(label);
    });
    connectPending();
}

void MachineListing::reconnect(const std::vector<std::string>& hosts) {
    for (const std::string& host : hosts) {
        if (!others_.contains(host))
            continue;
        pending_.insert(host);
        uncontacted_.erase(host);
        // Devices stay up until they are listed again, so that nothing flickers.
        if (others_[host]->devices.empty() || hasFailed(others_[host]))
            others_[host] = unansweredHost(host);
    }
    connectPending();
}

void MachineListing::reconnectAll() {
    std::vector<std::string> contacted = labels_;
    std::erase_if(contacted, [this](const std::string& label) { return uncontacted_.contains(label); });
    reconnect(contacted);
}

std::size_t MachineListing::unansweredCount() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        pending_, [this](const std::string& label) { return others_.at(label)->devices.empty(); }));
}

void MachineListing::setPaused(bool paused) {
    if (std::exchange(paused_, paused) != paused && !pending_.empty())
        connectPending();
}

// A label can depend on the namesakes before it, and a device's id depends on its label, so they come too.
std::vector<Machine> MachineListing::pendingMachines() const {
    std::vector<Machine> machines;
    std::set<std::string> names;
    for (std::size_t index = machines_.size(); index-- > 0;) {
        const std::string name = labelsOf({machines_[index]}).front();
        if (pending_.contains(labels_[index]))
            names.insert(name);
        if (names.contains(name))
            machines.push_back(machines_[index]);
    }
    return {machines.rbegin(), machines.rend()};
}

void MachineListing::connectPending() {
    waiting_.clear();
    engine_.abandon();
    if (!paused_ && !pending_.empty()) {
        engine_.setMachines(pendingMachines());
        engine_.start(&Supervisor::discover, [this](const Snapshot& snapshot) { take(snapshot); });
    }
    join();
}

void MachineListing::take(const Snapshot& snapshot) {
    std::map<std::string, RunPart> parts = partsByHost(snapshot.run ? *snapshot.run : Run{});
    for (const std::string& label : std::exchange(pending_, {})) {
        const RunPart part =
            parts[label] && snapshot.error.empty() ? parts[label] : unansweredHost(label, snapshot.error);
        const bool settled = snapshot.finished || hasFailed(part);
        if (!settled)
            pending_.insert(label);
        if (settled || part->devices.size() > others_[label]->devices.size())
            others_[label] = part;
    }
    waiting_ = snapshot.finished ? std::string() : snapshot.progress.waiting;
    join();
}

void MachineListing::join() {
    const auto parts = mapped(labels_, [this](const std::string& label) { return others_.at(label); });
    whole_ = std::make_shared<const Run>(joinedListing(local_, parts));
    emit changed();
}

} // namespace clgauge::gui
