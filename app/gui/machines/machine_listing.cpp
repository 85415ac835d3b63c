#include "gui/machines/machine_listing.h"

#include "gui/machines/host_parts.h"

#include <algorithm>
#include <utility>

namespace clgauge::gui {
namespace {

Run unansweredHost(const std::string& label) {
    return {.hosts = {{.label = label}}};
}

SupervisorOptions withoutThisMachine(SupervisorOptions options) {
    options.thisMachine = false;
    return options;
}

bool hasFailed(const Run& part) {
    return !part.hosts.front().problem.empty();
}

} // namespace

MachineListing::MachineListing(SupervisorOptions options)
    : machines_(options.machines), labels_(labelsOf(machines_)),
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
    Run part = local_;
    for (const std::string& label : labels_) {
        if (used.contains(label) || (!used.empty() && hasFailed(others_.at(label))))
            appendHost(part, others_.at(label));
    }
    return part;
}

void MachineListing::update(const Run& listing, const std::string& host) {
    Run part = std::move(splitByHost(listing)[host]);
    if (host.empty())
        local_ = std::move(part);
    else if (others_.contains(host) && !part.hosts.empty())
        others_[host] = std::move(part);
    join();
}

const Machine* MachineListing::machineOf(const std::string& host) const {
    const auto label = std::find(labels_.begin(), labels_.end(), host);
    return label == labels_.end() ? nullptr : &machines_[static_cast<std::size_t>(label - labels_.begin())];
}

void MachineListing::setMachines(std::vector<Machine> machines) {
    std::vector<std::string> labels = labelsOf(machines);
    std::map<std::string, Run> others;
    for (std::size_t index = 0; index < machines.size(); ++index) {
        const Machine* before = machineOf(labels[index]);
        const bool same = before != nullptr && *before == machines[index];
        others[labels[index]] = same ? std::move(others_[labels[index]]) : unansweredHost(labels[index]);
        if (!same)
            pending_.insert(labels[index]);
    }
    machines_ = std::move(machines);
    labels_ = std::move(labels);
    others_ = std::move(others);
    std::erase_if(pending_, [this](const std::string& label) { return !others_.contains(label); });
    connectPending();
}

void MachineListing::reconnect(const std::vector<std::string>& hosts) {
    for (const std::string& host : hosts) {
        if (!others_.contains(host))
            continue;
        pending_.insert(host);
        // Devices stay up until they are listed again, so that nothing flickers.
        if (others_[host].devices.empty() || hasFailed(others_[host]))
            others_[host] = unansweredHost(host);
    }
    connectPending();
}

void MachineListing::setPaused(bool paused) {
    if (std::exchange(paused_, paused) != paused && !pending_.empty())
        connectPending();
}

void MachineListing::connectPending() {
    waiting_.clear();
    engine_.abandon();
    if (!paused_ && !pending_.empty()) {
        std::vector<Machine> machines;
        std::vector<std::string> labels;
        for (std::size_t index = 0; index < machines_.size(); ++index) {
            if (pending_.contains(labels_[index])) {
                machines.push_back(machines_[index]);
                labels.push_back(labels_[index]);
            }
        }
        // A label can depend on the machines before it, and a device's id depends on its label.
        engine_.setMachines(labelsOf(machines) == labels ? machines : machines_);
        engine_.start(
            [](Supervisor& supervisor, const Observer& observer) { return supervisor.discover(observer); },
            [this](const Snapshot& snapshot) { take(snapshot); });
    }
    join();
}

void MachineListing::take(const Snapshot& snapshot) {
    std::map<std::string, Run> parts = splitByHost(snapshot.run ? *snapshot.run : Run{});
    for (const std::string& label : std::exchange(pending_, {})) {
        Run part = parts[label].hosts.empty() ? unansweredHost(label) : std::move(parts[label]);
        if (!hasFailed(part))
            part.hosts.front().problem = snapshot.error;
        const bool settled = snapshot.finished || hasFailed(part);
        if (!settled)
            pending_.insert(label);
        if (settled || part.devices.size() > others_[label].devices.size())
            others_[label] = std::move(part);
    }
    waiting_ = snapshot.finished ? std::string() : snapshot.progress.waiting;
    join();
}

void MachineListing::join() {
    auto whole = std::make_shared<Run>(local_);
    for (const std::string& label : labels_)
        appendHost(*whole, others_.at(label));
    whole_ = std::move(whole);
    emit changed();
}

} // namespace clgauge::gui
