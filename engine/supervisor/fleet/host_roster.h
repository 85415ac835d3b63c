#pragma once

#include "supervisor/links/host_link.h"
#include "supervisor/workers/worker_link.h"

namespace clgauge {

/// One of a supervisor's other machines, with its link where it has one. One thread at a time uses it.
class HostSite {
public:
    HostSite(HostAddress address, const Launcher& local);

    /// What a run holds of it before it has answered.
    Host entry() const;

    /// Runs the job with a launcher for this machine, whose part of the run `part` is. Where the machine
    /// fails, before the job or during it, every request ends as Lost and the part says why. A machine that
    /// has failed is not tried again.
    void serve(Run& part, const std::function<void(const Launcher&)>& job,
               const std::function<void(const std::string&)>& waiting);

    /// Does not wait.
    void closeAfter(std::chrono::milliseconds pause);
    void close();

private:
    void connect(Run& part, const std::function<void(const std::string&)>& waiting);
    std::optional<Finding> differenceFromListed(const Run& part) const;

    HostAddress address_;
    const Launcher& local_;
    std::unique_ptr<HostLink> link_;
    std::optional<Finding> failure_;
};

/// A supervisor's other machines.
class HostRoster {
public:
    /// Throws InputError for a machine that is not sound.
    explicit HostRoster(const Launcher& local);
    ~HostRoster();
    HostRoster(const HostRoster&) = delete;
    HostRoster& operator=(const HostRoster&) = delete;

    /// In the order of the options.
    const std::vector<Host>& entries() const { return entries_; }

    /// Throws InputError where the options have no such machine.
    HostSite& site(const std::string& label);

private:
    std::vector<Host> entries_;
    std::map<std::string, HostSite> sites_;
};

} // namespace clgauge
